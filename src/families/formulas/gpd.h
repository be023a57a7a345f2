// The generalised Pareto distribution: 1 - F(x) = (1 + shape x / scale)^(-1 / shape).
// See Coles (2001), An Introduction to Statistical Modeling of Extreme Values, chapter 4.
#ifndef YUDO_FAMILIES_FORMULAS_GPD_H
#define YUDO_FAMILIES_FORMULAS_GPD_H

#include "families/extreme_value.h"

namespace yudo {

struct StandardExponential {
  template <class Real>
  static Real log_density(const Real& z) {
    return -z;
  }
  template <class Real>
  static Real quantile(const Real& p, Tail tail) {
    return hazard_at(p, tail);
  }
};

template <class Real>
class Gpd : public BoxCox<Real, StandardExponential, 2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"gpd",
                    {},
                    {positive("scale"), searched_above(-1, as_shape(real("shape")))},
                    moving(kNonNegative),
                    "scale",
                    {"scale", "shape"}};
    info.submodels = {{"exponential", {{"shape", 0}, {"scale", "rate", reciprocal}}}};
    info.unbounded = true;
    info.log_density_near_end = Gpd::log_density_near_end;
    return info;
  }

  static KnownMoments moments(double scale, double shape) {
    return pareto_moments(0, scale, shape);
  }

  Gpd(const Real& scale, const Real& shape)
      : BoxCox<Real, StandardExponential, 2>(0, scale, shape) {}

  Bounds<Value<Real>> support() const {
    return {0, BoxCox<Real, StandardExponential, 2>::support().upper};
  }

  Real tail(Value<Real> x, Wanted wanted) const {
    return from_hazard(wanted, this->standardise(x), [&] { return log_ratio(x, this->scale()); });
  }

  // Pickands' estimate, from the median and the upper quartile, and shapes to either side of it.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Sketch sketch(values);
    const double middle = sketch.quantile(0.5) > 0 ? sketch.quantile(0.5) : values.summary.mean;
    const double matched = std::log2(sketch.quantile(0.75) / middle - 1);
    std::vector<Point> guesses;
    for (const double tried :
         {std::isfinite(matched) ? std::clamp(matched, -0.7, 30.0) : 0.1, 0.0, -0.5, 1.0}) {
      const double shape = fixed_or(fixed, 1, tried);
      const double scale = middle * (shape == 0 ? 1 / kLog2 : shape / expm1(shape * kLog2));
      guesses.push_back({covering_scale(0, scale, shape, values.summary), shape});
    }
    // Values far below the rest can make a heavy-tailed mode of their own. Given scale / shape, the
    // best shape is the mean of log(1 + x shape / scale).
    for (const double low : {sketch.quantile(0.25), sketch.quantile(0.05), values.summary.min}) {
      if (low == 0 || low > middle / 4) continue;
      const double shape = mean_log1p(values, low).value;
      guesses.push_back({low * shape, shape});
    }
    return guesses;
  }

  static double unit(std::size_t /*index*/, Doubles /*theta*/) { return 1; }
  static Interval feasible(std::size_t index, Doubles theta, Interval covered) {
    return box_cox_feasible(index + 1, 0, theta[0], theta[1], covered);
  }
};

}  // namespace yudo

#endif
