#include "mle/derivatives.h"

#include <cmath>

#include "mle/coordinates.h"
#include "mle/extrapolation.h"

namespace yudo {

Derivatives derivatives_at(const LogLikelihood& likelihood, const Point& theta, const Fixed& fixed,
                           Doubles powers) {
  const Coordinates coordinates(likelihood, theta, fixed, Coordinates::Along::kAxes);
  const Vector origin = coordinates.zero();
  Expansion local;
  if (coordinates.has_exact_derivatives()) {
    coordinates.expand(origin, local);
  } else {
    local = expand_carefully(coordinates, origin);
  }

  // The chain rule, undone: from the distance along each axis to the parameter under the name asked
  // for.
  Vector slope(coordinates.size());
  for (Eigen::Index k = 0; k < slope.size(); ++k) {
    const Curve<double> axis = coordinates.axis(k).at(0);
    const double power = powers[static_cast<std::size_t>(k)];
    const double from_power = power == 1 ? 0 : (power - 1) * axis.slope / axis.value;
    slope[k] = axis.slope * power * std::pow(axis.value, power - 1);
    local.hessian(k, k) -= local.gradient[k] * (axis.curvature / axis.slope + from_power);
  }
  const Vector score = local.gradient.cwiseQuotient(slope);
  const Matrix information =
      slope.cwiseInverse().asDiagonal() * -local.hessian * slope.cwiseInverse().asDiagonal();
  return {{score.data(), score.data() + score.size()},
          {information.data(), information.data() + information.size()}};
}

}  // namespace yudo
