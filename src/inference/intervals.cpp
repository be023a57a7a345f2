#include "inference/intervals.h"

#include <algorithm>
#include <cmath>

#include "inference/limits.h"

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
