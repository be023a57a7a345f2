#include "likelihood/multivariate_normal.h"

#include <catch2/catch.hpp>
#include <cmath>
#include <numeric>
#include <vector>

namespace yudo {
namespace {

TEST_CASE("the moments of any number of rows give the sum of their log densities") {
  const auto rows = GENERATE(as<std::size_t>(), 1, 5, 512, 513, 1500);
  const std::vector<double> mean = {1, -1e6, 0};
  const std::vector<double> sigma = {4, 2, 0, 2, 2, -1, 0, -1, 5};  // with determinant 16
  const MultivariateNormal distribution(mean, sigma);
  std::vector<double> x(3 * rows);
  distribution.simulate(1, x);
  std::vector<double> logs(rows);
  distribution.log_density(x, logs);
  std::vector<double> weights(rows);
  std::iota(weights.begin(), weights.end(), 1);
  CHECK(distribution.log_likelihood(moments_of_rows(x, 3, {})) ==
        Approx(std::accumulate(logs.begin(), logs.end(), 0.0)).epsilon(1e-9));
  CHECK(distribution.log_likelihood(moments_of_rows(x, 3, weights)) ==
        Approx(std::inner_product(logs.begin(), logs.end(), weights.begin(), 0.0)).epsilon(1e-9));
  CHECK(DensityOfRow(distribution).value(mean) ==
        Approx(-3 * kLogRoot2Pi - std::log(4)).epsilon(1e-14));
}

TEST_CASE("a singular covariance is traced to its variables") {
  const std::vector<double> mean(3);
  const std::vector<double> sigma = {1, 0.5, 3, 0.5, 1, 1.5, 3, 1.5, 9};
  CHECK(MultivariateNormal(mean, sigma).dependent() == std::vector<std::size_t>{0, 2});
}

}  // namespace
}  // namespace yudo
