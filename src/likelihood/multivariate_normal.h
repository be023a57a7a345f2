// The multivariate normal distribution. Every matrix is stored by columns, with a column for each
// variable.
#ifndef YUDO_LIKELIHOOD_MULTIVARIATE_NORMAL_H
#define YUDO_LIKELIHOOD_MULTIVARIATE_NORMAL_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/moments.h"
#include "likelihood/log_likelihood.h"

namespace yudo {

class MultivariateNormal {
 public:
  // `sigma` is finite and symmetric. Unless dependent() is then empty, nothing else may be called.
  MultivariateNormal(Doubles mean, Doubles sigma);

  // The first variables found to have a combination with no variance, to within rounding error.
  const std::vector<std::size_t>& dependent() const { return dependent_; }
  const std::vector<double>& mean() const { return mean_; }
  const std::vector<double>& sd() const { return sd_; }

  // One for each row of `x`: NaN if it has a NaN, or else -Inf if it has an infinity.
  void log_density(Doubles x, Span<double> logs) const;
  // The log-likelihood of any rows that have these moments.
  double log_likelihood(const RowMoments& sample) const;
  void simulate(std::uint64_t seed, Span<double> x) const;

 private:
  std::vector<double> mean_, sd_;
  std::vector<double> root_;  // U, upper triangular, where the correlation is U'U
  std::vector<std::size_t> dependent_;
  double log_peak_ = 0;
};

// The density of one row, in the form that the integrators take: its variables are the parameters.
class DensityOfRow final : public LogLikelihood {
 public:
  explicit DensityOfRow(MultivariateNormal normal);

  const std::vector<Parameter>& parameters() const override { return variables_; }
  double value(Doubles x) const override;
  std::vector<Point> starts(const Fixed& /*fixed*/) const override { return {normal_.mean()}; }
  bool is_native() const override { return true; }
  bool has_exact_derivatives() const override { return false; }
  double unit(std::size_t index, Doubles /*x*/) const override { return normal_.sd()[index]; }

 private:
  MultivariateNormal normal_;
  std::vector<Parameter> variables_;
};

}  // namespace yudo

#endif
