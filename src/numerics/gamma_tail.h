// The incomplete gamma function, in logs. Each region computes a tail that keeps its digits, and
// the other follows from it.
#ifndef YUDO_NUMERICS_GAMMA_TAIL_H
#define YUDO_NUMERICS_GAMMA_TAIL_H

#include "numerics/count_terms.h"
#include "numerics/series.h"
#include "numerics/uniform_expansion.h"

namespace yudo {
namespace gamma_regions {

// DLMF 8.7.1. Each part is in proportion to a small shape, so the upper tail keeps its digits too.
template <class Real>
Real log_lower_near_zero(const Real& shape, const Real& x) {
  const Real sum = series_near_zero(shape, [&](double n) { return x * (-1 / n); });
  return shape * log(x) - log_factorial(shape) + log1p(shape * sum);
}

// The sum over n >= 1 of x^n / ((shape + 1) ... (shape + n)), from DLMF 8.5.1. A term's log has
// slope n in log x, and slope -harmonic and curvature `squares` in the shape; that is far cheaper
// than a loop in jets.
template <class Real>
Real rising_series(const Real& shape, const Real& x) {
  using V = Value<Real>;
  Surface<V> sum{};
  V term = 1;
  V harmonic = 0;
  V squares = 0;
  for (int i = 1; i < kMostTerms && (i == 1 || matters(term, sum.value)); ++i) {
    const double n = i;
    const V inverse = 1 / (value_of(shape) + n);
    term *= value_of(x) * inverse;
    harmonic += inverse;
    squares += inverse * inverse;
    sum.value += term;
    sum.x += -term * harmonic;
    sum.y += term * n;
    sum.xx += term * (harmonic * harmonic + squares);
    sum.xy += -term * harmonic * n;
    sum.yy += term * (n * (n - 1));
  }
  return chain(sum, shape, x / value_of(x));
}

// The upper tail over the Poisson term times the shape: the reciprocal of the even part of
// Legendre's continued fraction, DLMF 8.9.2.
template <class Real>
Real upper_fraction(const Real& shape, const Real& x) {
  const Real lead = x - shape + 1;
  const Value<Real> scale = 1 / value_of(lead);
  const Real scaled_lead = lead * scale;
  return lead + continued_fraction<Real>([&](double n) {
           const Value<Real> step = n * scale;
           return Fraction<Real>{(shape - n) * (n == 1 ? step : step * scale),
                                 scaled_lead + 2 * step};
         });
}

template <class Real>
Real log_tail_near_centre(const Real& shape, const Real& x, Tail tail) {
  static constexpr auto kSeries = expansion_series<32>(1.0, 0.0);
  const Real w = (x - shape) / shape;
  const Real eta = w * sqrt(deviance_over_square(w));
  return as_tail(tail, log_expanded_tail(kSeries, shape, eta), value_of(eta) > 0);
}

template <class Real>
[[gnu::noinline]] Real log_tail(const Real& shape, const Real& x, Tail tail) {
  const Value<Real> a = value_of(shape);
  const Value<Real> at = value_of(x);
  const auto central = a >= 12 && at > 0.32 * a && at < 2.3 * a;
  const auto near_zero = a < 1 && at < 2;
  const auto lower = a >= 1 && at < a + 3 && !central;
  const auto upper = !(central || near_zero || lower);
  const auto from_poisson_term = [&] {
    return log_poisson_term(shape, x) +
           branch(
               upper, [&] { return log_ratio(shape, upper_fraction(shape, only(upper, x))); },
               [&] { return log1p(rising_series(shape, only(lower, x))); });
  };
  const auto off_centre = [&] {
    return as_tail(tail,
                   branch(
                       near_zero, [&] { return log_lower_near_zero(shape, only(near_zero, x)); },
                       from_poisson_term),
                   upper);
  };
  return branch(
      central, [&] { return log_tail_near_centre(shape, x, tail); }, off_centre);
}

// In the caller's coordinates.
template <class Real>
[[gnu::noinline]] Real log_tail_anywhere(const Real& shape, const Real& x, Tail tail) {
  if constexpr (!kHasDerivatives<Real>) {
    return log_tail(shape, x, tail);
  } else {
    // The first coordinate moves both in proportion: at a large shape, that changes the tail
    // little.
    using Local = FixedJet<Value<Real>, 2>;
    const Local both = Local::variable(1, 0);
    const Local local =
        log_tail(both * shape.value(), both * Local::variable(1, 1) * x.value(), tail);
    const Real growth = shape / shape.value();
    return chain(local, std::array{growth, x / x.value() / growth});
  }
}

}  // namespace gamma_regions

// A log tail of the gamma distribution with rate 1, at x in [0, Inf]. A caller that has the log
// density of log x saves most of the work by giving it.
template <class Real>
[[gnu::noinline]] Real log_gamma_tail(const Real& shape, Real x, Tail tail,
                                      const Real* log_density = nullptr) {
  const Value<Real> a = value_of(shape);
  const Value<Real> at = value_of(x);
  if (rarely(!(a > 0 && a < kInf && at > 0 && at < kInf), x)) {
    if (!any(a >= 0 && at >= 0)) return kNaN;
    return certain_tail(tail,
                        any(at < kInf && (at == 0 || a == kInf)) ? Tail::kUpper : Tail::kLower);
  }
  if (!kIsVector<Real> || log_density == nullptr)
    return gamma_regions::log_tail_anywhere(shape, x, tail);
  const auto is_short = series_serves(a, at - a, Value<Real>(1));
  const auto by_series = [&] {
    return as_tail(
        tail,
        *log_density + log((1 + gamma_regions::rising_series(shape, only(is_short, x))) / shape),
        Tail::kLower);
  };
  return branch(is_short, by_series,
                [&] { return gamma_regions::log_tail_anywhere(shape, only(!is_short, x), tail); });
}

}  // namespace yudo

#endif
