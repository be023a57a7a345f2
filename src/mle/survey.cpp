#include "mle/survey.h"

#include <cmath>
#include <map>
#include <utility>

#include "numerics/constants.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

using Eigen::Index;

// Richardson's extrapolation along one step, from differences over its halves, quarters and so on.
class Ladder {
 public:
  Ladder(const Rise& rise, Vector step, const Probe& first) : rise_(rise), step_(std::move(step)) {
    rungs_[0] = first;
    // Shorter steps help until rounding takes over. If that is at once, longer ones may.
    for (int level = 0; level < 40 && try_level(level); ++level) deepest_ = level;
    for (int level = -1; level > -5 && best_ == level + 1; --level) try_level(level);
    if (!(error_ < 1e-4)) best_ = deepest_;
  }

  // The rest are in units of this.
  Vector step() { return rung(best_ + 1).length * step_; }
  double error() const { return error_; }
  double slope() { return extrapolated(&Probe::slope, 2); }
  double curvature() { return extrapolated(&Probe::bend, 4); }
  double bend(int halvings) { return rung(best_ + 1 + halvings).bend(); }

 private:
  const Probe& rung(int level) {
    const auto [place, is_new] = rungs_.try_emplace(level);
    if (is_new) place->second = probe(rise_, step_, std::ldexp(rungs_[0].length, -level));
    return place->second;
  }

  // With the error in the square of the step removed. Half the step gives 1 / `ratio` of `part`.
  double improved(int level, double (Probe::*part)() const, double ratio) {
    return (4 * ratio * (rung(level + 1).*part)() - (rung(level).*part)()) / 3;
  }

  double extrapolated(double (Probe::*part)() const, double ratio) {
    return (16 * improved(best_ + 1, part, ratio) - improved(best_, part, ratio) / ratio) / 15;
  }

  // Returns whether a shorter step is worth trying.
  bool try_level(int level) {
    if (error_ < 5e-9) return false;
    const double fine = improved(level + 1, &Probe::bend, 4);
    const double rounding = 16 * kEpsilon * rise_.magnitude();
    const double error =
        (std::abs(fine - improved(level, &Probe::bend, 4) / 4) + rounding) / std::abs(fine);
    const bool past_the_best = error_ < 1e-4 && error > error_;
    // Extrapolation would also cancel a fourth power, such as a tangent to a curved ridge has.
    const bool quadratic = std::abs(rung(level + 1).bend() / fine - 1) < 0.1;
    if (error < error_ && quadratic) {
      error_ = error;
      best_ = level;
    }
    return !past_the_best && (level == 0 || !(std::abs(rung(level).bend()) < 1e3 * rounding));
  }

  const Rise& rise_;
  Vector step_;
  std::map<int, Probe> rungs_;
  int best_ = 0;
  int deepest_ = 0;
  double error_ = kInf;
};

Ladder ladder_along(const Rise& rise, const Vector& step, double longest) {
  const Probe sized = sized_probe(rise, step, rise.visible(), 4, longest);
  const bool bends = std::abs(sized.bend()) > rise.visible() / 100;
  return {rise, step, bends ? sized : probe(rise, step, 1)};
}

// Fills in the derivatives along the steps, whose lengths it adjusts.
void measure(const Rise& rise, Survey& found) {
  const Index size = found.steps.cols();
  found.local = {rise.centre(), Vector(size), Matrix(size, size)};
  found.error.resize(size);
  Matrix bends(size, 2);  // over each step, and over half of it
  for (Index i = 0; i < size; ++i) {
    check_interrupt();
    const double reach = found.steps.col(i).cwiseQuotient(found.scales).lpNorm<Eigen::Infinity>();
    Ladder ladder = ladder_along(rise, found.steps.col(i), 1e7 / reach);
    found.steps.col(i) = ladder.step();
    found.error[i] = ladder.error();
    found.local.gradient[i] = ladder.slope();
    found.local.hessian(i, i) = ladder.curvature();
    for (const int halvings : {0, 1}) bends(i, halvings) = ladder.bend(halvings);
    for (Index j = 0; j < i; ++j) {
      const Vector both = found.steps.col(i) + found.steps.col(j);
      const double whole = probe(rise, both, 1).bend() - bends(i, 0) - bends(j, 0);
      const double half = probe(rise, both, 0.5).bend() - bends(i, 1) - bends(j, 1);
      found.local.hessian(i, j) = found.local.hessian(j, i) = (16 * half - whole) / 6;
    }
  }
}

Vector visible_scales(const Rise& rise, const Matrix& hessian, Index size) {
  Vector scales = lengths_for(hessian, rise.visible(), Vector::Constant(size, 0.1));
  for (Index k = 0; k < size; ++k) {
    const Probe sized =
        sized_probe(rise, scales[k] * Vector::Unit(size, k), rise.visible(), 4, 1e40);
    if (std::abs(sized.bend()) > rise.visible() / 100) scales[k] *= sized.length;
  }
  return scales;
}

}  // namespace

Survey survey(const Rise& rise, const Matrix& hessian) {
  Survey found;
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
  Survey found;
  found.scales = visible_scales(rise, {}, point.size());
  found.steps = found.scales.asDiagonal();
  measure(rise, found);
  const Vector per_step = found.steps.diagonal().cwiseInverse();
  return {rise.centre(), per_step.cwiseProduct(found.local.gradient),
          per_step.asDiagonal() * found.local.hessian * per_step.asDiagonal()};
}

}  // namespace yudo
