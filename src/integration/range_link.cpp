#include "integration/range_link.h"

#include <algorithm>

namespace yudo::integration {
namespace {

constexpr double kFarthestU = 690;        // exp(u) is still finite
constexpr double kLeastRoom = 1e-250;     // between a peak and 0, to leave room for a tail's slope
constexpr double kHarmlessShift = 1e-13;  // in widths: it moves no digit of any tolerance
constexpr double kShiftMargin = 100;  // far from a peak, a shift changes the height this much more

}  // namespace

double last_usable(const Range& range, Side side) {
  const double end = range.end[side];
  if (std::isinf(end)) return sign(side) * kFarthestX;
  return end - sign(side) * std::max(1 / kFarthestX, 2 * kEpsilon * std::abs(end));
}

Peak move_inside(const Range& range, Peak peak) {
  const double half = range.end[kRight] / 2 - range.end[kLeft] / 2;
  peak.width = std::min(peak.width, half);
  for (const Side side : kSides) {
    const double end = std::clamp(range.end[side], -kFarthestX, kFarthestX);
    const double room = std::max(kLeastRoom, kResolution * std::abs(end));
    if (sign(side) * (end - peak.x) > room) continue;
    peak.width = std::min(std::max(peak.width, 2 * room), half);
    peak.x = end - sign(side) * peak.width;
    break;
  }
  return peak;
}

Link::Split RangeLink::split(double u) const {
  return link_.split(is_linear_ ? u : std::clamp(u, -kFarthestU - 10, kFarthestU + 10));
}

double RangeLink::x(double u) const {
  const Link::Split at = split(u);
  return std::min(std::max(at.base + at.offset, last_usable(range_, kLeft)),
                  last_usable(range_, kRight));
}

double RangeLink::reach(Side side) const {
  return std::min(sign(side) * u(last_usable(range_, side)), kFarthestU);
}

// Rounding x to a double moves it by a visible share of a peak of width 0.1 at 1e9, or of its
// distance from a pole at 1. Interpolating between the doubles on either side undoes that.
Estimate RangeLink::height(const LogFunction& f, double u, double width, double log_floor) const {
  const Link::Split at = split(u);
  if (at.slope == 0) return {};
  const double x = at.base + at.offset;
  const double log_jacobian = std::log(at.slope);
  const Estimate here = f(x, log_floor - log_jacobian);
  const double height = here.log_value + log_jacobian;

  const double distance = x - at.base;
  const double residual = at.offset - distance;
  const double shift = std::min(std::abs(residual) / (at.slope * width), 1.0);
  const Estimate uncorrected = {height, here.error + shift};
  if (shift < kHarmlessShift || !(height + std::log(kShiftMargin * shift) > log_floor))
    return uncorrected;

  const double next = std::nextafter(x, residual * kInf);
  const double change = f(next, log_floor - log_jacobian).log_value - here.log_value;
  if (!std::isfinite(change)) return uncorrected;
  const auto is_open = [&](Side side) { return range_.open[side] && at.base == range_.end[side]; };
  if (!is_open(kLeft) && !is_open(kRight)) {
    return {height + change * residual / (next - x), here.error + change * change / 4};
  }
  const double share = std::log1p(residual / distance) / std::log1p((next - x) / distance);
  return {height + change * share, here.error};
}

}  // namespace yudo::integration
