// The integral over a range that holds one peak. With u = spread * sinh(t) in the range's Chart,
// the integrand dies off doubly exponentially in t, and the trapezoid rule in t then doubles its
// digits each time that the step is halved (Takahasi and Mori, 1974).
#ifndef YUDO_INTEGRATION_PIECE_H
#define YUDO_INTEGRATION_PIECE_H

#include <optional>
#include <vector>

#include "integration/chart.h"
#include "integration/panels.h"

namespace yudo::integration {

struct Area {
  Estimate estimate;
  Peak peak;
  std::optional<Side> rises{};         // the end at which it diverges; the estimate is then unknown
  std::vector<double> lesser_peaks{};  // where a search found any
};

// The integrand of one piece as polynomials in t, divided by exp(log_scale).
struct PieceTable {
  Chart chart;
  double spread;
  double log_scale;
  std::vector<Panel> panels;

  double x(double t) const { return chart.x(spread * std::sinh(t)); }
  double t(double x) const { return std::asinh(chart.u(x) / spread); }
};

// If `tables` is given, the piece's is added to it. That is accurate far into both tails.
Area integrate_piece(const LogFunction& f, Range range, Peak guess, Goal goal,
                     std::vector<PieceTable>* tables = nullptr);

}  // namespace yudo::integration

#endif
