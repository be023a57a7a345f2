#include "mle/groups.h"

#include <catch2/catch.hpp>
#include <cmath>
#include <string>
#include <vector>

#include "families/registry.h"

namespace yudo {
namespace {

TEST_CASE("a group that fails leaves the others their fits") {
  const std::vector<double> x = {1, 4, 3, -1, 8, 2};
  const std::vector<int> rows = {1, 3, 4, 6, 2, 5};
  const std::vector<int> ends = {2, 4, 6};
  const GroupFits fits = fit_groups(built_in_family("exponential"), {x}, {rows, ends}, {kNaN});
  CHECK(fits.estimate[0][0] == Approx(1.0 / 2));
  CHECK(fits.estimate[0][2] == Approx(1.0 / 6));
  CHECK(std::isnan(fits.estimate[0][1]));
  CHECK(std::string(fits.failure[1]) == "input");
  CHECK_THAT(fits.reason[1], Catch::Contains("position 4"));

  const GroupFits in_order = fit_groups(built_in_family("exponential"), {x}, {{}, ends}, {kNaN});
  CHECK(in_order.estimate[0][2] == Approx(1.0 / 5));
}

}  // namespace
}  // namespace yudo
