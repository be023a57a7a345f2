// The gamma law with rate 1, on which the gamma, inverse gamma and beta families are built.
#ifndef YUDO_FAMILIES_GAMMA_VARIABLE_H
#define YUDO_FAMILIES_GAMMA_VARIABLE_H

#include "families/law.h"

namespace yudo {

// Each function takes y and its log, since y itself may have underflowed.
template <class Real>
class UnitGamma {
 public:
  explicit UnitGamma(const Real& shape)
      : shape_(shape), log_peak_(log(shape) * 0.5 - kLogRoot2Pi - stirling_error(shape)) {}

  const Real& shape() const { return shape_; }
  // The density of log y at its mode, y = shape.
  const Real& log_peak() const { return log_peak_; }

  // The density of log y, in Loader's saddle-point form, which does not cancel at large shapes.
  Real log_density_of_log(const Real& y, const Real& log_y) const {
    if (value_of(y) < kUnderflow) return shape_ * log_y - log_gamma(shape_);
    if (std::isinf(value_of(y))) return -kInf;
    return log_peak_ - deviance_term(shape_, y);
  }
  Batch log_density_of_log(Batch y, const Batch& /*log_y*/) const {
    return log_peak_ - deviance_term(shape_, std::move(y));
  }

  Real log_tail(const Real& y, const Real& log_y, Tail tail) const {
    if (value_of(y) >= kUnderflow) return log_gamma_tail(shape_, y, tail);
    return as_tail(tail, shape_ * log_y - log_gamma(shape_ + 1.0), Tail::kLower);
  }

  Batch quantile(Batch p, Tail tail) const {
    return each(std::move(p), [&](double one) { return gamma_quantile(shape_, one, tail); });
  }

 private:
  static constexpr double kUnderflow = 1e-100;

  Real shape_, log_peak_;
};

// The root of log(shape) - digamma(shape) = log_gap, to within 1.5% (Minka 2002).
inline double gamma_shape_guess(double log_gap) {
  return (3 - log_gap + sqrt((log_gap - 3) * (log_gap - 3) + 24 * log_gap)) / (12 * log_gap);
}

}  // namespace yudo

#endif
