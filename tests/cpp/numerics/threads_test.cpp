#include "numerics/threads.h"

#include <catch2/catch.hpp>
#include <stdexcept>
#include <vector>

namespace yudo {
namespace {

struct Interrupted {};

TEST_CASE("threads run each task once, nested loops included") {
  set_host({[] { return std::size_t{3}; }});
  std::vector<int> runs(400);
  parallel_for(20, true, [&](std::size_t i) {
    parallel_for(20, true, [&](std::size_t j) { ++runs[20 * i + j]; });
  });
  set_host({});
  CHECK(runs == std::vector<int>(400, 1));
}

TEST_CASE("an exception on one thread stops the others and reaches the caller") {
  set_host({[] { return std::size_t{2}; }});
  const std::size_t failing = GENERATE(as<std::size_t>(), 0, 1);
  const auto task = [&](std::size_t i) {
    if (i == failing) throw std::domain_error("failed");
    for (;;) check_interrupt();
  };
  CHECK_THROWS_AS(parallel_for(2, true, task), std::domain_error);
  set_host({});
}

TEST_CASE("an interrupt stops every thread") {
  set_host({[] { return std::size_t{2}; }, [] { throw Interrupted(); }});
  const auto endless = [](std::size_t) {
    for (;;) check_interrupt();
  };
  CHECK_THROWS_AS(parallel_for(2, true, endless), Interrupted);
  set_host({});
}

}  // namespace
}  // namespace yudo
