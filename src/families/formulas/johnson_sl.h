// Johnson's SL distribution, a lognormal with a threshold on either side: log(1 + shape z) / shape
// is standard normal, with z = (x - location) / scale. It is a limit of the SU. These parameters
// pass smoothly through the normal: see Hosking and Wallis (1997), Regional Frequency Analysis,
// appendix A.8, whose k is minus the shape.
#ifndef YUDO_FAMILIES_FORMULAS_JOHNSON_SL_H
#define YUDO_FAMILIES_FORMULAS_JOHNSON_SL_H

#include "families/extreme_value.h"
#include "families/location_scale.h"
#include "families/moment_algebra.h"

namespace yudo {

template <class Real>
class JohnsonSl : public BoxCox<Real, StandardNormal, 3> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"johnson_sl",
                    {},
                    {real("location"), positive("scale"), as_shape(real("shape"))},
                    moving(kRealLine),
                    "location",
                    {"location", "scale"}};
    info.unbounded = true;
    info.log_density_near_end = JohnsonSl::log_density_near_end;
    info.role = Role::kLimit;
    return info;
  }

  using BoxCox<Real, StandardNormal, 3>::BoxCox;

  Real log_density(Value<Real> x) const {
    const Real score = this->standardise(x);
    if (rarely(is_infinite(value_of(score) * value_of(score)))) return -kInf;
    return log_normal_density(score) - score * this->shape() - this->log_scale();
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return StandardNormal::tail(this->standardise(x), wanted);
  }

  static KnownMoments moments(double location, double scale, double shape) {
    if (shape == 0) return {location, scale, 0, 0};
    const double excess = expm1(shape * shape);
    const double root = std::copysign(sqrt(excess), shape);
    return moved({expm1(shape * shape / 2) / shape, sqrt(1 + excess) * root / shape,
                  (excess + 3) * root, excess * (16 + excess * (15 + excess * (6 + excess)))},
                 location, scale);
  }

  // The quantiles at the normal scores -1, 0 and 1 are location + scale * expm1(shape * score) /
  // shape.
  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    const Sketch sketch(values);
    const double low = sketch.quantile(0.16);
    const double median = sketch.quantile(0.5);
    const double high = sketch.quantile(0.84);
    std::vector<Point> guesses = {{values.summary.mean, values.summary.sd, 0}};
    const double shape = log((high - median) / (median - low));
    const double scale = (high - low) / 2 * shape / std::sinh(shape);
    if (scale > 0)
      guesses.push_back({median, covering_scale(median, scale, shape, values.summary), shape});
    return guesses;
  }

  static Interval feasible(std::size_t index, Doubles theta, Interval covered) {
    return box_cox_feasible(index, theta[0], theta[1], theta[2], covered);
  }
};

}  // namespace yudo

#endif
