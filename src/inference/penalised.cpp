#include "inference/penalised.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace yudo {
namespace {

using Move = std::array<double, kJetSize>;

// The parameter after a move in the coordinates that its jet carries.
double after(const Jet& parameter, const Move& move) {
  double change = 0;
  for (std::size_t i = 0; i < kJetSize; ++i) {
    change += move[i] * parameter.first[i];
    for (std::size_t j = 0; j < kJetSize; ++j)
      change += move[i] * move[j] * parameter.curvature(i, j) / 2;
  }
  return parameter.value + change;
}

bool depends_on(Span<const Jet> theta, std::size_t coordinate) {
  return std::any_of(theta.begin(), theta.end(),
                     [&](const Jet& parameter) { return parameter.first[coordinate] != 0; });
}

}  // namespace

double Penalised::value(Doubles theta) const {
  const double log_likelihood = LikelihoodView::value(theta);
  if (!(log_likelihood > -kInf)) return log_likelihood;
  return log_likelihood - penalty_.cost(penalty_.measure(theta)).value;
}

Jet Penalised::jet(Span<const Jet> theta) const {
  const Jet log_likelihood = LikelihoodView::jet(theta);
  if (!(log_likelihood.value > -kInf)) return log_likelihood;
  const Jet measured = measure(theta);
  return log_likelihood - chain(penalty_.cost(measured.value), measured);
}

// By central differences. An error in the slope moves a profile's limit only by its square.
Jet Penalised::measure(Span<const Jet> theta) const {
  Point moved(theta.size());
  const auto at = [&](Move move, double sign) {
    for (double& part : move) part *= sign;
    for (std::size_t k = 0; k < theta.size(); ++k) moved[k] = after(theta[k], move);
    return admits(moved) ? penalty_.measure(moved) : kNaN;
  };
  Jet result = at({}, 1);
  if (!std::isfinite(result.value)) return result;

  Move steps{};
  Move bends{};  // second differences
  for (std::size_t i = 0; i < kJetSize && depends_on(theta, i); ++i) {
    Move move{};
    move[i] = std::sqrt(std::sqrt(penalty_.rounding));
    // Near a pole of the measure, or an end of a range, the step must be shorter.
    for (int attempt = 0; attempt < 12; ++attempt, move[i] /= 10) {
      const double up = at(move, 1) - result.value;
      const double down = at(move, -1) - result.value;
      steps[i] = move[i];
      bends[i] = up + down;
      result.first[i] = (up - down) / (2 * move[i]);
      if (std::abs(bends[i]) <= 1e-4 * (1 + std::abs(result.value)) + 10 * penalty_.rounding) break;
    }
    const std::size_t row = i * (i + 1) / 2;
    result.second[row + i] = bends[i] / (steps[i] * steps[i]);
    for (std::size_t j = 0; j < i; ++j) {
      move = {};
      move[i] = steps[i];
      move[j] = steps[j];
      const double both = (at(move, 1) - result.value) + (at(move, -1) - result.value);
      result.second[row + j] = (both - bends[i] - bends[j]) / (2 * steps[i] * steps[j]);
    }
  }
  return result;
}

}  // namespace yudo
