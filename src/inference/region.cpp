#include "inference/region.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mle/coordinates.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// The squared distance from `start`, in the solver's own units.
ParameterFunction distance_from(const LogLikelihood& likelihood, const Point& start,
                                const Fixed& fixed) {
  std::vector<std::pair<std::size_t, Scale>> scales;
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (!is_free(fixed[i])) continue;
    const Interval range = searched_range(likelihood, i, start[i]);
    scales.emplace_back(i, Scale(range, start[i], likelihood.unit(i, start)));
  }
  return [scales](Doubles theta) {
    double sum = 0;
    for (const auto& [i, scale] : scales) sum += std::pow(scale.distance(theta[i]), 2);
    return sum;
  };
}

}  // namespace

Region::Region(const LogLikelihood& likelihood, Fixed fixed, Optimum top, double cutoff)
    : likelihood_(likelihood),
      fixed_(std::move(fixed)),
      top_(top.value),
      cutoff_(cutoff),
      anchor_(top.termination == Termination::kMaximum ? std::move(top)
                                                       : near_the_edge(std::move(top))) {}

// A climb that is tethered to its start stops short of the edge, where the likelihood still has a
// slope to follow. The tether is slackened until the climb ends well inside the region.
Optimum Region::near_the_edge(Optimum top) const {
  const std::vector<Point> starts = likelihood_.starts(fixed_);
  for (int slack = 2; slack < 12; ++slack) {
    const double pull = std::pow(0.1, slack);
    const auto cost = [pull](double square) { return Curve<double>{pull * square, pull, 0}; };
    for (const Point& start : starts) {
      const Penalised tethered(likelihood_, {distance_from(likelihood_, start, fixed_), cost});
      Optimum end = optimise_over_kinks(tethered, start, fixed_);
      if (end.termination != Termination::kMaximum) continue;
      end.value = likelihood_.value(end.theta);
      if (top_ - end.value < (top_ - cutoff_) / 4) return end;
    }
  }
  if (!likelihood_.admits(top.theta))
    throw NumericError(
        "The likelihood could not be followed inwards from the edge where it peaks.");
  top.uncertainty = Uncertainty::unknown(fixed_.size());
  return top;
}

// The distance to the nearer end of the range or, if it has none, the likelihood's own unit.
double Region::natural_unit(std::size_t index) const {
  const Interval range = likelihood_.parameters()[index].range;
  const double gap =
      std::min(anchor_.theta[index] - range.lower, range.upper - anchor_.theta[index]);
  return std::isfinite(gap) ? gap : likelihood_.unit(index, anchor_.theta);
}

double Region::spread(std::size_t index) const {
  const double se = anchor_.uncertainty.se[index];
  if (se > 0) return se;
  // An end of the support is known to one part in n. The searches soon outgrow too short a step.
  return std::max(natural_unit(index) / std::max(1.0, likelihood_.weight()),
                  1e3 * kEpsilon * std::abs(anchor_.theta[index]));
}

bool Region::is_small() const {
  for (std::size_t i = 0; i < fixed_.size(); ++i) {
    if (is_free(fixed_[i]) && !(spread(i) < 0.03 * natural_unit(i))) return false;
  }
  return true;
}

bool Region::has_one_mode() const { return likelihood_.weight() > 5000 || is_small(); }

Scale Region::scale_of(std::size_t index) const {
  const double value = anchor_.theta[index];
  return {searched_range(likelihood_, index, value), value, spread(index)};
}

// The spread is by the delta method, with a share of the curvature for a function that is level.
Scale Region::scale_of(const ParameterFunction& function, Interval range) const {
  constexpr double kShare = 0.01;  // of a standard error
  const double origin = function(anchor_.theta);
  const double size = origin == 0 ? 1 : std::abs(origin);  // so that no square overflows
  const std::size_t count = fixed_.size();
  std::vector<double> effects(count);
  double variance = 0;
  double bend = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_free(fixed_[i])) continue;
    const Scale own = scale_of(i);
    Point up = anchor_.theta;
    Point down = anchor_.theta;
    up[i] = own.quantity(kShare * own.step());
    down[i] = own.quantity(-kShare * own.step());
    const double rise = (function(up) - origin) / size;
    const double fall = (function(down) - origin) / size;
    if (!std::isfinite(rise + fall)) continue;
    effects[i] = (rise - fall) / (up[i] - down[i]) * spread(i);
    bend += std::abs(rise + fall) / kShare;
    variance += effects[i] * effects[i];
    for (std::size_t j = 0; j < i; ++j) {
      const double correlation = anchor_.uncertainty.correlation[i * count + j];
      if (!std::isnan(correlation)) variance += 2 * correlation * effects[i] * effects[j];
    }
  }
  const double relative = std::sqrt(std::max(variance, 0.0)) + bend;
  return {range, origin, size * (relative > 0 ? std::max(relative, 1e3 * kEpsilon) : 1)};
}

}  // namespace yudo
