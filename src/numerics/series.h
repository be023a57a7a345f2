// Series and continued fractions, for the special functions' own use.
#ifndef YUDO_NUMERICS_SERIES_H
#define YUDO_NUMERICS_SERIES_H

#include "numerics/logarithms.h"

namespace yudo {

// Every series and fraction is used only where it converges in well under this many terms.
constexpr int kMostTerms = 150;

// Whether a term still changes a sum in some lane. NaN does not, and so ends a loop at once.
template <class Real>
bool matters(const Real& term, const Real& sum) {
  const auto changes = [](const auto& by, const auto& total, double share) {
    return abs(by) > share * abs(total);
  };
  if (any(changes(value_of(term), value_of(sum), kEpsilon / 2))) return true;
  // At a whole-number shape the terms can vanish while their derivatives do not.
  if constexpr (kHasDerivatives<Real>) {
    constexpr double kDerivativeShare = 500 * kEpsilon;  // they need three digits fewer
    for (std::size_t k = 1; k < Real::kSlots; ++k) {
      if (any(changes(term.slots[k], sum.slots[k], kDerivativeShare) && abs(sum.value()) < kInf))
        return true;
    }
  }
  return false;
}

constexpr double kMostForSeries = 20;  // of a shape

// Whether a series of positive terms serves for both tails of a gamma or beta distribution, at a
// point so far above the mean `shape`, where the variance is shape * dispersion. It is then short,
// and the upper tail is above 1/200. On a Pack one series is faster than the best for each lane.
template <class V>
auto series_serves(const V& shape, const V& above_mean, const V& dispersion) {
  return shape >= 0.05 && shape <= kMostForSeries &&
         above_mean < 2.2 * sqrt(shape * dispersion) + dispersion;
}

template <class Real>
struct Fraction {
  Real numerator, denominator;
};

// a(1) / (b(1) + a(2) / (b(2) + ...)), where level(n) gives a(n) and b(n), summed as the series of
// the differences between its convergents (Gautschi 1967). The caller scales b(n) to be of order 1
// to n.
template <class Real, class Level>
Real continued_fraction(Level level) {
  const Fraction<Real> top = level(1.0);
  Real older = 1.0;  // the denominators of the last two convergents
  Real old = top.denominator;
  Real term = top.numerator / old;
  Real sum = term;
  for (int n = 2; n < kMostTerms && matters(term, sum); ++n) {
    const Fraction<Real> next = level(n);
    const Real carried = next.numerator * older;
    older = old;
    old = next.denominator * old + carried;
    term = -term * (carried / old);
    sum += term;
  }
  return sum;
}

// The sum over n >= 1 of factor(1) ... factor(n) / (shape + n).
template <class Real, class Factor>
Real series_near_zero(const Real& shape, Factor factor) {
  Real power = 1.0;
  Real sum = 0.0;
  for (int i = 1; i < kMostTerms; ++i) {
    const double n = i;
    power *= factor(n);
    const Real term = power / (shape + n);
    sum += term;
    if (!matters(term, sum)) break;
  }
  return sum;
}

}  // namespace yudo

#endif
