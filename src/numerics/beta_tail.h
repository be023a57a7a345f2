// The incomplete beta function, in logs. Each region computes a tail that keeps its digits, and
// the other follows from it.
#ifndef YUDO_NUMERICS_BETA_TAIL_H
#define YUDO_NUMERICS_BETA_TAIL_H

#include "numerics/count_terms.h"
#include "numerics/series.h"
#include "numerics/uniform_expansion.h"

namespace yudo {
namespace beta_regions {

// DLMF 8.17.7. Each part is in proportion to a small a, so the upper tail keeps its digits too.
template <class Real>
Real log_lower_near_zero(const Real& a, const Real& b, const Real& x) {
  const Real sum = series_near_zero(a, [&](double n) { return (n - b) * x * (1 / n); });
  return log_choose_power(a, b, x) + log_share(b, a) + log1p(a * sum);
}

// The even part of the fraction DLMF 8.17.22, for x below the mean. Written in terms of
// excess = a - (a + b) x, as by DiDonato and Morris (1992), it has no cancellation however unequal
// the shapes are.
template <class Real>
Real log_lower_by_fraction(const Real& a, const Real& b, const Real& x, const Real& y,
                           const Real& excess) {
  const Real lead = excess + 1;
  const Value<Real> scale = 1 / value_of(lead);
  const Real stride = (1 + y) * scale;
  const Real scaled_lead = lead * scale;
  const Real scaled_x = x * scale;
  Real inverse = 1 / (a + 1);  // 1 / (a + 2 n - 1)
  Real ratio = 1;              // (a + n - 1) / (a + 2 n - 1), but for the first level
  const Real rest = continued_fraction<Real>([&](double n) {
    const Real shared = (b - n) * scaled_x * inverse * n;
    const Real numerator = shared * ratio * ((a + b + (n - 1)) * scaled_x);
    inverse = 1 / (a + (2 * n + 1));
    ratio = (a + n) * inverse;
    return Fraction<Real>{numerator, shared + n * scale + ratio * (scaled_lead + n * stride)};
  });
  return log_binomial_term(a, b, x, y) + log_share(b, a) +
         log_ratio(a + 1, (scaled_lead + rest) * value_of(lead));
}

// The tail beyond x: the upper one if the excess is negative.
template <class Real>
Real log_tail_near_centre(const Real& a, const Real& b, const Real& excess) {
  const Real p = a / (a + b);
  const Real q = b / (a + b);
  const Real size = select(value_of(a) < value_of(b), a * (1 - p), b * (1 - q));
  const Real stretch = q * deviance_over_square(-excess / a) + p * deviance_over_square(excess / b);
  const Real eta = -excess / size * sqrt(stretch);
  constexpr std::size_t kTerms = 17;
  return log_expanded_tail(expansion_series<kTerms>(q - p, -p * q, terms_needed(size, eta, kTerms)),
                           size, eta);
}

// For x up to 1/2. `is_mirrored` says where that x is the caller's 1 - x.
template <class Real, class Condition>
[[gnu::noinline]] Real log_tail(const Real& a, const Real& b, const Real& x, Tail tail,
                                Condition is_mirrored) {
  const Real y = 1 - x;
  const Real excess = excess_over_share(a, b, x);
  const auto above_mean = value_of(excess) < 0;
  const Value<Real> size = value_of(a) * (value_of(b) / (value_of(a) + value_of(b)));
  const auto central = size > 100 && abs(value_of(excess)) < 0.27 * size;
  const auto series_is_short =
      value_of(b) < 1 || (value_of(b) * value_of(x) < 2 && value_of(x) < 0.25);
  const auto near_zero =
      !central && ((above_mean && series_is_short) || (value_of(excess) >= 0 && value_of(a) < 1));
  const auto by_fraction = [&] {
    return log_lower_by_fraction(select(above_mean, b, a), select(above_mean, a, b),
                                 only(!(central || near_zero), select(above_mean, y, x)),
                                 select(above_mean, x, y), select(above_mean, -excess, excess));
  };
  const auto off_centre = [&] {
    return branch(
        near_zero, [&] { return log_lower_near_zero(a, b, only(near_zero, x)); }, by_fraction);
  };
  return as_tail(tail,
                 branch(
                     central, [&] { return log_tail_near_centre(a, b, excess); }, off_centre),
                 (above_mean && !near_zero) != is_mirrored);
}

// f(a, b, x), differentiated in three coordinates however many the caller has. The first moves both
// shapes in proportion: if they are large, that changes a tail little.
template <class Real, class Function>
Real in_own_coordinates(Function f, const Real& a, const Real& b, const Real& x) {
  if constexpr (!kHasDerivatives<Real>) {
    return f(a, b, x);
  } else {
    using Local = FixedJet<Value<Real>, 3>;
    const Local both = Local::variable(1, 0);
    const Local local = f(both * a.value(), both * Local::variable(1, 1) * b.value(),
                          Local::variable(x.value(), 2, x.value()));
    const Real growth = a / a.value();
    return chain(local, std::array{growth, b / b.value() / growth, x / x.value()});
  }
}

// The sum over n >= 0 of x^n (a + b)_n / (a + 1)_n, from DLMF 8.17.8. A term's log has the slope n
// in log x, and sums of reciprocals for its derivatives in a and a + b.
template <class Real>
Real rising_series(const Real& a, const Real& b, const Real& x) {
  using V = Value<Real>;
  const V both = value_of(a) + value_of(b);
  V term = 1;
  V slope_a = 0, slope_both = 0, curvature_a = 0,
    curvature_both = 0;  // NOLINT(*-isolate-declaration)
  FixedJet<V, 3> sum = 1;
  for (int i = 1; i < kMostTerms && matters(term, sum.value()); ++i) {
    const double n = i;
    const V above = both + (n - 1);
    const V below = 1 / (value_of(a) + n);
    term *= value_of(x) * above * below;
    sum.slots[0] += term;
    if constexpr (kHasDerivatives<Real>) {
      const V inverse = 1 / above;
      slope_a += -below;
      slope_both += inverse;
      curvature_a += below * below;
      curvature_both += -inverse * inverse;
      const V in_a = term * slope_a;
      const V in_both = term * slope_both;
      const V parts[] = {in_a,
                         in_a * slope_a + term * curvature_a,
                         in_both,
                         in_a * slope_both,
                         in_both * slope_both + term * curvature_both,
                         term * n,
                         in_a * n,
                         in_both * n,
                         term * (n * (n - 1))};
#pragma GCC unroll 9
      for (Slot k = 0; k < 9; ++k) sum.slots[k + 1] += parts[k];
    }
  }
  if constexpr (kHasDerivatives<Real>) return chain(sum, std::array{a, a + b, x / x.value()});
  return sum.value();
}

// The tail that has all of a distribution with a shape of 0 or Inf, or at an x of 0 or 1.
inline Tail whole_tail(double a, double b, double x, double y) {
  if (x == 0) return Tail::kUpper;
  if (y == 0 || a == 0) return Tail::kLower;
  const double mean = a == b ? 0.5 : 1 / (1 + b / a);
  return x < mean || mean == 1 ? Tail::kUpper : Tail::kLower;
}

}  // namespace beta_regions

// A log tail of the beta distribution at x in [0, 1]. The caller gives y = 1 - x too, to full
// precision. A caller that has the log density of logit(x) saves most of the work by giving it.
template <class Real>
[[gnu::noinline]] Real log_beta_tail(const Real& a, const Real& b, const Real& x, const Real& y,
                                     Tail tail, const Real* log_density = nullptr) {
  using V = Value<Real>;
  constexpr double kLeastForSeries = 0.3;  // about a hundred terms
  const auto is_mirrored = value_of(x) > value_of(y);
  const Real first = select(is_mirrored, b, a);
  const Real second = select(is_mirrored, a, b);
  Real at = select(is_mirrored, y, x);
  const V least = min(min(value_of(a), value_of(b)), value_of(at));
  if (rarely(!(least > 0 && value_of(a) + value_of(b) < kInf && value_of(at) < 1), at)) {
    if constexpr (!kIsVector<Real>) {
      if (!(least >= 0 && value_of(a) + value_of(b) + value_of(x) + value_of(y) >= 0)) return kNaN;
      return certain_tail(
          tail, beta_regions::whole_tail(value_of(a), value_of(b), value_of(x), value_of(y)));
    }
  }
  const auto anywhere = [&](const Real& where) {
    return beta_regions::in_own_coordinates(
        [&](const auto&... own) { return beta_regions::log_tail(own..., tail, is_mirrored); },
        first, second, where);
  };
  if (!kIsVector<Real> || log_density == nullptr) return anywhere(at);
  const V shape = value_of(first);
  const V above_mean = (value_of(a) + value_of(b)) * value_of(at) - shape;
  const auto is_short = series_serves(shape, above_mean, 1 - value_of(at));
  // Further out the smaller tail has a series of its own, whose terms fall as powers of 1 - at.
  const auto is_beyond = !is_short && above_mean > 0 && value_of(at) > kLeastForSeries &&
                         max(shape, value_of(second)) <= kMostForSeries;
  const auto by_series = [&] {
    const Real leading = select(is_beyond, second, first);
    const Real sum =
        beta_regions::rising_series(leading, select(is_beyond, first, second),
                                    only(is_short || is_beyond, select(is_beyond, 1 - at, at)));
    return as_tail(tail, *log_density + log_ratio(sum, leading), is_mirrored != is_beyond);
  };
  return branch(is_short || is_beyond, by_series,
                [&] { return anywhere(only(!(is_short || is_beyond), at)); });
}

}  // namespace yudo

#endif
