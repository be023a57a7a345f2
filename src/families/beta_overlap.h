// What the beta-binomial needs of beta variables.
#ifndef YUDO_FAMILIES_BETA_OVERLAP_H
#define YUDO_FAMILIES_BETA_OVERLAP_H

#include <algorithm>

#include "numerics/beta_tail.h"
#include "numerics/threads.h"

namespace yudo {

// The density of logit(x) under the beta distribution, in saddle-point form, with y = 1 - x.
template <class Real>
Real log_beta_density_of_logit(const Real& a, const Real& b, const Real& x, const Real& y) {
  return log_binomial_term(a, b, x, y) + log(a) + log_ratio(b, a + b);
}

// The density of V times the lower tail of U, at `shift` from V's mode in log odds.
template <class Real>
class BetaOverlap {
 public:
  BetaOverlap(const Real& a, const Real& b, const Real& c, const Real& d)
      : a_(a),
        b_(b),
        c_(c),
        d_(d),
        p_(c / (c + d)),
        q_(d / (c + d)),
        log_peak_(log_ratio(c, c + d) * 0.5 + log(d) * 0.5 - kLogRoot2Pi + stirling_error(c + d) -
                  stirling_error(c) - stirling_error(d)) {}

  Real log_at(double shift) const {
    const Real successes = p_ * exp(std::min(shift, 0.0));
    const Real failures = q_ * exp(-std::max(shift, 0.0));
    const Real x = successes / (successes + failures);
    const Real y = failures / (successes + failures);
    const Real log_density = std::abs(shift) < 1 ? log_density_near_mode(shift)
                                                 : log_beta_density_of_logit(c_, d_, x, y);
    return log_density + log_beta_tail(a_, b_, x, y, Tail::kLower);
  }

 private:
  // From the shift itself, since V can be narrower than the rounding of x.
  Real log_density_near_mode(double shift) const {
    const Real change = expm1(shift) / (1.0 + p_ * expm1(shift));
    return log_peak_ + c_ * log1pmx(q_ * change) + d_ * log1pmx(-p_ * change);
  }

  Real a_, b_, c_, d_, p_, q_, log_peak_;
};

// log P(U < V) for independent U ~ beta(a, b) and V ~ beta(c, d), with c and d at least 1: the
// mean, over the narrower variable, of a tail of the wider. In log odds the integrand is smooth and
// log-concave, so the trapezoid rule converges geometrically, in a few hundred beta tails at most.
template <class Real>
Real log_beta_below_beta(const Real& a, const Real& b, const Real& c, const Real& d) {
  const auto least = [](const Real& x, const Real& y) {
    return std::min(value_of(x), value_of(y));
  };
  if (least(a, b) > least(c, d)) return log_beta_below_beta(d, c, b, a);
  check_interrupt();

  // The peak is near V's mode, or else near that of the product of the two densities.
  const double pooled = log1p(value_of(a) / value_of(c)) - log1p(value_of(b) / value_of(d));
  const double start = std::max(pooled, 0.0);
  const double curvature = pooled > 0 ? least(a + c, b + d) : least(a, b) + least(c, d);
  const double step = 0.6 / sqrt(curvature + 7);

  constexpr int kMostSteps = 2000;
  constexpr double kNegligible = -38;
  const BetaOverlap<Real> integrand(a, b, c, d);
  Real log_sum = integrand.log_at(start);
  for (const double direction : {-1, 1}) {
    for (int i = 1; i < kMostSteps; ++i) {
      const Real log_term = integrand.log_at(start + direction * i * step);
      if (!(value_of(log_term) - value_of(log_sum) > kNegligible)) break;
      log_sum = log_add_exp(log_sum, log_term);
    }
  }
  return log_sum + log(step);
}

}  // namespace yudo

#endif
