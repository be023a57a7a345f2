#include "inference/intervals.h"

#include <catch2/catch.hpp>
#include <cmath>
#include <vector>

#include "families/registry.h"
#include "inference/confidence.h"
#include "likelihood/custom_likelihood.h"
#include "mle/fit.h"

namespace yudo {
namespace {

constexpr double kDrop = 2;  // a fall of 2 is two standard errors of a quadratic likelihood

Region region_of(const LogLikelihood& likelihood, const Fit& fit) {
  const Termination termination =
      fit.edge.empty() ? Termination::kMaximum : Termination::kLevelsOff;
  return {likelihood,
          Fixed(fit.estimate.size(), kNaN),
          {termination, fit.estimate, fit.log_likelihood, {}, fit.uncertainty},
          fit.log_likelihood - kDrop};
}

Intervals intervals_of(const LogLikelihood& likelihood, const Fit& fit) {
  const Termination termination =
      fit.edge.empty() ? Termination::kMaximum : Termination::kLevelsOff;
  return {likelihood,
          Fixed(fit.estimate.size(), kNaN),
          {termination, fit.estimate, fit.log_likelihood, {}, fit.uncertainty},
          {std::erf(std::sqrt(kDrop)), Side::kBoth, Method::kProfile}};
}

TEST_CASE("functions of a round likelihood reach as far as its circle does") {
  const CustomLikelihood likelihood({{"a", {}}, {"b", {}}}, {1, 1}, [](Doubles theta) {
    return -(std::pow(theta[0] - 3, 2) + std::pow(theta[1] - 4, 2)) / 2;
  });
  const Region region = region_of(likelihood, maximise(likelihood, {kNaN, kNaN}));
  const Intervals intervals = intervals_of(likelihood, maximise(likelihood, {kNaN, kNaN}));
  CHECK(intervals.of_parameter(1).lower == Approx(2).epsilon(1e-9));

  const Limits radius = intervals.of_function([](Doubles t) { return std::hypot(t[0], t[1]); });
  CHECK(radius.lower == Approx(3).epsilon(1e-8));
  CHECK(radius.upper == Approx(7).epsilon(1e-8));

  // This one is level at the maximum, and cannot go below 0.
  const Limits square = intervals.of_function([](Doubles t) { return std::pow(t[0] - 3, 2); });
  CHECK(square.lower == Approx(0).margin(1e-9));
  CHECK(square.upper == Approx(4).epsilon(1e-8));

  const Path path = outline(region, 0, 1, 9);
  for (std::size_t i = 0; i < path.x.size(); ++i)
    CHECK(std::hypot(path.x[i] - 3, path.y[i] - 4) == Approx(2).epsilon(1e-8));
}

TEST_CASE("a profile that levels off above the cutoff has no limit, and one just below it has") {
  for (const double depth : {1.99, 2.01}) {
    const CustomLikelihood likelihood(
        {{"a", {}}}, {1}, [depth](Doubles theta) { return depth / (1 + theta[0] * theta[0]); });
    const Intervals intervals = intervals_of(likelihood, maximise(likelihood, {kNaN}));
    const double upper = intervals.of_parameter(0).upper;
    CHECK(1 / upper == Approx(std::sqrt(std::fmax(depth / kDrop - 1, 0))).epsilon(1e-7));
  }
}

TEST_CASE("at a boundary the region is anchored inside, and is open towards the edge") {
  const std::vector<double> counts = {2, 3, 3, 4, 2, 3, 1, 4};
  const Sample sample(built_in_family("negative_binomial"), {counts});
  const SampleLikelihood likelihood(sample);
  const Region region = region_of(likelihood, maximise(likelihood, {kNaN, kNaN}));
  const Intervals intervals = intervals_of(likelihood, maximise(likelihood, {kNaN, kNaN}));
  CHECK(likelihood.value(region.anchor().theta) > region.cutoff());
  const Limits size = intervals.of_parameter(0);
  CHECK(size.upper == kInf);
  CHECK(likelihood.value(Point{size.lower, 2.75}) == Approx(region.cutoff()).epsilon(1e-10));
}

}  // namespace
}  // namespace yudo
