#include "numerics/link.h"

#include <catch2/catch.hpp>
#include <cmath>

namespace yudo {
namespace {

TEST_CASE("a link is the log or the logit, measured from its origin") {
  CHECK(Link({0, kInf}, 2).at(1.5).value == Approx(2 * std::exp(1.5)));
  CHECK(Link({-kInf, 3}, 1).at(1.5).value == Approx(3 - 2 * std::exp(-1.5)));
  CHECK(Link({0, 1}, 0.5).u(0.9) == Approx(std::log(9.0)));
  CHECK(Link({}, 1, 2, Link::Growth::kExponential).at(3).value == Approx(1 + 2 * std::sinh(3.0)));
}

TEST_CASE("an inverse link's derivatives agree with differences") {
  constexpr double kStep = 1e-5;
  for (const Interval range : {Interval{}, Interval{0, kInf}, Interval{-kInf, 1}, Interval{0, 1}}) {
    const Link link(range, 0.25, 2, Link::Growth::kExponential);
    for (const double u : {-3.0, 0.1, 2.0}) {
      const Curve<double> below = link.at(u - kStep);
      const Curve<double> above = link.at(u + kStep);
      CHECK(link.at(u).slope == Approx((above.value - below.value) / (2 * kStep)));
      CHECK(link.at(u).curvature == Approx((above.slope - below.slope) / (2 * kStep)));
      CHECK(link.log_jacobian(link.at(u).value) == Approx(std::log(link.at(u).slope)));
    }
  }
}

}  // namespace
}  // namespace yudo
