#include <array>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <catch2/catch.hpp>
#include <cmath>
#include <vector>

#include "numerics/beta_tail.h"
#include "numerics/gamma_tail.h"
#include "numerics/quantiles.h"

namespace yudo {
namespace {

using Jet = FixedJet<double, 2>;
using PackJet = FixedJet<Pack, 2>;

Approx near(double expected, double tolerance = 1e-13) {
  return Approx(expected).epsilon(tolerance);
}

// A variable whose coordinate is its log.
Jet in_logs(double value, std::size_t coordinate) {
  return exp(Jet::variable(0, coordinate)) * value;
}

void check_surface(const Jet& found, const Surface<double>& expected) {
  // A curvature is a difference of terms as large as the slope.
  const double rounding = 8 * kEpsilon * std::abs(expected.x);
  CHECK(found.value() == near(expected.value));
  CHECK(found.slope(0) == near(expected.x, 1e-10));
  CHECK(found.slope(1) == near(expected.y, 1e-10));
  CHECK(found.curvature(0, 0) == near(expected.xx, 1e-10).margin(rounding));
  CHECK(found.curvature(0, 1) == near(expected.xy, 1e-10).margin(rounding));
  CHECK(found.curvature(1, 1) == near(expected.yy, 1e-10).margin(rounding));
}

PackJet widened(const Jet& x) {
  return PackJet::build([&](Slot k) { return x.slots[k]; });
}

Jet first_lane(const PackJet& x) {
  return Jet::build([&](Slot k) { return x.slots[k].lanes[0]; });
}

constexpr std::array<double, 13> kMagnitudes = {1e-300, 1e-100, 1e-10, 0.01, 0.5,   1,    2,
                                                13,     500,    1e8,   1e16, 1e100, 1e300};
constexpr std::array<double, 6> kProbabilities = {1e-300, 1e-20, 1e-3, 0.2, 0.5, 0.9};
constexpr std::array<Tail, 2> kTails = {Tail::kLower, Tail::kUpper};

// Whether p lies between the tails just either side of its supposed quantile x.
template <class LogTail>
bool brackets(LogTail log_tail, double x, double p) {
  const double below = log_tail(std::max(0.0, x * (1 - 1e-11) - kSmallest)) - log(p);
  const double above = log_tail(x * (1 + 1e-11) + kSmallest) - log(p);
  return std::min(below, above) < 1e-12 && std::max(below, above) > -1e-12;
}

// The tables hold values and derivatives in the logs of two arguments, worked to 60 digits.
TEST_CASE("gamma tails and their derivatives are right in every region") {
  struct Case {
    double shape, x;
    Tail tail;
    Surface<double> expected;
  };
  const std::vector<Case> cases = {
      {1e-10,
       0.5,
       Tail::kUpper,
       {-23.60607380193283, 1.000000000052411, -1.083528528915962, 5.241043780274611e-11,
        6.934971506700247e-11, -0.6322698086251604}},
      {0.3,
       5,
       Tail::kUpper,
       {-7.336511403146536, 1.580370344697655, -5.604359528216735, 0.4800214734826836,
        0.2621814902813136, -5.068355938895048}},
      {2,
       1,
       Tail::kLower,
       {-1.330893268204055, -2.09048499455132, 1.392211191177333, -3.355587458517727,
        1.733186438845527, -0.5460408096620751}},
      {2,
       9,
       Tail::kUpper,
       {-6.697414907005954, 3.769052875591633, -8.1, 1.229024959124717, 1.783396368040638, -8.91}},
      {12,
       12,
       Tail::kLower,
       {-0.619148547215927, -2.584733426474959, 2.549049383285325, -9.247415070557658,
        7.880827317672948, -6.497652758427297}},
      {50,
       100,
       Tail::kUpper,
       {-18.25648066709179, 36.09004411972918, -51.89622337335717, -13.60068338280237,
        48.31634361098676, -98.40683174952437}},
      {500,
       20,
       Tail::kLower,
       {-1133.423586295037, -1609.979232230545, 480.0415728708064, -2109.395058509016,
        499.9567998437761, -19.9567062906357}},
      {3,
       100000.0,
       Tail::kUpper,
       {-99977.66727625062, 31.77045338991528, -99998.00002000001, 28.21604678918124,
        2.999969999400018, -99999.99997999999}},
  };
  for (const Case& c : cases) {
    CAPTURE(c.shape, c.x);
    CHECK(log_gamma_tail(c.shape, c.x, c.tail) == near(c.expected.value));
    check_surface(log_gamma_tail(in_logs(c.shape, 0), in_logs(c.x, 1), c.tail), c.expected);
    const PackJet shape = widened(in_logs(c.shape, 0));
    const PackJet x = widened(in_logs(c.x, 1));
    const PackJet log_density = log_poisson_term(shape, x) + log(shape);
    check_surface(first_lane(log_gamma_tail(shape, x, c.tail)), c.expected);
    check_surface(first_lane(log_gamma_tail(shape, x, c.tail, &log_density)), c.expected);
  }
}

TEST_CASE("beta tails and their derivatives are right in every region") {
  struct Case {
    double a, b, x;
    Surface<double> expected;
  };
  const std::vector<Case> cases = {
      {1e-08,
       3,
       0.1,
       {-9.975850974591706e-09, -9.975851019242956e-09, 9.069624084812485e-09,
        -9.975851108545454e-09, 9.069624085163808e-09, -4.380805757359364e-09}},
      {0.5,
       500000000000.0,
       1e-12,
       {-0.3817151463021261, -0.4740078467822326, 0.3544374526137806, -0.6416181098805488,
        0.3931382191525406, -0.1256259078155232}},
      {0.5,
       500000000000.0,
       2e-11,
       {-7.744246416873472e-06, -1.686005426437104e-05, 8.099973683311438e-05,
        -4.402518285145031e-05, 0.0001727776566325613, -0.0007695040608800738}},
      {3,
       4,
       0.2,
       {-2.313848285272756, -3.116986876460877, 1.837828355997601, -4.088344947700181,
        1.644888025327767, -0.2112755359574698}},
      {3,
       4,
       0.75,
       {-0.0383226790066782, -0.08564895708137019, 0.1633580229451681, -0.196844772431342,
        0.3065516379896019, -0.5103015341847865}},
      {300,
       400,
       0.43,
       {-0.6313606316410102, -9.782462088996953, 9.809656617918318, -111.0484055014288,
        106.4582283279909, -101.853921391705}},
      {2000,
       5,
       0.25,
       {-2746.508231823286, -2768.594380974112, 29.04758434053043, -2772.583071425698,
        4.987941820816748, 23.52698307850082}},
  };
  for (const Case& c : cases) {
    CAPTURE(c.a, c.b, c.x);
    CHECK(log_beta_tail(c.a, c.b, c.x, 1 - c.x, Tail::kLower) == near(c.expected.value));
    check_surface(log_beta_tail<Jet>(in_logs(c.a, 0), in_logs(c.b, 1), c.x, 1 - c.x, Tail::kLower),
                  c.expected);
    const PackJet a = widened(in_logs(c.a, 0));
    const PackJet b = widened(in_logs(c.b, 1));
    const PackJet log_density =
        log_binomial_term<PackJet, PackJet, PackJet>(a, b, c.x, 1 - c.x) + log(a) + log_share(b, a);
    for (const PackJet* given : {&log_density, static_cast<const PackJet*>(nullptr)})
      check_surface(first_lane(log_beta_tail<PackJet>(a, b, c.x, 1 - c.x, Tail::kLower, given)),
                    c.expected);
  }
}

TEST_CASE("the normal tail agrees with erfc, and Mills' ratio with its limit") {
  for (const double z : {0.0, 0.3, 2.0, 7.9, 8.1, 20.0}) {
    const double tail = 0.5 * std::erfc(z / sqrt(2.0));
    CHECK(log_normal_tail(z) == near(log(tail)));
    CHECK(log_normal_tail(-z) == near(log1p(-tail)));
    CHECK(normal_quantile(tail, Tail::kUpper) == near(z));
  }
  const Jet far = log(mills_ratio(Jet::variable(1e9, 0)));
  CHECK(far.value() == near(log(1e-9)));
  CHECK(far.slope(0) == near(-1e-9));
  CHECK(far.curvature(0, 0) == near(1e-18));
}

TEST_CASE("small remainders keep their relative accuracy") {
  const Jet error = stirling_error(in_logs(1e12, 0));
  CHECK(error.value() == near(1e-12 / 12));
  CHECK(error.slope(0) == near(-1e-12 / 12));
  CHECK(error.curvature(0, 0) == near(1e-12 / 12));
  const Jet remainder = log1pmx(in_logs(1e-20, 0));
  CHECK(remainder.value() == near(-0.5e-40));
  CHECK(remainder.slope(0) == near(-1e-40));
  CHECK(remainder.curvature(0, 0) == near(-2e-40));
}

TEST_CASE("Stirling's error obeys the recurrence of the gamma function") {
  for (int i = 1; i < 120; ++i) {
    const double n = 0.1 * i;
    CHECK(stirling_error(n) - stirling_error(n + 1) ==
          Approx((n + 0.5) * log1p(1 / n) - 1).epsilon(0).margin(2e-15));
  }
}

TEST_CASE("log-gamma and its derivatives agree with Boost's, one at a time and in vectors") {
  for (double x = 1e-8; x < 1e8; x *= 1.13) {
    CAPTURE(x);
    const Jet at = Jet::variable(x, 0);
    for (const Jet& found : {log_gamma(at), first_lane(log_gamma(widened(at)))}) {
      CHECK(found.value() == near(boost::math::lgamma(x), 1e-14).margin(2e-15));
      CHECK(found.slope(0) == near(boost::math::digamma(x), 1e-14).margin(1e-14));
      CHECK(found.curvature(0, 0) == near(boost::math::trigamma(x), 1e-12));
    }
    if (x < 0.9) CHECK(log_factorial(x) == near(std::log1p(boost::math::tgamma1pm1(x)), 2e-14));
  }
}

TEST_CASE("count terms match their closed forms, at the ends too") {
  CHECK(log_poisson_term(12.0, 3.0) == near(log(531441 / 479001600.0) - 3));
  CHECK(log_binomial_term(3.0, 7.0, 0.5, 0.5) == near(log(120.0 / 1024)));
  CHECK(log_binomial_term(2.0, 1e15, 3e-15, 1 - 3e-15) == near(log(4.5) - 3));
  CHECK(log_poisson_term(0.0, Jet::variable(2, 0)).slope(0) == -1);
  CHECK(log_binomial_term(0.0, 5.0, 0.0, 1.0) == 0);
}

TEST_CASE("the two tails sum to 1 at any magnitude") {
  for (const double a : kMagnitudes) {
    for (const double b : kMagnitudes) {
      CAPTURE(a, b);
      CHECK(exp(log_gamma_tail(a, b, Tail::kLower)) + exp(log_gamma_tail(a, b, Tail::kUpper)) ==
            near(1));
      for (const double x : kProbabilities) {
        CAPTURE(x);
        CHECK(exp(log_beta_tail(a, b, x, 1 - x, Tail::kLower)) +
                  exp(log_beta_tail(a, b, x, 1 - x, Tail::kUpper)) ==
              near(1));
      }
    }
  }
}

TEST_CASE("quantiles invert the tails at any magnitude") {
  for (const Tail tail : kTails) {
    for (const double p : kProbabilities) {
      CHECK(student_quantile(1)(p / 2, tail) ==
            near((tail == Tail::kUpper ? 1 : -1) / std::tan(kPi * p / 2), 1e-12));
      for (const double a : kMagnitudes) {
        CAPTURE(tail, p, a);
        CHECK(brackets([&](double x) { return log_gamma_tail(a, x, tail); },
                       gamma_quantile(a, p, tail), p));
        for (const double b : kMagnitudes) {
          const auto log_tail = [&](double x) {
            return log_beta_tail(a, b, x, std::max(0.0, 1 - x), tail);
          };
          const double x = beta_quantile(a, b)(p, tail);
          CAPTURE(b, x);
          CHECK(brackets(log_tail, x, p));
        }
      }
    }
  }
}

}  // namespace
}  // namespace yudo
