// How far a parameter, or a function of the parameters, reaches over a likelihood region, below
// (side -1) or above (side 1). A search from the maximum finds the nearest limit. The region may
// also have other components, or branches that this search does not enter, so it is explored once,
// and each search is taken up again from the points that are furthest out.
#ifndef YUDO_INFERENCE_LIMITS_H
#define YUDO_INFERENCE_LIMITS_H

#include <optional>
#include <vector>

#include "inference/confidence.h"
#include "inference/profile.h"
#include "inference/region_walk.h"
#include "mle/exploration.h"

namespace yudo {

class ProfileLimits {
 public:
  // A function can have several local extremes on a region where no parameter has.
  // A cross-section of a region that is nearly an ellipsoid needs no exploring.
  enum class Of { kEllipsoid, kParameters, kFunctions };

  // Throws NumericError if the likelihood has a higher maximum than the region's.
  ProfileLimits(Region region, Of quantities);

  const Region& region() const { return region_; }
  bool is_nearly_ellipsoid() const { return !has_cross_sections_; }
  // Empty if the region was not explored.
  const std::vector<Trace>& traces() const;

  // Of the explored points, with one parameter moved to `value`, the likeliest. Empty if the region
  // is nearly an ellipsoid.
  std::optional<Point> likeliest_with(std::size_t index, double value) const;

  double of_parameter(std::size_t index, int side) const { return limit_of(index, side).quantity; }
  // The same with its point, which is empty at an end of the range.
  ProfileLimit limit_of(std::size_t index, int side) const;

  // The function's values lie in `range`. The search stops early if they pass `enough`. If the
  // region runs into a spike, the limit takes in the values `on_spike`. Without those it throws
  // NumericError, since a function may do anything there.
  ProfileLimit of_function(const ParameterFunction& quantity, Interval range, int side,
                           double enough = kNaN, const ValuesOnSpike& on_spike = {}) const;

 private:
  // Takes up a search from a point of the region, with the quantity there.
  using Resume = std::function<ProfileLimit(const ProfileLimit&)>;

  // The far end of an endless trace along which the quantity runs away to that side, or null.
  const Point* runaway(const ParameterFunction& quantity, const Scale& scale, int side) const;

  // Whether the search has been made from a point near this one.
  bool is_tried(const Point& theta, const std::vector<Point>& tried) const;
  ProfileLimit furthest(const ParameterFunction& quantity, const Profile& profile, int side,
                        ProfileLimit found, const Resume& resume) const;
  ProfileLimit furthest_parameter(const Profile& profile, std::size_t index, int side) const;
  void explore(Of quantities);
  void find_spikes();
  // Where an exact profile runs into a spike, if any does. A rough trace can leap to one.
  std::optional<Point> foot_of_spike() const;
  // The furthest value on the spikes that the region runs into, if there are any.
  std::optional<ProfileLimit> furthest_on_spikes(const ValuesOnSpike& on_spike, int side) const;

  Region region_;
  std::optional<Exploration> exploration_;
  std::optional<RegionWalk> walk_;  // in its place, for a mixture
  bool has_cross_sections_ = false;
  std::vector<Point> spikes_;  // that the region runs into
};

}  // namespace yudo

#endif
