#include "integration/integral.h"

#include <catch2/catch.hpp>
#include <cmath>

#include "integration/marginal.h"
#include "likelihood/custom_likelihood.h"
#include "numerics/errors.h"
#include "numerics/log_gamma.h"

namespace yudo::integration {
namespace {

// A function of `count` variables, of which the last is positive.
class Subject {
 public:
  Subject(std::size_t count, std::function<double(Doubles)> log)
      : likelihood_(parameters(count), Point(count, 1), std::move(log)),
        integrand_(problem(count)) {}
  Integrand& operator*() { return integrand_; }

 private:
  static std::vector<Parameter> parameters(std::size_t count) {
    std::vector<Parameter> all(count, {"mean", {}});
    all.back() = {"sd", {0, kInf}};
    return all;
  }
  Problem problem(std::size_t count) const {
    Problem all = {&likelihood_, Fixed(count, kNaN), {}};
    for (std::size_t i = 0; i < count; ++i) all.variables.push_back({"x", i});
    return all;
  }

  CustomLikelihood likelihood_;
  Integrand integrand_;
};

// Normal means whose spread is the last variable, times sd^-power exp(-1 / (2 sd^2)).
auto funnel(double power) {
  return [power](Doubles x) {
    const double sd = x[x.size() - 1];
    double log = -power * std::log(sd) - 0.5 / sd / sd;
    for (std::size_t i = 0; i + 1 < x.size(); ++i) {
      log -= std::pow((x[i] - 3) / sd, 2) / 2 + std::log(sd) + kLogRoot2Pi;
    }
    return log;
  };
}

double funnel_area(double power) { return log_gamma((power - 1) / 2) + (power - 3) / 2 * kLog2; }

TEST_CASE("quadrature is within its own error in one to three dimensions") {
  for (std::size_t count = 1; count <= 3; ++count) {
    Subject subject(count, funnel(2.5));
    const Estimate found = integrate(*subject).estimate;
    CHECK(found.error < 10 * tolerance_for(count));
    CHECK(std::abs(found.log_value - funnel_area(2.5)) < 10 * found.error + 1e-13);
  }
}

TEST_CASE("a funnel diverges although each of its slices converges") {
  Subject subject(2, funnel(1));
  const Integral found = integrate(*subject);
  REQUIRE(found.divergence);
  CHECK(found.divergence->variable == 1);
  CHECK(found.divergence->end == kInf);
}

TEST_CASE("a marginal distribution keeps its digits in both tails") {
  Subject subject(2, funnel(3));  // 1 / (2 sd^2) is exponential
  Nested nested = with_outermost(*subject, 1);
  const Marginal distribution(nested, 0);
  CHECK(distribution.cdf(0.2, Tail::kLower) == Approx(std::exp(-12.5)).epsilon(1e-7));
  CHECK(distribution.cdf(1e6, Tail::kUpper) == Approx(0.5e-12).epsilon(1e-7));
  CHECK(distribution.quantile(0.5, Tail::kLower) == Approx(std::sqrt(0.5 / kLog2)).epsilon(1e-9));
}

TEST_CASE("the standard error of sampling matches its scatter over seeds") {
  constexpr int kSeeds = 8;
  double squares = 0;
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    Subject subject(4, funnel(20));
    const Estimate found = integrate(*subject, seed).estimate;
    CHECK(found.error <= 1e-3);
    squares += std::pow((found.log_value - funnel_area(20)) / found.error, 2);
  }
  CHECK(squares > 1);  // both bounds are beyond the 0.2% points of chi-squared on 8 degrees
  CHECK(squares < 25);
}

TEST_CASE("sampling refuses a divergent funnel") {
  Subject subject(4, funnel(0.5));
  CHECK_THROWS_AS(integrate(*subject, 1), NumericError);
}

}  // namespace
}  // namespace yudo::integration
