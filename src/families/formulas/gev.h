// The generalised extreme value distribution: F(x) = exp(-(1 + shape z)^(-1 / shape)), with
// z = (x - location) / scale. See Coles (2001), An Introduction to Statistical Modeling of Extreme
// Values, chapter 3.
#ifndef YUDO_FAMILIES_FORMULAS_GEV_H
#define YUDO_FAMILIES_FORMULAS_GEV_H

#include "families/extreme_value.h"
#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Gev : public BoxCox<Real, Mirrored<StandardMinimum>, 3> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "gev",
        {},
        {real("location"), positive("scale"), searched_above(-1, as_shape(real("shape")))},
        moving(kRealLine),
        "location",
        {"location", "scale"}};
    info.submodels = {{"gumbel", {{"shape", 0}}},
                      {"frechet",
                       {{"location", "scale"},
                        {"scale", [](Jets frechet) { return frechet[1] / frechet[0]; }},
                        {"shape", "shape", reciprocal}}}};
    info.unbounded = true;
    info.log_density_near_end = Gev::log_density_near_end;
    return info;
  }

  static KnownMoments moments(double location, double scale, double shape) {
    const double standard = shape == 0 ? kEulerGamma : std::expm1(log_gamma_1p(-shape)) / shape;
    return with_upper_index(shape > 0 ? 1 / shape : kInf, {location + scale * standard});
  }

  using BoxCox<Real, Mirrored<StandardMinimum>, 3>::BoxCox;

  Real tail(Value<Real> x, Wanted wanted) const {
    return Mirrored<StandardMinimum>::tail(this->standardise(x), wanted);
  }

  // The quantiles at Gumbel values -1, 0 and 1 are location + scale * expm1(shape * value) / shape.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Sketch sketch(values);
    const double low = sketch.quantile(exp(-exp(1.0)));
    const double location = fixed_or(fixed, 0, sketch.quantile(exp(-1.0)));
    const double high = sketch.quantile(exp(-exp(-1.0)));
    const double matched = log((high - location) / (location - low));
    const double width = high > low ? high - low : sketch.spread();
    const auto scale_at = [width](double shape) {
      return width / 2 * (shape == 0 ? 1 : shape / std::sinh(shape));
    };
    const double first = std::isfinite(matched) ? std::clamp(matched, -0.7, 5.0) : 0.1;
    return guesses_by_shape(location, scale_at, {first, 0, -0.5, 0.8}, fixed, values.summary);
  }

  static Interval feasible(std::size_t index, Doubles theta, Interval covered) {
    return box_cox_feasible(index, theta[0], theta[1], theta[2], covered);
  }
};

}  // namespace yudo

#endif
