#include "numerics/random.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <vector>

namespace yudo {
namespace {

template <class Draw>
void check_moments(Draw draw, double mean, double variance) {
  constexpr int kDraws = 40000;
  CAPTURE(mean, variance);
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < kDraws; ++i) {
    const double z = (draw() - mean) / std::sqrt(variance);
    sum += z;
    squares += z * z;
  }
  CHECK(std::abs(sum) < 4 * std::sqrt(kDraws));
  CHECK(squares / kDraws == Approx(1).margin(0.06));
}

TEST_CASE("draws depend on the seed and the stream alone") {
  CHECK(Random(1, 2)() == Random(1, 2)());
  CHECK(Random(1, 2)() != Random(2, 1)());
  std::uint64_t stream = 0;
  check_moments([&] { return Random(7, stream++).uniform(); }, 0.5, 1.0 / 12);
}

TEST_CASE("draws have the right mean and variance, for extreme arguments too") {
  Random random(1);
  check_moments([&] { return random.normal(); }, 0, 1);
  check_moments([&] { return random.exponential(); }, 1, 1);
  check_moments([&] { return random.log_gamma(1e-5); }, -1e5, 1e10);
  for (const double mean : {0.7, 3.0, 40.0, 1e8, 1e15}) {
    check_moments([&] { return random.gamma(mean); }, mean, mean);
    check_moments([&] { return random.poisson(mean); }, mean, mean);
  }
  for (const double size : {10.0, 1e3, 1e8, 1e15}) {
    for (const double prob : {2 / size, 0.3, 0.9}) {
      check_moments([&] { return random.binomial(size, prob); }, size * prob,
                    size * prob * (1 - prob));
    }
  }
}

TEST_CASE("counts drawn together are those drawn one at a time") {
  const double mean = GENERATE(1e-3, 0.7, 9.99, 40.0);
  Random together(5);
  Random singly(5);
  std::vector<double> counts(5000);
  together.poisson(mean, counts);
  CHECK(std::all_of(counts.begin(), counts.end(),
                    [&](double k) { return k == singly.poisson(mean); }));
  together.binomial(50, mean / 50, counts);
  CHECK(std::all_of(counts.begin(), counts.end(),
                    [&](double k) { return k == singly.binomial(50, mean / 50); }));
}

}  // namespace
}  // namespace yudo
