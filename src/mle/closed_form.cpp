#include "mle/closed_form.h"

#include <cmath>
#include <utility>
#include <vector>

#include "mle/coordinates.h"

namespace yudo {

std::optional<Optimum> closed_form_maximum(const SampleLikelihood& likelihood, const Fixed& fixed) {
  const FamilyInfo& family = likelihood.sample().family().info();
  if (!family.has_closed_form || !likelihood.sample().is_complete()) return {};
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
