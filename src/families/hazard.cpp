#include "families/hazard.h"

#include <array>
#include <cmath>
#include <vector>

#include "numerics/counts.h"

namespace yudo {
namespace {

// The slope of the cumulative hazard, by a central difference of sixth order, or NaN. The step
// shrinks until the function is nearly straight. For counts the slope is taken between x - 1 and x,
// and an odd step puts every point on a count.
double cumulative_hazard_slope(const Family& family, Doubles theta, double x, Doubles size) {
  constexpr std::array<double, 3> kWeights = {75. / 64, -25. / 384, 3. / 640};
  constexpr double kStraight = 1e-5;  // how far the three differences' slopes may disagree
  constexpr int kMostShrinkings = 20;
  const bool discrete = family.info().support.discrete;
  const double centre = discrete ? x - 0.5 : x;
  // The tail changes on the scale of its distance from the body of the distribution.
  const double half = 0.5;
  double median = kNaN;
  family.quantile(Tail::kLower, theta, {&half, 1}, size, {&median, 1});
  double step = std::exp2(std::floor(std::log2(std::abs(x - median))) - 8);
  for (int i = 0; i < kMostShrinkings && (!discrete || step >= 2); ++i, step /= 4) {
    const double width = discrete ? step + 1 : step;
    std::array<double, 2 * kWeights.size()> at{};
    std::array<double, 2 * kWeights.size()> logs{};
    for (std::size_t k = 0; k < at.size(); ++k)
      at[k] = centre + (static_cast<double>(k) - 2.5) * width;
    family.evaluate(Part::kUpperTail, theta, at, size, logs);
    const std::array<double, 3> rises = {logs[2] - logs[3], logs[1] - logs[4], logs[0] - logs[5]};
    if (std::abs(rises[2] / 5 - rises[0]) < kStraight * rises[0])
      return (kWeights[0] * rises[0] + kWeights[1] * rises[1] + kWeights[2] * rises[2]) / width;
  }
  return kNaN;
}

}  // namespace

void hazards(const Family& family, Doubles theta, Doubles x, Doubles size, Span<double> out) {
  // Past this cumulative hazard, the difference of the two logs has fewer than 11 digits.
  constexpr double kFarTail = 1e5;
  const bool discrete = family.info().support.discrete;
  std::vector<double> before(discrete ? x.size() : 0);
  for (std::size_t i = 0; i < before.size(); ++i) before[i] = nearest_count(x[i]) - 1;
  std::vector<double> log_left(x.size());
  family.evaluate(Part::kUpperTail, theta, discrete ? Doubles(before) : x, size, log_left);
  family.evaluate(Part::kDensity, theta, x, size, out);
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (x[i] == 0 && family.info().support.mass_at_zero) log_left[i] = 0;
    const bool is_far = log_left[i] < -kFarTail && std::isfinite(out[i] + log_left[i]);
    out[i] = std::exp(out[i] - log_left[i]);
    if (!is_far) continue;
    const double slope = cumulative_hazard_slope(family, theta, discrete ? before[i] + 1 : x[i],
                                                 size.size() > 1 ? size.subspan(i, 1) : size);
    if (!std::isnan(slope)) out[i] = discrete ? -std::expm1(-slope) : slope;
  }
}

}  // namespace yudo
