#include "inference/intervals.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "inference/limits.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

template <class Limit>
Interval both_sides(Limit limit) {
  return {limit(-1), limit(1)};
}

Interval nearest_limits(const Region& region, std::size_t index) {
  return both_sides([&](int side) { return parameter_limit(region, index, side).quantity; });
}

double quantile_at(const Family& family, Doubles theta, double p, Doubles size) {
  double x = kNaN;
  family.quantile(Tail::kLower, theta, {&p, 1}, size, {&x, 1});
  return x;
}

// A count's quantile is a step function of the parameters, but its tails are smooth. The point of
// the region that puts most mass beyond a count has its quantile beyond it, if any point has.
double count_quantile_limit(const Reach& reach, const Point& anchor, const Family& family, double p,
                            Doubles size, int side) {
  double count = quantile_at(family, anchor, p, size);
  const double enough = std::log((1 - p) / p) + 3 * side;
  const double endless = std::min(kLargestCount, 1e6 * (std::abs(count) + 1));
  for (const std::vector<Point>& trail : reach.trails()) {
    if (side * quantile_at(family, trail.back(), p, size) >= endless) return side * kInf;
  }
  for (int round = 0; round < 100 && std::abs(count) < endless; ++round) {
    const double cut = side < 0 ? count - 1 : count;
    const auto log_odds_above = [&](Doubles theta) {
      std::array<double, 2> tails{};
      family.evaluate(Part::kUpperTail, theta, {&cut, 1}, size, {&tails[0], 1});
      family.evaluate(Part::kLowerTail, theta, {&cut, 1}, size, {&tails[1], 1});
      return tails[0] - tails[1];
    };
    if (std::isinf(log_odds_above(anchor))) return count;
    const Point extreme = reach.limit(log_odds_above, {}, side, enough).theta;
    const double further = quantile_at(family, extreme, p, size);
    if (!(side * (further - count) > 0)) return count;
    count = further;
  }
  return side * kInf;
}

// The positions of a parameter's limits or, where there is none, of a place well on the way.
Interval span_of(const Region& region, std::size_t index) {
  const Scale scale = region.scale_of(index);
  const Interval limits = parameter_intervals(region, {index})[0];
  return both_sides([&](int side) {
    const double limit = side < 0 ? limits.lower : limits.upper;
    const bool open = !(scale.range().lower < limit && limit < scale.range().upper);
    return open ? side * std::min(4.0, 12 * scale.step()) : scale.position(limit);
  });
}

// Visits increasing positions, working outwards from the anchor.
std::vector<Visit> visit_all(const Profile& profile, const std::vector<double>& positions) {
  std::vector<Visit> visits(positions.size());
  for (const int side : {-1, 1}) {
    Visit warm = profile.origin();
    for (std::size_t k = 0; k < positions.size(); ++k) {
      const std::size_t i = side > 0 ? k : positions.size() - 1 - k;
      if ((positions[i] < 0) != (side < 0)) continue;
      visits[i] = profile.visit(positions[i], warm, true);
      if (visits[i].best.termination == Termination::kMaximum) warm = visits[i];
    }
  }
  return visits;
}

// From one end of the span to the other, exactly, at the given shares of the way.
template <class Share>
std::vector<double> across(Interval span, std::size_t count, Share share) {
  std::vector<double> positions(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double part = share(static_cast<double>(i) / static_cast<double>(count - 1));
    positions[i] = span.lower * (1 - part) + span.upper * part;
  }
  return positions;
}

}  // namespace

std::vector<Interval> parameter_intervals(const Region& region,
                                          const std::vector<std::size_t>& indices) {
  std::vector<Interval> intervals;
  intervals.reserve(indices.size());
  for (const std::size_t index : indices) intervals.push_back(nearest_limits(region, index));
  if (!may_curl_back(region)) return intervals;
  const Reach reach(region);
  for (std::size_t i = 0; i < indices.size(); ++i)
    intervals[i] = both_sides([&](int side) { return reach.limit(indices[i], side); });
  return intervals;
}

Interval function_interval(const Region& region, const ParameterFunction& function) {
  const double origin = function(region.anchor().theta);
  if (!std::isfinite(origin)) {
    throw InputError("`fun` gives " + to_text(origin) +
                     " at the estimate, but must be finite there.");
  }
  const Reach reach(region);
  return both_sides([&](int side) {
    const double limit = reach.limit(function, {}, side).quantity;
    if (!(limit / origin >= 0 && limit / origin < 1e-3)) return limit;
    // A limit so near 0, such as that of a small probability, has its digits on the log scale.
    const Interval one_sign = origin > 0 ? Interval{0, kInf} : Interval{-kInf, 0};
    return reach.limit(function, one_sign, side).quantity;
  });
}

std::vector<Interval> quantile_intervals(const Region& region, const Family& family, Doubles probs,
                                         Doubles size) {
  const Support& support = family.info().support;
  const Point& anchor = region.anchor().theta;
  const Reach reach(region);
  std::vector<Interval> intervals;
  for (const double p : probs) {
    const auto quantile = [&](Doubles theta) { return quantile_at(family, theta, p, size); };
    const double origin = quantile(anchor);
    if (support.discrete ? std::isnan(origin)
                         : !(support.range.lower < origin && origin < support.range.upper)) {
      throw NumericError("The quantile for " + to_text(p) + " comes out as " + to_text(origin) +
                         ", so its interval cannot be computed.");
    }
    intervals.push_back(both_sides([&](int side) {
      return support.discrete ? count_quantile_limit(reach, anchor, family, p, size, side)
                              : reach.limit(quantile, support.range, side).quantity;
    }));
  }
  return intervals;
}

Path profile_curve(const Region& region, std::size_t index, std::size_t points) {
  std::vector<double> positions =
      across(span_of(region, index), points, [](double share) { return share; });
  // The peak takes the place of the point nearest to it, other than the ends.
  const auto nearer = [](double a, double b) { return std::abs(a) < std::abs(b); };
  if (positions.front() < 0 && positions.back() > 0)
    *std::min_element(positions.begin() + 1, positions.end() - 1, nearer) = 0;
  Path curve;
  for (const Visit& visit : visit_all(ParameterProfile(region, index), positions)) {
    curve.x.push_back(visit.quantity);
    curve.y.push_back(visit.best.value);
  }
  return curve;
}

Path outline(const Region& region, std::size_t first, std::size_t second, std::size_t slices) {
  // The slices crowd towards the ends, where the outline turns.
  const std::vector<double> positions = across(
      span_of(region, first), slices, [](double share) { return (1 - std::cos(kPi * share)) / 2; });
  Path path{std::vector<double>(2 * slices), std::vector<double>(2 * slices)};
  std::size_t i = 0;
  for (const Visit& visit : visit_all(ParameterProfile(region, first), positions)) {
    Fixed fixed = region.fixed();
    fixed[first] = visit.quantity;
    Interval limits{visit.best.theta[second], visit.best.theta[second]};
    if (visit.best.value > region.cutoff() + 1e-7 + 1e-13 * std::abs(region.top()))
      limits = nearest_limits({region.likelihood(), fixed, visit.best, region.cutoff()}, second);
    const std::size_t back = 2 * slices - 1 - i;
    path.x[i] = path.x[back] = visit.quantity;
    path.y[i++] = limits.lower;
    path.y[back] = limits.upper;
  }
  return path;
}

}  // namespace yudo
