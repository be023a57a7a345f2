#include "numerics/radix_sort.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <utility>
#include <vector>

#include "numerics/constants.h"
#include "numerics/random.h"

namespace yudo {
namespace {

TEST_CASE("the radix sort gives what a stable sort does, for doubles of any spread") {
  const auto count = GENERATE(as<std::size_t>(), 0, 1, 24, 25, 3000, 70000);
  const double spread = GENERATE(1e-15, 1.0, 300.0);
  Random random(1);
  std::vector<std::pair<double, std::size_t>> items;
  for (std::size_t i = 0; i < count; ++i) {
    const std::vector<double> choices = {0.0, -0.0, kInf, -kInf, std::round(random.normal())};
    const double drawn = std::copysign(std::exp(spread * random.normal()), random.normal());
    items.emplace_back(i % 20 < choices.size() ? choices[i % 20] : drawn, i);
  }
  auto expected = items;
  std::stable_sort(expected.begin(), expected.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  radix_sort(items, [](const auto& item) { return ordered_bits(item.first); });
  CHECK((items == expected));
}

}  // namespace
}  // namespace yudo
