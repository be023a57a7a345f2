#include "mle/newton.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "mle/quadratic_model.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr int kMostRoughIterations = 20;
// A search that is still below a known limit after so many steps is crawling towards an edge.
constexpr int kMostBelowAsymptote = 60;
// A last step this short leaves an error of about its square.
constexpr double kFinalStep = 3e-7;
// Decrements and curvatures are relative to the size of the terms in the function's value.
constexpr double kNegligibleDecrement = 1e-11;
constexpr double kFaintDecrement = 1e-7;
constexpr int kNegligibleStepsToDecide = 4;
// The relative error of a Hessian that is exact, and of one from finite differences.
constexpr double kExactHessianError = 1e-13;
constexpr double kDifferencedHessianError = 1e-9;
// With a least pivot above this, the Hessian is plainly not singular.
constexpr double kSafePivot = 1e-4;
// The line search asks for this share of the predicted rise, and shortens its step by this factor.
constexpr double kArmijoShare = 1e-4;
constexpr double kBacktrack = 0.3;

bool is_finite(const Expansion& local) {
  return std::isfinite(local.value + local.gradient.sum() + local.hessian.sum());
}

class NewtonIteration {
 public:
  NewtonIteration(const Objective& objective, Vector start, double asymptote)
      : objective_(objective), asymptote_(asymptote), exact_(objective.has_exact_derivatives()) {
    newton_.point = std::move(start);
  }

  NewtonResult run(int most_iterations) && {
    objective_.expand(newton_.point, newton_.local);
    newton_.status = is_finite(newton_.local) ? iterate(most_iterations) : stalled();
    return std::move(newton_);
  }

  NewtonResult improve(double rise) && {
    objective_.expand(newton_.point, newton_.local);
    for (int iteration = 0; iteration < kMostRoughIterations && is_finite(newton_.local);
         ++iteration) {
      plan_step();
      if (model_.decrement < 2 * rise || !advance(iteration)) break;
    }
    return std::move(newton_);
  }

 private:
  Termination iterate(int most_iterations) {
    int negligible_steps = 0;
    int closing_steps = 0;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
      if (!exact_ || iteration > 8) check_interrupt();
      const double length = plan_step();
      const bool negligible = model_.decrement <= kNegligibleDecrement * magnitude_ + rounding_;
      if (negligible && is_final(length)) return at_maximum(length);
      negligible_steps = negligible ? negligible_steps + 1 : 0;
      if (negligible_steps == kNegligibleStepsToDecide) return convergence_test(length);
      closing_steps = is_closing_in(length) ? closing_steps + 1 : 0;
      const bool crawls = iteration >= kMostBelowAsymptote && newton_.local.value < asymptote_;
      if (closing_steps == 2 || crawls) return at_asymptote();
      if (negligible_steps <= 1) note_drift(length, negligible);
      if (iteration > 4) path_.emplace_back(newton_.point, newton_.local.value);
      if (is_stuck()) return without_step(drift_.size() > 0, kInf);
      if (!advance(iteration)) return without_step(negligible, length);
    }
    newton_.is_cut_short = true;
    return stalled();
  }

  // A search that can go no further has stalled, unless the function has become level.
  Termination without_step(bool is_level, double length) {
    return is_level ? convergence_test(length) : stalled();
  }

  // Whether the step goes on in the direction of an earlier one, for at least half its length.
  bool follows(const Vector& earlier) const {
    return model_.step.dot(earlier) > 0.5 * earlier.squaredNorm();
  }

  // Far along a ridge, rounding decides a step that promises little and breaks with the drift.
  bool strays() const {
    return drift_.size() > 0 && model_.decrement < kFaintDecrement * magnitude_ && !follows(drift_);
  }

  // Long steps that rise little are the mark of a function that levels off.
  void note_drift(double length, bool negligible) {
    const bool long_and_level =
        length > 0.02 && model_.decrement < 1e-4 * magnitude_ * length * length;
    if (long_and_level && !strays() && (!negligible || model_.least_pivot > 0))
      drift_ = model_.step;
    if (!long_and_level && !negligible) drift_.resize(0);
    if (negligible) first_negligible_step_ = model_.step;
  }

  // Returns the step's length, not counting what rounding would swallow.
  double plan_step() {
    magnitude_ = objective_.magnitude(newton_.local.value);
    last_least_pivot_ = model_.least_pivot;
    model_.fit(newton_.local, magnitude_, exact_ ? kExactHessianError : kDifferencedHessianError,
               radius_);
    rounding_ = 0;
    double length = 0;
    for (Eigen::Index i = 0; i < newton_.point.size(); ++i) {
      const double resolution = 2 * objective_.resolution(newton_.point, i);
      rounding_ += std::abs(newton_.local.hessian(i, i)) * resolution * resolution;
      if (std::abs(model_.step[i]) <= resolution) continue;
      length = std::max(length, std::abs(model_.step[i]));
    }
    return length;
  }

  // Where one observation curves the function sharply, even a short step changes the curvature.
  // That shows in the decrement for each observation.
  bool is_final(double length) const {
    const double observations = std::max(objective_.weight(), magnitude_ / 100);
    const bool gentle = model_.decrement <= 10 * kFinalStep * kFinalStep * observations + rounding_;
    return length <= kFinalStep && model_.least_pivot > kSafePivot && (gentle || !exact_);
  }

  Termination at_maximum(double length) {
    // A start that was already exact stays as it is, to the last bit.
    if (length > 64 * kEpsilon) {
      newton_.point += model_.step;
      newton_.local.value += model_.decrement / 2;
    }
    return Termination::kMaximum;
  }

  // No rise is left. Near a maximum the steps have by now collapsed.
  Termination convergence_test(double length) {
    const Vector& first = first_negligible_step_;
    const bool marching = length > 2e-5 && first.size() > 0 && follows(first);
    // Beside a curved ridge of equal maxima there is a little curvature along it, in proportion to
    // the distance from it. True curvature stays the same from step to step.
    const bool steady = !exact_ || model_.least_pivot > kSafePivot ||
                        std::abs(model_.least_pivot - last_least_pivot_) < 0.1 * model_.least_pivot;
    if (model_.least_pivot > 0 && steady && length < 1e-3 && !marching) return at_maximum(length);
    if (drift_.size() == 0 && marching && model_.least_pivot > 0) drift_ = model_.step;
    newton_.direction = drift_.size() > 0 ? drift_ : model_.least_curved_direction();
    return drift_.size() > 0 ? Termination::kLevelsOff : Termination::kFlat;
  }

  // On asymptote - c exp(-u), Newton's step is 1 and its decrement is all that is left. If there
  // were a maximum above the asymptote on the way, the steps would be 1/2 or less.
  bool is_closing_in(double length) const {
    const double left = asymptote_ - newton_.local.value;
    return model_.least_pivot > 0 && std::abs(length - 1) < 0.25 &&
           std::abs(model_.decrement - left) < 0.2 * left;
  }

  Termination at_asymptote() {
    newton_.local.value = asymptote_;
    newton_.direction = model_.step;
    return Termination::kLevelsOff;
  }

  // The model promises a rise, but many steps have not delivered it: the function is too noisy
  // here.
  bool is_stuck() const {
    constexpr std::size_t kPatience = 12;
    return path_.size() > kPatience &&
           newton_.local.value - path_[path_.size() - kPatience].second <
               kNegligibleDecrement * magnitude_;
  }

  Termination stalled() {
    newton_.direction.setZero(newton_.point.size());
    if (path_.empty()) return Termination::kStalled;
    newton_.direction = newton_.point - path_[path_.size() / 2].first;
    const auto remaining = [&](const auto& visit) { return (newton_.point - visit.first).norm(); };
    const auto midway = std::find_if(path_.rbegin(), path_.rend(), [&](const auto& visit) {
      return remaining(visit) >= remaining(path_.front()) / 2;
    });
    if (midway != path_.rend()) newton_.late_rise = newton_.local.value - midway->second;
    return Termination::kStalled;
  }

  // Moves along the step, shortening it until the function has risen.
  bool advance(int iteration) {
    // Exact derivatives still point the way where the rise is lost in the value's rounding.
    const double noise =
        (exact_ ? kNegligibleDecrement / 2 : 16 * kEpsilon) * magnitude_ + rounding_;
    double share = 1;
    for (int attempt = 0; attempt < 30; ++attempt, share *= kBacktrack) {
      trial_ = newton_.point + share * model_.step;
      if (trial_ == newton_.point) return false;
      const double needed =
          newton_.local.value + kArmijoShare * share * share * model_.decrement - noise;
      if (!reaches(needed) && !(iteration > 5 && attempt < 3 && returns_to_ridge(needed))) continue;

      const double length = share * model_.step.lpNorm<Eigen::Infinity>();
      radius_ = attempt == 0 ? std::max(radius_, 3 * length) : std::max(0.5, 2 * length);
      const bool still_rising = at_trial_.gradient.dot(model_.step) > 0.25 * model_.decrement;
      newton_.point.swap(trial_);
      std::swap(newton_.local, at_trial_);
      if (attempt == 0 && iteration > 1 && still_rising &&
          model_.decrement > kFaintDecrement * magnitude_)
        stride();
      return true;
    }
    return false;
  }

  bool reaches(double needed) {
    if (!exact_) {
      if (!(objective_.value(trial_) >= needed)) return false;
      at_trial_ = newton_.local;
    }
    objective_.expand(trial_, at_trial_);
    return at_trial_.value >= needed && is_finite(at_trial_);
  }

  // A straight step falls off a curved ridge. Steps across the ridge bring it back.
  bool returns_to_ridge(double needed) {
    if (!exact_ || model_.least_pivot > 0.05 || trial_.size() == 1) return false;
    for (int correction = 0; correction < 4 && is_finite(at_trial_); ++correction) {
      const double before = at_trial_.value;
      corrector_.fit(at_trial_, magnitude_, kExactHessianError, radius_);
      trial_ += corrector_.step_across(at_trial_.gradient);
      if (reaches(needed)) return true;
      if (!(at_trial_.value > before)) break;
    }
    return false;
  }

  // Down an exponential wall Newton's steps stay one length. Doubling them crosses it sooner.
  void stride() {
    Vector further = model_.step;
    double best = newton_.local.value;
    trial_ = newton_.point;
    for (int doubling = 0; doubling < 10; ++doubling, further *= 2) {
      const double value = objective_.value(trial_ + further);
      if (!(value > best)) break;
      const bool far_from_top = value - best > 0.5 * objective_.magnitude(value);
      best = value;
      trial_ += further;
      if (!far_from_top) break;
    }
    if (best > newton_.local.value && reaches(newton_.local.value)) {
      newton_.point.swap(trial_);
      std::swap(newton_.local, at_trial_);
    }
  }

  const Objective& objective_;
  double asymptote_;
  bool exact_;
  NewtonResult newton_;
  QuadraticModel model_, corrector_;
  Vector trial_, first_negligible_step_, drift_;
  Expansion at_trial_;
  std::vector<std::pair<Vector, double>> path_;  // points and values, after the first few
  double radius_ = 2;
  double last_least_pivot_ = 0;
  double magnitude_ = 0;  // of the terms in the function's value
  double rounding_ = 0;   // the change in that value from rounding the coordinates
};

}  // namespace

double Objective::resolution(const Vector& point, Eigen::Index coordinate) const {
  return kEpsilon * std::max(1.0, std::abs(point[coordinate]));
}

NewtonResult newton_maximise(const Objective& objective, Vector start, double asymptote,
                             int most_iterations) {
  return NewtonIteration(objective, std::move(start), asymptote).run(most_iterations);
}

NewtonResult newton_improve(const Objective& objective, Vector start, double rise) {
  return NewtonIteration(objective, std::move(start), kNaN).improve(rise);
}

}  // namespace yudo
