#include "inference/scale.h"

#include <algorithm>
#include <cmath>

#include "mle/coordinates.h"

namespace yudo {

Scale::Scale(Interval range, double origin, double spread)
    : range_(range),
      origin_(origin),
      // Over the four standard errors where most limits lie, an unbounded scale is nearly linear.
      unit_(Axis{0, origin, range, 4 * spread}.at(0).slope),
      step_(std::min(1.0, spread / unit_)) {}

double Scale::quantity(double position) const {
  return Axis{0, origin_, range_, unit_}.at(is_bounded() ? position : std::sinh(position)).value;
}

bool Scale::resolves(double position) const {
  const double x = quantity(position);
  const double gap = std::min(x - range_.lower, range_.upper - x);
  return std::abs(x) < 1e300 && gap > std::max(1e-300, kEpsilon * std::abs(x));
}

double Scale::distance(double quantity) const {
  if (!is_bounded()) return (quantity - origin_) / unit_;
  const auto log_gap = [&](double end) {
    return std::isinf(end) ? 0 : std::log((quantity - end) / (origin_ - end));
  };
  return log_gap(range_.lower) - log_gap(range_.upper);
}

Curve<double> Scale::position_at(double distance) const {
  if (is_bounded()) return {distance, 1, 0};
  const double slope = 1 / std::hypot(1.0, distance);
  return {std::asinh(distance), slope, -distance * slope * slope * slope};
}

double Scale::rounding() const { return kEpsilon * std::max(1.0, std::abs(origin_) / unit_); }

}  // namespace yudo
