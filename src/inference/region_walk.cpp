#include "inference/region_walk.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr int kWalkSteps = 6000;
// On the link scales.
constexpr double kWalkShortest = 0.02;
constexpr double kWalkLongest = 3;
constexpr double kWalkFurthest = 8;
constexpr double kWalkCell = 0.5;  // near the anchor; cells grow with their distance from it

std::size_t any_index(std::size_t count, Random& random) {
  return static_cast<std::size_t>(random.uniform() * static_cast<double>(count));
}

double log_uniform(double from, double to, Random& random) {
  return from * std::pow(to / from, random.uniform());
}

}  // namespace

RegionWalk::RegionWalk(const Region& region) : region_(region) {
  const LogLikelihood& likelihood = region.likelihood();
  const Point& anchor = region.anchor().theta;
  for (std::size_t i = 0; i < anchor.size(); ++i) {
    if (!is_free(region.fixed()[i])) continue;
    free_.push_back(i);
    links_.emplace_back(searched_range(likelihood, i, anchor[i]), anchor[i],
                        likelihood.unit(i, anchor), Link::Growth::kExponential);
  }
  stands_.push_back({Place(free_.size()), region.anchor().value});
  Random random(0);
  for (int step = 0; step < kWalkSteps; ++step) try_step(random);
  sort_into_traces();
}

double RegionWalk::distance(const Point& a, const Point& b) const {
  double greatest = 0;
  for (std::size_t k = 0; k < free_.size(); ++k)
    greatest = std::max(greatest, std::abs(links_[k].u(a[free_[k]]) - links_[k].u(b[free_[k]])));
  return greatest;
}

Point RegionWalk::point_at(const Place& place) const {
  Point theta = region_.anchor().theta;
  for (std::size_t k = 0; k < free_.size(); ++k) theta[free_[k]] = links_[k].at(place[k]).value;
  return theta;
}

double RegionWalk::value_at(const Place& place) const {
  const Point theta = point_at(place);
  if (!region_.likelihood().admits(theta) || !region_.is_within_bounds(theta)) return -kInf;
  const double value = region_.likelihood().value(theta);
  return region_.contains(value) ? value : -kInf;
}

// The difference between two stands tends to point along the region (Storn and Price 1997).
RegionWalk::Place RegionWalk::step_from(const Place& from, Random& random) const {
  const Place& a = stands_[any_index(stands_.size(), random)].place;
  const Place& b = stands_[any_index(stands_.size(), random)].place;
  const double share = log_uniform(kWalkShortest, 1, random);
  const double length = log_uniform(kWalkShortest, kWalkLongest, random);
  Place to = from;
  for (std::size_t k = 0; k < to.size(); ++k) {
    to[k] += share * (a[k] - b[k]) + (random.uniform() < 0.5 ? length * random.normal() : 0);
    to[k] = std::clamp(to[k], -kWalkFurthest, kWalkFurthest);
  }
  return to;
}

bool RegionWalk::is_joined(const Place& from, const Place& to) const {
  Place between = from;
  for (const double share : {0.5, 0.25, 0.75}) {
    for (std::size_t k = 0; k < to.size(); ++k) between[k] = from[k] + share * (to[k] - from[k]);
    if (value_at(between) == -kInf) return false;
  }
  return true;
}

void RegionWalk::try_step(Random& random) {
  check_interrupt();
  const Place from = stands_[any_index(stands_.size(), random)].place;
  Stand to{step_from(from, random), -kInf};
  to.value = value_at(to.place);
  if (to.value == -kInf) return;
  std::vector<long> cell;
  for (const double u : to.place) cell.push_back(std::lround(std::asinh(u) / kWalkCell));
  const auto known = cells_.find(cell);
  if (known != cells_.end() && stands_[known->second].value >= to.value) return;
  if (!is_joined(from, to.place)) return;
  if (known != cells_.end()) {
    stands_[known->second] = std::move(to);
  } else {
    cells_.emplace(std::move(cell), stands_.size());
    stands_.push_back(std::move(to));
  }
}

void RegionWalk::sort_into_traces() {
  const auto outermost = [](const Stand& stand) {
    return std::max_element(stand.place.begin(), stand.place.end(),
                            [](double a, double b) { return std::abs(a) < std::abs(b); });
  };
  std::stable_sort(stands_.begin(), stands_.end(), [&](const Stand& a, const Stand& b) {
    return std::abs(*outermost(a)) < std::abs(*outermost(b));
  });
  for (const std::size_t i : free_) traces_.insert(traces_.end(), 2, Trace{i});
  for (const Stand& stand : stands_) {
    const auto u = outermost(stand);
    Trace& trace =
        traces_[2 * static_cast<std::size_t>(u - stand.place.begin()) + (*u > 0 ? 1 : 0)];
    trace.points.push_back(point_at(stand.place));
    trace.distances.push_back(std::abs(*u));
  }
}

}  // namespace yudo
