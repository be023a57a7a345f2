// How far a parameter, or a function of the parameters, reaches over a likelihood region, below
// (side -1) or above (side 1).
#ifndef YUDO_INFERENCE_LIMITS_H
#define YUDO_INFERENCE_LIMITS_H

#include <vector>

#include "inference/profile.h"

namespace yudo {

ProfileLimit parameter_limit(const Region& region, std::size_t index, int side);

// A region with several arms can take a function further along one that the search from the anchor
// does not enter. The parameters' own limits mark the tips of the arms, and are found once.
class Reach {
 public:
  explicit Reach(const Region& region);

  // The function's values lie in `range`. The search stops early if they pass `enough`.
  ProfileLimit limit(const ParameterFunction& function, Interval range, int side,
                     double enough = kNaN) const;

 private:
  // Takes the search up again from a point of the region.
  ProfileLimit onwards(const Profile& profile, const ProfileLimit& from, int side,
                       double enough) const;

  const Region& region_;
  std::vector<Point> tips_;
};

}  // namespace yudo

#endif
