#include "families/batch_tails.h"

#include <algorithm>

#include "numerics/special.h"

namespace yudo {

Batch tail_from_hazard(Batch hazard, Tail tail) {
  return tail == Tail::kUpper ? exp(-std::move(hazard)) : -expm1(-std::move(hazard));
}

Batch tail_from_beyond(Batch beyond, const Batch& z, Tail tail) {
  const double direction = tail == Tail::kLower ? 1 : -1;
  for (std::size_t i = 0; i < z.size(); ++i) {
    const double side = std::copysign(1.0, direction * z[i]);
    beyond[i] = (0.5 + 0.5 * side) - side * beyond[i];
  }
  return beyond;
}

Batch beta_tail(double a, double b, const Batch& x, const Batch& y, Batch density, Tail tail) {
  if (std::min(a, b) >= kBetaFractionReach) return std::move(density) * kNaN;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const bool lower = x[i] * (b + 1) < y[i] * (a + 1);
    const double own = density[i] * (lower ? beta_tail_over_density(a, b, x[i], y[i])
                                           : beta_tail_over_density(b, a, y[i], x[i]));
    const double other = has_cancelled(1 - own, own) ? kNaN : 1 - own;
    density[i] = lower == (tail == Tail::kLower) ? own : other;
  }
  return density;
}

}  // namespace yudo
