#include "inference/intervals.h"

#include <algorithm>
#include <cmath>

#include "families/custom_family.h"
#include "inference/limits.h"
#include "numerics/errors.h"
#include "numerics/logarithms.h"

namespace yudo {
namespace {

template <class Limit>
Interval both_sides(Limit limit) {
  return {limit(-1), limit(1)};
}

using Of = ProfileLimits::Of;

Interval limits_of(const ProfileLimits& limits, std::size_t index) {
  return both_sides([&](int side) { return limits.of_parameter(index, side); });
}

double quantile_at(const Family& family, Doubles theta, double p, Doubles size) {
  double x = kNaN;
  family.quantile(Tail::kLower, theta, {&p, 1}, size, {&x, 1});
  return x;
}

// log P(X > cut) - log P(X <= cut), for a cut near the p quantile.
double log_odds_above(const Family& family, Doubles theta, double cut, double p, Doubles size) {
  const auto log_tail = [&](Part part) {
    double value = kNaN;
    family.evaluate(part, theta, {&cut, 1}, size, {&value, 1});
    return value;
  };
  if (family.info().support.discrete)
    return log_tail(Part::kUpperTail) - log_tail(Part::kLowerTail);
  // A tail of a user's density costs a quadrature, and the smaller one has the digits of both.
  const double smaller = log_tail(p > 0.5 ? Part::kUpperTail : Part::kLowerTail);
  return (p > 0.5 ? 1 : -1) * (smaller - log1mexp(smaller));
}

// The cut such that more mass on that side of it moves the quantile beyond x.
double cut_at(double x, bool is_discrete, int side) {
  constexpr double kPastAllData = 1e30;  // where a cdf that ends below 1 has ended
  if (side > 0) return x;
  if (x == kInf) return kPastAllData;
  return is_discrete ? x - 1 : std::nextafter(x, -kInf);
}

// A quantile can jump, or be infinite, as the parameters change, but the tails are smooth. The
// point of the region that puts most mass beyond a value has its quantile beyond it, if any point
// has. Repeating that converges as fast as Newton's method (Dinkelbach, 1967).
double quantile_limit_by_tails(const ProfileLimits& limits, const Point& anchor,
                               const Family& family, double p, Doubles size, int side) {
  constexpr double kLastStep = 1e-4;  // relative; it leaves an error of about its square
  const Support& support = family.info().support;
  const double origin = quantile_at(family, anchor, p, size);
  double x = origin;
  const double enough = std::log((1 - p) / p) + 3 * side;
  const double endless = support.discrete ? std::min(kLargestCount, 1e6 * (std::abs(x) + 1)) : kInf;
  for (const Trace& trace : limits.traces()) {
    if (trace.points.empty()) continue;
    const double there = quantile_at(family, trace.points.back(), p, size);
    if (side * (there - x) > 0) x = there;
  }
  for (int round = 0; round < 100 && side * x < endless; ++round) {
    const double cut = cut_at(x, support.discrete, side);
    const auto log_odds = [&](Doubles theta) {
      return log_odds_above(family, theta, cut, p, size);
    };
    if (std::isinf(log_odds(anchor))) return x;
    const Point extreme = limits.of_function(log_odds, {}, side, enough).theta;
    const double further = quantile_at(family, extreme, p, size);
    if (!(side * (further - x) > 0)) return x;
    const double scale = std::min(
        {std::abs(further - origin), further - support.range.lower, support.range.upper - further});
    if (!support.discrete && std::abs(further - x) < kLastStep * scale) return further;
    x = further;
  }
  return side < 0 ? support.range.lower : support.range.upper;
}

// The positions of a parameter's limits or, where there is none, of a place well on the way.
Interval span_of(const ProfileLimits& all, std::size_t index) {
  const Scale scale = all.region().scale_of(index);
  const Interval limits = limits_of(all, index);
  return both_sides([&](int side) {
    const double limit = side < 0 ? limits.lower : limits.upper;
    const bool open = !is_inside(limit, scale.range());
    return open ? side * std::min(4.0, 12 * scale.step()) : scale.position(limit);
  });
}

// The profile at increasing positions, working outwards from the anchor. Each is also tried from
// the explored point that suits it best, which may be on another ridge.
std::vector<Visit> visit_all(const ProfileLimits& limits, std::size_t index,
                             const std::vector<double>& positions) {
  const ParameterProfile profile(limits.region(), index);
  std::vector<Visit> visits(positions.size());
  for (const int side : {-1, 1}) {
    Visit warm = profile.origin();
    for (std::size_t k = 0; k < positions.size(); ++k) {
      const std::size_t i = side > 0 ? k : positions.size() - 1 - k;
      if ((positions[i] < 0) != (side < 0)) continue;
      visits[i] = profile.visit(positions[i], warm, true);
      if (std::optional<Point> start = limits.likeliest_with(index, visits[i].quantity)) {
        Visit other = profile.visit(
            positions[i], {0, 0, kNaN, {Termination::kMaximum, *std::move(start)}}, false);
        if (other.best.value > visits[i].best.value &&
            limits.region().is_below_top(other.best.value))
          visits[i] = std::move(other);
      }
      if (visits[i].best.is_maximum()) warm = visits[i];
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
  const ProfileLimits limits(region, Of::kParameters);
  std::vector<Interval> intervals;
  intervals.reserve(indices.size());
  for (const std::size_t index : indices) intervals.push_back(limits_of(limits, index));
  return intervals;
}

Interval function_interval(const Region& region, const ParameterFunction& function) {
  const double origin = function(region.anchor().theta);
  if (!std::isfinite(origin)) {
    throw InputError("`fun` gives " + to_text(origin) +
                     " at the estimate, but must be finite there.");
  }
  const ProfileLimits limits(region, Of::kFunctions);
  return both_sides([&](int side) {
    const double limit = limits.of_function(function, {}, side).quantity;
    if (!(limit / origin >= 0 && limit / origin < 1e-3)) return limit;
    // A limit so near 0, such as that of a small probability, has its digits on the log scale.
    const Interval one_sign = origin > 0 ? Interval{0, kInf} : Interval{-kInf, 0};
    return limits.of_function(function, one_sign, side).quantity;
  });
}

std::vector<Interval> quantile_intervals(const Region& region, const Family& family, Doubles probs,
                                         Doubles size) {
  const Support& support = family.info().support;
  const Point& anchor = region.anchor().theta;
  const ProfileLimits limits(region, Of::kFunctions);
  std::vector<Interval> intervals;
  for (const double p : probs) {
    const auto quantile = [&](Doubles theta) { return quantile_at(family, theta, p, size); };
    const double origin = quantile(anchor);
    const bool by_tails = !has_regular_quantiles(family, anchor);
    if (by_tails ? std::isnan(origin) : !is_inside(origin, support.range)) {
      throw NumericError("The quantile for " + to_text(p) + " comes out as " + to_text(origin) +
                         ", so its interval cannot be computed.");
    }
    intervals.push_back(both_sides([&](int side) {
      return by_tails ? quantile_limit_by_tails(limits, anchor, family, p, size, side)
                      : limits.of_function(quantile, support.range, side).quantity;
    }));
  }
  return intervals;
}

Path profile_curve(const Region& region, std::size_t index, std::size_t points) {
  const ProfileLimits limits(region, Of::kParameters);
  std::vector<double> positions =
      across(span_of(limits, index), points, [](double share) { return share; });
  // The peak takes the place of the point nearest to it, other than the ends.
  const auto nearer = [](double a, double b) { return std::abs(a) < std::abs(b); };
  if (positions.front() < 0 && positions.back() > 0)
    *std::min_element(positions.begin() + 1, positions.end() - 1, nearer) = 0;
  Path curve;
  for (const Visit& visit : visit_all(limits, index, positions)) {
    curve.x.push_back(visit.quantity);
    curve.y.push_back(visit.best.value);
  }
  return curve;
}

Path outline(const Region& region, std::size_t first, std::size_t second, std::size_t slices) {
  const ProfileLimits whole(region, Of::kParameters);
  // The slices crowd towards the ends, where the outline turns.
  const std::vector<double> positions = across(
      span_of(whole, first), slices, [](double share) { return (1 - std::cos(kPi * share)) / 2; });
  Path path{std::vector<double>(2 * slices), std::vector<double>(2 * slices)};
  std::size_t i = 0;
  for (const Visit& visit : visit_all(whole, first, positions)) {
    Interval limits{visit.best.theta[second], visit.best.theta[second]};
    if (visit.best.value > region.cutoff() + 1e-7 + 1e-13 * std::abs(region.top()))
      limits = limits_of({whole.region().cross_section(first, visit.best),
                          whole.is_nearly_ellipsoid() ? Of::kEllipsoid : Of::kParameters},
                         second);
    const std::size_t back = 2 * slices - 1 - i;
    path.x[i] = path.x[back] = visit.quantity;
    path.y[i++] = limits.lower;
    path.y[back] = limits.upper;
  }
  return path;
}

}  // namespace yudo
