// A count law with a further share of zeros, which is the last parameter.
#ifndef YUDO_FAMILIES_ZERO_INFLATED_H
#define YUDO_FAMILIES_ZERO_INFLATED_H

#include "families/law.h"

namespace yudo {

template <class Real, template <class> class Base>
class ZeroInflated : public LawDefaults {
 public:
  explicit ZeroInflated(Span<const Real> theta)
      : base_(theta), zero_(theta[theta.size() - 1]), log_rest_(log1p(-zero_)) {}

  Interval support() const { return value_of(zero_) == 1 ? Interval{0, 0} : base_.support(); }

  Real log_density(double x) const {
    return x == 0 ? with_zeros(base_.log_density(0)) : log_rest_ + base_.log_density(x);
  }

  Real log_tail(double x, Tail tail) const {
    const Real base = base_.log_tail(x, tail);
    return tail == Tail::kUpper ? log_rest_ + base : with_zeros(base);
  }

  double rough_quantile(double p, Tail tail) const {
    const double of_base = (tail == Tail::kLower ? p - zero_ : p) / (1 - zero_);
    return of_base > 0 && of_base < 1 ? base_.rough_quantile(of_base, tail) : 0;
  }

  double draw(Random& random) const { return random.uniform() < zero_ ? 0 : base_.draw(random); }

 protected:
  const Real& log_rest() const { return log_rest_; }

 private:
  // log(zero + (1 - zero) p), from log p.
  Real with_zeros(const Real& log_p) const {
    // With no extra zeros the second term is 0, but its derivatives are not.
    if (value_of(zero_) == 0)
      return value_of(log_p) < -300 ? log_p : log_p + log1p(zero_ * expm1(-log_p));
    const Real complement = (zero_ - 1.0) * expm1(log_p);
    if (value_of(complement) < 0.5) return log1p(-complement);
    return log_add_exp<Real>(log(zero_), log_rest_ + log_p);
  }

  Base<Real> base_;
  Real zero_, log_rest_;
};

// The share of the weight that is on counts above 0.
inline double positive_share(const Values& values) {
  double weight = 0;
  for_each_count(values, [&](double x, double, double of_x) { weight += x > 0 ? of_x : 0; });
  return weight / values.summary.weight;
}

}  // namespace yudo

#endif
