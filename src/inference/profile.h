// The profile likelihood of one quantity, and the search for the place where it meets the cutoff.
#ifndef YUDO_INFERENCE_PROFILE_H
#define YUDO_INFERENCE_PROFILE_H

#include <utility>

#include "inference/region.h"

namespace yudo {

// One point of a profile.
struct Visit {
  double target = 0;    // the position aimed at
  double position = 0;  // and the one reached
  double quantity = kNaN;
  Optimum best{};  // its value is the log-likelihood
};

enum class Stop {
  kLimit,
  kJump,   // the search leapt over the cutoff, so the quantity is only a bound
  kSpike,  // the regular maxima end in a spike, so the quantity is the end of its range
  kLost,   // no maximum could be verified any further out, so the quantity is only a bound
};

struct ProfileLimit {
  double quantity;  // an end of the range, if the profile never meets the cutoff
  Point theta;      // where the limit is reached, or the last point on the way to that end
  Stop stop = Stop::kLimit;
};

// The region must outlive it.
class Profile {
 public:
  Profile(const Region& region, const Scale& scale) : region_(region), scale_(scale) {}
  virtual ~Profile() = default;

  const Scale& scale() const { return scale_; }
  Visit origin() const { return {0, 0, scale_.quantity(0), region_.anchor()}; }

  // Searches from an earlier visit, and from fresh starts too if that fails or `thorough` is set.
  virtual Visit visit(double target, const Visit& from, bool thorough) const = 0;

  // The nearest crossing of the cutoff below (side -1) or above (side 1) a visit inside the region.
  // The search stops early if the quantity passes `enough`.
  ProfileLimit limit(int side, const Visit& from, double enough = kNaN) const;

  // The same from a point of the region, which is the result if the search gets no further.
  ProfileLimit limit_beyond(const ProfileLimit& from, int side, double enough = kNaN) const;

 protected:
  const Region& region() const { return region_; }

 private:
  const Region& region_;
  Scale scale_;
};

// Fixes one parameter at each target, and maximises over the others.
class ParameterProfile final : public Profile {
 public:
  ParameterProfile(const Region& region, std::size_t index)
      : Profile(region, region.scale_of(index)), index_(index) {}

  Visit visit(double target, const Visit& from, bool thorough) const override;

 private:
  std::size_t index_;
};

// Maximises the log-likelihood less a quadratic penalty on the function's distance from the target.
// No other point with the same value of the function has a higher likelihood, so each maximum is
// exactly on the profile, a little short of the target. No parameter need be solved for.
class FunctionProfile final : public Profile {
 public:
  // `stiffness` is the penalty's curvature, in units of the profile's own at its peak.
  FunctionProfile(const Region& region, ParameterFunction function, Interval range,
                  double stiffness)
      : Profile(region, region.scale_of(function, range)),
        function_(std::move(function)),
        stiffness_(stiffness) {}

  Visit visit(double target, const Visit& from, bool thorough) const override;

 private:
  ParameterFunction function_;
  double stiffness_;
};

}  // namespace yudo

#endif
