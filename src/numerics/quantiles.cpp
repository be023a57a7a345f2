// Quantiles of the normal, gamma, beta and t distributions. The log of a gamma variable and the log
// odds of a beta variable have log-concave tails, on which Halley's method needs few steps.
#include "numerics/quantiles.h"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>

#include "numerics/beta_tail.h"
#include "numerics/gamma_tail.h"
#include "numerics/tail_root.h"

namespace yudo {
namespace {

constexpr double kNormalShape = 1e13;   // past it, the first guesses are exact to rounding
constexpr double kLogNegligible = -40;  // the log of a relative error that rounding hides

// The log of the x at which x^shape / shape!, a bound on the lower tail, reaches the target.
double log_gamma_floor(double shape, const Target& target) {
  return (target.log_of(Tail::kLower) + log_factorial(shape)) / shape;
}

// Wilson and Hilferty (1931): the cube root is nearly normal.
double cube_root_guess(double shape, const Target& target) {
  const double change = target.normal_score() / (3 * sqrt(shape)) - 1 / (9 * shape);
  return shape + shape * (change * (3 + change * (3 + change)));
}

double gamma_guess(double shape, const Target& target, double floor) {
  if (floor < 0.2 * (shape + 1) && (shape < 1 || target.tail == Tail::kLower)) {
    const double ratio = floor / (shape + 1);
    return floor * (1 + ratio * (1 + ratio * (1.5 * shape + 2.5) / (shape + 2)));
  }
  if (target.tail == Tail::kUpper && (shape < 0.3 || -target.log_p > 3 * shape + 2)) {
    // Two rounds of solving tail = x^shape exp(-x) / (Gamma(shape) (x + 1 - shape)).
    const double level = -target.log_p - log_gamma(shape);
    double x = std::max(level, 0.0) + shape + 0.3;
    for (int round = 0; round < 2; ++round) {
      x = std::max(floor, level + shape * log(x) - log(x + 1 - shape));
    }
    return x;
  }
  return std::max(floor, cube_root_guess(shape, target));
}

// Abramowitz and Stegun 26.5.22, for shapes above 1.
double normal_odds_guess(double a, double b, const Target& target) {
  const double z = target.normal_score();
  const double s = 1 / (2 * a - 1);
  const double t = 1 / (2 * b - 1);
  const double h = 2 / (s + t);
  const double lambda = (z * z - 3) / 6;
  return a / b * exp(2 * (z * sqrt(h + lambda) / h + (t - s) * (lambda + 5. / 6 - 2 / (3 * h))));
}

// For a <= b and b > 1.
double odds_guess(double a, double b, const Target& target) {
  if (a > 1 && b < a * a) return normal_odds_guess(a, b, target);
  // rate log(1 + odds) is nearly gamma with shape a, which for a = 1/2 is half a squared normal.
  const double rate = b + 0.5 * (a - 1);
  const double gamma = a == 0.5 && target.tail == Tail::kUpper
                           ? 0.5 * std::pow(normal_quantile(0.5 * target.p, Tail::kUpper), 2)
                           : gamma_guess(a, target, exp(log_gamma_floor(a, target)));
  const double plain = gamma / rate;
  const double correction = plain < 3 ? (1 - a) / rate * (plain + (a + 1) / rate) / 24 : 0;
  return expm1(plain * (1 + correction));
}

// The odds x / (1 - x) at the quantiles of one beta distribution.
class BetaOdds {
 public:
  BetaOdds(double a, double b)
      : mirrored_(a > b),
        a_(std::min(a, b)),
        b_(std::max(a, b)),
        log_a_beta_(log1p(a_ / b_) - log_choose_power(a_, b_, 1.0)),
        log_b_beta_(log_a_beta_ + log_ratio(b_, a_)),
        log_beta_(log_a_beta_ - log(a_)),
        log_size_(log(a_) - log1p(a_ / b_)),
        reach_(kLogNegligible - log1p(b_)) {}

  // Raised to a power: the root of odds that overflow may itself be finite.
  double operator()(const Target& target, double power) const {
    return mirrored_ ? solve(target.mirrored(), -power) : solve(target, power);
  }

 private:
  double solve(const Target& target, double power) const;

  bool mirrored_;
  double a_, b_;                    // the smaller first
  double log_a_beta_, log_b_beta_;  // of a B(a, b) and b B(a, b)
  double log_beta_, log_size_, reach_;
};

double BetaOdds::solve(const Target& target, double power) const {
  const double a = a_;
  const double b = b_;
  if (a > kNormalShape) return std::pow(normal_odds_guess(a, b, target), power);
  // The lower tail is below odds^a / (a B(a, b)), and the upper below odds^-b / (b B(a, b)).
  const double least = (target.log_of(Tail::kLower) + log_a_beta_) / a;
  const double most = -(target.log_of(Tail::kUpper) + log_b_beta_) / b;
  if (least < reach_) return exp(power * least);
  if (most > -reach_) return exp(power * most);

  const auto local = [&](double odds) {
    const double y = 1 / (1 + odds);
    const double x = odds * y;
    // It only steers the steps, so the plain formula will do until it cancels badly.
    const double log_density = a < 1e3 ? a * log(odds) - (a + b) * log1p(odds) - log_beta_
                                       : log_binomial_term(a, b, x, y) + log_size_;
    return Local{log_beta_tail(a, b, x, y, target.tail), log_density, a * y - b * x};
  };
  const double guess = b > 1 ? odds_guess(a, b, target) : exp(least < -most ? least : most);
  const Interval bracket = {std::max(0.5 * exp(least), kSmallest * kEpsilon), 2 * exp(most)};
  return std::pow(solve_tail(local, target, guess, bracket), power);
}

bool is_probability(double p) { return p >= 0 && p <= 1; }

}  // namespace

double normal_quantile(double p, Tail tail) {
  if (!is_probability(p)) return kNaN;
  if (p == 0.5) return 0;
  if (p == 0 || p == 1) return (p == 0) == (tail == Tail::kUpper) ? kInf : -kInf;
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const double upper = kRoot2 * boost::math::erfc_inv(2 * p, InDoubles());
  return tail == Tail::kUpper ? upper : -upper;
}

double gamma_quantile(double shape, double p, Tail tail) {
  if (!is_probability(p) || !(shape >= 0)) return kNaN;
  const Target target(p, tail);
  if (target.p == 0) return target.tail == Tail::kLower ? 0 : kInf;
  if (shape == 0 || shape == kInf) return shape;
  if (shape > kNormalShape) return cube_root_guess(shape, target);
  const double log_floor = log_gamma_floor(shape, target);
  const double floor = exp(log_floor);
  if (log_floor < kLogNegligible) return floor;

  const double log_shape = log(shape);
  const auto local = [&](double x) {
    return Local{log_gamma_tail(shape, x, target.tail), log_poisson_term(shape, x) + log_shape,
                 shape - x};
  };
  const double ceiling = 2 * (shape - target.log_p);  // by Chernoff's bound
  return solve_tail(local, target, gamma_guess(shape, target, floor), {0.5 * floor, ceiling});
}

Quantile beta_quantile(double a, double b) {
  return [a, b, odds_at = BetaOdds(a, b)](double p, Tail tail) -> double {
    if (!is_probability(p) || !(a >= 0 && b >= 0)) return kNaN;
    const Target target(p, tail);
    if (target.p == 0) return target.tail == Tail::kLower ? 0 : 1;
    if (a == b && (p == 0.5 || a == kInf)) return 0.5;
    if (a == 0 || b == kInf) return 0;
    if (b == 0 || a == kInf) return 1;
    const double odds = odds_at(target, 1);
    return odds < 1 ? odds / (1 + odds) : 1 - 1 / (1 + odds);
  };
}

// T^2 / df is the odds of a beta variable with shapes 1/2 and df / 2.
Quantile student_quantile(double df) {
  return [df, odds_at = BetaOdds(0.5, 0.5 * df)](double p, Tail tail) {
    if (!is_probability(p) || !(df > 0)) return kNaN;
    if (df > 1e20 || p == 0 || p == 0.5 || p == 1) return normal_quantile(p, tail);
    if (df > kStudentNearlyNormal) {
      const double z = normal_quantile(p, tail);
      double root = z;
      for (int round = 0; round < 3; ++round) root = z / student_stretch(root * root, df);
      if (!std::isnan(root)) return std::copysign(sqrt(df * expm1(root * root / (df - 0.5))), z);
    }
    const Target both_sides(2 * std::min(p, 1 - p), Tail::kUpper);
    const double distance = sqrt(df) * odds_at(both_sides, 0.5);
    return (p < 0.5) == (tail == Tail::kUpper) ? distance : -distance;
  };
}

}  // namespace yudo
