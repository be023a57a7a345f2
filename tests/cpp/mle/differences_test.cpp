#include "mle/extrapolation.h"

#include <catch2/catch.hpp>
#include <cmath>
#include <functional>
#include <utility>

#include "likelihood/custom_likelihood.h"
#include "mle/fit.h"

namespace yudo {
namespace {

class Formula final : public Objective {
 public:
  explicit Formula(std::function<double(double, double)> formula) : formula_(std::move(formula)) {}
  double value(const Vector& point) const override { return formula_(point[0], point[1]); }

 private:
  std::function<double(double, double)> formula_;
};

Fit fit_pair(std::function<double(Doubles)> formula) {
  return maximise(CustomLikelihood({{"a", {}}, {"b", {}}}, {1, 2}, std::move(formula)),
                  {kNaN, kNaN});
}

TEST_CASE("differences find each coordinate's own scale") {
  const double scale = GENERATE(1e-8, 1.0, 1e8);
  const Formula formula([&](double x, double y) { return -std::exp(x / scale + y) - y * y; });
  const Expansion local = expand_carefully(formula, Vector::Zero(2));
  CHECK(local.gradient[0] * scale == Approx(-1).epsilon(1e-9));
  CHECK(local.hessian(0, 1) * scale == Approx(-1).epsilon(1e-7));
  CHECK(local.hessian(1, 1) == Approx(-3).epsilon(1e-7));
}

TEST_CASE("differences are one-sided at the edge of where a function is defined") {
  const Formula formula([](double x, double y) { return x > 0 ? kNaN : -3 * x - x * x + x * y; });
  Expansion local;
  formula.expand(Vector::Zero(2), local);
  CHECK(local.gradient[0] == Approx(-3).epsilon(1e-7));
  CHECK(local.hessian(0, 0) == Approx(-2).epsilon(1e-4));
  CHECK(local.hessian(0, 1) == Approx(1).epsilon(1e-4));
}

TEST_CASE("a correlation within 1e-12 of 1 is told from an exact ridge") {
  const Fit fit = fit_pair(
      [](Doubles x) { return -std::pow(1e6 * (x[0] - x[1]), 2) / 2 - std::cosh(x[0] - 5); });
  CHECK(fit.estimate[1] == Approx(5).epsilon(1e-7));
  CHECK(fit.uncertainty.se[0] == Approx(1).epsilon(1e-6));
  CHECK_THROWS_WITH(fit_pair([](Doubles x) { return -std::pow(x[0] * x[1] - 5, 2); }),
                    Catch::Contains("cannot identify a and b"));
}

}  // namespace
}  // namespace yudo
