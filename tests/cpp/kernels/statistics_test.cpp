#include "kernels/statistics.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <vector>

#include "kernels/dispatch.h"
#include "kernels/order.h"
#include "kernels/ties.h"
#include "numerics/random.h"

namespace yudo {
namespace {

// Runs the enclosing test on each version of the kernels.
struct EachTarget {
  EachTarget() {
    limit_instruction_set(
        GENERATE(InstructionSet::kBaseline, InstructionSet::kAvx2, InstructionSet::kAvx512));
  }
  EachTarget(const EachTarget&) = delete;
  EachTarget& operator=(const EachTarget&) = delete;
  ~EachTarget() { limit_instruction_set(InstructionSet::kAvx512); }
};

Table random_table(std::size_t count, bool weighted) {
  Random random(count);
  Table table;
  for (std::size_t i = 0; i < count; ++i) {
    table.x.push_back(3 * random.gamma(2));
    if (weighted) table.weights.push_back(1 + std::floor(4 * random.uniform()));
  }
  return table;
}

template <class Function>
double mean_of(const Values& values, Function function) {
  long double sum = 0;
  long double weight = 0;
  for (std::size_t i = 0; i < values.count(); ++i) {
    sum += values.weight(i) * function(static_cast<long double>(values.x[i]));
    weight += values.weight(i);
  }
  return static_cast<double>(sum / weight);
}

Approx close_to(double expected) { return Approx(expected).epsilon(1e-12).margin(1e-15); }

TEST_CASE("statistics agree with plain loops at every length about a pack and a block") {
  const EachTarget target;
  const std::size_t count = GENERATE(as<std::size_t>(), 1, 2, 3, 5, 8, 15, 17, 2047, 2049, 33001);
  const Table table = random_table(count, GENERATE(false, true));
  const Values values = summarised(table);
  const double mean = mean_of(values, [](auto x) { return x; });
  const double mean_log = mean_of(values, [](auto x) { return std::log(x); });

  CHECK(values.summary.mean == close_to(mean));
  CHECK(values.summary.sd ==
        close_to(std::sqrt(mean_of(values, [&](auto x) { return (x - mean) * (x - mean); }))));
  CHECK(values.summary.min == *std::min_element(table.x.begin(), table.x.end()));
  CHECK(values.summary.max == *std::max_element(table.x.begin(), table.x.end()));
  CHECK(log_gap(values) == close_to(std::log(mean) - mean_log));
  CHECK(log_moments(values).sd == close_to(std::sqrt(mean_of(values, [&](auto x) {
          return std::pow(std::log(x) - mean_log, 2);
        }))));
  CHECK(harmonic_moments(values).mean ==
        close_to(1 / mean_of(values, [](auto x) { return 1 / x; })));
  CHECK(mean_distance(values, 4) ==
        close_to(mean_of(values, [](auto x) { return std::abs(x - 4); })));
}

TEST_CASE("integers give the summary of the same doubles, small or large") {
  const EachTarget target;
  const double reach = GENERATE(3.0, 1048575.0, 1048576.0, 2e9);
  Random random(1);
  std::vector<int> integers(5003);
  for (int& x : integers)
    x = static_cast<int>(std::round(reach * (random.uniform() < 0.9 ? 1 : -random.uniform())));
  const Table reals{{integers.begin(), integers.end()}, {}, {}};
  Values values{Span<const int>(integers)};
  CHECK(summarise(values, true));
  const Summary expected = summarised(reals).summary;
  CHECK(values.summary.mean == close_to(expected.mean));
  CHECK(values.summary.sd == close_to(expected.sd));
  CHECK(values.summary.min == expected.min);
  CHECK(values.summary.max == expected.max);
}

TEST_CASE("the spread survives extreme units and a far first value of little weight") {
  const EachTarget target;
  const double unit = GENERATE(1e-300, 1e-170, 1e170, 1e307);
  CHECK(summarised({{unit, 3 * unit}, {}, {}}).summary.sd / unit == close_to(1));
  CHECK(summarised({{1e9, 1, 3}, {1e-40, 1, 1}, {}}).summary.sd == close_to(1));
}

TEST_CASE("the vector exponential is right over its whole range") {
  const EachTarget target;
  std::vector<double> x = {-kInf, -800, -745, -720, 0, 709.7, 710, kInf};
  for (int step = -2000; step <= 2000; ++step) x.push_back(step * 0.3537);
  std::vector<double> powers = x;
  powers.push_back(kNaN);
  exponentiate(powers);
  CHECK(std::isnan(powers.back()));
  for (std::size_t i = 0; i < x.size(); ++i)
    CHECK_THAT(powers[i], Catch::WithinULP(std::exp(x[i]), 2));
}

TEST_CASE("the vector logarithm keeps its digits near the reference and at both ends") {
  const EachTarget target;
  const double reference = GENERATE(1e-310, 0.7, 1000.1, 1e308);
  const std::vector<double> x = {5e-324,          1e-310,    kSmallest, 1, reference * (1 + 1e-12),
                                 reference * 1.4, reference, kLargest};
  std::vector<double> logs(x.size());
  const Table table{x, {}, {}};
  write_log_ratios(summarised(table), reference, logs.data());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const long double ratio = static_cast<long double>(x[i]) / reference;
    const long double excess = (static_cast<long double>(x[i]) - reference) / reference;
    CHECK_THAT(logs[i],
               Catch::WithinULP(
                   static_cast<double>(ratio < 0.5 ? std::log(ratio) : std::log1p(excess)), 4));
  }
}

TEST_CASE("a weighted median is the median of the repeated values") {
  const std::size_t count = GENERATE(as<std::size_t>(), 1, 2, 3, 4, 10, 11, 1500, 1501, 20000);
  Table table = random_table(count, GENERATE(false, true));
  if (GENERATE(false, true)) {
    for (double& x : table.x) x = std::round(x);
  }
  const Values values = summarised(table);
  std::vector<double> all;
  for (std::size_t i = 0; i < count; ++i)
    all.insert(all.end(), static_cast<std::size_t>(values.weight(i)), table.x[i]);
  std::sort(all.begin(), all.end());
  CHECK(median(values) == all[(all.size() - 1) / 2] / 2 + all[all.size() / 2] / 2);
}

TEST_CASE("a table of counts pools ties, and stays short beside a huge count") {
  const Table counts{{2, 0, 2, 3e15, 2}, {}, {}};
  const Table table = tabulate(summarised(counts), true);
  CHECK_THAT(table.x, Catch::UnorderedEquals(std::vector{0.0, 2.0, 3e15}));
  CHECK(table.weights[static_cast<std::size_t>(std::find(table.x.begin(), table.x.end(), 2) -
                                               table.x.begin())] == 3);
}

}  // namespace
}  // namespace yudo
