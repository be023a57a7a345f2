// Polynomials, series and continued fractions, for the special functions' own use.
#ifndef YUDO_NUMERICS_SERIES_H
#define YUDO_NUMERICS_SERIES_H

#include <array>
#include <cmath>
#include <cstddef>

#include "numerics/constants.h"
#include "numerics/jet.h"

namespace yudo {

// Every series and fraction is used only where it converges in well under this many terms.
constexpr int kMostTerms = 150;

// The sum of Count terms c[First] + c[First + 1] x + ..., by Estrin's scheme, whose halves the
// processor can work on at once.
template <std::size_t First, std::size_t Count, class Real, std::size_t Size>
inline Real polynomial_part(const std::array<double, Size>& c, const Real& x) {
  if constexpr (Count == 1) {
    return c[First];
  } else {
    constexpr std::size_t kHalf = Count > 8 ? 8 : Count > 4 ? 4 : Count > 2 ? 2 : 1;
    Real power = x;
    if constexpr (kHalf > 1) power = power * power;
    if constexpr (kHalf > 2) power = power * power;
    if constexpr (kHalf > 4) power = power * power;
    return polynomial_part<First, kHalf>(c, x) +
           power * polynomial_part<First + kHalf, Count - kHalf>(c, x);
  }
}

// c[0] + c[1] x + c[2] x^2 + ...
template <class Real, std::size_t Size>
inline Real polynomial(const std::array<double, Size>& c, const Real& x) {
  return polynomial_part<0, Size>(c, x);
}

// (atanh(r) - r) / r^3, for |r| up to kAtanhReach.
constexpr double kAtanhReach = 0.1;
template <class Real>
inline Real atanh_remainder(const Real& r) {
  constexpr std::array<double, 8> kSeries = {1. / 3,  1. / 5,  1. / 7,  1. / 9,
                                             1. / 11, 1. / 13, 1. / 15, 1. / 17};
  return polynomial(kSeries, r * r);
}

// Whether a term no longer changes a sum. It is true of NaN, which so ends a loop at once.
inline bool negligible(double term, double sum) {
  return !(std::abs(term) > kEpsilon / 2 * std::abs(sum));
}

// At a whole-number shape the terms can vanish while their derivatives do not.
inline bool negligible(const Jet& term, const Jet& sum) {
  constexpr double kSlack = 1e-3;  // derivatives need three digits fewer
  if (!negligible(term.value, sum.value)) return false;
  for (std::size_t i = 0; i < term.first.size(); ++i) {
    if (!negligible(kSlack * term.first[i], sum.first[i])) return false;
  }
  for (std::size_t i = 0; i < term.second.size(); ++i) {
    if (!negligible(kSlack * term.second[i], sum.second[i])) return false;
  }
  return true;
}

template <class Real>
struct Fraction {
  Real numerator, denominator;
};

// a(1) / (b(1) + a(2) / (b(2) + ...)), where level(n) gives a(n) and b(n), summed as the series of
// the differences between its convergents. The caller scales b(n) to be of order 1 to n.
template <class Real, class Level>
Real continued_fraction(Level level) {
  const Fraction<Real> top = level(1.0);
  Real older = 1.0;  // the denominators of the last two convergents
  Real old = top.denominator;
  Real term = top.numerator / old;
  Real sum = term;
  for (int n = 2; n < kMostTerms && !negligible(term, sum); ++n) {
    const Fraction<Real> next = level(n);
    const Real carried = next.numerator * older;
    older = old;
    old = next.denominator * old + carried;
    term = term * (carried / old) * -1.0;
    sum += term;
  }
  return sum;
}

}  // namespace yudo

#endif
