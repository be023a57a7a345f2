#include "integration/cliff.h"

#include <algorithm>

namespace yudo::integration {
namespace {

// A function that climbs to a plateau and then drops to zero has most likely overflowed, as
// x - log(1 + exp(x)) does at 710. One that is constant all over its support has not.
bool ends_a_plateau(const LogFunction& f, const Chart& chart, const Cliff& cliff, double level) {
  if (std::isfinite(chart.range().end[cliff.side])) return false;
  const double step = std::max(std::abs(cliff.inside), std::abs(cliff.inside - chart.x(0))) / 32;
  for (int i = 1; i <= 64; ++i) {
    const double x = cliff.inside - sign(cliff.side) * i * step;
    if (!chart.range().contains(x)) break;
    const double value = f(x, kRough).log_value;
    if (!(std::abs(value - level) < 1e-9)) return i > 2 && std::isfinite(value);
  }
  return false;
}

}  // namespace

Edge locate(const LogFunction& f, const Chart& chart, Cliff cliff, double negligible) {
  double last = f(cliff.inside, kRough).log_value;
  bool unknown = false;
  for (int halving = 0; halving < 100; ++halving) {
    const double middle = cliff.inside / 2 + cliff.outside / 2;
    if (middle == cliff.inside || middle == cliff.outside) break;
    const double value = f(middle, kRough).log_value;
    if (std::isfinite(value)) {
      if (value + chart.log_stretch(middle) < negligible) return {middle, {}};
      cliff.inside = middle;
      last = value;
    } else {
      cliff.outside = middle;
      unknown = std::isnan(value);
    }
  }
  if (!unknown && !ends_a_plateau(f, chart, cliff, last)) return {cliff.outside, {}};
  return {cliff.outside, {last + chart.log_stretch(cliff.inside), 1}};
}

}  // namespace yudo::integration
