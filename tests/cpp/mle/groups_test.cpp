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
  std::vector<double> weight(3);
  std::vector<double> height(3);
  std::vector<double> rate(3);
  std::vector<double> se(3);
  const GroupFits fits{weight, height, {rate}, {se}};
  const Family& family = built_in_family("exponential");
  const std::vector<Remark> remarks = fit_groups(family, {x}, {rows, ends}, {kNaN}, fits);
  CHECK(rate[0] == Approx(1.0 / 2));
  CHECK(rate[2] == Approx(1.0 / 6));
  CHECK(std::isnan(rate[1]));
  REQUIRE(remarks.size() == 1);
  CHECK(remarks[0].group == 1);
  CHECK(std::string(remarks[0].failure) == "input");
  CHECK_THAT(remarks[0].reason, Catch::Contains("position 4"));

  fit_groups(family, {x}, {{}, ends}, {kNaN}, fits);
  CHECK(rate[2] == Approx(1.0 / 5));
}

TEST_CASE("rows are grouped by the first label and then by the next, and keep their order") {
  const std::vector<std::uint64_t> first = {7, 2, 7, 2, 7};
  const std::vector<std::uint64_t> second = {1, 5, 0, 5, 1};
  std::vector<int> rows(5);
  const std::vector<int> ends = group_rows(
      {[&](std::size_t i) { return first[i]; }, [&](std::size_t i) { return second[i]; }}, rows);
  CHECK(rows == std::vector<int>{2, 4, 3, 1, 5});
  CHECK(ends == std::vector<int>{2, 3, 5});
}

}  // namespace
}  // namespace yudo
