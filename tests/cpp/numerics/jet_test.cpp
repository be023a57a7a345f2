#include "numerics/jet.h"

#include <catch2/catch.hpp>

namespace yudo {
namespace {

TEST_CASE("a jet carries the derivatives of x^y / z") {
  const Jet x = Jet::variable(2, 0);
  const Jet y = Jet::variable(3, 1);
  const Jet z = Jet::variable(4, 2);
  const Jet f = exp(y * log(x)) / z;
  const double log2 = std::log(2.0);
  CHECK(f.value == Approx(2));
  CHECK(f.first[0] == Approx(3));
  CHECK(f.first[1] == Approx(2 * log2));
  CHECK(f.first[2] == Approx(-0.5));
  CHECK(f.curvature(0, 0) == Approx(3));
  CHECK(f.curvature(0, 1) == Approx(1 + 3 * log2));
  CHECK(f.curvature(2, 1) == Approx(-log2 / 2));
  CHECK(f.curvature(2, 2) == Approx(0.25));
}

TEST_CASE("a jet's logarithm does not overflow at extreme scales") {
  const double scale = GENERATE(1e-300, 1e300);
  const Jet f = log(exp(Jet::variable(0, 0)) * scale);
  CHECK(f.first[0] == Approx(1));
  CHECK(f.curvature(0, 0) == Approx(0).margin(1e-15));
}

}  // namespace
}  // namespace yudo
