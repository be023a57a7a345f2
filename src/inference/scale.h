#ifndef YUDO_INFERENCE_SCALE_H
#define YUDO_INFERENCE_SCALE_H

#include <algorithm>
#include <cmath>

#include "numerics/link.h"

namespace yudo {

// Lays the range of a quantity out on the whole line, with `origin` at position 0. Near an end of
// the range, finite or not, each unit of position is a factor of e.
class Scale {
 public:
  // `spread` is about one standard error of the quantity. Over the four of them where most limits
  // lie, an unbounded scale is nearly linear.
  Scale(Interval range, double origin, double spread)
      : link_(range, origin, 4 * spread), step_(std::min(1.0, spread / link_.unit())) {}

  Interval range() const { return link_.range(); }
  double end(int side) const { return side < 0 ? range().lower : range().upper; }
  // The spread, as a change of position. At most 1.
  double step() const { return step_; }

  double quantity(double position) const {
    return link_.at(link_.is_bounded() ? position : std::sinh(position)).value;
  }
  double position(double quantity) const { return position_at(distance(quantity)).value; }
  // False so near an end that doubles no longer resolve the way there.
  bool resolves(double position) const {
    const double x = quantity(position);
    const double gap = std::min(x - range().lower, range().upper - x);
    return std::abs(x) < 1e300 && gap > std::max(1e-300, kEpsilon * std::abs(x)) &&
           gap > std::min(1e-11 * std::abs(x), 1e-6 * link_.unit());
  }

  // Distance is the part of position() that keeps a smooth quantity smooth: its log, its log odds
  // or the quantity itself, from the origin.
  double distance(double quantity) const { return link_.u(quantity); }
  Curve<double> position_at(double distance) const {
    if (link_.is_bounded()) return {distance, 1, 0};
    const double slope = 1 / std::hypot(1.0, distance);
    return {std::asinh(distance), slope, -distance * slope * slope * slope};
  }
  // The rounding error of a distance near the origin.
  double rounding() const {
    return kEpsilon * std::max(1.0, std::abs(link_.origin()) / link_.unit());
  }

 private:
  Link link_;
  double step_;
};

}  // namespace yudo

#endif
