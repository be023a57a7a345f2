#include "mle/termination.h"

#include <algorithm>
#include <cmath>

namespace yudo {
namespace {

constexpr double kVisibleChange = 1e-4;  // in the log-likelihood of one observation
constexpr double kTinyMove = 1e-5;       // on a link scale
constexpr double kLeastMovingShare =
    0.15;  // of the fastest parameter's move; slower ones are settling

Uncertainty uncertainty_at(const Coordinates& coordinates, const NewtonResult& newton) {
  // With observed information U'U, the inverse of U is a root of the covariance.
  const Eigen::LLT<Matrix> information(-newton.local.hessian);
  Matrix root = Matrix::Identity(coordinates.size(), coordinates.size());
  for (Eigen::Index j = 0; j < root.cols(); ++j) information.matrixU().solveInPlace(root.col(j));
  return coordinates.uncertainty(newton.point, root);
}

// A direction as relative movement along each axis: an unbounded one is judged against the
// distance already travelled, so that all compare as logs do.
Vector movement(const Coordinates& coordinates, const Vector& point, const Vector& direction) {
  Vector moved(coordinates.size());
  for (Eigen::Index k = 0; k < moved.size(); ++k) {
    const bool bounded = coordinates.axis(k).is_bounded();
    moved[k] = coordinates.distance(direction, k) / (bounded ? 1 : 1 + std::abs(point[k]) / 2);
  }
  return moved;
}

// Whether the function changes visibly between neighbouring doubles: a spike, not a mode.
bool is_needle(const Coordinates& coordinates, const NewtonResult& newton) {
  for (Eigen::Index k = 0; k < coordinates.size(); ++k) {
    const double resolution = coordinates.resolution(newton.point, k);
    if (std::abs(newton.local.hessian(k, k)) * resolution * resolution >
        kVisibleChange * coordinates.weight())
      return true;
  }
  return false;
}

// Whether a tiny change in some parameter would make the data impossible.
bool is_cornered(const LogLikelihood& likelihood, const Coordinates& coordinates,
                 const Vector& point) {
  const Point theta = coordinates.parameters(point);
  for (Eigen::Index k = 0; k < coordinates.size(); ++k) {
    const Axis& axis = coordinates.axis(k);
    const Interval feasible = likelihood.feasible(axis.index, theta);
    const Curve<double> here = axis.at(coordinates.distance(point, k));
    if (std::min(here.value - feasible.lower, feasible.upper - here.value) < kTinyMove * here.slope)
      return true;
  }
  return false;
}

std::vector<int> heading_of(const Coordinates& coordinates, const Vector& moved,
                            std::size_t count) {
  std::vector<int> heading(count);
  for (Eigen::Index k = 0; k < moved.size(); ++k) {
    if (std::abs(moved[k]) < kLeastMovingShare * moved.lpNorm<Eigen::Infinity>()) continue;
    heading[coordinates.axis(k).index] = moved[k] > 0 ? 1 : -1;
  }
  return heading;
}

// At a search floor the likelihood can peak in a corner so sharp that no step is left to take,
// which is not a maximum. A search that has not converged gets to the floor only slowly.
bool is_at_floor(double value, double floor, const NewtonResult& newton) {
  return std::abs(value - floor) < (newton.status == Termination::kMaximum ? 1e-8 : 1e-4);
}

}  // namespace

bool heads_for_search_floor(const LogLikelihood& likelihood, const Optimum& optimum) {
  for (std::size_t i = 0; i < optimum.heading.size(); ++i) {
    if (optimum.heading[i] < 0 && optimum.theta[i] < likelihood.search_floor(i) + 0.1) return true;
  }
  return false;
}

Optimum interpret(const LogLikelihood& likelihood, const Coordinates& coordinates,
                  const NewtonResult& newton) {
  Optimum result{Termination::kStalled, coordinates.parameters(newton.point),
                 std::fmax(newton.local.value, -kInf)};
  for (const Axis& axis : coordinates.axes()) {
    if (!is_at_floor(result.theta[axis.index], likelihood.search_floor(axis.index), newton))
      continue;
    result.termination = Termination::kLevelsOff;
    result.heading.resize(result.theta.size());
    result.heading[axis.index] = -1;
    return result;
  }
  constexpr double kMillionfold = 14;
  const Vector journey = movement(coordinates, newton.point, newton.point);
  const bool went_far = journey.lpNorm<Eigen::Infinity>() > kMillionfold;
  const bool spike = went_far && is_needle(coordinates, newton);
  if (newton.status == Termination::kMaximum && !spike) {
    result.termination = Termination::kMaximum;
    // confirm() finds it for any other likelihood.
    if (likelihood.has_exact_derivatives())
      result.uncertainty = uncertainty_at(coordinates, newton);
    return result;
  }

  const bool stalled = newton.status == Termination::kStalled || spike;
  const bool by_journey = went_far && (stalled || newton.status == Termination::kFlat);
  const Vector moved = by_journey ? journey : movement(coordinates, newton.point, newton.direction);
  if (!stalled || moved.lpNorm<Eigen::Infinity>() >= 0.5) {
    result.heading = heading_of(coordinates, moved, result.theta.size());
    result.termination = newton.status == Termination::kFlat && !went_far ? Termination::kFlat
                                                                          : Termination::kLevelsOff;
    // A function that levels off rises little after its first steps, however far it goes.
    if (spike || newton.late_rise > 0.5) result.termination = Termination::kUnbounded;
    if (result.termination == Termination::kUnbounded || heads_for_search_floor(likelihood, result))
      return result;
  }
  if (stalled && result.value > -kInf && is_cornered(likelihood, coordinates, newton.point)) {
    result.termination = Termination::kCornered;
  }
  return result;
}

}  // namespace yudo
