#include "kernels/jet.h"

#include <catch2/catch.hpp>
#include <vector>

#include "numerics/fixed_jet.h"

namespace yudo {
namespace {

using ThreeCoordinates = FixedJet<double, 3>;

TEMPLATE_TEST_CASE("a jet carries the derivatives of x^y / z", "", Jet, ThreeCoordinates) {
  const TestType x = TestType::variable(2, 0);
  const TestType y = TestType::variable(3, 1);
  const TestType z = TestType::variable(4, 2);
  const TestType f = exp(y * log(x)) / z;
  const double log2 = std::log(2.0);
  CHECK(f.value() == Approx(2));
  CHECK(f.slope(0) == Approx(3));
  CHECK(f.slope(1) == Approx(2 * log2));
  CHECK(f.slope(2) == Approx(-0.5));
  CHECK(f.curvature(0, 0) == Approx(3));
  CHECK(f.curvature(0, 1) == Approx(1 + 3 * log2));
  CHECK(f.curvature(2, 1) == Approx(-log2 / 2));
  CHECK(f.curvature(2, 2) == Approx(0.25));
}

TEMPLATE_TEST_CASE("a jet's logarithm does not overflow at extreme scales", "", Jet,
                   ThreeCoordinates) {
  const double scale = GENERATE(1e-300, 1e300);
  const TestType f = log(exp(TestType::variable(0, 0)) * scale);
  CHECK(f.slope(0) == Approx(1));
  CHECK(f.curvature(0, 0) == Approx(0).margin(1e-15));
}

TEST_CASE("a jet has any number of coordinates, and a value for each row") {
  const std::vector<double> x = {0.5, 1, 2, 3, 5, 8, 13, 21, 34, 55, 1e-310};
  Jet product = Jet::variable(x, 0);
  for (std::size_t k = 1; k < 7; ++k) product = product * Jet::variable(2, k);
  const Jet logs = log(product);
  for (std::size_t i = 0; i + 1 < x.size(); ++i) {
    CHECK(product.curvature(0, 6, i) == 32);
    CHECK(product.curvature(5, 6, i) == 16 * x[i]);
    CHECK(logs.curvature(6, 6, i) == Approx(-0.25));
    CHECK(logs.slope(0, i) == Approx(1 / x[i]));
  }
  CHECK(logs.value(x.size() - 1) == Approx(std::log(64e-310)));
  CHECK(product.total(x).slope(0) == Approx(64 * 142.5));
}

}  // namespace
}  // namespace yudo
