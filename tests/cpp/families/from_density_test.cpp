#include "families/from_density.h"

#include <catch2/catch.hpp>
#include <cmath>
#include <vector>

#include "families/from_masses.h"
#include "families/from_tail.h"

namespace yudo {
namespace {

template <class Function>
LogCurve curve_of(Function function) {
  return [function](Doubles x) {
    std::vector<double> logs;
    for (const double value : x) logs.push_back(function(value));
    return logs;
  };
}

TEST_CASE("tails from a density keep their digits far out, at any scale, and can be inverted") {
  const double rate = GENERATE(1e-30, 1.0, 1e30);
  const Support support{{0, kInf}, true};
  const LogCurve density = curve_of([rate](double x) { return std::log(rate) - rate * x; });
  const LogCurve upper = [&](Doubles x) {
    return tails_from_density(density, support.range, Tail::kUpper, x);
  };
  const std::vector<double> x = {2000 / rate, 1e-20 / rate};
  CHECK(upper(x)[0] == Approx(-2000).epsilon(1e-13));
  CHECK(tails_from_density(density, support.range, Tail::kLower, x)[1] ==
        Approx(std::log(1e-20)).epsilon(1e-12));
  const std::vector<double> p = {1e-100};
  CHECK(quantiles_from_tail(upper, density, support, Tail::kUpper, p)[0] * rate ==
        Approx(-std::log(p[0])).epsilon(1e-12));
}

TEST_CASE("a density whose total is not 1 has no tails") {
  const std::vector<double> x = {3};
  const LogCurve too_much = curve_of([](double value) { return -value / 2; });
  CHECK(std::isnan(tails_from_density(too_much, {0, kInf}, Tail::kLower, x)[0]));
  CHECK(std::isnan(tails_from_masses(too_much, {0, kInf}, Tail::kLower, x)[0]));
}

}  // namespace
}  // namespace yudo
