#ifndef YUDO_FAMILIES_LAWS_GPD_H
#define YUDO_FAMILIES_LAWS_GPD_H

#include "families/extreme_value.h"

namespace yudo {

template <class Real>
class Gpd : public Bend<Real, standard::ExponentialDensity> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"gpd",
                    {},
                    {positive("scale"), searched_above(-1, as_shape(real("shape")))},
                    moving(kNonNegative),
                    {0, 1}};
    info.unbounded = true;
    info.log_density_near_end = Gpd::log_density_near_end;
    return info;
  }

  explicit Gpd(Span<const Real> theta)
      : Bend<Real, standard::ExponentialDensity>(0, theta[0], theta[1]) {}

  Real log_tail(double x, Tail tail) const {
    return log_tail_from_hazard(this->straighten(x), tail,
                                [&] { return log_ratio(x, this->scale()); });
  }
  Batch cdf(Batch x, Tail tail) const {
    return tail_from_hazard(this->straighten(std::move(x)), tail);
  }

  Batch quantile(Batch p, Tail tail) const {
    return this->unstraighten(-log_upper(std::move(p), tail));
  }

  static std::unique_ptr<Sum> fast_sum(const SumRequest& request) { return Gpd::bent_sum(request); }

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
    const StandardSum logs = StandardSum::of<standard::Log1p>(values);
    for (const double low : {sketch.quantile(0.25), sketch.quantile(0.05), values.summary.min}) {
      if (low == 0 || low > middle / 4) continue;
      const double shape = logs(0.0, low) / logs.weight();
      guesses.push_back({low * shape, shape});
    }
    return guesses;
  }

  static double unit(std::size_t /*index*/, Doubles /*theta*/) { return 1; }
  static Interval feasible(std::size_t index, Doubles theta, Interval covered) {
    return bent_feasible(index + 1, 0, theta[0], theta[1], covered);
  }
};

}  // namespace yudo

#endif
