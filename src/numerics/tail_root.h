// Halley's method for a quantile of a positive variable whose log has log-concave tails.
#ifndef YUDO_NUMERICS_TAIL_ROOT_H
#define YUDO_NUMERICS_TAIL_ROOT_H

#include <algorithm>
#include <cmath>

#include "numerics/normal_tail.h"

namespace yudo {

// A probability, kept as that of the smaller tail.
struct Target {
  Target(double probability, Tail given)
      : p(std::min(probability, 1 - probability)),
        tail(probability > 0.5 ? opposite(given) : given),
        log_p(log(p)) {}

  double log_of(Tail wanted) const { return wanted == tail ? log_p : log1p(-p); }
  double normal_score() const { return normal_quantile(p, tail); }
  Target mirrored() const {
    Target other = *this;
    other.tail = opposite(tail);
    return other;
  }

  double p;
  Tail tail;
  double log_p;
};

// A distribution at a point v > 0: the log tail, then the log density of log v and its slope in log
// v.
struct Local {
  double log_tail, log_density, density_slope;
};

// The v in `bracket` at which local(v) has the target's tail.
template <class Function>
double solve_tail(const Function& local, const Target& target, double v, Interval bracket) {
  const double sign = target.tail == Tail::kLower ? 1 : -1;
  v = std::clamp(v, bracket.lower, bracket.upper);
  for (int round = 0; round < 100; ++round) {
    const Local at = local(v);
    const double miss = target.log_p - at.log_tail;
    (sign * miss > 0 ? bracket.lower : bracket.upper) = v;
    const double slope = sign * exp(at.log_density - at.log_tail);
    const double newton = miss / slope;
    const double halley = 0.5 * newton * (at.density_slope - slope);
    const double step = newton / (1 + std::max(halley, -0.5));
    const double next = std::abs(step) < 0.5 ? v + v * expm1(step) : v * exp(step);
    const bool close = std::max({std::abs(halley), std::abs(step), std::abs(miss)}) < 3e-6;
    if (close || std::abs(newton) < 4 * kEpsilon) return next;
    const bool inside = next > bracket.lower && next < bracket.upper;
    v = inside ? next : sqrt(bracket.lower) * sqrt(bracket.upper);
    if (v <= bracket.lower || v >= bracket.upper) break;
  }
  return v;
}

}  // namespace yudo

#endif
