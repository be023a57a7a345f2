#include "mle/turnbull.h"

#include <catch2/catch.hpp>
#include <cmath>
#include <vector>

namespace yudo {
namespace {

using Numbers = std::vector<double>;

// Of 10 seen at cell 2, 4 have failed; of 10 at cell 4, 2; and of 20 at cell 6, 15. The estimate is
// the isotonic regression of those shares, and each level has its binomial variance.
TEST_CASE("Turnbull's estimate from single inspections pools the shares that fall") {
  const Numbers first = {1, 3, 1, 5, 1, 7};
  const Numbers last = {2, 7, 4, 7, 6, 7};
  const Numbers weight = {4, 6, 2, 8, 15, 5};
  const Steps steps = turnbull({first, last, Numbers(6, 1), Numbers(6, 7), weight});
  CHECK(steps.last == Numbers{2, 6, 7});
  CHECK_THAT(steps.cdf, Catch::Approx(Numbers{0.3, 0.75, 1}).epsilon(1e-5));
  CHECK(steps.variance[0] == Approx(0.3 * 0.7 / 20).epsilon(1e-4));
  CHECK(steps.variance[1] == Approx(0.75 * 0.25 / 20).epsilon(1e-4));
  CHECK(std::isnan(steps.variance[2]));
}

}  // namespace
}  // namespace yudo
