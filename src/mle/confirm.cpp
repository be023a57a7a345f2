#include "mle/confirm.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "mle/coordinates.h"
#include "mle/extrapolation.h"

namespace yudo {
namespace {

using Eigen::Index;

// Newton's step is trusted up to this many difference steps, which is about one standard error.
constexpr double kLongestStep = 10;
// One this short changes the curvature, and so the standard errors, in the seventh digit.
constexpr double kShortestStep = 1e-5;
// A parameter has left for an edge once it has moved this far: by a factor of 1e5 if it is bounded,
// and otherwise past the scale of any data.
constexpr double kFarInLogs = 12;
constexpr double kFarInUnits = 1e25;
// A parameter is named in a flat direction if it has this share of the largest part in it.
constexpr double kLeastPart = 0.02;
// A direction that is level over this many of the parameters' own scales is a ridge. Any fall
// further out comes from a slight error in the direction, or from rounding.
constexpr double kWidestTop = 1e3;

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

// What careful differences show about one point.
class Neighbourhood {
 public:
  Neighbourhood(const LogLikelihood& likelihood, const Fixed& fixed, Point theta,
                const Matrix& hessian)
      : coordinates_(likelihood, std::move(theta), fixed),
        origin_(coordinates_.zero()),
        rise_(coordinates_, origin_),
        found_(finite_differences(rise_, hessian)) {}

  Optimum termination(Termination how, const Vector& moved) const {
    return {how, coordinates_.parameters(moved), coordinates_.value(moved)};
  }
  double negligible_rise() const { return 1e-3 * rise_.visible(); }

  // Newton's step, if the function is concave and its top is near. Otherwise empty.
  Vector newton_step() {
    if (is_spike()) return {};
    Matrix mixture = Matrix::Identity(size(), size());
    Matrix diagonal = found_.local.hessian;
    make_conjugate(mixture, diagonal);
    for (Index k = 0; k < size(); ++k) {
      if (!found_.is_curved(k) || !(diagonal(k, k) < 0)) return {};
      mixture.col(k) /= std::sqrt(-diagonal(k, k));
    }
    root_ = found_.steps.lazyProduct(mixture);
    const Vector standard = mixture.transpose().lazyProduct(found_.local.gradient);
    const Vector in_steps = mixture.lazyProduct(standard);
    distance_to_top_ = in_steps.lpNorm<Eigen::Infinity>();
    const Vector step = found_.steps.lazyProduct(in_steps);
    return distance_to_top_ < kLongestStep && rise_(step) > -negligible_rise() ? step : Vector();
  }

  // After newton_step(): whether that is too short to change the curvature. Noise may set a floor.
  bool is_top() const {
    const double noise = *std::max_element(found_.error.data(), found_.error.data() + size());
    return distance_to_top_ < std::max(kShortestStep, 10 * noise);
  }

  // After newton_step().
  Uncertainty uncertainty() { return coordinates_.uncertainty(origin_, root_); }

  // The way to the end of a local optimisation in coordinates that suit this point.
  Vector optimise_on() const {
    const Rescaled rescaled(coordinates_, origin_, found_.steps);
    return rescaled.outer(rescaled.newton().point);
  }

  // For a search that was still rising when it could go no further.
  Optimum run_off(const Vector& travelled) const {
    Optimum result = termination(Termination::kUnbounded, origin_);
    result.heading.assign(result.theta.size(), 0);
    Vector far = origin_;
    for (Index k = 0; k < size(); ++k) {
      if (std::abs(travelled[k]) < (axis(k).is_bounded() ? kFarInLogs : kFarInUnits)) continue;
      result.heading[axis(k).index] = travelled[k] > 0 ? 1 : -1;
      far[k] = travelled[k];
    }
    if (rise_(-0.1 * far) > -rise_.visible()) result.termination = Termination::kLevelsOff;
    return far.isZero(0) ? termination(Termination::kStalled, origin_) : result;
  }

  // Why a point from which no rise is left is no maximum.
  Optimum diagnose(const Vector& travelled) const {
    if (is_spike()) return run_off(travelled);
    std::vector<Index> level;
    for (Index k = 0; k < size(); ++k) {
      if (!found_.is_curved(k)) level.push_back(k);
    }
    Optimum far_out = run_off(on_plateau(travelled));
    if (level.empty() || far_out.termination != Termination::kStalled || has_kink()) return far_out;

    const Vector along = invert_steps(found_.steps).lazyProduct(travelled);
    Vector onwards = origin_;
    for (const Index k : level) onwards += along[k] * found_.steps.col(k);
    const bool falls_behind = profile_falls(-onwards);
    const bool falls_ahead = profile_falls(onwards);
    Optimum result = termination(
        falls_behind == falls_ahead ? Termination::kFlat : Termination::kLevelsOff, origin_);
    result.heading.assign(result.theta.size(), 0);
    for (const Index k : level) {
      const Vector part = found_.steps.col(k).cwiseQuotient(found_.scales).cwiseAbs();
      for (Index i = 0; i < size(); ++i) {
        if (part[i] < kLeastPart * part.maxCoeff()) continue;
        result.heading[axis(i).index] = (onwards[i] > 0) == falls_behind ? 1 : -1;
      }
    }
    return result;
  }

  // Whether this is a maximum without curvature in some direction, as that of -x^4 is. The profile
  // then falls smoothly on both sides, which it does not along a ridge or across a plateau.
  bool is_flat_topped() const {
    if (is_spike() || has_kink()) return false;
    for (Index k = 0; k < size(); ++k) {
      for (const double side : {-1, 1}) {
        const Vector way = visible_fall_along(side * found_.steps.col(k));
        // A power as high as 12 still falls this much over half the way.
        if (way.size() == 0 || !(rise_(way / 2) < -1e-4 * rise_.visible())) return false;
        if (way.cwiseQuotient(found_.scales).lpNorm<Eigen::Infinity>() > kWidestTop) return false;
        if (!profile_is_lower(way, [k](Index other) { return other != k; })) return false;
      }
    }
    return true;
  }

 private:
  Index size() const { return coordinates_.size(); }
  const Axis& axis(Index k) const { return coordinates_.axis(k); }

  // Whether the function changes visibly over a few neighbouring doubles.
  bool is_spike() const {
    for (Index k = 0; k < size(); ++k) {
      const double reach = found_.steps.row(k).lpNorm<Eigen::Infinity>();
      const bool too_long = std::abs(found_.local.hessian(k, k)) > 1e4 * rise_.visible();
      if (too_long || reach < 30 * coordinates_.resolution(origin_, k)) return true;
    }
    return false;
  }

  // The parts of a path whose last stretch changed nothing. Far out on a plateau, many functions
  // are too noisy to look smooth, as dnbinom() is at a size of 1e9.
  Vector on_plateau(Vector travelled) const {
    for (Index k = 0; k < size(); ++k) {
      const double change = rise_(-0.1 * travelled[k] * Vector::Unit(size(), k));
      if (!(std::abs(change) < rise_.visible())) travelled[k] = 0;
    }
    return travelled;
  }

  // Over a thousandth of the distance, a smooth function has a millionth of the second difference.
  bool has_kink() const {
    for (Index k = 0; k < size(); ++k) {
      const Vector step = 1e-3 * found_.scales[k] * Vector::Unit(size(), k);
      if (!(std::abs(rise_(step) + rise_(-step)) < 3e-5 * rise_.visible())) return true;
    }
    return false;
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

  Coordinates coordinates_;
  Vector origin_;
  Rise rise_;
  FiniteDifferences found_;
  Matrix root_;                    // of the covariance
  double distance_to_top_ = kInf;  // in steps
};

}  // namespace

Optimum confirm(const LogLikelihood& likelihood, const Fixed& fixed, const NewtonResult& newton,
                Optimum rough) {
  constexpr int kMostRounds = 10;
  if (!std::isfinite(rough.value)) return rough;
  Optimum reached = rough;
  Vector travelled = newton.point;
  Matrix hessian = newton.local.hessian.allFinite() ? newton.local.hessian : Matrix();
  for (int round = 0;; ++round) {
    Neighbourhood here(likelihood, fixed, reached.theta, hessian);
    Vector moved = here.newton_step();
    if (moved.size() > 0 && here.is_top()) {
      Optimum top = here.termination(Termination::kMaximum, moved);
      top.uncertainty = here.uncertainty();
      return top;
    }
    const bool near_top = moved.size() > 0;
    if (!near_top) moved = here.optimise_on();
    Optimum next = here.termination(Termination::kStalled, moved);
    const bool rising = next.value > reached.value + here.negligible_rise();
    if (round == kMostRounds || !(near_top || rising)) {
      if (!rising && here.is_flat_topped()) {
        next.termination = Termination::kMaximum;
        next.uncertainty = Uncertainty::unknown(fixed.size());
        return next;
      }
      reached = rising ? here.run_off(travelled) : here.diagnose(travelled);
      break;
    }
    if (!near_top) hessian.resize(0, 0);
    reached = std::move(next);
    travelled += moved;
  }
  const bool ran_off = rough.termination == Termination::kUnbounded ||
                       (rough.termination == Termination::kLevelsOff &&
                        reached.termination == Termination::kStalled);
  return ran_off ? rough : reached;
}

}  // namespace yudo
