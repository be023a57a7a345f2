// A coordinate u that spreads a range over the whole line: the log of the distance to a finite
// end, or the logit between two. A power of x at an end becomes a straight line in u.
#ifndef YUDO_INTEGRATION_CHART_H
#define YUDO_INTEGRATION_CHART_H

#include "integration/estimate.h"

namespace yudo::integration {

class Chart {
 public:
  // u is 0 at `centre`, and is measured from there so that a narrow peak keeps its digits. On the
  // whole line x = centre + bend * sinh(u), or centre + u if there is no bend.
  Chart(const Range& range, double centre, double bend = 0);

  const Range& range() const { return range_; }
  double x(double u) const;  // no further than the last usable point
  double u(double x) const;
  double log_stretch(double x) const;  // log dx/du
  double central_stretch() const { return stretch_; }

  // How far u can go before x runs out of exponent, or of digits next to an end.
  double reach(Side side) const;

  // The integrand times dx/du. `width` is the scale in u of its features.
  Estimate height(const LogFunction& f, double u, double width, double log_floor) const;

 private:
  // x is base + offset, where the base is the centre or an end, whichever is nearest.
  struct Place {
    double base, offset, stretch;
    bool from_open_end;
  };
  Place place(double u) const;

  Range range_;
  double centre_, bend_;
  double below_, above_;              // distances from the centre to the ends
  double share_below_, share_above_;  // the same, as shares of the range
  double stretch_;
};

// Whether doubles run out of digits next to an end, long before they run out of exponent.
inline bool is_rounded(double end) { return std::isfinite(end) && end != 0; }

// The last point towards an end at which an integrand is worth evaluating.
double last_usable(const Range& range, Side side);

// The same peak, or one next to the nearest end if it is not well inside the range.
Peak move_inside(const Range& range, Peak peak);

}  // namespace yudo::integration

#endif
