// A link function u(x), which maps a range onto the whole line: the log of the distance to a finite
// end, the logit between two, and otherwise a linear function or an inverse hyperbolic sine. It is
// 0 at a chosen origin and is measured from there, so that nearby values keep their digits.
#ifndef YUDO_NUMERICS_LINK_H
#define YUDO_NUMERICS_LINK_H

#include <cmath>

#include "numerics/constants.h"
#include "numerics/curve.h"

namespace yudo {

inline bool is_inside(double x, Interval range) { return range.lower < x && x < range.upper; }

class Link {
 public:
  // For a range that is the whole line: x = origin + unit * u, or origin + unit * sinh(u).
  enum class Growth { kLinear, kExponential };

  // x as base + offset, where the base is the origin or an end of the range, whichever is nearest.
  struct Split {
    double base, offset;
    double slope, curvature;  // of x in u
  };

  // The origin lies strictly inside the range. The last two arguments are for the whole line only.
  Link(Interval range, double origin, double unit = 1, Growth growth = Growth::kLinear)
      : range_(range),
        origin_(origin),
        below_(origin - range.lower),
        above_(range.upper - origin),
        share_below_(1 / (1 + above_ / below_)),
        share_above_(1 / (1 + below_ / above_)),
        unit_(below_ < above_ ? below_ * share_above_ : above_ * share_below_),
        growth_(growth) {
    if (!is_bounded()) unit_ = unit;
  }

  Interval range() const { return range_; }
  bool is_bounded() const { return range_.lower > -kInf || range_.upper < kInf; }
  double origin() const { return origin_; }
  double unit() const { return unit_; }  // dx/du at the origin

  double u(double x) const {
    const double offset = x - origin_;
    if (is_bounded()) {
      return log_growth(x - range_.lower, below_, offset) -
             log_growth(range_.upper - x, above_, -offset);
    }
    return growth_ == Growth::kLinear ? offset / unit_ : std::asinh(offset / unit_);
  }

  // The inverse link, with its two derivatives. It may be NaN where exp(u) overflows.
  Curve<double> at(double u) const {
    const Split x = split(u);
    return {x.base + x.offset, x.slope, x.curvature};
  }

  Split split(double u) const {
    if (!is_bounded()) {
      if (growth_ == Growth::kLinear) return {origin_, unit_ * u, unit_, 0};
      const double half = std::exp(u) / 2;
      const double offset = unit_ * (half - 0.25 / half);
      return {origin_, offset, unit_ * (half + 0.25 / half), offset};
    }
    const double growth = std::abs(u) < 0.5 ? std::expm1(u) : std::exp(u) - 1;
    const double odds = u > -0.5 ? growth + 1 : std::exp(u);
    const double to_upper = 1 / (share_above_ + share_below_ * odds);  // as a share of above_
    const double to_lower = odds * to_upper;                           // as a share of below_
    const double slope = unit_ * to_lower * to_upper;
    const double curvature = slope * (1 - 2 * share_below_ * to_lower);
    if (to_lower < 0.5) return {range_.lower, below_ * to_lower, slope, curvature};
    if (to_upper < 0.5) return {range_.upper, -above_ * to_upper, slope, curvature};
    return {origin_, unit_ * (growth * to_upper), slope, curvature};
  }

  // The log of dx/du at x.
  double log_jacobian(double x) const {
    if (is_bounded()) return -std::log(1 / (x - range_.lower) + 1 / (range_.upper - x));
    if (growth_ == Growth::kExponential) return std::log(std::hypot(unit_, x - origin_));
    return unit_ == 1 ? 0 : std::log(unit_);
  }

 private:
  // log(distance / first), given their difference too.
  static double log_growth(double distance, double first, double difference) {
    if (std::isinf(first)) return 0;
    return std::abs(difference) < first / 2 ? std::log1p(difference / first)
                                            : std::log(distance) - std::log(first);
  }

  Interval range_;
  double origin_;
  double below_, above_;              // the distances from the origin to the ends
  double share_below_, share_above_;  // the same, as shares of the range
  double unit_;
  Growth growth_;
};

}  // namespace yudo

#endif
