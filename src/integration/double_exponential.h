// The integral over a range that holds one peak. With u = spread * sinh(t) in the range's
// RangeLink, the integrand dies off doubly exponentially in t, and the trapezoid rule in t then
// doubles its digits each time that the step is halved (Takahasi and Mori, 1974).
#ifndef YUDO_INTEGRATION_DOUBLE_EXPONENTIAL_H
#define YUDO_INTEGRATION_DOUBLE_EXPONENTIAL_H

#include <optional>
#include <vector>

#include "integration/range_link.h"
#include "numerics/quadrature.h"

namespace yudo::integration {

struct Area {
  Estimate estimate;
  Peak peak;
  std::optional<Side> rises{};         // the end at which it diverges; the estimate is then unknown
  std::vector<double> lesser_peaks{};  // where a search found any
};

// The integrand of one unimodal interval as polynomials in t, divided by exp(log_scale).
struct DensityTable {
  RangeLink link;
  double spread;
  double log_scale;
  std::vector<Panel> panels;

  double x(double t) const { return link.x(spread * std::sinh(t)); }
  double t(double x) const { return std::asinh(link.u(x) / spread); }
};

// If `tables` is given, this interval's is added to it. That is accurate far into both tails.
Area integrate_unimodal(const LogFunction& f, Range range, Peak guess, Goal goal,
                        std::vector<DensityTable>* tables = nullptr);

}  // namespace yudo::integration

#endif
