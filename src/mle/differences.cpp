// Derivatives of an Objective that has only values.
#include <algorithm>
#include <cmath>

#include "mle/newton.h"

namespace yudo {

void Objective::expand(const Vector& point, Expansion& expansion) const {
  const Eigen::Index size = point.size();
  const double centre = value(point);
  constexpr double kStep = 1e-4;
  const auto moved = [&](Eigen::Index i, Eigen::Index j, double sign) {
    Vector there = point;
    there[i] += sign * kStep;
    if (j != i) there[j] += sign * kStep;
    return value(there) - centre;
  };
  expansion = {centre, Vector(size), Matrix(size, size)};
  for (Eigen::Index i = 0; i < size; ++i) {
    const double up = moved(i, i, 1);
    const double down = moved(i, i, -1);
    expansion.gradient[i] = (up - down) / (2 * kStep);
    expansion.hessian(i, i) = (up + down) / (kStep * kStep);
    for (Eigen::Index j = 0; j < i; ++j) {
      const double both = (moved(i, j, 1) + moved(i, j, -1)) / (kStep * kStep);
      expansion.hessian(i, j) = expansion.hessian(j, i) =
          (both - expansion.hessian(i, i) - expansion.hessian(j, j)) / 2;
    }
  }
}

}  // namespace yudo
