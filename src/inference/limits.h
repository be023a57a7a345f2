// How far a parameter, or a function of the parameters, reaches over a likelihood region, below
// (side -1) or above (side 1).
#ifndef YUDO_INFERENCE_LIMITS_H
#define YUDO_INFERENCE_LIMITS_H

#include <optional>
#include <vector>

#include "inference/profile.h"

namespace yudo {

ProfileLimit parameter_limit(const Region& region, std::size_t index, int side);

// Whether a parameter can reach further along another's arm than its own search shows. It takes
// truncation and three parameters, as when a GEV tends to a generalised Pareto law.
bool may_curl_back(const Region& region);

// A region with several arms can take a function further along one that the search from the anchor
// does not enter. The parameters' own limits mark the tips of the arms, and are found once.
class Reach {
 public:
  explicit Reach(const Region& region);

  // The function's values lie in `range`. The search stops early if they pass `enough`. Throws
  // NumericError if the region runs into a spike, along which a function may do anything.
  ProfileLimit limit(const ParameterFunction& function, Interval range, int side,
                     double enough = kNaN) const;

  // A parameter's limit, with a look along the other parameters' arms.
  double limit(std::size_t index, int side) const;

  const std::vector<std::vector<Point>>& trails() const { return trails_; }

 private:
  void mark_lobes(std::size_t index);

  // A point of the region past `limit`, if one climb from a lobe's mark finds any.
  std::optional<ProfileLimit> pass(const Profile& profile, const ProfileLimit& mark,
                                   const ProfileLimit& limit, int side) const;

  // Takes the search up again from a point of the region.
  ProfileLimit onwards(const Profile& profile, const ProfileLimit& from, int side,
                       double enough) const;

  // The far end of a trail along which the function runs away to that side, if there is one.
  const Point* escape(const ParameterFunction& function, const Scale& scale, int side) const;

  const Region& region_;
  bool joins_spike_ = false;
  std::vector<Point> tips_, lobes_;
  std::vector<std::vector<Point>> trails_;  // along the arms that have no end
};

}  // namespace yudo

#endif
