#include "inference/penalised.h"

#include <algorithm>
#include <cmath>

namespace yudo {
namespace {

using Move = std::vector<double>;  // in each coordinate

// The second difference of the measure, relative to 1 + its size, over which it is nearly
// quadratic.
constexpr double kMostSecondDifference = 1e-4;

// The parameter after a move in the coordinates that its jet carries.
double after(const Jet& parameter, const Move& move) {
  double change = 0;
  for (std::size_t i = 0; i < move.size(); ++i) {
    change += move[i] * parameter.slope(i);
    for (std::size_t j = 0; j < move.size(); ++j)
      change += move[i] * move[j] * parameter.curvature(i, j) / 2;
  }
  return parameter.value() + change;
}

bool depends_on(Jets theta, std::size_t coordinate) {
  return std::any_of(theta.begin(), theta.end(),
                     [&](const Jet& parameter) { return parameter.slope(coordinate) != 0; });
}

}  // namespace

double Penalised::value(Doubles theta) const {
  const double log_likelihood = LikelihoodView::value(theta);
  if (!(log_likelihood > -kInf)) return log_likelihood;
  return log_likelihood - penalty_.cost(penalty_.measure(theta)).value;
}

Jet Penalised::jet(Jets theta) const {
  Jet log_likelihood = LikelihoodView::jet(theta);
  if (!(log_likelihood.value() > -kInf)) return log_likelihood;
  const Jet measured = measure(theta);
  return log_likelihood - chain(penalty_.cost(measured.value()), measured);
}

// By central differences. An error in the slope moves a profile's limit only by its square.
Jet Penalised::measure(Jets theta) const {
  std::size_t count = 0;
  while (count < theta.size() && depends_on(theta, count)) ++count;
  Point moved(theta.size());
  Move move(count);
  const auto at_move = [&] {
    for (std::size_t k = 0; k < theta.size(); ++k) moved[k] = after(theta[k], move);
    return admits(moved) ? penalty_.measure(moved) : kNaN;
  };
  const double centre = at_move();
  Jet result = centre;
  if (!std::isfinite(centre)) return result;

  Move steps(count);
  Move second_differences(count);
  const auto change = [&](std::size_t i, std::size_t j, double sign) {
    std::fill(move.begin(), move.end(), 0);
    move[i] = sign * steps[i];
    move[j] = sign * steps[j];
    return at_move() - centre;
  };
  for (std::size_t i = 0; i < count; ++i) {
    steps[i] = 10 * std::sqrt(std::sqrt(penalty_.rounding));
    double slope = 0;
    // Near a pole of the measure, or an end of a range, the step must be shorter.
    for (int attempt = 0; attempt < 12; ++attempt) {
      steps[i] /= 10;
      const double up = change(i, i, 1);
      const double down = change(i, i, -1);
      second_differences[i] = up + down;
      slope = (up - down) / (2 * steps[i]);
      if (std::abs(up + down) <=
          kMostSecondDifference * (1 + std::abs(centre)) + 10 * penalty_.rounding)
        break;
    }
    // The terms of the Taylor series that have coordinate i as a factor, without that factor.
    Jet factor = Jet::variable(slope, i, second_differences[i] / (2 * steps[i] * steps[i]));
    for (std::size_t j = 0; j < i; ++j) {
      const double mixed =
          change(i, j, 1) + change(i, j, -1) - second_differences[i] - second_differences[j];
      factor.add(Jet::variable(0, j, mixed / (2 * steps[i] * steps[j])));
    }
    result.add(factor * Jet::variable(0, i));
  }
  return result;
}

}  // namespace yudo
