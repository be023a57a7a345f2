// The link function of a range of integration, in which a power of x at an end becomes a straight
// line, together with the limits that doubles set on it.
#ifndef YUDO_INTEGRATION_RANGE_LINK_H
#define YUDO_INTEGRATION_RANGE_LINK_H

#include "integration/estimate.h"
#include "numerics/link.h"

namespace yudo::integration {

struct ScanPoint {
  double x;
  Estimate value;
  double height;  // in a link; -Inf if unknown
  bool is_kink = false;
};

class RangeLink {
 public:
  // On the whole line x = centre + unit * sinh(u), or centre + u if no unit is given.
  RangeLink(const Range& range, double centre, double unit = 0)
      : range_(range),
        link_({range.end[kLeft], range.end[kRight]}, centre, unit > 0 ? unit : 1,
              unit > 0 ? Link::Growth::kExponential : Link::Growth::kLinear),
        is_linear_(range.is_whole_line() && !(unit > 0)) {}

  const Range& range() const { return range_; }
  double x(double u) const;  // no further than the last usable point
  double u(double x) const { return link_.u(x); }
  double log_jacobian(double x) const { return link_.log_jacobian(x); }
  double unit() const { return link_.unit(); }

  // How far u can go before x runs out of exponent, or of digits next to an end.
  double reach(Side side) const;

  // A rough value of the integrand, for a search.
  ScanPoint look(const LogFunction& f, double x) const {
    const Estimate value = f(x, kRough);
    return {x, value, std::fmax(value.log_value + log_jacobian(x), -kInf)};
  }

  // The integrand times dx/du. `width` is the scale in u of its features.
  Estimate height(const LogFunction& f, double u, double width, double log_floor) const;

 private:
  Link::Split split(double u) const;

  Range range_;
  Link link_;
  bool is_linear_;
};

constexpr double kFarthestX = 1e300;  // sums of a few such values are still finite
// The narrowest feature that doubles resolve, as a share of its position: some thousands of them.
constexpr double kResolution = 1e-12;
// Within this many units of u of reach(), 1e5 doubles, the integrand's own rounding may show.
constexpr double kRoundingZone = 12;

// Whether doubles run out of digits next to an end, long before they run out of exponent.
inline bool is_rounded(double end) { return std::isfinite(end) && end != 0; }

// The last point towards an end at which an integrand is worth evaluating.
double last_usable(const Range& range, Side side);

// The same peak, or one next to the nearest end if it is not well inside the range.
Peak move_inside(const Range& range, Peak peak);

}  // namespace yudo::integration

#endif
