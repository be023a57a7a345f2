// Counts with a further share of zeros, which is the last parameter (Lambert 1992).
#ifndef YUDO_FAMILIES_ZERO_INFLATED_H
#define YUDO_FAMILIES_ZERO_INFLATED_H

#include "families/formula.h"

namespace yudo {

template <class Real, template <class> class Base>
class ZeroInflated : public Formula<Base<double>::kParameters + 1> {
 public:
  static constexpr Quantiles kQuantiles = Quantiles::kSearch;

  ZeroInflated(const Base<Real>& base, const Real& zero)
      : base_(base), zero_(zero), log_rest_(log1p(-zero)) {}

  Bounds<Value<Real>> support() const {
    return {0, select(value_of(zero_) == 1, 0, base_.support().upper)};
  }

  Real log_density(Value<Real> x) const {
    const Real base = base_.log_density(x);
    return branch(
        x == 0, [&] { return with_zeros(base); }, [&] { return log_rest_ + base; });
  }

  Real tail(Value<Real> x, Wanted wanted) const {
    const Real base = base_.tail(x, wanted);
    return wanted.tail == Tail::kUpper ? log_rest_ + base : with_zeros(base);
  }

  double rough_quantile(double p, Tail tail) const {
    const double of_base = (tail == Tail::kLower ? p - zero_ : p) / (1 - zero_);
    return of_base > 0 && of_base < 1 ? base_.rough_quantile(of_base, tail) : 0;
  }

  double draw(Random& random) const { return random.uniform() < zero_ ? 0 : base_.draw(random); }

 protected:
  const Real& log_rest() const { return log_rest_; }

  const Base<Real>& base() const { return base_; }

 private:
  // log(zero + (1 - zero) p), from log p.
  [[gnu::noinline]] Real with_zeros(const Real& log_p) const {
    // With no extra zeros the second term is 0, but its derivatives are not.
    if (rarely(value_of(zero_) == 0))
      return select(value_of(log_p) < -300, log_p, log_p + log1p(zero_ * expm1(-log_p)));
    const Real complement = (zero_ - 1) * expm1(log_p);
    return branch(
        value_of(complement) < 0.5, [&] { return log1p(-complement); },
        [&] { return log_add_exp(log(zero_), log_rest_ + log_p); });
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
