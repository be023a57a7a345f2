#include "integration/other_peaks.h"

#include <algorithm>

#include "integration/chart.h"
#include "numerics/random.h"

namespace yudo::integration {
namespace {

constexpr int kStarts = 16;
constexpr double kFlank = 7;        // in standard errors
constexpr double kIrrelevant = 60;  // in logs, below the first peak

// Far enough to exchange signs or labels, and further for a larger `reach`.
Point scattered(const LogLikelihood& likelihood, const Held& held, Point theta, double reach,
                Random& random) {
  for (std::size_t k = 0; k < theta.size(); ++k) {
    if (!is_free(held[k])) continue;
    const Interval limits = likelihood.parameters()[k].range;
    const Range range = {{limits.lower, limits.upper}};
    const Peak centre = move_inside(range, {theta[k], likelihood.unit(k, theta)});
    const double step =
        range.is_whole_line() ? reach * (std::abs(centre.x) + centre.width) : std::log(reach);
    theta[k] = Chart(range, centre.x).x(step * random.normal());
  }
  return theta;
}

bool is_same_peak(const Climb& peak, const Point& theta) {
  for (std::size_t k = 0; k < theta.size(); ++k) {
    if (std::abs(theta[k] - peak.theta[k]) > peak.uncertainty.se[k] / 2) return false;
  }
  return true;
}

}  // namespace

std::vector<Point> other_peaks(const LogLikelihood& likelihood, const Held& held,
                               const Climb& first) {
  std::vector<Climb> peaks = {first};
  Random random(1);
  for (int i = 0; i < kStarts; ++i) {
    const Point start = scattered(likelihood, held, first.theta, 2 + i / 2.0, random);
    const Climb peak = climb(likelihood, start, held);
    if (peak.ending != Ending::kMaximum || peak.value < first.value - kIrrelevant) continue;
    const auto is_known = [&](const Climb& known) { return is_same_peak(peak, known.theta); };
    if (std::none_of(peaks.begin(), peaks.end(), is_known)) peaks.push_back(peak);
  }
  if (peaks.size() == 1) return {};
  std::vector<Point> points;
  for (const Climb& peak : peaks) {
    if (peak.ending != Ending::kMaximum) continue;
    for (const double steps : {-kFlank, 0.0, kFlank}) {
      Point& point = points.emplace_back(peak.theta);
      for (std::size_t k = 0; k < point.size(); ++k) point[k] += steps * peak.uncertainty.se[k];
    }
  }
  return points;
}

}  // namespace yudo::integration
