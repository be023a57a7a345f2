// The gamma distribution with rate 1, on which the gamma, inverse gamma and beta families are
// built.
#ifndef YUDO_FAMILIES_GAMMA_VARIABLE_H
#define YUDO_FAMILIES_GAMMA_VARIABLE_H

#include "families/formula.h"
#include "numerics/gamma_tail.h"

namespace yudo {

// Each function takes y, and a function that gives its log in case y has underflowed.
template <class Real>
class UnitGamma {
 public:
  explicit UnitGamma(const Real& shape)
      : shape_(shape), log_peak_(log(shape) * 0.5 - kLogRoot2Pi - stirling_error(shape)) {}

  const Real& shape() const { return shape_; }
  // The density of log y at its mode, y = shape.
  const Real& log_peak() const { return log_peak_; }

  // The density of log y, in Loader's saddle-point form, which does not cancel at large shapes.
  template <class LogY>
  Real log_density_of_log(const Real& y, LogY log_y) const {
    if (rarely(value_of(y) < kUnderflow)) return shape_ * log_y() - log_gamma(shape_);
    return log_peak_ - deviance_term(shape_, y);
  }

  template <class LogY>
  [[gnu::noinline]] Real tail(Real y, LogY log_y, Wanted wanted) const {
    if (rarely(value_of(y) < kUnderflow, y))
      return as_tail(wanted.tail, shape_ * log_y() - log_factorial(shape_), Tail::kLower);
    if constexpr (!kIsVector<Real>) return log_gamma_tail(shape_, y, wanted.tail);
    const Real log_density = log_density_of_log(y, log_y);
    return from_log_tail(wanted, log_gamma_tail(shape_, y, wanted.tail, &log_density), wanted.tail);
  }

 private:
  static constexpr double kUnderflow = 1e-100;  // below it, y's second derivatives may

  Real shape_, log_peak_;
};

// The root of log(shape) - digamma(shape) = log_gap, to within 1.5% (Minka 2002).
inline double gamma_shape_guess(double log_gap) {
  return (3 - log_gap + sqrt((log_gap - 3) * (log_gap - 3) + 24 * log_gap)) / (12 * log_gap);
}

// The log of a mean less the mean of the logs (see log_gap()) is its value within the parts plus
// its value between their means, centre(part).
template <class Centre>
double merged_log_gap(Span<const Summary> parts, const Summary& whole, std::size_t extra,
                      Centre centre) {
  const double mean = mean_over(parts, whole, centre);
  return mean_over(parts, whole, [&](const Summary& part) {
    return part.extra[extra] + deviance_term(mean, centre(part)) / mean;
  });
}

}  // namespace yudo

#endif
