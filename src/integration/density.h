// The total of a density or a mass function over its data. It is computed by the same means as a
// likelihood's, from the density alone: the distribution function is never consulted.
#ifndef YUDO_INTEGRATION_DENSITY_H
#define YUDO_INTEGRATION_DENSITY_H

#include "families/family.h"
#include "integration/integral.h"

namespace yudo::integration {

// A continuous density, read as a likelihood whose one parameter is the observation.
class DensityOfOne final : public LogLikelihood {
 public:
  explicit DensityOfOne(Distribution distribution);

  const std::vector<Parameter>& parameters() const override { return parameters_; }
  double value(Doubles x) const override { return log_density(distribution_, x[0]); }
  std::vector<Point> starts(const Fixed& fixed) const override;
  bool is_native() const override { return distribution_.family->is_native(); }
  double unit(std::size_t index, Doubles x) const override;
  std::vector<double> landmarks(std::size_t index) const override;

  // The integral over a box, if mass crowds at a moving end of the support, where x itself has
  // too few digits.
  std::optional<Integral> integral_from_end(Interval box) const;

 private:
  Distribution distribution_;
  std::vector<Parameter> parameters_;
  std::vector<double> spread_;
};

// The sum of a mass function over the whole numbers in a box, both ends included.
Estimate sum_mass(const Distribution& distribution, Interval box);

}  // namespace yudo::integration

#endif
