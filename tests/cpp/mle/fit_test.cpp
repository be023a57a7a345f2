#include "mle/fit.h"

#include <catch2/catch.hpp>
#include <cmath>
#include <vector>

#include "families/registry.h"
#include "mle/closed_form.h"
#include "numerics/errors.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

using Numbers = std::vector<double>;

Fit fit_of(const char* name, const Observations& data) {
  const Family& family = built_in_family(name);
  return maximise(Sample(family, data), Fixed(family.info().parameters.size(), kNaN));
}

TEST_CASE("the normal fit has its textbook estimates and standard errors") {
  const Numbers heights = {178, 172, 174, 181, 179, 165, 174, 169, 169, 172};
  const Fit fit = fit_of("normal", {heights});
  CHECK(fit.estimate[0] == Approx(173.3).epsilon(1e-15));
  CHECK(fit.estimate[1] == Approx(std::sqrt(22.41)).epsilon(1e-14));
  CHECK(fit.uncertainty.se[1] == Approx(std::sqrt(22.41 / 20)).epsilon(1e-12));
}

TEST_CASE("a censored, weighted exponential with delayed entry has events over exposure") {
  const Numbers left = {2, 5, 7, 4};
  const Numbers right = {2, kInf, 7, kNaN};
  const Numbers weights = {1, 2, 3, 0.5};
  const Numbers entry = {1, 0, 3, 2};
  const Fit fit = fit_of("exponential", {left, right, {}, weights, entry});
  CHECK(fit.estimate[0] == Approx(4 / (1 + 10 + 12 + 1.0)).epsilon(1e-12));
}

TEST_CASE("underdispersed counts reach the Poisson from every family above it") {
  const Numbers counts = {2, 3, 3, 4, 2, 3, 1, 4};
  const Fit fit = fit_of(
      GENERATE("negative_binomial", "zero_inflated_poisson", "zero_inflated_negative_binomial"),
      {counts});
  CHECK(fit.distribution.family == &built_in_family("poisson"));
  CHECK(fit.distribution.theta[0] == Approx(2.75).epsilon(1e-14));
}

TEST_CASE("bad data and data without a maximum throw their own errors") {
  CHECK_THROWS_AS(fit_of("gamma", {Numbers{1, -1}}), InputError);
  CHECK_THROWS_AS(fit_of("gamma", {Numbers{2, 2}}), NoMleError);
}

struct Example {
  explicit Example(const Family& family) {
    for (const Parameter& parameter : family.info().parameters) {
      // A large skew would give the density a pole at the end of its support.
      const bool is_skew = family.info().threshold && truth.size() == 2;
      const bool small = parameter.range.upper == 1 || parameter.search_floor == -1 || is_skew;
      truth.push_back(small ? 0.3 : 2 + static_cast<double>(truth.size()));
    }
    if (family.info().support.sized) size = {12};
    Random random(7);
    family.draw(random, truth, size, x);
  }

  Point truth;
  Numbers size;
  Numbers x = Numbers(301);
};

TEST_CASE("a closed form is the maximum that the search finds, with its standard errors") {
  const Family& family = *GENERATE(from_range(built_in_families()));
  CAPTURE(family.info().name);
  const Example example(family);
  const Sample sample(family, {example.x, {}, example.size});
  const SampleLikelihood likelihood(sample);
  const Fixed fixed(example.truth.size(), kNaN);
  const std::optional<Optimum> formula = closed_form_maximum(likelihood, fixed);
  REQUIRE(formula.has_value() == (family.info().has_closed_form || family.info().has_solved_guess));
  if (!formula) return;
  const Optimum found = optimise_over_kinks(likelihood, example.truth, fixed);
  CHECK_THAT(formula->theta, Catch::Approx(found.theta).epsilon(1e-10));
  const auto known = [](Numbers numbers) {
    for (double& x : numbers) x = unless_missing(x, -9);
    return numbers;
  };
  const Numbers se = known(found.uncertainty.se);
  const Numbers correlation = known(found.uncertainty.correlation);
  CHECK_THAT(known(formula->uncertainty.se), Catch::Approx(se));
  CHECK_THAT(known(formula->uncertainty.correlation), Catch::Approx(correlation).margin(1e-5));
}

TEST_CASE("every family fits every kind of row, at least as well as the truth does") {
  const Family& family = *GENERATE(from_range(built_in_families()));
  CAPTURE(family.info().name);
  auto [truth, size, left] = Example(family);
  Numbers limits(2);
  family.quantile(Tail::kLower, truth, Numbers{0.3, 0.8}, size, limits);
  Numbers right = left;
  for (std::size_t i = 0; i < left.size(); i += 2) {
    const double x = left[i];
    left[i] = x <= limits[0] ? -kInf : x <= limits[1] ? limits[0] : limits[1];
    right[i] = x <= limits[0] ? limits[0] : x <= limits[1] ? limits[1] : kInf;
  }
  const Sample sample(family, {left, right, size});
  const SampleLikelihood likelihood(sample);
  const double gain =
      maximise(likelihood, Fixed(truth.size(), kNaN)).log_likelihood - likelihood.value(truth);
  CHECK(gain >= 0);
  CHECK(gain < 12);
}

TEST_CASE("a large fit is the same to the last bit on any number of threads") {
  Numbers x(450000);
  Random random(3);
  built_in_family("weibull").draw(random, Numbers{1.5, 2}, {}, x);
  const Fit serial = fit_of("weibull", {x});
  set_host({[] { return std::size_t{3}; }});
  const Fit threaded = fit_of("weibull", {x});
  set_host({});
  CHECK(threaded.estimate == serial.estimate);
  CHECK(threaded.log_likelihood == serial.log_likelihood);
}

}  // namespace
}  // namespace yudo
