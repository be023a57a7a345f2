// Distributions that lie on one side of their location. They are not families to fit, but limits: a
// half-normal, either way round, of the skew normal, and an exponential of the ex-Gaussian.
#ifndef YUDO_FAMILIES_FORMULAS_ONE_SIDED_H
#define YUDO_FAMILIES_FORMULAS_ONE_SIDED_H

#include "families/formulas/gpd.h"
#include "families/formulas/half_normal.h"

namespace yudo {

// z = (x - location) / scale has the standard distribution, or -z has if the location is the upper
// end.
template <class Real, class Standard, Tail End>
class OneSided : public Formula<2> {
 public:
  OneSided(const Real& location, const Real& scale)
      : location_(location), scale_(scale), log_scale_(log(scale)) {}

  Bounds<Value<Real>> support() const {
    if (End == Tail::kLower) return {value_of(location_), kInf};
    return {-kInf, value_of(location_)};
  }

  Real log_density(Value<Real> x) const {
    return Standard::log_density(standardise(x)) - log_scale_;
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return Standard::tail(standardise(x), End == Tail::kLower ? wanted : wanted.mirrored());
  }
  Real quantile(const Real& p, Tail tail) const {
    return location_ +
           scale_ * kSide * Standard::quantile(p, End == Tail::kLower ? tail : opposite(tail));
  }

  static KnownMoments moments(double location, double scale) {
    return moved(Standard::kMoments, location, kSide * scale);
  }

  static constexpr bool kSufficient = true;
  Real mean_log_density(const Summary& data) const {
    if (kSide * (nearest(data) - value_of(location_)) < 0) return -kInf;
    return Standard::mean_log_density(standardise(data.mean), data.sd / scale_) - log_scale_;
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double location = fixed_or(fixed, 0, nearest(data));
    return {{location, Standard::best_scale(kSide * (data.mean - location), data.sd)}};
  }

  static Interval feasible(std::size_t index, Doubles /*theta*/, Interval covered) {
    if (index != 0) return {};
    return End == Tail::kLower ? Interval{-kInf, covered.lower} : Interval{covered.upper, kInf};
  }

 protected:
  static FamilyInfo info_as(const char* name) {
    FamilyInfo info{name,
                    {},
                    {irregular(real("location")), positive("scale")},
                    moving(kRealLine),
                    "location",
                    {"location", "scale"}};
    info.has_closed_form = true;
    info.role = Role::kLimit;
    return info;
  }

 private:
  static constexpr double kSide = -sign_of(End);

  static double nearest(const Summary& data) { return End == Tail::kLower ? data.min : data.max; }
  Real standardise(Value<Real> x) const { return (x - location_) / scale_ * kSide; }

  Real location_, scale_, log_scale_;
};

template <class Real>
struct ShiftedHalfNormal : OneSided<Real, StandardHalfNormal, Tail::kLower> {
  using OneSided<Real, StandardHalfNormal, Tail::kLower>::OneSided;
  static FamilyInfo info() { return ShiftedHalfNormal::info_as("shifted_half_normal"); }
};

template <class Real>
struct ReflectedHalfNormal : OneSided<Real, StandardHalfNormal, Tail::kUpper> {
  using OneSided<Real, StandardHalfNormal, Tail::kUpper>::OneSided;
  static FamilyInfo info() { return ReflectedHalfNormal::info_as("reflected_half_normal"); }
};

// See StandardHalfNormal for its members.
struct UnitExponential : StandardExponential {
  static constexpr KnownMoments kMoments = {1, 1, 2, 6};

  template <class Real>
  static Real tail(const Real& z, Wanted wanted) {
    return from_log_tail(wanted, -z, Tail::kUpper);
  }
  template <class Real>
  static Real mean_log_density(const Real& z, const Real& /*sd*/) {
    return -z;
  }
  static double best_scale(double distance, double /*sd*/) { return distance; }
};

template <class Real>
struct ShiftedExponential : OneSided<Real, UnitExponential, Tail::kLower> {
  using OneSided<Real, UnitExponential, Tail::kLower>::OneSided;
  static FamilyInfo info() { return ShiftedExponential::info_as("shifted_exponential"); }
};

}  // namespace yudo

#endif
