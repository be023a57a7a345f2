// The incomplete gamma function, in logs. Each region computes a tail that keeps its digits, and
// the other follows from it.
#include <cmath>

#include "numerics/series.h"
#include "numerics/special_parts.h"
#include "numerics/uniform_expansion.h"

namespace yudo {
namespace {

// DLMF 8.7.1. Each part is in proportion to a small shape, so the upper tail keeps its digits too.
template <class Real>
Real log_lower_near_zero(const Real& shape, const Real& x) {
  Real power = 1.0;
  Real sum = 0.0;
  for (int i = 1; i < kMostTerms; ++i) {
    const double n = i;
    power *= x * (-1 / n);
    const Real term = power / (shape + n);
    sum += term;
    if (negligible(term, sum)) break;
  }
  return shape * log(x) - log_factorial(shape) + log1p(shape * sum);
}

// The sum over n >= 1 of x^n / ((shape + 1) ... (shape + n)). A term's log has slope n in log x,
// and slope -harmonic and curvature `squares` in the shape; that is far cheaper than a loop in
// Jets.
template <class Real>
Real rising_series(const Real& shape, const Real& x) {
  Surface<double> sum{};
  double term = 1;
  double harmonic = 0;
  double squares = 0;
  for (int i = 1; i < kMostTerms && (i == 1 || !negligible(term, sum.value)); ++i) {
    const double n = i;
    const double inverse = 1 / (value_of(shape) + n);
    term *= value_of(x) * inverse;
    harmonic += inverse;
    squares += inverse * inverse;
    sum.value += term;
    sum.x -= term * harmonic;
    sum.y += term * n;
    sum.xx += term * (harmonic * harmonic + squares);
    sum.xy -= term * harmonic * n;
    sum.yy += term * n * (n - 1);
  }
  return chain(sum, shape, x / value_of(x));
}

// DLMF 8.5.1: a sum of Poisson terms.
template <class Real>
Real log_lower_by_series(const Real& shape, const Real& x) {
  return log_poisson_term(shape, x) + log1p(rising_series(shape, x));
}

// The even part of Legendre's continued fraction, DLMF 8.9.2.
template <class Real>
Real log_upper_by_fraction(const Real& shape, const Real& x) {
  const Real lead = x - shape + 1.0;
  const Real scale = 1.0 / lead;
  const Real rest = continued_fraction<Real>([&](double n) {
    const Real step = n * scale;
    return Fraction<Real>{step * ((shape - n) * scale), 1.0 + 2.0 * step};
  });
  return log_poisson_term(shape, x) + log_ratio(shape, lead * (1.0 + rest));
}

template <class Real>
Real log_tail_near_centre(const Real& shape, const Real& x, Tail tail) {
  static constexpr auto kSeries = expansion_series<32>(1.0, 0.0);
  static constexpr auto kShortSeries = expansion_series<kFewTerms>(1.0, 0.0);
  const Real w = (x - shape) / shape;
  const Real eta = w * sqrt(deviance_over_square(w));
  if (few_terms_suffice(shape, eta)) return log_expanded_tail(kShortSeries, shape, eta, tail);
  return log_expanded_tail(kSeries, shape, eta, tail);
}

}  // namespace

template <class Real>
Real log_gamma_tail(const Real& shape, const Real& x, Tail tail) {
  const double a = value_of(shape);
  const double at = value_of(x);
  if (!(a >= 0 && at >= 0)) return kNaN;
  if (at == kInf) return certain_tail(tail, Tail::kLower);
  if (at == 0 || a == kInf) return certain_tail(tail, Tail::kUpper);
  if (a == 0) return certain_tail(tail, Tail::kLower);
  if (a >= 12 && at > 0.32 * a && at < 2.3 * a) return log_tail_near_centre(shape, x, tail);
  if (a < 1 && at < 2) return as_tail(tail, log_lower_near_zero(shape, x), Tail::kLower);
  if (a >= 1 && at < a + 3) return as_tail(tail, log_lower_by_series(shape, x), Tail::kLower);
  return as_tail(tail, log_upper_by_fraction(shape, x), Tail::kUpper);
}

template double log_gamma_tail(const double&, const double&, Tail);
template Jet log_gamma_tail(const Jet&, const Jet&, Tail);

}  // namespace yudo
