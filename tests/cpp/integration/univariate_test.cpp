#include "integration/univariate.h"

#include <catch2/catch.hpp>
#include <cmath>
#include <vector>

#include "integration/peak.h"
#include "integration/tail.h"
#include "numerics/log_gamma.h"
#include "numerics/logarithms.h"
#include "numerics/random.h"

namespace yudo::integration {
namespace {

constexpr Range kWholeLine{};
constexpr Range kPositive{{0, kInf}};
constexpr Range kUnit{{0, 1}};

template <class Log>
LogFunction from_log(Log log) {
  return [log](double x, double /*log_floor*/) {
    const double value = log(x);
    return Estimate{value, std::isfinite(value) ? 2 * kEpsilon * (1 + std::abs(value)) : 0};
  };
}

template <class Log>
void check_integral(Log log, const Domain& domain, double expected) {
  const Estimate found = integrate_univariate(from_log(log), domain, {1e-9}).estimate;
  CHECK(found.error < 1e-8);
  CHECK(std::abs(found.log_value - expected) <= 10 * found.error + 1e-13);
}

template <class Log>
Trend trend_to_infinity(Log log) {
  return follow_tail(from_log(log), RangeLink(kPositive, 3), kRight, {40, kInf}, kRough).trend;
}

TEST_CASE("a link inverts itself and keeps the digits next to its centre") {
  for (const Range& range : {kWholeLine, kPositive, kUnit, Range{{-1e20, 1e20}}}) {
    const RangeLink link(range, 0.25, 2);
    for (const double u : {-9.0, -0.3, 0.0, 0.7, 12.0}) {
      CHECK(link.u(link.x(u)) == Approx(u).margin(1e-9));
    }
    CHECK(link.x(link.u(0.2500001)) == Approx(0.2500001).epsilon(1e-14));
  }
}

TEST_CASE("a peak is found from a poor guess, however narrow") {
  const auto f = from_log([](double x) { return -std::pow((x - 852000) / 0.03, 2) / 2; });
  for (const Range& range : {kWholeLine, kPositive}) {
    const Peak peak = find_peak(f, range, {1, 1}).peak;
    CHECK(peak.x == Approx(852000).epsilon(1e-8));
    CHECK(peak.width == Approx(0.03).epsilon(0.1));
  }
}

TEST_CASE("gamma and beta kernels give their constants, poles included") {
  Random random(1);
  for (int i = 0; i < 100; ++i) {
    const double a = std::exp(8 * random.uniform() - 4);
    const double b = std::exp(8 * random.uniform() - 4);
    CAPTURE(a, b);
    check_integral([=](double x) { return (a - 1) * std::log(x) - b * x; }, {kPositive, {1, 1}},
                   log_gamma(a) - a * std::log(b));
    check_integral([=](double x) { return (a - 1) * std::log(x) + (b - 1) * std::log1p(-x); },
                   {kUnit, {0.5, 0.1}}, log_gamma(a) + log_gamma(b) - log_gamma(a + b));
  }
}

TEST_CASE("the rounding of points near 1e9 does not reach the result") {
  check_integral([](double x) { return -std::pow((x - 1e9) / 0.01, 2) / 2; },
                 {kWholeLine, {1e9, 1}}, kLogRoot2Pi + std::log(0.01));
}

TEST_CASE("kinks, jumps and ends of the support need not be announced") {
  check_integral([](double x) { return -std::abs(x - 0.3) - std::abs(x + 0.3); },
                 {kWholeLine, {2, 1}}, std::log(1.6) - 0.6);
  check_integral([](double x) { return x > 0.3 ? kLog2 : 0; }, {kUnit, {0.5, 0.1}}, std::log(1.7));
  check_integral([](double x) { return x < 7 ? -kInf : -x; }, {kWholeLine, {9, 1}}, -7);
}

TEST_CASE("landmarks lead to peaks that are far apart") {
  const std::vector<double> centres = {0, 1e6};
  Domain domain = {kWholeLine, {0, 1}};
  domain.landmarks = centres;
  domain.unit = 1;
  check_integral([](double x) { return -std::log1p(x * x) - std::log1p((x - 1e6) * (x - 1e6)); },
                 domain, std::log(2 * kPi / (1e12 + 4)));
}

TEST_CASE("a tail is judged by its slope, not by its height") {
  CHECK(trend_to_infinity([](double x) { return -1.001 * std::log(x); }) == Trend::kFalls);
  CHECK(trend_to_infinity([](double x) { return -std::log(x); }) == Trend::kLevel);
  CHECK(trend_to_infinity([](double x) { return std::max(-x, -5000.0); }) == Trend::kRises);
  CHECK(trend_to_infinity([](double x) { return -x / 1e40; }) == Trend::kFalls);
  CHECK(trend_to_infinity([](double x) { return -std::log(x * std::log(x)); }) ==
        Trend::kUndecided);
}

TEST_CASE("a panel gives the area up to any point") {
  const Panel panel([](double t) { return Term{std::exp(t), 0}; }, 1, 3, 0);
  CHECK(panel.area == Approx(std::exp(3) - std::exp(1)).epsilon(1e-14));
  CHECK(panel.area_up_to(1.7) == Approx(std::exp(1.7) - std::exp(1)).epsilon(1e-14));
}

}  // namespace
}  // namespace yudo::integration
