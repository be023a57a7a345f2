#include "inference/highest.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/threads.h"

namespace yudo {
namespace {

// An unfinished climb that a second one cannot better has met a corner, or rounding error.
Climb settled(const LogLikelihood& likelihood, Climb climb, const Held& held) {
  for (int attempt = 0; attempt < 2 && is_unfinished(climb); ++attempt) {
    const Climb again = climb_over_kinks(likelihood, climb.theta, held);
    if (again.value > climb.value + 1e-7) {
      const Ending before = climb.ending;
      climb = again;
      if (climb.ending == Ending::kStalled) climb.ending = before;
    } else {
      climb.ending = Ending::kLevelsOff;
    }
  }
  return climb;
}

}  // namespace

bool is_unfinished(const Climb& climb) {
  return std::isfinite(climb.value) &&
         (climb.ending == Ending::kStalled || climb.ending == Ending::kUnbounded);
}

bool runs_off(const Climb& climb) {
  const auto is_extreme = [](double x) {
    return x != 0 && (std::abs(x) < 1e-300 || std::abs(x) > 1e300);
  };
  return climb.ending == Ending::kUnbounded ||
         std::any_of(climb.theta.begin(), climb.theta.end(), is_extreme);
}

bool is_spike(const Region& region, const Climb& climb) {
  return climb.ending != Ending::kMaximum && climb.value > -kInf &&
         !region.is_below_top(region.likelihood().value(climb.theta));
}

Climb highest(const Region& region, const LogLikelihood& likelihood, Point start, const Held& held,
              bool thorough) {
  check_interrupt();
  Climb best = climb_over_kinks(likelihood, std::move(start), held);
  const bool found = best.ending == Ending::kMaximum;
  if ((found && (!thorough || region.has_one_mode())) ||
      std::none_of(held.begin(), held.end(), is_free))
    return best;
  if (!thorough && best.ending == Ending::kLevelsOff && region.has_one_mode()) return best;
  std::vector<Point> starts = likelihood.starts(held);
  if (found && starts.size() == 1) return best;

  // As in a fit, a climb up a spike yields to one that ends in a regular way.
  const auto is_regular = [&](const Climb& climb) {
    const bool ends = climb.ending == Ending::kMaximum || climb.ending == Ending::kLevelsOff;
    return ends && !is_spike(region, climb);
  };
  const auto yields = [&](const Climb& a, const Climb& b) {
    return (a.ending == Ending::kUnbounded || is_spike(region, a)) && is_regular(b);
  };
  for (Climb& other : climb_from_each(likelihood, std::move(starts), held, likelihood.weight())) {
    if (yields(best, other) || (other.value > best.value + 1e-9 && !yields(other, best)))
      best = std::move(other);
  }
  return is_spike(region, best) ? best : settled(likelihood, std::move(best), held);
}

}  // namespace yudo
