#include <catch2/catch.hpp>
#include <cmath>
#include <vector>

#include "families/registry.h"
#include "kernels/dispatch.h"
#include "numerics/errors.h"
#include "numerics/threads.h"
#include "regression/fitted_regression.h"

namespace yudo {
namespace {

// Counts in groups, with a column for each group but the first, and a calendar year.
struct Counts {
  Counts(std::size_t rows, std::size_t groups) : columns(groups, std::vector<double>(rows)) {
    Random random(1);
    for (std::size_t i = 0; i < rows; ++i) {
      columns[0][i] = 2000 + random.uniform();
      if (i % groups > 0) columns[i % groups][i] = 1;
      y.push_back(random.poisson(static_cast<double>(2 + i % groups)));
    }
  }

  RegressionLikelihood likelihood() const {
    ModelMatrix x{y.size(), {nullptr}};
    for (const std::vector<double>& column : columns) x.columns.push_back(column.data());
    return {{&built_in_family("poisson"), {kNaN}, {{0, 1, LinkKind::kLog, x, {}, 0}}, y.size()},
            {y},
            std::vector<std::string>(x.width(), "b")};
  }

  std::vector<std::vector<double>> columns;
  std::vector<double> y;
};

TEST_CASE("without the year, a Poisson regression on groups gives each its mean") {
  limit_instruction_set(
      GENERATE(InstructionSet::kBaseline, InstructionSet::kAvx2, InstructionSet::kAvx512));
  const std::size_t groups = GENERATE(2U, 7U);
  const Counts data(groups * GENERATE(9U, 131U), groups);
  Fixed fixed(groups + 1, kNaN);
  fixed[1] = 0;
  const RegressionFit fit = maximise(data.likelihood(), fixed);
  limit_instruction_set(InstructionSet::kAvx512);

  std::vector<double> totals(groups);
  for (std::size_t i = 0; i < data.y.size(); ++i) totals[i % groups] += data.y[i];
  for (std::size_t k = 1; k < groups; ++k) {
    CHECK(fit.estimate[k + 1] == Approx(std::log(totals[k] / totals[0])).epsilon(1e-10));
    CHECK(fit.uncertainty.se[k + 1] ==
          Approx(std::sqrt(1 / totals[k] + 1 / totals[0])).epsilon(1e-6));
  }
}

TEST_CASE("a group with only zeros has an infinite coefficient and a mean of 0") {
  Counts data(60, 3);
  for (std::size_t i = 2; i < data.y.size(); i += 3) data.y[i] = 0;
  const RegressionLikelihood likelihood = data.likelihood();
  const RegressionFit fit = maximise(likelihood, Fixed(4, kNaN));
  CHECK(fit.estimate[3] == -kInf);
  const FittedRegression fitted(likelihood.design(), fit.limit);
  double total = 0;
  for (std::size_t i = 0; i < data.y.size(); ++i) total += data.y[i] - fitted.parameters(i)[0];
  CHECK(total == Approx(0).margin(1e-8));  // the score of the intercept
  CHECK(fitted.parameters(2)[0] == 0);

  std::fill(data.y.begin(), data.y.end(), 0);
  CHECK_THROWS_AS(maximise(data.likelihood(), Fixed(4, kNaN)), NoMleError);
}

TEST_CASE("a regression has the same bits on any number of threads") {
  const Counts data(40000, 4);
  const RegressionFit alone = maximise(data.likelihood(), Fixed(5, kNaN));
  set_host({[] { return std::size_t{3}; }});
  const RegressionFit shared = maximise(data.likelihood(), Fixed(5, kNaN));
  set_host({});
  CHECK(shared.estimate == alone.estimate);
  CHECK(shared.uncertainty.se == alone.uncertainty.se);
}

}  // namespace
}  // namespace yudo
