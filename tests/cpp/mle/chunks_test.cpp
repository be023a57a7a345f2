#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "families/registry.h"
#include "inference/surrogate.h"
#include "likelihood/checksum.h"
#include "mle/chunked_fit.h"
#include "regression/coreset.h"

namespace yudo {
namespace {

using Numbers = std::vector<double>;

Numbers skewed_values(std::size_t count) {
  Random random(1);
  Numbers x(count);
  for (double& value : x) value = 1 - std::log(random.uniform()) * (1 + 3 * random.uniform());
  return x;
}

// One chunk, which is all the rows. It counts the passes.
class OneChunk final : public Chunks {
 public:
  OneChunk(const LogLikelihood& whole, Reduction reduction)
      : whole_(whole), reduction_(reduction) {}

  Reduction reduction() const override { return reduction_; }
  double expand(const EdgeModel& /*model*/, const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override {
    ++passes_;
    return gradient.empty() ? whole_.value(at.theta) : whole_.expand(at, gradient, hessian);
  }
  int passes() const { return passes_; }

 private:
  const LogLikelihood& whole_;
  Reduction reduction_;
  mutable int passes_ = 0;
};

TEST_CASE("a checksum adds over rows, and sees a change of one bit or of two rows' partners") {
  const Numbers x = skewed_values(2500);
  const Numbers y(x.rbegin(), x.rend());
  const double whole = checksum({x, y}, x.size());
  CHECK(checksum({y, x}, x.size()) == whole);  // the same rows, backwards
  const auto part = [&](std::size_t first, std::size_t count) {
    return checksum({Doubles(x).subspan(first, count), Doubles(y).subspan(first, count)}, count);
  };
  CHECK(std::fmod(part(0, 7) + part(7, 2493), std::ldexp(1, 52)) == whole);
  Numbers changed = x;
  changed.back() = std::nextafter(changed.back(), 0);
  CHECK(checksum({changed, y}, x.size()) != whole);
  changed = x;
  std::swap(changed[0], changed[1]);
  CHECK(checksum({changed, y}, x.size()) != whole);
}

TEST_CASE("a coreset has the weight and the extremes of its sample, and leads to its maximum") {
  const Family& family = built_in_family(GENERATE("weibull", "cauchy", "gev"));
  const Numbers x = skewed_values(30000);
  const Sample sample(family, {x});
  const Coreset coreset = coreset_of(sample, 1000, 1);
  const OwnedObservations& rows = coreset.rows;
  CHECK(rows.x.size() < 2000);
  CHECK(std::accumulate(rows.weights.begin(), rows.weights.end(), 0.0) == Approx(30000));
  CHECK(*std::min_element(rows.x.begin(), rows.x.end()) == *std::min_element(x.begin(), x.end()));
  CHECK(*std::max_element(rows.x.begin(), rows.x.end()) == *std::max_element(x.begin(), x.end()));

  const SampleLikelihood whole(sample);
  const OneChunk chunks(whole, coreset.reduction);
  const Sample few(family, rows.view());
  const Fixed fixed(family.info().parameters.size(), kNaN);
  const Fit found = maximise(SampleLikelihood(few), chunks, fixed);
  const Fit expected = maximise(sample, fixed);
  for (std::size_t k = 0; k < fixed.size(); ++k)
    CHECK(found.estimate[k] == Approx(expected.estimate[k]).epsilon(1e-9));
  CHECK(chunks.passes() <= 3);
}

TEST_CASE("a corrected subsample has the whole sample's value, and errs in the third order") {
  const Family& family = built_in_family("gumbel");
  const Numbers x = skewed_values(5000);
  const Sample sample(family, {x});
  const Sample few(family, {Doubles(x).subspan(0, 200)});
  const SampleLikelihood whole(sample);
  const SampleLikelihood part(few);
  const Corrected corrected(whole, part, {2, 2}, {kNaN, kNaN});
  const auto error_at = [&](double step) {
    const Point theta = {2 + step, 2 - step};
    return corrected.value(theta) - whole.value(theta);
  };
  CHECK(error_at(0) == Approx(0).margin(1e-9));
  CHECK(error_at(0.02) / error_at(0.01) == Approx(8).epsilon(0.1));
}

TEST_CASE("a surrogate agrees with the likelihood near its maximum and far away, in few passes") {
  const Family& family = built_in_family("loglogistic");
  const Numbers x = skewed_values(30000);
  const Sample sample(family, {x});
  const Coreset coreset = coreset_of(sample, 1000, 1);
  const Sample few(family, coreset.rows.view());
  const SampleLikelihood whole(sample);
  const SampleLikelihood part(few);
  const OneChunk chunks(whole, coreset.reduction);
  const ChunkedLikelihood chunked(part, chunks);
  const Surrogate surrogate(chunked, part, {kNaN, kNaN});
  const Fit fit = maximise(sample, {kNaN, kNaN});
  const auto check_at = [&](double z) {
    const Point theta = {fit.estimate[0] + z * fit.uncertainty.se[0],
                         fit.estimate[1] - z * fit.uncertainty.se[1]};
    CHECK(surrogate.value(theta) - whole.value(theta) == Approx(0).margin(1e-5));
  };
  for (int step = 0; step <= 20; ++step) check_at(step / 10.0);
  CHECK(chunks.passes() <= 4);
  check_at(60);
}

TEST_CASE("sampled rows keep a level that only one row has, and about the whole weight") {
  const Numbers y = skewed_values(20000);
  Numbers rare(y.size());
  rare[12345] = 1;
  const ModelMatrix x{y.size(), {nullptr, rare.data()}};
  const RegressionLikelihood likelihood(
      {&built_in_family("exponential"), {kNaN}, {{0, 1, LinkKind::kLog, x, {}, 0}}, y.size()}, {y},
      {"a", "b"});
  const SampledRows found = sample_rows(likelihood, 1000, GENERATE(1U, 2U));
  CHECK(std::count(found.rows.begin(), found.rows.end(), 12345U) == 1);
  CHECK(found.rows.size() < 2000);
  CHECK(std::accumulate(found.factors.begin(), found.factors.end(), 0.0) ==
        Approx(20000).epsilon(0.15));
}

}  // namespace
}  // namespace yudo
