#include "mle/optimum.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mle/coordinates.h"
#include "mle/grid_search.h"
#include "mle/support_end.h"
#include "mle/termination.h"
#include "mle/threshold.h"

namespace yudo {
namespace {

constexpr int kCornerIterations = 20;
constexpr int kCornerLooks = 6;
constexpr double kCornerShape = -0.8;  // above which no corner is near
constexpr int kMostRestarts = 2;       // in new units
constexpr double kStaleUnits = 100;    // the factor by which a scale must change to call for one
constexpr double kPossible = -1e100;   // a lower log-likelihood overflows when it is differenced
constexpr double kNarrowModes =
    50;  // fewer observations can have modes too narrow for leads_to() to see

// With so many, where the two best starts both lead to a known limit, the others do too.
constexpr double kBroadModes = 500;

// The highest of some points, among those above `value`.
struct HighestPoint {
  const Coordinates& coordinates;
  double value;
  Vector point{};

  void consider(const Vector& other) {
    const double there = coordinates.value(other);
    if (!(there > value && there < kInf)) return;
    value = there;
    point = other;
  }
  void consider_each_axis(std::initializer_list<double> distances) {
    for (Eigen::Index k = 0; k < coordinates.size(); ++k) {
      for (const double distance : distances)
        consider(distance * Vector::Unit(coordinates.size(), k));
    }
  }
};

// Steps along each axis, further and further, until the data become possible. Empty if none does.
Vector nearest_possible(const Coordinates& coordinates) {
  HighestPoint best{coordinates, kPossible};
  for (int doubling = 0; doubling < 15 && best.point.size() == 0; ++doubling)
    best.consider_each_axis({std::ldexp(0.04, doubling), std::ldexp(-0.04, doubling)});
  return best.point;
}

// A long step can pass a maximum and land on a plateau beyond it. This looks back along the path,
// and to either side of its start, for a point higher than its end. Empty if there is none.
Vector overlooked_point(const Coordinates& coordinates, const NewtonResult& newton) {
  HighestPoint best{coordinates,
                    newton.local.value + kLevelMaxima * coordinates.magnitude(newton.local.value)};
  for (const double share : {0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8})
    best.consider(share * newton.point);
  best.consider_each_axis({-8, -4, -2, -1, 1, 2, 4, 8});
  return best.point;
}

// Whether a location's scale has changed so much that the coordinates are no longer standard.
bool units_are_stale(const LogLikelihood& likelihood, const Coordinates& coordinates,
                     const Point& theta) {
  return std::any_of(coordinates.axes().begin(), coordinates.axes().end(), [&](const Axis& axis) {
    if (axis.is_bounded()) return false;
    const double change = likelihood.unit(axis.index, theta) / axis.unit();
    return change > kStaleUnits || change < 1 / kStaleUnits;
  });
}

// Whether the likelihood rises all the way from a start to a known maximum, on the same mode.
bool leads_to(const LogLikelihood& likelihood, const Point& start, double value,
              const Optimum& top) {
  Point between = start;
  for (const double share : {0.2, 0.6}) {
    for (std::size_t i = 0; i < start.size(); ++i) {
      const bool by_factors = likelihood.parameters()[i].range.lower == 0 && start[i] > 0;
      between[i] = by_factors ? start[i] * std::pow(top.theta[i] / start[i], share)
                              : start[i] + share * (top.theta[i] - start[i]);
    }
    if (!(likelihood.value(between) >= value + share * (top.value - value))) return false;
  }
  return value < top.value;
}

NewtonResult from_origin(const Coordinates& coordinates, double asymptote, int iterations) {
  NewtonResult run = newton_maximise(coordinates, coordinates.zero(), asymptote, iterations);
  if (run.status != Termination::kStalled || !run.point.isZero(0)) return run;
  const Vector possible = nearest_possible(coordinates);
  return possible.size() > 0 ? newton_maximise(coordinates, possible, kNaN, iterations) : run;
}

// A search that may be crawling into a corner is interrupted a few times to look for one. If there
// is none, `newton` is made again whole, since its path shows how it ends.
std::optional<Optimum> look_for_corner(const LogLikelihood& likelihood, const Fixed& fixed,
                                       const Coordinates& coordinates, double asymptote,
                                       NewtonResult& newton) {
  for (int look = 0; has_corners(likelihood); ++look) {
    if (newton.status == Termination::kMaximum && (look == 0 || look > kCornerLooks)) break;
    const Point theta = coordinates.parameters(newton.point);
    if (std::optional<Optimum> top = maximum_at_corner(likelihood, fixed, theta)) return top;
    if (look > kCornerLooks || (look == 0 && !newton.is_cut_short)) break;
    if (look < kCornerLooks && newton.is_cut_short && theta.back() < kCornerShape) {
      newton = newton_maximise(coordinates, newton.point, kNaN, kCornerIterations);
    } else {
      newton = from_origin(coordinates, asymptote, kMostIterations);
      look = kCornerLooks;
    }
  }
  return {};
}

}  // namespace

Optimum optimise(const LogLikelihood& likelihood, Point start, const Fixed& fixed,
                 double asymptote) {
  if (count_free(fixed) == 0) {
    const double value = std::fmax(likelihood.value(start), -kInf);
    return {std::isfinite(value) ? Termination::kMaximum : Termination::kStalled,
            std::move(start),
            value,
            {},
            Uncertainty::unknown(fixed.size())};
  }
  for (int restart = 0;; ++restart) {
    const Coordinates coordinates(likelihood, std::move(start), fixed);
    NewtonResult newton = from_origin(
        coordinates, asymptote, has_corners(likelihood) ? kCornerIterations : kMostIterations);
    if (std::optional<Optimum> top =
            look_for_corner(likelihood, fixed, coordinates, asymptote, newton))
      return *std::move(top);
    const bool on_plateau =
        newton.status == Termination::kLevelsOff || newton.status == Termination::kFlat;
    if (on_plateau && likelihood.is_native() && newton.local.value != asymptote) {
      const Vector higher = overlooked_point(coordinates, newton);
      if (higher.size() > 0) newton = newton_maximise(coordinates, higher);
    }
    Optimum result = interpret(likelihood, coordinates, newton);
    if (restart == kMostRestarts || !likelihood.has_exact_derivatives() || result.is_unbounded() ||
        result.levels_off() || !units_are_stale(likelihood, coordinates, result.theta))
      return result;
    start = std::move(result.theta);
  }
}

Optimum improve(const LogLikelihood& likelihood, Point start, const Fixed& fixed) {
  if (count_free(fixed) == 0 || has_free_kinks(likelihood, fixed))
    return optimise_over_kinks(likelihood, std::move(start), fixed);
  if (std::optional<Optimum> found = improve_by_end(likelihood, start, fixed))
    return *std::move(found);
  const Coordinates coordinates(likelihood, std::move(start), fixed);
  NewtonResult newton = newton_improve(coordinates, coordinates.zero(), kRoughRise);
  if (!(newton.local.value > -kInf)) {
    const Vector possible = nearest_possible(coordinates);
    if (possible.size() > 0) newton = newton_improve(coordinates, possible, kRoughRise);
  }
  return {Termination::kStalled, coordinates.parameters(newton.point),
          std::fmax(newton.local.value, -kInf)};
}

std::vector<Optimum> optimise_from_each(const LogLikelihood& likelihood, std::vector<Point> starts,
                                        const Fixed& fixed, double observations, double asymptote) {
  constexpr std::size_t kMostStarts = 16;
  if (starts.empty()) return {};
  if (!likelihood.is_native()) return {optimise_from_guess(likelihood, starts[0], fixed)};
  std::vector<Optimum> optima;
  if (starts.size() == 1) {
    optima.push_back(optimise_over_kinks(likelihood, std::move(starts[0]), fixed, asymptote));
    return optima;
  }
  std::sort(starts.begin(), starts.end());
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  std::vector<std::pair<double, std::size_t>> ranking;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    ranking.emplace_back(-std::fmax(likelihood.value(starts[i]), -kInf), i);
  }
  std::sort(ranking.begin(), ranking.end());
  // A start this far below a known maximum is not near a higher one.
  const double margin = 3 + 0.1 * observations;
  const auto is_at_asymptote = [&](const Optimum& optimum) {
    return !optimum.is_maximum() &&
           std::abs(optimum.value - asymptote) <= tolerance(likelihood, asymptote, kLevelLimits);
  };
  double best = -kInf;
  for (const auto& [depth, i] : ranking) {
    if (-depth < best - margin || optima.size() == kMostStarts) break;
    if (observations >= kBroadModes && observations < kInf && optima.size() == 2 &&
        std::all_of(optima.begin(), optima.end(), is_at_asymptote))
      break;
    const auto is_its_top = [&, i = i, value = -depth](const Optimum& top) {
      return top.is_maximum() && leads_to(likelihood, starts[i], value, top);
    };
    const bool large = observations >= kNarrowModes && observations < kInf;
    if (large && std::any_of(optima.begin(), optima.end(), is_its_top)) continue;
    optima.push_back(optimise_over_kinks(likelihood, std::move(starts[i]), fixed, asymptote));
    const Optimum& last = optima.back();
    if (last.is_maximum() || last.value == asymptote) best = std::max(best, last.value);
  }
  return optima;
}

}  // namespace yudo
