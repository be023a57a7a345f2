#include "mle/confirm.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "mle/coordinates.h"
#include "mle/survey.h"

namespace yudo {
namespace {

using Eigen::Index;

// An objective about a point, in units of ten of each of the given steps.
class Framed final : public Objective {
 public:
  Framed(const Objective& objective, Vector origin, const Matrix& steps)
      : objective_(objective), origin_(std::move(origin)), frame_(10 * steps) {}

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
class Site {
 public:
  Site(const LogLikelihood& likelihood, const Fixed& fixed, Point theta, const Matrix& hessian)
      : coordinates_(likelihood, std::move(theta), fixed),
        origin_(Vector::Zero(coordinates_.size())),
        rise_(coordinates_, origin_),
        found_(survey(rise_, hessian)) {}

  Optimum termination(Termination how, const Vector& moved) const {
    return {how, coordinates_.parameters(moved), coordinates_.value(moved)};
  }
  double negligible_rise() const { return 1e-3 * rise_.visible(); }

  // Newton's step, if the function is concave and its top is near. Otherwise empty.
  Vector newton_step() {
    if (is_needle()) return {};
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
    return distance_to_top_ < 10 && rise_(step) > -negligible_rise() ? step : Vector();
  }

  // After newton_step(): whether that is too short to change the curvature. Noise may set a floor.
  bool is_top() const {
    const double noise = *std::max_element(found_.error.data(), found_.error.data() + size());
    return distance_to_top_ < std::max(1e-5, 10 * noise);
  }

  // After newton_step().
  Uncertainty uncertainty() { return coordinates_.uncertainty(origin_, root_); }

  // The way to the end of a climb in coordinates that suit this point.
  Vector optimise_on() const {
    const Framed framed(coordinates_, origin_, found_.steps);
    return framed.outer(framed.newton().point);
  }

  // For a climb that was still rising when it could go no further.
  Optimum run_off(const Vector& travelled) const {
    Optimum result = termination(Termination::kUnbounded, origin_);
    result.heading.assign(result.theta.size(), 0);
    Vector far = origin_;
    for (Index k = 0; k < size(); ++k) {
      if (std::abs(travelled[k]) < (axis(k).is_bounded() ? 12 : 1e25)) continue;
      result.heading[axis(k).index] = travelled[k] > 0 ? 1 : -1;
      far[k] = travelled[k];
    }
    if (rise_(-0.1 * far) > -rise_.visible()) result.termination = Termination::kLevelsOff;
    return far.isZero(0) ? termination(Termination::kStalled, origin_) : result;
  }

  // Why a point from which nothing is left to gain is no maximum.
  Optimum diagnose(const Vector& travelled) const {
    if (is_needle()) return run_off(travelled);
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
        if (part[i] < 0.02 * part.maxCoeff()) continue;
        result.heading[axis(i).index] = (onwards[i] > 0) == falls_behind ? 1 : -1;
      }
    }
    return result;
  }

 private:
  Index size() const { return coordinates_.size(); }
  const Axis& axis(Index k) const { return coordinates_.axis(k); }

  // Whether the function changes visibly over a few neighbouring doubles.
  bool is_needle() const {
    for (Index k = 0; k < size(); ++k) {
      const double reach = found_.steps.row(k).lpNorm<Eigen::Infinity>();
      const bool too_long = std::abs(found_.local.hessian(k, k)) > 1e4 * rise_.visible();
      if (too_long || reach < 30 * coordinates_.resolution(origin_, k)) return true;
    }
    return false;
  }

  // The parts of a journey whose last stretch changed nothing. Far out on a plateau, many functions
  // are too noisy to look smooth, as dnbinom() is at a size of 1e9.
  Vector on_plateau(Vector travelled) const {
    for (Index k = 0; k < size(); ++k) {
      const double change = rise_(-0.1 * travelled[k] * Vector::Unit(size(), k));
      if (!(std::abs(change) < rise_.visible())) travelled[k] = 0;
    }
    return travelled;
  }

  // Over a thousandth of the distance, a smooth function bends a millionth as much.
  bool has_kink() const {
    for (Index k = 0; k < size(); ++k) {
      const Vector step = 1e-3 * found_.scales[k] * Vector::Unit(size(), k);
      if (!(std::abs(rise_(step) + rise_(-step)) < 3e-5 * rise_.visible())) return true;
    }
    return false;
  }

  // Whether the function falls somewhere along `way`, and no move across that makes up for it.
  bool profile_falls(const Vector& way) const {
    double share = 1e-3;
    while (share < 1 && rise_(share * way) > -rise_.visible()) share = std::min(1.25 * share, 1.0);
    const Vector there = share * way;
    const double fall = -rise_(there);
    if (!(fall > negligible_rise() && fall < kInf)) return false;
    Matrix across(size(), 0);
    for (Index k = 0; k < size(); ++k) {
      if (!found_.is_curved(k)) continue;
      across.conservativeResize(size(), across.cols() + 1);
      across.col(across.cols() - 1) = found_.steps.col(k);
    }
    return across.cols() == 0 || Framed(coordinates_, there, across).newton().local.value <
                                     rise_.centre() - negligible_rise();
  }

  Coordinates coordinates_;
  Vector origin_;
  Rise rise_;
  Survey found_;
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
    Site site(likelihood, fixed, reached.theta, hessian);
    Vector moved = site.newton_step();
    if (moved.size() > 0 && site.is_top()) {
      Optimum top = site.termination(Termination::kMaximum, moved);
      top.uncertainty = site.uncertainty();
      return top;
    }
    const bool near_top = moved.size() > 0;
    if (!near_top) moved = site.optimise_on();
    Optimum next = site.termination(Termination::kStalled, moved);
    const bool rising = next.value > reached.value + site.negligible_rise();
    if (round == kMostRounds || !(near_top || rising)) {
      reached = rising ? site.run_off(travelled) : site.diagnose(travelled);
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
