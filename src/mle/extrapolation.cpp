#include "mle/extrapolation.h"

#include <cmath>
#include <map>
#include <utility>

#include "numerics/constants.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

using Eigen::Index;

// The relative error of a curvature that leaves two digits in hand, beyond the six that are
// promised.
constexpr double kGoodEnough = 5e-9;
// A step may combine this many of the coordinates' own scales before rounding swamps the result.
constexpr double kLongestMultiple = 1e7;
// An unbounded parameter's scale is unknown until it is measured.
constexpr double kAnyLength = 1e40;

// Richardson's extrapolation along one step, from differences over its halves, quarters and so on.
class Richardson {
 public:
  Richardson(const Rise& rise, Vector step, const Difference& first)
      : rise_(rise), step_(std::move(step)) {
    levels_[0] = first;
    // Shorter steps help until rounding takes over. If that is at once, longer ones may.
    for (int level = 0; level < 40 && try_level(level); ++level) deepest_ = level;
    for (int level = -1; level > -5 && best_ == level + 1; --level) try_level(level);
    if (!(error_ < kUsableError)) best_ = deepest_;
  }

  // The rest are in units of this.
  Vector step() { return at_level(best_ + 1).length * step_; }
  double error() const { return error_; }
  double slope() { return extrapolated(&Difference::slope, 2); }
  double curvature() { return extrapolated(&Difference::second_difference, 4); }
  double second_difference(int halvings) {
    return at_level(best_ + 1 + halvings).second_difference();
  }

 private:
  const Difference& at_level(int level) {
    const auto [place, is_new] = levels_.try_emplace(level);
    if (is_new)
      place->second = central_difference(rise_, step_, std::ldexp(levels_[0].length, -level));
    return place->second;
  }

  // With the error in the square of the step removed. Half the step gives 1 / `ratio` of `part`.
  double improved(int level, double (Difference::*part)() const, double ratio) {
    return (4 * ratio * (at_level(level + 1).*part)() - (at_level(level).*part)()) / 3;
  }

  double extrapolated(double (Difference::*part)() const, double ratio) {
    return (16 * improved(best_ + 1, part, ratio) - improved(best_, part, ratio) / ratio) / 15;
  }

  // Returns whether a shorter step is worth trying.
  bool try_level(int level) {
    if (error_ < kGoodEnough) return false;
    const double fine = improved(level + 1, &Difference::second_difference, 4);
    const double rounding = 16 * kEpsilon * rise_.magnitude();
    const double error =
        (std::abs(fine - improved(level, &Difference::second_difference, 4) / 4) + rounding) /
        std::abs(fine);
    const bool past_the_best = error_ < kUsableError && error > error_;
    // Extrapolation would also cancel a fourth power, such as a tangent to a curved ridge has.
    const bool quadratic = std::abs(at_level(level + 1).second_difference() / fine - 1) < 0.1;
    if (error < error_ && quadratic) {
      error_ = error;
      best_ = level;
    }
    return !past_the_best &&
           (level == 0 || !(std::abs(at_level(level).second_difference()) < 1e3 * rounding));
  }

  const Rise& rise_;
  Vector step_;
  std::map<int, Difference> levels_;
  int best_ = 0;
  int deepest_ = 0;
  double error_ = kInf;
};

Richardson extrapolate_along(const Rise& rise, const Vector& step, double longest) {
  const Difference sized = sized_difference(rise, step, rise.visible(), 4, longest);
  const bool curves = std::abs(sized.second_difference()) > rise.visible() / 100;
  return {rise, step, curves ? sized : central_difference(rise, step, 1)};
}

// Fills in the derivatives along the steps, whose lengths it adjusts.
void measure(const Rise& rise, FiniteDifferences& found) {
  const Index size = found.steps.cols();
  found.local = {rise.centre(), Vector(size), Matrix(size, size)};
  found.error.resize(size);
  Matrix seconds(size, 2);  // over each step, and over half of it
  for (Index i = 0; i < size; ++i) {
    check_interrupt();
    const double reach = found.steps.col(i).cwiseQuotient(found.scales).lpNorm<Eigen::Infinity>();
    Richardson table = extrapolate_along(rise, found.steps.col(i), kLongestMultiple / reach);
    found.steps.col(i) = table.step();
    found.error[i] = table.error();
    found.local.gradient[i] = table.slope();
    found.local.hessian(i, i) = table.curvature();
    for (const int halvings : {0, 1}) seconds(i, halvings) = table.second_difference(halvings);
    for (Index j = 0; j < i; ++j) {
      const Vector both = found.steps.col(i) + found.steps.col(j);
      const double whole =
          central_difference(rise, both, 1).second_difference() - seconds(i, 0) - seconds(j, 0);
      const double half =
          central_difference(rise, both, 0.5).second_difference() - seconds(i, 1) - seconds(j, 1);
      found.local.hessian(i, j) = found.local.hessian(j, i) = (16 * half - whole) / 6;
    }
  }
}

Vector visible_scales(const Rise& rise, const Matrix& hessian, Index size) {
  Vector scales = lengths_for(hessian, rise.visible(), Vector::Constant(size, 0.1));
  for (Index k = 0; k < size; ++k) {
    const Difference sized =
        sized_difference(rise, scales[k] * Vector::Unit(size, k), rise.visible(), 4, kAnyLength);
    if (std::abs(sized.second_difference()) > rise.visible() / 100) scales[k] *= sized.length;
  }
  return scales;
}

}  // namespace

FiniteDifferences finite_differences(const Rise& rise, const Matrix& hessian) {
  FiniteDifferences found;
  found.scales = visible_scales(rise, hessian, rise.size());
  found.steps = conjugate_steps(found.scales, hessian, rise.visible());
  for (int round = 0;; ++round) {
    measure(rise, found);
    Matrix steps = found.steps;
    Matrix diagonal = found.local.hessian;
    make_conjugate(steps, diagonal);
    // Curvature that the other steps explain was borrowed from them.
    const auto is_own = [&](Index k) { return diagonal(k, k) / found.local.hessian(k, k) > 0.1; };
    bool settled = true;
    for (Index k = 0; k < rise.size(); ++k) {
      if (!found.is_curved(k) || is_own(k)) continue;
      settled = false;
      found.error[k] = kInf;
    }
    if (settled || round == 3) return found;
    found.steps = steps;
  }
}

Expansion expand_carefully(const Objective& objective, const Vector& point) {
  const Rise rise(objective, point);
  FiniteDifferences found;
  found.scales = visible_scales(rise, {}, point.size());
  found.steps = found.scales.asDiagonal();
  measure(rise, found);
  const Vector per_step = found.steps.diagonal().cwiseInverse();
  return {rise.centre(), per_step.cwiseProduct(found.local.gradient),
          per_step.asDiagonal() * found.local.hessian * per_step.asDiagonal()};
}

}  // namespace yudo
