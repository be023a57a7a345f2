#ifndef YUDO_INFERENCE_SCALE_H
#define YUDO_INFERENCE_SCALE_H

#include "numerics/constants.h"
#include "numerics/curve.h"

namespace yudo {

// Lays the range of a quantity out on the whole line, with `origin` at position 0. Near an end of
// the range, finite or not, each unit of position is a factor of e.
class Scale {
 public:
  // `spread` is about one standard error of the quantity.
  Scale(Interval range, double origin, double spread);

  const Interval& range() const { return range_; }
  double end(int side) const { return side < 0 ? range_.lower : range_.upper; }
  // The spread, as a change of position. At most 1.
  double step() const { return step_; }

  double quantity(double position) const;
  double position(double quantity) const { return position_at(distance(quantity)).value; }
  // False so near an end that doubles no longer resolve the way there.
  bool resolves(double position) const;

  // Distance is the part of position() that keeps a smooth quantity smooth: its log, its log odds
  // or the quantity itself, from the origin.
  double distance(double quantity) const;
  Curve<double> position_at(double distance) const;
  // The rounding error of a distance near the origin.
  double rounding() const;

 private:
  bool is_bounded() const { return range_.lower > -kInf || range_.upper < kInf; }

  Interval range_;
  double origin_;
  double unit_;  // the change in the quantity per unit of distance, at the origin
  double step_;
};

}  // namespace yudo

#endif
