#include "inference/highest.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mle/exploration.h"
#include "mle/mixture_optimum.h"
#include "mle/threshold.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr double kProgress = 1e-7;  // in the log-likelihood; less moves no digit of a limit

// An unfinished search that a second one cannot better has met a corner, or rounding error.
Optimum settled(const LogLikelihood& likelihood, Optimum optimum, const Fixed& fixed) {
  for (int attempt = 0; attempt < 2 && is_unfinished(optimum); ++attempt) {
    Optimum again = optimise_over_kinks(likelihood, optimum.theta, fixed);
    if (again.value > optimum.value + kProgress) {
      if (again.is_stalled()) again.termination = optimum.termination;
      optimum = std::move(again);
    } else {
      optimum.termination = Termination::kLevelsOff;
    }
  }
  return optimum;
}

// Each of a mixture's bounds has a steep penalty of its own, since one on the greater excess would
// have a kink where they meet.
Optimum within_bounds(const Region& region, const LogLikelihood& likelihood, const Point& start,
                      const Fixed& fixed) {
  constexpr double kStiffness = 1e4;  // for each observation
  if (region.bounds().empty()) return optimise_mixture(likelihood, start, fixed);
  const double stiffness = kStiffness * region.likelihood().weight();
  const auto cost = [stiffness](double x) {
    return x <= 0 ? Curve<double>{}
                  : Curve<double>{stiffness * x * x, 2 * stiffness * x, 2 * stiffness};
  };
  const Penalised in_order(likelihood, {region.bounds()[0], cost});
  const Penalised bounded(in_order, {region.bounds()[1], cost});
  Optimum best = optimise_mixture(bounded, start, fixed);
  // Where a penalty sets in, the curvature jumps, and a search may end with no verdict.
  if (is_unfinished(best)) best = optimise_mixture(bounded, best.theta, fixed);
  if (is_unfinished(best)) best.termination = Termination::kLevelsOff;
  return best;
}

// A threshold can stick at a censoring limit, where the likelihood has a kink, while another
// maximum lies just beyond it.
std::vector<Optimum> beside_kink(const LogLikelihood& likelihood, const Optimum& found,
                                 const Fixed& fixed) {
  constexpr double kNudge = 0.02;  // of the location's unit
  const Sample* sample = LikelihoodView::sample_behind(likelihood);
  if (!found.is_maximum() || !has_free_threshold(likelihood, fixed) || sample->censored().empty())
    return {};
  const std::size_t location = sample->family().info().threshold->location;
  if (!is_free(fixed[location])) return {};
  std::vector<Optimum> optima;
  for (const int side : {-1, 1}) {
    Point start = found.theta;
    start[location] += side * kNudge * likelihood.unit(location, found.theta);
    if (likelihood.value(start) > -kInf)
      optima.push_back(optimise_over_kinks(likelihood, std::move(start), fixed));
  }
  return optima;
}

}  // namespace

bool is_unfinished(const Optimum& optimum) {
  return std::isfinite(optimum.value) && (optimum.is_stalled() || optimum.is_unbounded());
}

bool runs_off(const Optimum& optimum) {
  const auto is_extreme = [](double x) {
    return x != 0 && (std::abs(x) < 1e-300 || std::abs(x) > 1e300);
  };
  return optimum.is_unbounded() ||
         std::any_of(optimum.theta.begin(), optimum.theta.end(), is_extreme);
}

bool is_spike(const Region& region, const Optimum& optimum) {
  return !optimum.is_maximum() && optimum.value > -kInf &&
         (!region.is_below_top(region.likelihood().value(optimum.theta)) ||
          is_on_pole(region.likelihood(), optimum, region.anchor().uncertainty.se));
}

Optimum highest(const Region& region, const LogLikelihood& likelihood, Point start,
                const Fixed& fixed, bool thorough) {
  check_interrupt();
  if (region.mixture() != nullptr) return within_bounds(region, likelihood, start, fixed);
  Optimum best = optimise_over_kinks(likelihood, std::move(start), fixed);
  const bool found = best.is_maximum();
  if ((found && (!thorough || region.has_one_mode())) || count_free(fixed) == 0) return best;
  if (!thorough && best.levels_off() && region.has_one_mode()) return best;
  std::vector<Point> starts = likelihood.starts(fixed);
  if (found && starts.size() == 1) return best;

  // As in a fit, a search up a spike yields to one that ends in a regular way.
  const auto is_regular = [&](const Optimum& optimum) {
    return (optimum.is_maximum() || optimum.levels_off()) && !is_spike(region, optimum);
  };
  const auto yields = [&](const Optimum& a, const Optimum& b) {
    return (a.is_unbounded() || is_spike(region, a)) && is_regular(b);
  };
  std::vector<Optimum> others =
      likelihood.is_native()
          ? optimise_from_each(likelihood, std::move(starts), fixed, likelihood.weight())
          : std::vector{optimise(likelihood, starts[0], fixed)};
  for (Optimum& other : beside_kink(likelihood, best, fixed)) others.push_back(std::move(other));
  for (Optimum& other : others) {
    if (yields(best, other) || (other.value > best.value + kLevelMaxima && !yields(other, best)))
      best = std::move(other);
  }
  return is_spike(region, best) ? best : settled(likelihood, std::move(best), fixed);
}

}  // namespace yudo
