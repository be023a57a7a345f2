#include "mle/termination.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "mle/extrapolation.h"

namespace yudo {
namespace {

using Eigen::Index;

// A parameter has left for an edge once it has moved a millionfold if it is bounded, and otherwise
// past the scale of any data.
constexpr double kFarOnLink = 14;
constexpr double kFarInUnits = 1e25;
constexpr double kLeastDrift = 0.5;         // over the later half of a path that is still under way
constexpr double kLateRise = 0.5;           // a function with a limit rises less over that half
constexpr double kLeastMovingShare = 0.15;  // of the fastest move; slower parameters are settling
constexpr double kVisibleChange = 1e-4;     // in the log-likelihood of one observation
constexpr double kTinyMove = 1e-5;          // on a link scale
// How near to a search floor is on it. A search that has not converged gets there only slowly.
constexpr double kAtFloor = 1e-8;
constexpr double kNearFloor = 1e-4;
constexpr double kBoundForFloor = 0.1;

// What the end of a search shows, whether its derivatives were exact or differences.
struct Evidence {
  Termination status = Termination::kStalled;  // as Newton's method gives it
  Vector moved{};  // the relative movement along each axis, towards an edge or along a flat
  bool keeps_rising = false;
};

// With minus the Hessian as U'U, the inverse of U. It is NaN if the function is not concave.
Matrix covariance_root(const Matrix& hessian) {
  const Eigen::LLT<Matrix> information(-hessian);
  Matrix root = Matrix::Identity(hessian.rows(), hessian.cols());
  for (Index j = 0; j < root.cols(); ++j) information.matrixU().solveInPlace(root.col(j));
  if (information.info() != Eigen::Success) root.fill(kNaN);
  return root;
}

// A direction as relative movement along each axis: an unbounded one is judged against the
// distance already travelled, so that all compare as logs do.
Vector movement(const Coordinates& coordinates, const Vector& point, const Vector& direction) {
  Vector moved(coordinates.size());
  for (Index k = 0; k < moved.size(); ++k) {
    const bool bounded = coordinates.axis(k).is_bounded();
    moved[k] = coordinates.distance(direction, k) / (bounded ? 1 : 1 + std::abs(point[k]) / 2);
  }
  return moved;
}

// Whether the function changes visibly between neighbouring doubles: a spike, not a mode.
bool is_needle(const Coordinates& coordinates, const NewtonResult& newton) {
  for (Index k = 0; k < coordinates.size(); ++k) {
    const double resolution = coordinates.resolution(newton.point, k);
    if (std::abs(newton.local.hessian(k, k)) * resolution * resolution >
        kVisibleChange * coordinates.weight())
      return true;
  }
  return false;
}

Evidence evidence_of_path(const Coordinates& coordinates, const NewtonResult& newton) {
  Vector journey = movement(coordinates, newton.point, newton.point);
  const bool went_far = journey.lpNorm<Eigen::Infinity>() > kFarOnLink;
  const bool spike = went_far && is_needle(coordinates, newton);
  if (newton.status == Termination::kMaximum && !spike) return {newton.status};
  const bool keeps_rising = spike || newton.late_rise > kLateRise;
  if (spike || (went_far && newton.status != Termination::kLevelsOff))
    return {Termination::kLevelsOff, std::move(journey), keeps_rising};
  Vector moved = movement(coordinates, newton.point, newton.direction);
  if (newton.status != Termination::kStalled) return {newton.status, std::move(moved)};
  if (!(moved.lpNorm<Eigen::Infinity>() >= kLeastDrift)) return {};
  return {Termination::kLevelsOff, std::move(moved), keeps_rising};
}

// Whether a tiny change in some parameter would make the data impossible.
bool is_cornered(const LogLikelihood& likelihood, const Coordinates& coordinates,
                 const Point& theta) {
  return std::any_of(coordinates.axes().begin(), coordinates.axes().end(), [&](const Axis& axis) {
    const Interval feasible = likelihood.feasible(axis.index, theta);
    const double x = theta[axis.index];
    return std::min(x - feasible.lower, feasible.upper - x) <
           kTinyMove * std::exp(axis.log_jacobian(x));
  });
}

// Gives `end` its termination and its heading. At a search floor the likelihood can peak in a
// corner so sharp that no step is left to take, which is not a maximum.
void classify(const LogLikelihood& likelihood, const Coordinates& coordinates, const Evidence& seen,
              bool has_converged, Optimum& end) {
  for (const Axis& axis : coordinates.axes()) {
    const double gap = std::abs(end.theta[axis.index] - likelihood.search_floor(axis.index));
    if (!(gap < (has_converged ? kAtFloor : kNearFloor))) continue;
    end.termination = Termination::kLevelsOff;
    end.heading.resize(end.theta.size());
    end.heading[axis.index] = -1;
    return;
  }
  end.termination = seen.keeps_rising ? Termination::kUnbounded : seen.status;
  for (Index k = 0; k < seen.moved.size(); ++k) {
    end.heading.resize(end.theta.size());
    if (std::abs(seen.moved[k]) >= kLeastMovingShare * seen.moved.lpNorm<Eigen::Infinity>())
      end.heading[coordinates.axis(k).index] = seen.moved[k] > 0 ? 1 : -1;
  }
}

// Newton's step is trusted up to this many difference steps, which is about one standard error.
constexpr double kLongestStep = 10;
// One this short changes the curvature, and so the standard errors, in the seventh digit.
constexpr double kShortestStep = 1e-5;
// A parameter is named in a flat direction if it has this share of the largest part in it.
constexpr double kLeastPart = 0.02;
// A direction that is level over this many of the parameters' own scales is a ridge. Any fall
// further out comes from a slight error in the direction, or from rounding.
constexpr double kWidestTop = 1e3;
constexpr double kLastStretch = 0.1;  // of a path, over which it is seen whether it still rises
constexpr double kFewDoubles = 30;    // a spike is narrower
constexpr double kManyDoubles = 1e8;  // rounding alone makes a narrower ridge fall at both ends
// These are multiples of Rise::visible().
constexpr double kNegligibleRise = 1e-3;
constexpr double kSpikeFall = 1e4;     // over the shortest step that could be taken
constexpr double kHalfwayFall = 1e-4;  // a power as high as 12 falls more over half the way
constexpr double kKinkFall = 3e-5;     // over a thousandth of the way, where a parabola's is 1e-6

// An objective about a point, in units of ten of each of the given steps.
class Rescaled final : public Objective {
 public:
  Rescaled(const Objective& objective, Vector origin, const Matrix& steps)
      : objective_(objective), origin_(std::move(origin)), frame_(kLongestStep * steps) {}

  Vector outer(const Vector& point) const { return origin_ + frame_.lazyProduct(point); }
  NewtonResult newton() const { return newton_maximise(*this, Vector::Zero(frame_.cols())); }
  double value(const Vector& point) const override { return objective_.value(outer(point)); }
  double weight() const override { return objective_.weight(); }

 private:
  const Objective& objective_;
  Vector origin_;
  Matrix frame_;
};

// What careful differences show about the origin of some coordinates.
class Neighbourhood {
 public:
  Neighbourhood(const Coordinates& coordinates, const Matrix& hessian)
      : coordinates_(coordinates),
        origin_(coordinates.zero()),
        rise_(coordinates, origin_),
        found_(finite_differences(rise_, hessian)),
        root_(covariance_root(found_.local.hessian)),
        to_top_(root_.lazyProduct(root_.transpose().lazyProduct(found_.local.gradient).eval())) {}

  double negligible_rise() const { return kNegligibleRise * rise_.visible(); }

  // Newton's step, if the function is concave and its top is near. Otherwise empty.
  Vector newton_step() const {
    const bool is_near = (to_top_.array().abs() < kLongestStep).all();
    if (!is_near || !level_steps().empty() || is_spike()) return {};
    const Vector step = found_.steps.lazyProduct(to_top_);
    return rise_(step) > -negligible_rise() ? step : Vector();
  }

  // Whether that step is too short to change the curvature, or to be told from its error.
  bool is_top() const {
    return (to_top_.array().abs() < std::max(kShortestStep, 10 * found_.error.maxCoeff())).all();
  }

  Uncertainty uncertainty() const {
    Matrix root = found_.steps.lazyProduct(root_);
    return coordinates_.uncertainty(origin_, root);
  }

  // The way to the end of a local optimisation in coordinates that suit this point.
  Vector optimise_on() const {
    const Rescaled rescaled(coordinates_, origin_, found_.steps);
    return rescaled.outer(rescaled.newton().point);
  }

  // For a point that is no regular maximum, and the path that led to it.
  Evidence evidence(const Vector& travelled, bool is_rising) const {
    const bool is_under_way = is_rising || is_spike();
    const bool is_smooth = !is_under_way && !has_kink();
    if (is_smooth && is_flat_topped()) return {Termination::kMaximum};
    const Vector far = far_parts(travelled, is_under_way);
    if (!far.isZero(0))
      return {Termination::kLevelsOff, signs(far),
              !(rise_(-kLastStretch * far) > -rise_.visible())};
    const std::vector<Index> level = level_steps();
    if (!is_smooth || level.empty()) return {};

    const Vector along = invert_steps(found_.steps).lazyProduct(travelled);
    Vector onwards = origin_;
    for (const Index k : level) onwards += along[k] * found_.steps.col(k);
    const bool falls_behind = profile_falls(-onwards);
    Vector direction = origin_;
    for (const Index k : level) {
      const Vector part = found_.steps.col(k).cwiseQuotient(found_.scales).cwiseAbs();
      for (Index i = 0; i < size(); ++i) {
        if (part[i] >= kLeastPart * part.maxCoeff())
          direction[i] = (onwards[i] > 0) == falls_behind ? 1 : -1;
      }
    }
    return {falls_behind == profile_falls(onwards) ? Termination::kFlat : Termination::kLevelsOff,
            signs(direction)};
  }

 private:
  Index size() const { return coordinates_.size(); }
  Vector signs(const Vector& way) const { return movement(coordinates_, origin_, way).cwiseSign(); }

  // Those along which the curvature cannot be told from its error.
  std::vector<Index> level_steps() const {
    std::vector<Index> level;
    for (Index k = 0; k < size(); ++k) {
      if (!found_.is_curved(k)) level.push_back(k);
    }
    return level;
  }

  // Whether no step is both long enough for doubles and short enough for the function.
  bool is_spike() const {
    for (Index k = 0; k < size(); ++k) {
      const double reach = found_.steps.row(k).lpNorm<Eigen::Infinity>();
      const bool too_long = std::abs(found_.local.hessian(k, k)) > kSpikeFall * rise_.visible();
      if (too_long || reach < kFewDoubles * coordinates_.resolution(origin_, k)) return true;
    }
    return false;
  }

  // The parts of a path that went far and, if it has ended, whose last stretch changed nothing. Far
  // out on a plateau, many functions are too noisy to look smooth, as dnbinom() is at a size of
  // 1e9.
  Vector far_parts(Vector travelled, bool is_under_way) const {
    for (Index k = 0; k < size(); ++k) {
      const double far = coordinates_.axis(k).is_bounded() ? kFarOnLink - 2 : kFarInUnits;
      const Vector back = -kLastStretch * travelled[k] * Vector::Unit(size(), k);
      if (std::abs(travelled[k]) < far ||
          !(is_under_way || std::abs(rise_(back)) < rise_.visible()))
        travelled[k] = 0;
    }
    return travelled;
  }

  bool has_kink() const {
    for (Index k = 0; k < size(); ++k) {
      const Difference close =
          central_difference(rise_, Vector::Unit(size(), k), found_.scales[k] / 1000);
      if (!(std::abs(close.second_difference()) < kKinkFall * rise_.visible())) return true;
    }
    return false;
  }

  // Whether this is a maximum without curvature in some direction, as that of -x^4 is. The profile
  // then falls smoothly on both sides, which it does not along a ridge or across a plateau.
  bool is_flat_topped() const {
    for (Index k = 0; k < size(); ++k) {
      if (found_.scales[k] < kManyDoubles * coordinates_.resolution(origin_, k)) return false;
      for (const double side : {-1, 1}) {
        const Vector way = visible_fall_along(side * found_.steps.col(k));
        if (way.size() == 0 || !(rise_(way / 2) < -kHalfwayFall * rise_.visible())) return false;
        if (way.cwiseQuotient(found_.scales).lpNorm<Eigen::Infinity>() > kWidestTop) return false;
        if (!profile_is_lower(way, [k](Index other) { return other != k; })) return false;
      }
    }
    return true;
  }

  // The multiple of `step`, to within 1%, over which the function first falls visibly. Empty if it
  // rises, or never falls.
  Vector visible_fall_along(const Vector& step) const {
    double too_short = 0;
    double too_long = kInf;
    double length = 1;
    for (int attempt = 0; attempt < 60 && too_long > 1.01 * too_short; ++attempt) {
      const double change = rise_(length * step);
      if (change > negligible_rise()) return {};
      (change > -rise_.visible() ? too_short : too_long) = length;
      length = too_long < kInf ? (too_short + too_long) / 2 : 4 * length;
    }
    return too_long < kInf ? Vector(too_long * step) : Vector();
  }

  // Whether the function is lower at `there`, and no move along the chosen steps makes up for it.
  template <class Chosen>
  bool profile_is_lower(const Vector& there, Chosen chosen) const {
    const double fall = -rise_(there);
    if (!(fall > negligible_rise() && fall < kInf)) return false;
    Matrix across(size(), size());
    Index count = 0;
    for (Index k = 0; k < size(); ++k) {
      if (chosen(k)) across.col(count++) = found_.steps.col(k);
    }
    return count == 0 ||
           Rescaled(coordinates_, there, across.leftCols(count)).newton().local.value <
               rise_.centre() - negligible_rise();
  }

  // The same for the first visible fall along `way`, or else its end, and the curved steps.
  bool profile_falls(const Vector& way) const {
    double share = 1e-3;
    while (share < 1 && rise_(share * way) > -rise_.visible()) share = std::min(1.25 * share, 1.0);
    return profile_is_lower(share * way, [this](Index k) { return found_.is_curved(k); });
  }

  const Coordinates& coordinates_;
  Vector origin_;
  Rise rise_;
  FiniteDifferences found_;
  Matrix root_;    // of the covariance, in steps
  Vector to_top_;  // Newton's step, in steps
};

// Rough differences can mislead Newton's method: rounding error looks like curvature, and strong
// correlation like none. This takes the search on from `end` with careful ones.
Evidence search_on(const LogLikelihood& likelihood, const Fixed& fixed, const NewtonResult& newton,
                   Optimum& end) {
  constexpr int kMostRounds = 10;
  end.uncertainty = Uncertainty::unknown(fixed.size());
  Vector travelled = newton.point;
  Matrix hessian = newton.local.hessian.allFinite() ? newton.local.hessian : Matrix();
  for (int round = 0;; ++round) {
    const Coordinates coordinates(likelihood, end.theta, fixed);
    const Neighbourhood here(coordinates, hessian);
    Vector moved = here.newton_step();
    const bool near_top = moved.size() > 0;
    if (!near_top) moved = here.optimise_on();
    const double value = coordinates.value(moved);
    const bool rising = value > end.value + here.negligible_rise();
    if (value >= end.value || near_top || rising) {
      end.theta = coordinates.parameters(moved);
      end.value = value;
    }
    if (near_top && here.is_top()) {
      end.uncertainty = here.uncertainty();
      return {Termination::kMaximum};
    }
    if (round == kMostRounds || !(near_top || rising)) return here.evidence(travelled, rising);
    if (!near_top) hessian.resize(0, 0);
    travelled += moved;
  }
}

}  // namespace

bool heads_for_search_floor(const LogLikelihood& likelihood, const Optimum& optimum) {
  for (std::size_t i = 0; i < optimum.heading.size(); ++i) {
    if (optimum.heading[i] < 0 && optimum.theta[i] < likelihood.search_floor(i) + kBoundForFloor)
      return true;
  }
  return false;
}

Optimum interpret(const LogLikelihood& likelihood, const Coordinates& coordinates,
                  const NewtonResult& newton) {
  Optimum end{Termination::kStalled, coordinates.parameters(newton.point),
              std::fmax(newton.local.value, -kInf)};
  Evidence seen = evidence_of_path(coordinates, newton);
  const bool is_exact = likelihood.has_exact_derivatives();
  if (!is_exact && std::isfinite(end.value)) {
    Fixed fixed = end.theta;
    for (const Axis& axis : coordinates.axes()) fixed[axis.index] = kNaN;
    Optimum further = end;
    Evidence careful = search_on(likelihood, fixed, newton, further);
    // A path towards an edge says more than the point at which doubles ended it.
    const bool path_decides = careful.status == Termination::kStalled
                                  ? seen.status == Termination::kLevelsOff
                                  : careful.status != Termination::kMaximum && seen.keeps_rising;
    if (!path_decides) {
      seen = std::move(careful);
      end = std::move(further);
    }
  }
  const bool has_converged = newton.status == Termination::kMaximum;
  classify(likelihood, coordinates, seen, has_converged, end);
  if (!is_exact) return end;
  if (end.is_maximum()) {
    Matrix root = covariance_root(newton.local.hessian);
    end.uncertainty = coordinates.uncertainty(newton.point, root);
  } else if (newton.status == Termination::kStalled && !seen.keeps_rising && end.value > -kInf &&
             !heads_for_search_floor(likelihood, end) &&
             is_cornered(likelihood, coordinates, end.theta)) {
    end.termination = Termination::kCornered;
  }
  return end;
}

}  // namespace yudo
