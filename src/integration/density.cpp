#include "integration/density.h"

#include <algorithm>

#include "families/registry.h"

namespace yudo::integration {
namespace {

// Terms are added one by one this far from the middle and from the ends. A mass function that
// matters beyond is so smooth that its sum is an integral.
constexpr double kWindow = 4096;

Interval support_of(const Distribution& law) {
  return law.family->support(law.theta, law.size.empty() ? kNaN : law.size.front());
}

std::vector<double> log_masses(const Distribution& law, double first, std::size_t count) {
  std::vector<double> k(count);
  for (std::size_t i = 0; i < count; ++i) k[i] = first + static_cast<double>(i);
  std::vector<double> logs(count);
  law.family->evaluate(Part::kDensity, law.theta, k, law.size, logs);
  return logs;
}

double rounding_of(double log_value) { return kEpsilon * (16 + 2 * std::abs(log_value)); }

Estimate add_terms(const Distribution& law, double first, double last) {
  const std::vector<double> logs =
      log_masses(law, first, static_cast<std::size_t>(last - first) + 1);
  const double top = *std::max_element(logs.begin(), logs.end());
  if (top == -kInf) return {};
  double sum = 0;
  for (const double log : logs) sum += std::exp(log - top);
  return {top + std::log(sum), rounding_of(top)};
}

// The Euler-Maclaurin formula: the sum of f from a to b is the integral of f - f'' / 24 from
// a - 1/2 to b + 1/2. Between whole numbers, log f is the parabola through the nearest three.
Estimate integrate_terms(const Distribution& law, double first, double last, double log_floor) {
  const LogFunction smooth = [&](double x, double /*log_floor*/) -> Estimate {
    const double k = std::round(x);
    if (std::abs(k) >= kLargestCount) {
      const double log = log_density(law, k);
      return {log, rounding_of(log)};
    }
    const std::vector<double> logs = log_masses(law, k - 1, 3);
    if (*std::min_element(logs.begin(), logs.end()) == -kInf) return {logs[1], 1};
    const double slope = (logs[2] - logs[0]) / 2;
    const double bend = logs[2] - 2 * logs[1] + logs[0];
    const double offset = x - k;
    const double correction = (bend + slope * slope) / 24;
    return {logs[1] + offset * (slope + offset * bend / 2) - correction,
            rounding_of(logs[1]) + correction * correction};
  };
  const std::vector<double> sites = spread_of(law);
  Line line = {{{first - 0.5, last + 0.5}, {std::isinf(first), std::isinf(last)}},
               {std::isinf(first) ? last : first, kWindow},
               sites};
  if (!law.family->is_native()) line.search = Search::kThorough;
  return integrate_line(smooth, line, {1e-13, log_floor}).estimate;
}

}  // namespace

DensityOfOne::DensityOfOne(Distribution law)
    : law_(std::move(law)), parameters_({{"x", support_of(law_)}}), spread_(spread_of(law_)) {
  parameters_.front().regular = !has_central_kink(law_);
}

std::vector<Point> DensityOfOne::starts(const Fixed& /*fixed*/) const {
  std::vector<Point> points;
  for (const double x : spread_) points.push_back({x});
  return points;
}

double DensityOfOne::unit(std::size_t /*index*/, Doubles /*x*/) const {
  return spread_.size() < 2 ? 1 : (spread_[0] - spread_[1]) / 2;
}

std::vector<double> DensityOfOne::landmarks(std::size_t /*index*/) const {
  if (parameters_.front().regular) return {};
  return {spread_.front()};
}

// A gev with a large shape, of either sign, has much of its mass within one double of the end of
// its support. In y = 1 + shape * (x - location) / scale, or its reciprocal for a positive shape,
// it is a Weibull law.
std::optional<Integral> DensityOfOne::integral_from_end(Interval box) const {
  if (!is_native() || law_.family->info().name != "gev") return {};
  const double scale = law_.theta[1];
  const double shape = law_.theta[2];
  if (-2 <= shape && shape <= 5) return {};
  const Interval support = support_of(law_);
  box = intersect(box, support);
  if (!(box.lower < box.upper)) return Integral{};
  const double unit = scale / std::abs(shape);
  const Interval y =
      shape < 0 ? Interval{(support.upper - box.upper) / unit, (support.upper - box.lower) / unit}
                : Interval{unit / (box.upper - support.lower), unit / (box.lower - support.lower)};
  const DensityOfOne in_y({&built_in_family("weibull"), {1 / std::abs(shape), 1}});
  Integrand integrand({&in_y, {kNaN}, {{"y", 0, 1, y}}});
  return integrate(integrand);
}

Estimate sum_mass(const Distribution& law, Interval box) {
  const Interval support = support_of(law);
  const double first = std::ceil(std::max(box.lower, support.lower));
  const double last = std::floor(std::min(box.upper, support.upper));
  if (!(first <= last) || first == kInf || last == -kInf) return {};
  const double middle = std::clamp(std::round(spread_of(law).front()), first, last);

  Estimate total;
  std::vector<Interval> gaps;
  double next = first;
  for (const double anchor : {first, middle, last}) {
    if (!(std::abs(anchor) < kLargestCount - kWindow)) continue;
    const double from = anchor - next > 2 * kWindow ? anchor - kWindow : next;
    const double to = std::min(anchor + kWindow, last);
    if (from > next) gaps.push_back({next, from - 1});
    if (from <= to) total = total + add_terms(law, from, to);
    next = to + 1;
  }
  if (next <= last) gaps.push_back({next, last});
  for (const Interval gap : gaps) {
    total =
        total + integrate_terms(law, gap.lower, gap.upper, total.log_value + std::log(kEpsilon));
  }
  // A user's law is cut off where doubles start to skip whole numbers.
  for (const double end : {first, last}) {
    if (law.family->is_native() || std::abs(end) < kLargestCount) continue;
    const double at_limit = log_density(law, std::copysign(kLargestCount, end));
    total = total + Estimate{at_limit + std::log(kLargestCount), 1};
  }
  return verified(total);
}

}  // namespace yudo::integration
