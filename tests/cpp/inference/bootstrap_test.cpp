#include "inference/bootstrap.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <vector>

#include "families/registry.h"
#include "inference/draws.h"
#include "inference/goodness.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

using Numbers = std::vector<double>;

Row row_of(double lower, double upper) { return {{lower, upper}, {}, kNaN, 1}; }

TEST_CASE("replicates do not depend on the number of threads") {
  const Family& family = built_in_family("weibull");
  const Numbers x = {1.2, 3.4, 0.7, 2.2, 5.1, 1.9};
  const Resampler resampler(family, {x}, {&family, {1.5, 2}});
  const auto shapes = [&] {
    Numbers found(200);
    bootstrap(
        resampler, {kNaN, kNaN}, {found.size(), 7},
        [&](std::size_t i, const Observations&, const Fit& fit) { found[i] = fit.estimate[0]; });
    return found;
  };
  const Numbers alone = shapes();
  set_host({[] { return std::size_t{3}; }});
  const Numbers together = shapes();
  set_host({});
  CHECK(alone == together);
  CHECK(alone[0] != alone[1]);
}

TEST_CASE("an exact row's censoring time follows the product-limit estimate beyond its value") {
  const Rows rows = {row_of(1, 1), row_of(2, kInf), row_of(3, 3), row_of(4, kInf), row_of(5, 5)};
  const auto censoring = censoring_of(rows, false);
  Random random(1);
  Numbers ends(20000);
  for (double& end : ends) end = censoring->record(rows[0], 9, random).lower;
  const auto share = [&](double end) {
    return static_cast<double>(std::count(ends.begin(), ends.end(), end)) / 20000;
  };
  CHECK(share(2) == Approx(1.0 / 4).margin(0.015));
  CHECK(share(4) == Approx(3.0 / 8).margin(0.015));
  CHECK(censoring->record(rows[1], 9, random).lower == 2);
  CHECK(censoring->record(rows[1], 1.5, random).upper == 1.5);
}

TEST_CASE("classes record a value by its class, and overlapping intervals record nothing") {
  Random random(1);
  const Rows rows = {row_of(0, 1), row_of(1, 2), row_of(4, 5)};
  const auto censoring = censoring_of(rows, false);
  CHECK(censoring->record(rows[0], 1.5, random).upper == 2);
  CHECK(censoring->record(rows[0], 3, random).upper == 4);
  CHECK(censoring_of({row_of(0, 2), row_of(1, 3)}, false) == nullptr);
}

TEST_CASE("draws from a window whose mass underflows keep its law") {
  const Rows rows = {{{3001, 3001}, {3000, kInf}, kNaN, 2000}};
  Numbers x(2000);
  Random random(1);
  draw_runs({&built_in_family("exponential"), {1}}, rows, random, x);
  double excess = 0;
  for (const double value : x) excess += (value - 3000) / 2000;
  CHECK(excess == Approx(1).margin(0.1));
}

TEST_CASE("the distances of one value, and of one interval, have their closed forms") {
  const Distribution distribution{&built_in_family("uniform"), {0, 1}};
  const auto distance = [&](Statistic statistic, const Numbers& left, const Numbers& right) {
    return distance_between(statistic, distribution, {left, right});
  };
  CHECK(distance(Statistic::kAndersonDarling, {0.2}, {}) == Approx(-1 - std::log(0.2 * 0.8)));
  CHECK(distance(Statistic::kKolmogorovSmirnov, {0.2}, {}) == Approx(0.8));
  CHECK(distance(Statistic::kCramerVonMises, {0.5}, {kInf}) == Approx(1.0 / 12));
  CHECK(distance(Statistic::kAndersonDarling, {0.5}, {kInf}) == Approx(2 * kLog2 - 1));
}

TEST_CASE("a table of many counts has the distribution's mean, and its rare tail") {
  const Family& family = built_in_family("geometric");
  const Numbers x(2000, 3);
  const Numbers least = {2};
  const Resampler resampler(family, {x, {}, {}, {}, least}, {&family, {0.5}});
  REQUIRE(resampler.length() < 20);
  Random random(1);
  double sum = 0;
  double rare = 0;  // 2^-12 of the values are 14 or more
  for (int i = 0; i < 1000; ++i) {
    const OwnedObservations table = resampler.draw(random);
    for (std::size_t k = 0; k < table.x.size(); ++k) {
      sum += table.x[k] * table.weights[k];
      if (table.x[k] >= 14) rare += table.weights[k];
    }
  }
  CHECK(sum / 2e6 == Approx(3).margin(0.004));
  CHECK(rare == Approx(2e6 / 4096).margin(90));
}

}  // namespace
}  // namespace yudo
