#include "mle/closed_form.h"

#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "mle/coordinates.h"

namespace yudo {
namespace {

// Setting up the general solver is half of the cost of a small fit, and little beyond so many rows.
constexpr std::size_t kMostRowsToSolve = 1000;

// One Newton step, which must be so short that it leaves only rounding error.
std::optional<Optimum> from_solved_guess(const SampleLikelihood& likelihood, const Fixed& fixed) {
  constexpr double kLastDecrement = 1e-13;  // for each observation
  Point theta = std::move(likelihood.starts(fixed)[0]);
  const std::array axes = {Axis(likelihood, 0, theta), Axis(likelihood, 1, theta)};
  const std::array seeded = {Jet::variable(theta[0], 0, axes[0].unit()),
                             Jet::variable(theta[1], 1, axes[1].unit())};
  const Jet local = likelihood.jet(seeded);
  const std::array root = {std::sqrt(-local.curvature(0, 0)), std::sqrt(-local.curvature(1, 1))};
  const std::array score = {local.slope(0) / root[0], local.slope(1) / root[1]};
  const double correlation = local.curvature(0, 1) / root[0] / root[1];
  const double pivot = 1 - correlation * correlation;
  Optimum top{Termination::kMaximum, std::move(theta), local.value()};
  top.uncertainty = {{0, 0}, {1, correlation, correlation, 1}};
  double decrement = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    const double step = (score[i] + correlation * score[1 - i]) / pivot;
    decrement += step * score[i];
    top.theta[i] += axes[i].unit() * (step / root[i]);
    top.uncertainty.se[i] = axes[i].unit() / (root[i] * std::sqrt(pivot));
  }
  top.value += decrement / 2;
  const bool is_verified = pivot > 0.01 && decrement <= kLastDecrement * likelihood.weight() &&
                           std::isfinite(top.value + root[0] + root[1]);
  return is_verified ? std::optional(std::move(top)) : std::nullopt;
}

}  // namespace

std::optional<Optimum> closed_form_maximum(const SampleLikelihood& likelihood, const Fixed& fixed) {
  const FamilyInfo& family = likelihood.sample().family().info();
  if (!likelihood.sample().is_complete()) return {};
  if (family.has_solved_guess && count_free(fixed) == 2 &&
      likelihood.sample().exact().count() <= kMostRowsToSolve)
    return from_solved_guess(likelihood, fixed);
  if (!family.has_closed_form) return {};
  const std::size_t count = fixed.size();
  const auto is_estimated = [&](std::size_t i) {
    return is_free(fixed[i]) && family.parameters[i].regular;
  };

  Point theta = std::move(likelihood.starts(fixed)[0]);
  std::vector<Jet> seeded(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double unit = is_estimated(i) ? Axis(likelihood, i, theta).at(0).slope : 0;
    seeded[i] = Jet::variable(theta[i], i, unit);
  }
  const Jet local = likelihood.jet(seeded);
  if (!std::isfinite(local.value())) return {};

  constexpr double kRoundingStep = 1e-13;  // a Newton step this short only follows rounding error
  Uncertainty uncertainty = Uncertainty::unknown(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_estimated(i)) continue;
    const double information = -local.curvature(i, i);
    if (!(std::abs(local.slope(i)) < kRoundingStep * information && information < kInf)) return {};
    uncertainty.se[i] = seeded[i].slope(i) / std::sqrt(information);
    for (std::size_t j = 0; j < count; ++j) {
      if (is_estimated(j)) uncertainty.correlation[i * count + j] = i == j ? 1 : 0;
    }
  }
  return Optimum{
      Termination::kMaximum, std::move(theta), local.value(), {}, std::move(uncertainty)};
}

}  // namespace yudo
