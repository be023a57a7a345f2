// All the mass on one count. It is not a family to fit, but a fit of counts can reach it at an
// edge.
#ifndef YUDO_FAMILIES_FORMULAS_POINT_MASS_H
#define YUDO_FAMILIES_FORMULAS_POINT_MASS_H

#include "families/formula.h"

namespace yudo {

template <class Real>
class PointMass : public Formula<1> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"point_mass", {}, {irregular(real("value"))}, kCounts};
    info.role = Role::kLimit;
    return info;
  }

  static KnownMoments moments(double value) { return point_moments(value); }

  explicit PointMass(const Real& value) : value_(value_of(value)) {}

  Bounds<Value<Real>> support() const { return {value_, value_}; }
  Real log_density(Value<Real> /*x*/) const { return 0; }
  Real tail(Value<Real> /*x*/, Wanted wanted) const {
    return certain_tail(wanted.tail, Tail::kLower);
  }
  Real quantile(const Real& /*p*/, Tail /*tail*/) const { return value_; }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{values.summary.min}};
  }

 private:
  Value<Real> value_;
};

}  // namespace yudo

#endif
