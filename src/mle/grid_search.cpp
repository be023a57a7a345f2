#include "mle/grid_search.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "mle/coordinates.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

// Values of every magnitude that a parameter's range allows.
std::vector<double> candidates(const Axis& axis) {
  std::vector<double> values;
  for (const double sign : {-1, 1}) {
    if (axis.is_bounded()) {
      for (int power = 1; power < 18; ++power) values.push_back(axis.at(sign * 2 * power).value);
    } else {
      for (int power = -12; power <= 12; ++power) values.push_back(sign * std::pow(10, power));
    }
  }
  return values;
}

// Moves each parameter in turn to the best of its candidates.
Point grid_search(const LogLikelihood& likelihood, Point theta, const Fixed& fixed) {
  double best = std::fmax(likelihood.value(theta), -kInf);
  for (int sweep = 0; sweep < 3; ++sweep) {
    const Coordinates coordinates(likelihood, theta, fixed);
    for (const Axis& axis : coordinates.axes()) {
      Point trial = theta;
      for (const double candidate : candidates(axis)) {
        check_interrupt();
        if (!(axis.range.lower < candidate && candidate < axis.range.upper)) continue;
        trial[axis.index] = candidate;
        const double value = likelihood.value(trial);
        if (!(value - 1e-9 * std::abs(value) > best && value < kInf)) continue;
        best = value;
        theta = trial;
      }
    }
  }
  return theta;
}

}  // namespace

Optimum optimise_from_guess(const LogLikelihood& likelihood, const Point& guess,
                            const Fixed& fixed) {
  Optimum best = optimise(likelihood, guess, fixed);
  std::vector<Point> tried = {guess};
  const auto try_from = [&](const Point& start) {
    if (std::find(tried.begin(), tried.end(), start) != tried.end()) return;
    tried.push_back(start);
    Optimum other = optimise(likelihood, start, fixed);
    const double slack = 1e-9 * (std::abs(other.value) + likelihood.weight());
    // A second failure must be clearly higher to replace the first, whose path says more.
    const bool spike = best.termination == Termination::kUnbounded;
    const bool better = other.termination == Termination::kMaximum
                            ? spike || other.value > best.value - slack
                            : other.value - 1e4 * slack > best.value;
    if (better) best = std::move(other);
  };
  if (best.termination != Termination::kMaximum) try_from(grid_search(likelihood, guess, fixed));
  if (best.termination != Termination::kMaximum) {
    tried.push_back(best.theta);
    try_from(grid_search(likelihood, best.theta, fixed));
  }
  if (best.termination != Termination::kMaximum && !best.heading.empty()) {
    // Some parameters ran off while the others were still far out. They get another chance.
    Point mixed = best.theta;
    for (std::size_t i = 0; i < mixed.size(); ++i) {
      if (best.heading[i] != 0) mixed[i] = guess[i];
    }
    try_from(mixed);
  }
  return best;
}

}  // namespace yudo
