#include "integration/chart.h"

#include <algorithm>

namespace yudo::integration {
namespace {

constexpr double kFarthestX = 1e300;
constexpr double kFarthestU = 690;  // exp(u) is still finite

// log(distance / central), given their difference too.
double log_growth(double distance, double central, double difference) {
  if (std::isinf(central)) return 0;
  return std::abs(difference) < central / 2 ? std::log1p(difference / central)
                                            : std::log(distance) - std::log(central);
}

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
    const double room = std::max(1e-250, 1e-12 * std::abs(end));  // to see a slope in
    if (sign(side) * (end - peak.x) > room) continue;
    peak.width = std::min(std::max(peak.width, 2 * room), half);
    peak.x = end - sign(side) * peak.width;
    break;
  }
  return peak;
}

Chart::Chart(const Range& range, double centre, double bend)
    : range_(range),
      centre_(centre),
      bend_(bend),
      below_(centre - range.end[kLeft]),
      above_(range.end[kRight] - centre),
      share_below_(1 / (1 + above_ / below_)),
      share_above_(1 / (1 + below_ / above_)),
      stretch_(below_ < above_ ? below_ * share_above_ : above_ * share_below_) {
  if (range.is_whole_line()) stretch_ = bend > 0 ? bend : 1;
}

Chart::Place Chart::place(double u) const {
  const bool whole_line = range_.is_whole_line();
  if (whole_line && bend_ == 0) return {centre_, u, 1, false};
  u = std::clamp(u, -kFarthestU - 10, kFarthestU + 10);
  if (whole_line) {
    const double half = std::exp(u) / 2;
    return {centre_, bend_ * (half - 0.25 / half), bend_ * (half + 0.25 / half), false};
  }
  const bool near = std::abs(u) < 0.5;
  const double growth = near ? std::expm1(u) : std::exp(u) - 1;
  const double odds = u > -0.5 ? growth + 1 : std::exp(u);
  const double to_right = 1 / (share_above_ + share_below_ * odds);  // as a share of above_
  const double to_left = odds * to_right;                            // as a share of below_
  const double stretch = stretch_ * to_left * to_right;
  if (to_left < 0.5) return {range_.end[kLeft], below_ * to_left, stretch, range_.open[kLeft]};
  if (to_right < 0.5) return {range_.end[kRight], -above_ * to_right, stretch, range_.open[kRight]};
  return {centre_, stretch_ * (growth * to_right), stretch, false};
}

double Chart::x(double u) const {
  const Place at = place(u);
  return std::min(std::max(at.base + at.offset, last_usable(range_, kLeft)),
                  last_usable(range_, kRight));
}

double Chart::u(double x) const {
  const double offset = x - centre_;
  if (range_.is_whole_line()) return bend_ > 0 ? std::asinh(offset / bend_) : offset;
  return log_growth(x - range_.end[kLeft], below_, offset) -
         log_growth(range_.end[kRight] - x, above_, -offset);
}

double Chart::log_stretch(double x) const {
  if (range_.is_whole_line()) return bend_ > 0 ? std::log(std::hypot(bend_, x - centre_)) : 0;
  return -std::log(1 / (x - range_.end[kLeft]) + 1 / (range_.end[kRight] - x));
}

double Chart::reach(Side side) const {
  return std::min(sign(side) * u(last_usable(range_, side)), kFarthestU);
}

// Rounding x to a double moves it by a visible share of a peak of width 0.1 at 1e9, or of its
// distance from a pole at 1. Interpolating between the doubles on either side undoes that.
Estimate Chart::height(const LogFunction& f, double u, double width, double log_floor) const {
  const Place at = place(u);
  if (at.stretch == 0) return {};
  const double x = at.base + at.offset;
  const double log_stretch = std::log(at.stretch);
  const Estimate here = f(x, log_floor - log_stretch);
  const double height = here.log_value + log_stretch;

  const double distance = x - at.base;
  const double residual = at.offset - distance;
  const double shift = std::min(std::abs(residual) / (at.stretch * width), 1.0);
  const Estimate uncorrected = {height, here.error + shift};
  if (shift < 1e-13 || !(height + std::log(100 * shift) > log_floor)) return uncorrected;

  const double next = std::nextafter(x, residual * kInf);
  const double change = f(next, log_floor - log_stretch).log_value - here.log_value;
  if (!std::isfinite(change)) return uncorrected;
  if (!at.from_open_end) {
    return {height + change * residual / (next - x), here.error + change * change / 4};
  }
  const double share = std::log1p(residual / distance) / std::log1p((next - x) / distance);
  return {height + change * share, here.error};
}

}  // namespace yudo::integration
