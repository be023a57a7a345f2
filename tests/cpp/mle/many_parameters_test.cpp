// The solver, the profiles and the row evaluator on a model with more parameters than any family.
#include <catch2/catch.hpp>
#include <cmath>

#include "families/parameter.h"
#include "families/registry.h"
#include "inference/limits.h"
#include "likelihood/row_terms.h"
#include "mle/fit.h"

namespace yudo {
namespace {

constexpr std::size_t kGroups = 6;
constexpr std::size_t kEach = 50;

// Exponential lives with a rate for each group, some censored and all with delayed entry. The rate
// is given by row, and a group's derivatives are those of its rows.
class RateForEachGroup final : public LogLikelihood {
 public:
  explicit RateForEachGroup(Rows rows) : rows_(std::move(rows)) {}

  const std::vector<Parameter>& parameters() const override { return parameters_; }
  std::vector<Point> starts(const Fixed& /*fixed*/) const override { return {Point(kGroups, 1)}; }
  bool is_native() const override { return true; }
  double weight() const override { return kGroups * kEach; }
  double value(Doubles theta) const override { return jet(constants(theta)).value(); }
  Jet jet(Jets theta) const override {
    std::vector<double> rates(rows_.size());
    for (std::size_t i = 0; i < rates.size(); ++i) rates[i] = theta[i / kEach].value();
    const Jet rate = Jet::variable(rates, 0);
    const Jet terms = row_terms(built_in_family("exponential"), {&rate, 1}, rows_);
    Jet total;
    for (std::size_t i = 0; i < rates.size(); ++i)
      total.add(
          chain({terms.value(i), terms.slope(0, i), terms.curvature(0, 0, i)}, theta[i / kEach]));
    return total;
  }

 private:
  Rows rows_;
  std::vector<Parameter> parameters_{kGroups, positive("rate")};
};

TEST_CASE("six parameters get their closed forms, with exact derivatives") {
  Random random(1);
  Rows rows;
  Point events(kGroups);
  Point exposure(kGroups);
  for (std::size_t i = 0; i < kGroups * kEach; ++i) {
    const std::size_t group = i / kEach;
    const double entry = random.uniform();
    const double time = random.exponential() / static_cast<double>(1 + group);
    const bool failed = i % 3 > 0;
    rows.push_back({{entry + time, failed ? entry + time : kInf}, {entry, kInf}, kNaN, 1});
    events[group] += failed ? 1 : 0;
    exposure[group] += time;
  }
  const RateForEachGroup likelihood(rows);
  const Fixed all_free(kGroups, kNaN);
  const Fit fit = maximise(likelihood, all_free);
  const ProfileLimits limits(
      Region(likelihood, all_free,
             {Termination::kMaximum, fit.estimate, fit.log_likelihood, {}, fit.uncertainty},
             fit.log_likelihood - 2),
      ProfileLimits::Of::kParameters);
  for (std::size_t k = 0; k < kGroups; ++k) {
    const double rate = events[k] / exposure[k];
    CHECK(fit.estimate[k] == Approx(rate).epsilon(1e-10));
    CHECK(fit.uncertainty.se[k] == Approx(rate / std::sqrt(events[k])).epsilon(1e-6));
    const double ratio = limits.of_parameter(k, 1) / rate;
    CHECK(events[k] * (ratio - 1 - std::log(ratio)) == Approx(2).epsilon(1e-7));
  }
}

}  // namespace
}  // namespace yudo
