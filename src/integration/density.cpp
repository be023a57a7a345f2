#include "integration/density.h"

#include <algorithm>

namespace yudo::integration {
namespace {

// Terms are added one by one this far from the middle and from the ends. A mass function that
// matters beyond is so smooth that its sum is an integral.
constexpr double kWindow = 4096;
constexpr double kSumTolerance = 1e-13;  // about the rounding of the terms that are added
// Mass crowds at an end if so much of it lies within this share of the distance to the rest.
constexpr double kCrowdedMass = 1e-4;
constexpr double kCrowdedShare = 1e-3;

Interval support_of(const Distribution& distribution) {
  return distribution.family->support(distribution.theta,
                                      distribution.size.empty() ? kNaN : distribution.size.front());
}

std::vector<double> log_masses(const Distribution& distribution, double first, std::size_t count) {
  std::vector<double> k(count);
  for (std::size_t i = 0; i < count; ++i) k[i] = first + static_cast<double>(i);
  std::vector<double> logs(count);
  distribution.family->evaluate(Part::kDensity, distribution.theta, k, distribution.size, logs);
  return logs;
}

double rounding_of(double log_value) { return kEpsilon * (16 + 2 * std::abs(log_value)); }

Estimate add_terms(const Distribution& distribution, double first, double last) {
  const std::vector<double> logs =
      log_masses(distribution, first, static_cast<std::size_t>(last - first) + 1);
  const double top = *std::max_element(logs.begin(), logs.end());
  if (top == -kInf) return {};
  double sum = 0;
  for (const double log : logs) sum += std::exp(log - top);
  return {top + std::log(sum), rounding_of(top)};
}

// The Euler-Maclaurin formula: the sum of f from a to b is the integral of f - f'' / 24 from
// a - 1/2 to b + 1/2. Between whole numbers, log f is the parabola through the nearest three.
Estimate integrate_terms(const Distribution& distribution, double first, double last,
                         double log_floor) {
  const LogFunction smooth = [&](double x, double /*log_floor*/) -> Estimate {
    const double k = std::round(x);
    if (std::abs(k) >= kLargestCount) {
      const double log = log_density(distribution, k);
      return {log, rounding_of(log)};
    }
    const std::vector<double> logs = log_masses(distribution, k - 1, 3);
    if (*std::min_element(logs.begin(), logs.end()) == -kInf) return {logs[1], 1};
    const double slope = (logs[2] - logs[0]) / 2;
    const double curvature = logs[2] - 2 * logs[1] + logs[0];
    const double offset = x - k;
    const double correction = (curvature + slope * slope) / 24;
    return {logs[1] + offset * (slope + offset * curvature / 2) - correction,
            rounding_of(logs[1]) + correction * correction};
  };
  const std::vector<double> candidates = spread_of(distribution);
  Domain domain = {{{first - 0.5, last + 0.5}, {std::isinf(first), std::isinf(last)}},
                   {std::isinf(first) ? last : first, kWindow},
                   candidates};
  if (!distribution.family->is_native()) domain.search = Search::kThorough;
  return integrate_univariate(smooth, domain, {kSumTolerance, log_floor}).estimate;
}

}  // namespace

DensityOfOne::DensityOfOne(Distribution distribution)
    : distribution_(std::move(distribution)),
      parameters_(
          {{"x", distribution_.family->info().support.circular ? Interval{}
                                                               : support_of(distribution_)}}),
      spread_(spread_of(distribution_)) {
  parameters_.front().regular = kinks_of(distribution_).empty();
}

std::vector<Point> DensityOfOne::starts(const Fixed& /*fixed*/) const {
  std::vector<Point> points;
  for (const double x : spread_) {
    points.push_back({x});
    if (distribution_.family->info().support.circular)
      points.insert(points.end(), {{x - 2 * kPi}, {x + 2 * kPi}});
  }
  return points;
}

double DensityOfOne::unit(std::size_t /*index*/, Doubles /*x*/) const {
  return spread_.size() < 2 ? 1 : (spread_[0] - spread_[1]) / 2;
}

std::vector<double> DensityOfOne::landmarks(std::size_t /*index*/) const {
  return kinks_of(distribution_);
}

// The integral is taken over the log of the distance from that end.
std::optional<Integral> DensityOfOne::integral_from_end(Interval box) const {
  const auto near_end = distribution_.family->info().log_density_near_end;
  if (near_end == nullptr || std::isnan(near_end(distribution_.theta, 0))) return {};
  const Interval support = support_of(distribution_);
  const bool is_upper = std::isfinite(support.upper);
  const auto distance = [&](double x) { return is_upper ? support.upper - x : x - support.lower; };
  std::array<double, 2> x{};
  distribution_.family->quantile(is_upper ? Tail::kUpper : Tail::kLower, distribution_.theta,
                                 std::array{kCrowdedMass, 0.75}, {}, x);
  box = intersect(box, support);
  const double near = distance(is_upper ? box.upper : box.lower);
  const double far = distance(is_upper ? box.lower : box.upper);
  // A short box would lose its digits in logs.
  if (!(distance(x[0]) < kCrowdedShare * distance(x[1]) && far > 2 * near && near >= 0)) return {};
  const LogFunction in_logs = [&](double log_distance, double /*log_floor*/) {
    const double log = near_end(distribution_.theta, log_distance) + log_distance;
    return Estimate{log,
                    std::isfinite(log) ? rounding_of(std::abs(log) + std::abs(log_distance)) : 0};
  };
  const Domain domain = {{{std::log(near), std::log(far)}, {near == 0, far == kInf}},
                         {std::log(std::min(distance(x[1]), kLargestCount)), 1}};
  return Integral{verified(integrate_univariate(in_logs, domain, {tolerance_for(1)}).estimate)};
}

Estimate sum_mass(const Distribution& distribution, Interval box) {
  const Interval support = support_of(distribution);
  const double first = std::ceil(std::max(box.lower, support.lower));
  const double last = std::floor(std::min(box.upper, support.upper));
  if (!(first <= last) || first == kInf || last == -kInf) return {};
  const double middle = std::clamp(std::round(spread_of(distribution).front()), first, last);

  Estimate total;
  std::vector<Interval> gaps;
  double next = first;
  for (const double anchor : {first, middle, last}) {
    if (!(std::abs(anchor) < kLargestCount - kWindow)) continue;
    const double from = anchor - next > 2 * kWindow ? anchor - kWindow : next;
    const double to = std::min(anchor + kWindow, last);
    if (from > next) gaps.push_back({next, from - 1});
    if (from <= to) total = total + add_terms(distribution, from, to);
    next = to + 1;
  }
  if (next <= last) gaps.push_back({next, last});
  for (const Interval gap : gaps) {
    total = total + integrate_terms(distribution, gap.lower, gap.upper,
                                    total.log_value + std::log(kEpsilon));
  }
  // A user's distribution is cut off where doubles start to skip whole numbers.
  for (const double end : {first, last}) {
    if (distribution.family->is_native() || std::abs(end) < kLargestCount) continue;
    const double at_limit = log_density(distribution, std::copysign(kLargestCount, end));
    total = total + Estimate{at_limit + std::log(kLargestCount), 1};
  }
  return verified(total);
}

}  // namespace yudo::integration
