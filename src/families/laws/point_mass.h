#ifndef YUDO_FAMILIES_LAWS_POINT_MASS_H
#define YUDO_FAMILIES_LAWS_POINT_MASS_H

#include "families/law.h"

namespace yudo {

// Not a family to fit: the law that a fit of counts can reach at an edge.
template <class Real>
class PointMass : public LawDefaults {
 public:
  static FamilyInfo info() { return {"point_mass", {}, {irregular(real("value"))}, kCounts}; }

  explicit PointMass(Span<const Real> theta) : value_(value_of(theta[0])) {}

  Interval support() const { return {value_, value_}; }
  Real log_density(double /*x*/) const { return 0; }
  Real log_tail(double /*x*/, Tail tail) const { return tail == Tail::kLower ? 0 : -kInf; }
  double rough_quantile(double /*p*/, Tail /*tail*/) const { return value_; }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{values.summary.min}};
  }

 private:
  double value_;
};

}  // namespace yudo

#endif
