#include "mle/newton.h"

#include <catch2/catch.hpp>
#include <cmath>

#include "kernels/jet.h"

namespace yudo {
namespace {

// A function of two coordinates, written over jets.
class Formula final : public Objective {
 public:
  explicit Formula(Jet (*formula)(const Jet&, const Jet&)) : formula_(formula) {}

  double value(const Vector& point) const override { return formula_(point[0], point[1]).value(); }
  bool has_exact_derivatives() const override { return true; }
  void expand(const Vector& point, Expansion& local) const override {
    const Jet f = formula_(Jet::variable(point[0], 0), Jet::variable(point[1], 1));
    local = {f.value(), Vector(2), Matrix(2, 2)};
    local.gradient << f.slope(0), f.slope(1);
    local.hessian << f.curvature(0, 0), f.curvature(0, 1), f.curvature(1, 0), f.curvature(1, 1);
  }

 private:
  Jet (*formula_)(const Jet&, const Jet&);
};

NewtonResult from(double x, double y, Jet (*formula)(const Jet&, const Jet&)) {
  return newton_maximise(Formula(formula), Eigen::Vector2d(x, y));
}

Jet square(const Jet& x) { return x * x; }

TEST_CASE("the solver follows a curved ridge to its top") {
  const NewtonResult newton = from(-1.2, 1, [](const Jet& x, const Jet& y) {
    return -1e4 * square(y - x * x) - square(1.0 - x);
  });
  REQUIRE(newton.status == Termination::kMaximum);
  CHECK((newton.point - Eigen::Vector2d(1, 1)).norm() < 1e-9);
}

TEST_CASE("the solver leaves a saddle") {
  const NewtonResult newton =
      from(0, 0, [](const Jet& x, const Jet& y) { return -square(x * x - 1.0) - y * y; });
  REQUIRE(newton.status == Termination::kMaximum);
  CHECK(std::abs(newton.point[0]) == Approx(1).epsilon(1e-11));
}

TEST_CASE("the solver comes down an exponential wall") {
  const NewtonResult newton =
      from(600, 3, [](const Jet& x, const Jet& y) { return x - exp(x) - y * y; });
  REQUIRE(newton.status == Termination::kMaximum);
  CHECK(newton.point.norm() < 1e-11);
}

TEST_CASE("a function that levels off is not taken for a maximum") {
  const NewtonResult newton =
      from(0, 1, [](const Jet& x, const Jet& y) { return -exp(x) - y * y; });
  REQUIRE(newton.status == Termination::kLevelsOff);
  CHECK(newton.direction.normalized()[0] == Approx(-1));
}

TEST_CASE("a level ridge is not taken for a maximum, even if it curves") {
  CHECK(from(1, 3, [](const Jet& x, const Jet& y) { return -square(x + y); }).status ==
        Termination::kFlat);
  CHECK(from(1, 3, [](const Jet& x, const Jet& y) { return -square(x * y - 2.0); }).status ==
        Termination::kFlat);
}

TEST_CASE("the solver stops on a function without bound") {
  const NewtonResult newton = from(0, 1, [](const Jet& x, const Jet& y) { return x - y * y; });
  CHECK(newton.status != Termination::kMaximum);
  CHECK(newton.point[0] > 1e6);
}

}  // namespace
}  // namespace yudo
