#include "mle/climb.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <utility>

#include "mle/confirm.h"
#include "mle/coordinates.h"

namespace yudo {
namespace {

// Steps along each axis, further and further, until the data become possible. Empty if none does.
Vector nearest_possible(const Coordinates& coordinates) {
  for (int doubling = 0; doubling < 15; ++doubling) {
    Vector best;
    double highest = -kInf;
    for (Eigen::Index k = 0; k < 2 * coordinates.size(); ++k) {
      const double distance = std::ldexp(k % 2 == 0 ? 0.04 : -0.04, doubling);
      const Vector point = distance * Vector::Unit(coordinates.size(), k / 2);
      const double value = coordinates.value(point);
      if (value > highest && value < kInf) {
        highest = value;
        best = point;
      }
    }
    if (highest > -1e100) return best;
  }
  return {};
}

Uncertainty uncertainty_at(const Coordinates& coordinates, const Ascent& ascent,
                           std::size_t count) {
  // With information U'U, row k of `root` times its transpose is the covariance along the axes.
  Matrix root = Matrix::Identity(coordinates.size(), coordinates.size());
  const Eigen::LLT<Matrix> information(-ascent.local.hessian);
  for (Eigen::Index j = 0; j < root.cols(); ++j) {
    Vector column = root.col(j);
    information.matrixU().solveInPlace(column);
    for (Eigen::Index k = 0; k < root.rows(); ++k) root(k, j) = coordinates.distance(column, k);
  }
  Uncertainty uncertainty = Uncertainty::unknown(count);
  for (Eigen::Index k = 0; k < root.rows(); ++k) {
    const Axis& axis = coordinates.axes()[static_cast<std::size_t>(k)];
    const double spread = root.row(k).norm();
    uncertainty.se[axis.index] = spread * axis.at(coordinates.distance(ascent.point, k)).slope;
    root.row(k) /= spread;
    for (Eigen::Index j = 0; j <= k; ++j) {
      const std::size_t other = coordinates.axes()[static_cast<std::size_t>(j)].index;
      uncertainty.correlation[axis.index * count + other] =
          uncertainty.correlation[other * count + axis.index] =
              j == k ? 1 : root.row(k).dot(root.row(j));
    }
  }
  return uncertainty;
}

// A direction as relative movement along each axis: an unbounded one is judged against the
// distance already travelled, so that all compare as logs do.
Vector movement(const Coordinates& coordinates, const Vector& point, const Vector& direction) {
  Vector moved(coordinates.size());
  for (Eigen::Index k = 0; k < moved.size(); ++k) {
    const bool bounded = coordinates.axes()[static_cast<std::size_t>(k)].is_bounded();
    moved[k] = coordinates.distance(direction, k) / (bounded ? 1 : 1 + std::abs(point[k]) / 2);
  }
  return moved;
}

// Whether the function changes visibly between neighbouring doubles: a spike, not a mode.
bool is_needle(const Coordinates& coordinates, const Ascent& ascent) {
  for (Eigen::Index k = 0; k < coordinates.size(); ++k) {
    const double resolution = coordinates.resolution(ascent.point, k);
    if (std::abs(ascent.local.hessian(k, k)) * resolution * resolution >
        1e-4 * coordinates.weight())
      return true;
  }
  return false;
}

// Whether a tiny change in some parameter would make the data impossible.
bool is_cornered(const LogLikelihood& likelihood, const Coordinates& coordinates,
                 const Vector& point) {
  const Point theta = coordinates.parameters(point);
  for (Eigen::Index k = 0; k < coordinates.size(); ++k) {
    const Axis& axis = coordinates.axes()[static_cast<std::size_t>(k)];
    const Interval feasible = likelihood.feasible(axis.index, theta);
    const Curve<double> here = axis.at(coordinates.distance(point, k));
    if (std::min(here.value - feasible.lower, feasible.upper - here.value) < 1e-5 * here.slope)
      return true;
  }
  return false;
}

Climb interpret(const LogLikelihood& likelihood, const Coordinates& coordinates,
                const Ascent& ascent) {
  Climb result{Ending::kStalled, coordinates.parameters(ascent.point), ascent.local.value};
  if (std::isnan(result.value)) result.value = -kInf;
  constexpr double kMillionfold = 14;
  Vector moved = movement(coordinates, ascent.point, ascent.point);
  const bool went_far = moved.lpNorm<Eigen::Infinity>() > kMillionfold;
  const bool spike = went_far && is_needle(coordinates, ascent);
  if (ascent.outcome == Outcome::kMaximum && !spike) {
    result.ending = Ending::kMaximum;
    result.uncertainty = uncertainty_at(coordinates, ascent, result.theta.size());
    return result;
  }
  if (ascent.outcome == Outcome::kStalled || spike) {
    if (!went_far) moved = movement(coordinates, ascent.point, ascent.direction);
    if (moved.lpNorm<Eigen::Infinity>() < 0.5) {
      if (result.value > -kInf && is_cornered(likelihood, coordinates, ascent.point))
        result.ending = Ending::kCornered;
      return result;
    }
    // A function that levels off gains little after its first steps, however far it goes.
    result.ending = spike || ascent.late_rise > 0.5 ? Ending::kUnbounded : Ending::kLevelsOff;
  } else {
    result.ending =
        ascent.outcome == Outcome::kFlat && !went_far ? Ending::kFlat : Ending::kLevelsOff;
    if (ascent.outcome == Outcome::kEscapes || !went_far)
      moved = movement(coordinates, ascent.point, ascent.direction);
  }
  result.heading.assign(result.theta.size(), 0);
  for (Eigen::Index k = 0; k < moved.size(); ++k) {
    if (std::abs(moved[k]) < 0.15 * moved.lpNorm<Eigen::Infinity>()) continue;
    result.heading[coordinates.axes()[static_cast<std::size_t>(k)].index] = moved[k] > 0 ? 1 : -1;
  }
  return result;
}

// Whether a location's scale has changed so much that the coordinates are no longer standard.
bool units_are_stale(const LogLikelihood& likelihood, const Coordinates& coordinates,
                     const Point& theta) {
  return std::any_of(coordinates.axes().begin(), coordinates.axes().end(), [&](const Axis& axis) {
    if (axis.is_bounded()) return false;
    const double change = likelihood.unit(axis.index, theta) / axis.unit;
    return change > 100 || change < 0.01;
  });
}

// Whether the likelihood rises all the way from a start to a known maximum, on the same hill.
bool leads_to(const LogLikelihood& likelihood, const Point& start, double value, const Climb& top) {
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

}  // namespace

Climb climb(const LogLikelihood& likelihood, Point start, const Held& held, double asymptote) {
  const std::size_t count = held.size();
  if (std::none_of(held.begin(), held.end(), is_free)) {
    const double value = likelihood.value(start);
    const Ending ending = std::isfinite(value) ? Ending::kMaximum : Ending::kStalled;
    return {ending,
            std::move(start),
            std::isnan(value) ? -kInf : value,
            {},
            Uncertainty::unknown(count)};
  }
  for (int restart = 0;; ++restart) {
    const Coordinates coordinates(likelihood, std::move(start), held);
    Ascent ascent = ascend(coordinates, Vector::Zero(coordinates.size()), asymptote);
    if (ascent.outcome == Outcome::kStalled && ascent.point.isZero(0)) {
      const Vector possible = nearest_possible(coordinates);
      if (possible.size() > 0) ascent = ascend(coordinates, possible);
    }
    Climb result = interpret(likelihood, coordinates, ascent);
    if (!likelihood.is_native()) return confirm(likelihood, held, ascent, std::move(result));
    const bool at_edge = result.ending == Ending::kUnbounded || result.ending == Ending::kLevelsOff;
    if (restart == 2 || at_edge || !units_are_stale(likelihood, coordinates, result.theta))
      return result;
    start = std::move(result.theta);
  }
}

std::vector<Climb> climb_from_each(const LogLikelihood& likelihood, std::vector<Point> starts,
                                   const Held& held, double observations, double asymptote) {
  constexpr std::size_t kMostClimbs = 16;
  if (!likelihood.is_native()) return {climb_from_guess(likelihood, starts[0], held)};
  std::vector<Climb> climbs;
  if (starts.size() == 1) {
    climbs.push_back(climb_over_kinks(likelihood, std::move(starts[0]), held, asymptote));
    return climbs;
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
  double best = -kInf;
  for (const auto& [depth, i] : ranking) {
    if (-depth < best - margin || climbs.size() == kMostClimbs) break;
    // Small samples have modes too narrow for that test to see.
    const auto is_its_top = [&, i = i, value = -depth](const Climb& top) {
      return top.ending == Ending::kMaximum && leads_to(likelihood, starts[i], value, top);
    };
    if (observations >= 50 && std::any_of(climbs.begin(), climbs.end(), is_its_top)) continue;
    climbs.push_back(climb_over_kinks(likelihood, std::move(starts[i]), held, asymptote));
    const Climb& last = climbs.back();
    if (last.ending == Ending::kMaximum || last.value == asymptote)
      best = std::max(best, last.value);
  }
  return climbs;
}

}  // namespace yudo
