#include "integration/support_end.h"

#include <algorithm>

namespace yudo::integration {
namespace {

constexpr int kPlateauSteps = 32;   // from the end back to the peak
constexpr double kConstant = 1e-9;  // a change in the log that only rounding explains
constexpr int kMostHalvings = 100;  // more than a double has bits

// A function that rises to a plateau and then drops to zero has most likely overflowed, as
// x - log(1 + exp(x)) does at 710. One that is constant all over its support has not.
bool ends_a_plateau(const LogFunction& f, const RangeLink& link, const EndBracket& bracket,
                    Estimate level) {
  if (std::isfinite(link.range().end[bracket.side])) return false;
  const double step =
      std::max(std::abs(bracket.inside), std::abs(bracket.inside - link.x(0))) / kPlateauSteps;
  for (int i = 1; i <= 2 * kPlateauSteps; ++i) {
    const double x = bracket.inside - sign(bracket.side) * i * step;
    if (!link.range().contains(x)) break;
    const auto [value, error] = f(x, kRough);
    const double noise = kConstant + 2 * (error + level.error);  // f may be a rough integral
    if (!(std::abs(value - level.log_value) < noise)) return i > 2 && std::isfinite(value);
  }
  return false;
}

}  // namespace

SupportEnd locate_end(const LogFunction& f, const RangeLink& link, EndBracket bracket,
                      double negligible) {
  Estimate last = f(bracket.inside, kRough);
  for (int halving = 0; halving < kMostHalvings; ++halving) {
    const double middle = bracket.inside / 2 + bracket.outside / 2;
    if (middle == bracket.inside || middle == bracket.outside) break;
    const Estimate value = f(middle, kRough);
    if (std::isfinite(value.log_value)) {
      if (value.log_value + link.log_jacobian(middle) < negligible) return {middle, {}};
      bracket.inside = middle;
      last = value;
    } else {
      bracket.outside = middle;
    }
  }
  if (bracket.inside * bracket.outside < 0) bracket.outside = 0;  // which halving never reaches
  // At the end itself there may be a pole, so the look is just beyond it.
  const bool unknown =
      std::isnan(f(bracket.outside + 2 * (bracket.outside - bracket.inside), kRough).log_value);
  if (!unknown && !ends_a_plateau(f, link, bracket, last)) return {bracket.outside, {}};
  return {bracket.outside, {last.log_value + link.log_jacobian(bracket.inside), 1}};
}

}  // namespace yudo::integration
