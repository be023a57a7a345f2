#include "inference/limits.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/errors.h"

namespace yudo {

ProfileLimit parameter_limit(const Region& region, std::size_t index, int side) {
  const Point& anchor = region.anchor().theta;
  const Interval feasible = region.likelihood().feasible(index, region.held());
  if (anchor[index] == (side < 0 ? feasible.lower : feasible.upper)) return {anchor[index], anchor};
  const ParameterProfile profile(region, index);
  ProfileLimit limit = profile.limit(side, profile.origin());
  // Below its search floor the likelihood is unbounded, so there too it is above the cutoff.
  const Parameter& parameter = region.likelihood().parameters()[index];
  if (limit.quantity == parameter.search_floor) limit.quantity = parameter.range.lower;
  return limit;
}

Reach::Reach(const Region& region) : region_(region) {
  constexpr std::ptrdiff_t kMostParameters = 5;  // beyond which the marks would be most of the cost
  const Held& held = region.held();
  if (region.is_small() || std::count_if(held.begin(), held.end(), is_free) > kMostParameters)
    return;
  for (std::size_t i = 0; i < held.size(); ++i) {
    if (!is_free(held[i])) continue;
    for (const int side : {-1, 1}) {
      Point tip = parameter_limit(region, i, side).theta;
      if (region.likelihood().value(tip) <= region.top() + 1e-3) tips_.push_back(std::move(tip));
    }
  }
}

ProfileLimit Reach::limit(const ParameterFunction& function, Interval range, int side,
                          double enough) const {
  const FunctionProfile soft(region_, function, range, 8);
  const Scale& scale = soft.scale();
  // A soft penalty is the quickest to climb, but can leap over a convex stretch of the profile.
  const auto settle = [&](ProfileLimit limit) {
    for (double stiffness = 300; limit.jumped && stiffness < 1e11; stiffness *= 100)
      limit = onwards(FunctionProfile(region_, function, range, stiffness), limit, side, enough);
    return limit;
  };
  ProfileLimit found = settle(soft.limit(side, soft.origin(), enough));
  for (const Point& theta : tips_) {
    const ProfileLimit tip{function(theta), theta};
    if (!(side * (tip.quantity - found.quantity) > 0)) continue;
    const double gap = std::abs(scale.position(tip.quantity) - scale.position(found.quantity));
    if (!(gap < 1e-7 * scale.step())) found = settle(onwards(soft, tip, side, enough));
  }
  if (found.jumped) {
    throw NumericError("The profile likelihood jumps across the cutoff beyond " +
                       to_text(found.quantity) +
                       ", so the limit cannot be placed. The quantity "
                       "is not smooth there, or the likelihood has several modes.");
  }
  return found;
}

ProfileLimit Reach::onwards(const Profile& profile, const ProfileLimit& from, int side,
                            double enough) const {
  const double position = profile.scale().position(from.quantity);
  if (!std::isfinite(position) || side * (from.quantity - enough) > 0) return from;
  const double height = region_.likelihood().value(from.theta);
  const Visit start{position, position, from.quantity, {Ending::kMaximum, from.theta, height}};
  ProfileLimit further = profile.limit(side, start, enough);
  if (side * (further.quantity - from.quantity) > 0) return further;
  return {from.quantity, from.theta, further.jumped};
}

}  // namespace yudo
