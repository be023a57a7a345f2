// A random walk over a likelihood region, for one with too many parameters to be outlined by
// traces. It keeps the likeliest point of each cell of a coarse grid, and steps from every cell
// equally often, so that it spreads along narrow branches. The seed is always the same.
#ifndef YUDO_INFERENCE_REGION_WALK_H
#define YUDO_INFERENCE_REGION_WALK_H

#include <map>
#include <vector>

#include "inference/region.h"
#include "mle/exploration.h"
#include "numerics/random.h"

namespace yudo {

class RegionWalk {
 public:
  // The region must outlive this.
  explicit RegionWalk(const Region& region);

  // Points that are joined to the anchor within the region. Each is in the trace of the parameter
  // and side in which it is furthest out.
  const std::vector<Trace>& traces() const { return traces_; }
  // The greatest difference in any parameter, on its link scale.
  double distance(const Point& a, const Point& b) const;

 private:
  using Place = std::vector<double>;  // the free parameters, on their link scales
  struct Stand {
    Place place;
    double value;
  };

  Point point_at(const Place& place) const;
  // The log-likelihood, or -Inf outside the region.
  double value_at(const Place& place) const;
  Place step_from(const Place& from, Random& random) const;
  bool is_joined(const Place& from, const Place& to) const;
  void try_step(Random& random);
  void sort_into_traces();

  const Region& region_;
  std::vector<std::size_t> free_;
  std::vector<Link> links_;
  std::vector<Stand> stands_;
  std::map<std::vector<long>, std::size_t> cells_;  // the index of each one's stand
  std::vector<Trace> traces_;
};

}  // namespace yudo

#endif
