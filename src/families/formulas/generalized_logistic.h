// The generalised logistic distribution: F(x) = 1 / (1 + (1 + shape z)^(-1 / shape)), with
// z = (x - location) / scale. See Hosking and Wallis (1997), Regional Frequency Analysis, whose k
// is minus this shape.
#ifndef YUDO_FAMILIES_FORMULAS_GENERALIZED_LOGISTIC_H
#define YUDO_FAMILIES_FORMULAS_GENERALIZED_LOGISTIC_H

#include "families/extreme_value.h"
#include "families/location_scale.h"

namespace yudo {

template <class Real>
class GeneralizedLogistic : public BoxCox<Real, StandardLogistic, 3> {
  using Base = BoxCox<Real, StandardLogistic, 3>;

 public:
  static FamilyInfo info() {
    FamilyInfo info{"generalized_logistic",
                    {"generalised_logistic", "glo"},
                    {real("location"), positive("scale"), as_shape(real("shape"))},
                    moving(kRealLine),
                    "location",
                    {"location", "scale"}};
    info.submodels = {{"logistic", {{"shape", 0}}},
                      {"loglogistic",
                       {{"location", "scale"},
                        {"scale", [](Jets t) { return t[1] / t[0]; }},
                        {"shape", "shape", reciprocal}}}};
    info.unbounded = true;
    info.threshold = {0, 1};
    info.log_density_near_end = Base::log_density_near_end;
    info.role = Role::kByName;
    return info;
  }

  static KnownMoments moments(double location, double scale, double shape) {
    const double standard =
        shape == 0 ? 0 : std::expm1(log_gamma_1p(shape) + log_gamma_1p(-shape)) / shape;
    return with_tail_indices(shape < 0 ? -1 / shape : kInf, shape > 0 ? 1 / shape : kInf,
                             {location + scale * standard});
  }

  using Base::Base;

  Real log_density(Value<Real> x) const {
    if constexpr (!kIsVector<Real>) {
      if (const double end = value_of(this->standardise(x)); std::isinf(end))
        return log_power_at_zero(1 + (end > 0 ? 1 : -1) * value_of(this->shape()),
                                 -this->log_scale());
    }
    return Base::log_density(x);
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return StandardLogistic::tail(this->standardise(x), wanted);
  }

  // The quartiles are location + scale * (3^(+-shape) - 1) / shape.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Sketch sketch(values);
    const double location = fixed_or(fixed, 0, sketch.quantile(0.5));
    const double matched =
        log((sketch.quantile(0.75) - location) / (location - sketch.quantile(0.25))) / log(3.0);
    const auto scale_at = [&](double) { return sketch.spread() / log(3.0); };
    const double first = std::clamp(unless_missing(matched, 0), -0.8, 0.8);
    return guesses_by_shape(location, scale_at, {first, 0, -0.5, 0.5}, fixed, values.summary);
  }

  static Interval feasible(std::size_t index, Doubles theta, Interval covered) {
    return box_cox_feasible(index, theta[0], theta[1], theta[2], covered);
  }
};

}  // namespace yudo

#endif
