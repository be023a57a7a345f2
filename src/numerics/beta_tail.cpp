// The incomplete beta function, in logs. Each region computes a tail that keeps its digits, and
// the other follows from it.
#include <cmath>

#include "numerics/series.h"
#include "numerics/special_parts.h"
#include "numerics/uniform_expansion.h"

namespace yudo {
namespace {

// log(b / (a + b))
template <class Real>
Real log_share(const Real& b, const Real& a) {
  return value_of(a) < value_of(b) ? -log1p(a / b) : log_ratio(b, a + b);
}

// DLMF 8.17.7. Each part is in proportion to a small a, so the upper tail keeps its digits too.
template <class Real>
Real log_lower_near_zero(const Real& a, const Real& b, const Real& x) {
  Real power = 1.0;
  Real sum = 0.0;
  for (int i = 1; i < kMostTerms; ++i) {
    const double n = i;
    power *= (n - b) * x / n;
    const Real term = power / (a + n);
    sum += term;
    if (negligible(term, sum)) break;
  }
  return log_choose_power(a, b, x) + log_share(b, a) + log1p(a * sum);
}

// The even part of the fraction DLMF 8.17.22, for x below the mean. Written in terms of
// excess = a - (a + b) x, as by DiDonato and Morris (1992), it has no cancellation however unequal
// the shapes are.
template <class Real>
Real lower_fraction(const Real& a, const Real& b, const Real& x, const Real& y,
                    const Real& excess) {
  const Real lead = excess + 1.0;
  const Real scale = 1.0 / lead;
  const Real stride = (1.0 + y) * scale;
  Real inverse = 1.0 / (a + 1.0);  // 1 / (a + 2 n - 1)
  Real ratio = 1.0;                // (a + n - 1) / (a + 2 n - 1), but for the first level
  const Real rest = continued_fraction<Real>([&](double n) {
    const Real shared = (b - n) * x * inverse * n;
    const Real numerator = shared * scale * ratio * ((a + b + (n - 1)) * x * scale);
    inverse = 1.0 / (a + (2 * n + 1));
    ratio = (a + n) * inverse;
    return Fraction<Real>{numerator, (shared + n) * scale + ratio * (1.0 + n * stride)};
  });
  return lead * (1.0 + rest);
}

template <class Real>
Real log_lower_by_fraction(const Real& a, const Real& b, const Real& x, const Real& y,
                           const Real& excess) {
  return log_binomial_term(a, b, x, y) + log_share(b, a) +
         log_ratio(a + 1.0, lower_fraction(a, b, x, y, excess));
}

template <class Real>
Real log_tail_near_centre(const Real& a, const Real& b, const Real& excess, Tail tail) {
  const Real p = a / (a + b);
  const Real q = b / (a + b);
  const Real size = value_of(a) < value_of(b) ? a * (1.0 - p) : b * (1.0 - q);
  const Real stretch = q * deviance_over_square(-excess / a) + p * deviance_over_square(excess / b);
  const Real eta = -excess / size * sqrt(stretch);
  if (few_terms_suffice(size, eta)) {
    return log_expanded_tail(expansion_series<kFewTerms>(q - p, -p * q), size, eta, tail);
  }
  return log_expanded_tail(expansion_series<17>(q - p, -p * q), size, eta, tail);
}

// For x up to 1/2, and finite positive arguments.
template <class Real>
Real log_tail_in_left_half(const Real& a, const Real& b, const Real& x, const Real& y, Tail tail) {
  const Real excess = binomial_excess(a, b, x, y);
  const bool below_mean = value_of(excess) >= 0;
  const double size = value_of(a) * (value_of(b) / (value_of(a) + value_of(b)));
  if (size > 100 && std::abs(value_of(excess)) < 0.27 * size) {
    return log_tail_near_centre(a, b, excess, tail);
  }
  if (below_mean && value_of(a) >= 1) {
    return as_tail(tail, log_lower_by_fraction(a, b, x, y, excess), Tail::kLower);
  }
  if (below_mean || value_of(b) < 1 || (value_of(b) * value_of(x) < 2 && value_of(x) < 0.25)) {
    return as_tail(tail, log_lower_near_zero(a, b, x), Tail::kLower);
  }
  return as_tail(tail, log_lower_by_fraction(b, a, y, x, -excess), Tail::kUpper);
}

}  // namespace

template <class Real>
Real log_beta_tail(const Real& a, const Real& b, const Real& x, const Real& y, Tail tail) {
  if (!(value_of(a) >= 0 && value_of(b) >= 0 && value_of(x) >= 0 && value_of(y) >= 0)) return kNaN;
  if (value_of(x) == 0) return certain_tail(tail, Tail::kUpper);
  if (value_of(y) == 0 || value_of(a) == 0) return certain_tail(tail, Tail::kLower);
  if (value_of(b) == 0) return certain_tail(tail, Tail::kUpper);
  if (value_of(a) + value_of(b) == kInf) {
    const double mean = value_of(a) == value_of(b) ? 0.5 : 1 / (1 + value_of(b) / value_of(a));
    return certain_tail(tail, value_of(x) < mean || mean == 1 ? Tail::kUpper : Tail::kLower);
  }
  if (value_of(x) > value_of(y)) return log_tail_in_left_half(b, a, y, 1.0 - y, opposite(tail));
  return log_tail_in_left_half(a, b, x, 1.0 - x, tail);
}

double beta_tail_over_density(double a, double b, double x, double y) {
  return (a + 1) / (a * lower_fraction(a, b, x, y, a * y - b * x));
}

template double log_beta_tail(const double&, const double&, const double&, const double&, Tail);
template Jet log_beta_tail(const Jet&, const Jet&, const Jet&, const Jet&, Tail);

}  // namespace yudo
