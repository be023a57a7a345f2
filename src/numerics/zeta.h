// Hurwitz's zeta function, the sum of k^-s over k = from, from + 1, ..., for s > 1.
#ifndef YUDO_NUMERICS_ZETA_H
#define YUDO_NUMERICS_ZETA_H

#include "numerics/logarithms.h"

namespace yudo {

// By the Euler-Maclaurin formula (DLMF 25.11.5), after ten terms. It is kept in parts, in units of
// its first term, because it has a pole at s = 1 and is all but that term for large s.
template <class Real>
class HurwitzZeta {
 public:
  [[gnu::noinline]] HurwitzZeta(const Real& s, double from) : s_(s), from_(from) {
    // The Bernoulli numbers B(2 k) over (2 k)!.
    static constexpr std::array<double, 8> kBernoulli = {
        1. / 12,          -1. / 720,
        1. / 30240,       -1. / 1209600,
        1. / 47900160,    -691. / 1307674368000,
        1. / 74724249600, -3617. / 10670622842880000.};
    Real power = 0;
    for (double k = 1; k <= kDirectTerms; ++k) {
      rest_ += power;
      power = exp(s * -std::log1p(k / from));
    }
    rest_ += power * 0.5;
    const double last = from + kDirectTerms;
    Real rising = s / last;
    for (const double coefficient : kBernoulli) {
      power *= rising;
      rest_ += power * coefficient;
      power *= rising + 1 / last;
      rising = rising + 2 / last;
    }
  }

  // The sum over its first term, less 1.
  Real later_terms() const { return rest_ + exp(log_integral_share()) * from_ / (s_ - 1); }
  // The log of the sum over the integral of k^-s from the same start.
  Real log_over_integral() const {
    return log1p(expm1(log_integral_share()) + (s_ - 1) / from_ * (rest_ + 1));
  }

 private:
  static constexpr double kDirectTerms = 10;

  // The log of the share of that integral which lies past the direct terms.
  Real log_integral_share() const { return (1 - s_) * std::log1p(kDirectTerms / from_); }

  Real s_;
  double from_;
  Real rest_ = 0;  // all but the first term and that part of the integral
};

}  // namespace yudo

#endif
