// Many log densities are linear in one standard function g(z) or g(z, shape), where z = (y -
// location) / scale and y is x or its log. Under shared parameters, the rows then need only g's own
// derivatives, and the chain rule is applied once, to their means. Such a formula names g's class
// as `Summand`, and defines mean_log_density(const StandardSample&).
#ifndef YUDO_FAMILIES_STANDARD_SAMPLE_H
#define YUDO_FAMILIES_STANDARD_SAMPLE_H

#include <functional>
#include <memory>

#include "families/formula.h"
#include "kernels/kernel.h"

namespace yudo {

// The derivatives are in a shift of z, a stretch of z and the shape.
using StandardTotals = Totals<slot_count(3)>;

template <class G, bool kShaped, bool kDerivatives>
struct StandardTerms {
  static constexpr std::size_t kCount = kDerivatives ? slot_count(kShaped ? 3 : 2) : 1;
  double location, precision, shape;

  std::array<Pack, kCount> operator()(Pack x) const {
    const Pack z = (x - location) * precision;
    if constexpr (kShaped) {
      const Surface<Pack> g = G::log_density(z, Pack(shape));
      if constexpr (kDerivatives)
        return {g.value, g.x, g.xx, g.x * z, g.xx * z, g.xx * z * z, g.y, g.xy, g.xy * z, g.yy};
      return {g.value};
    } else if constexpr (kDerivatives) {
      const auto g = G::log_density(FixedJet<Pack, 1>::variable(z, 0));
      const Pack curvature = g.curvature(0, 0);
      return {g.value(), g.slope(0), curvature, g.slope(0) * z, curvature * z, curvature * z * z};
    } else {
      return {G::log_density(z)};
    }
  }
};

class StandardSample {
 public:
  using Kernel =
      std::function<StandardTotals(const Values&, Doubles standardisation, bool derivatives)>;

  // With `on_logs`, y is log(x / reference()).
  StandardSample(const Values& values, bool on_logs, Kernel kernel);

  double reference() const { return reference_; }
  const Values& y() const { return y_; }

  // The mean of g. NaN if some z is too large for the kernels, or outside the support.
  template <class Real>
  Real mean(const Real& location, const Real& scale, const Real& shape = 0) const {
    const StandardTotals means =
        means_at(value_of(location), value_of(scale), value_of(shape), kHasDerivatives<Real>);
    if constexpr (kHasDerivatives<Real>) {
      // Near these parameters, z becomes shift + stretch * z.
      return chain(
          read_as<FixedJet<double, 3>>(&means),
          std::array{(value_of(location) - location) / scale, value_of(scale) / scale, shape});
    } else {
      return means.sum[0];
    }
  }

 private:
  StandardTotals means_at(double location, double scale, double shape, bool derivatives) const;

  Values y_;
  Kernel kernel_;
  double reference_ = 1;
  std::unique_ptr<double[]> logs_;  // NOLINT(*-c-arrays): a vector would first fill it with zeros
};

}  // namespace yudo

#endif
