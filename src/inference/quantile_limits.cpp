#include "inference/quantile_limits.h"

#include <algorithm>
#include <cmath>

#include "families/custom_family.h"
#include "numerics/logarithms.h"

namespace yudo {

double QuantileFunction::operator()(Doubles theta) const {
  double x = kNaN;
  family_.quantile(Tail::kLower, parameters(theta), {&p_, 1}, size_, {&x, 1});
  return x;
}

bool QuantileFunction::is_regular(Doubles theta) const {
  return has_regular_quantiles(family_, parameters(theta));
}

ParameterFunction QuantileFunction::log_odds_at(double x, int side) const {
  constexpr double kPastAllData = 1e30;  // where a cdf that ends below 1 has ended
  const double before = is_discrete() ? x - 1 : std::nextafter(x, -kInf);
  const double cut = side > 0 ? x : (x == kInf ? kPastAllData : before);
  return [this, cut](Doubles theta) {
    const auto log_tail = [&, own = parameters(theta)](Part part) {
      double value = kNaN;
      family_.evaluate(part, own, {&cut, 1}, size_, {&value, 1});
      return value;
    };
    if (is_discrete()) return log_tail(Part::kUpperTail) - log_tail(Part::kLowerTail);
    // A tail of a user's density costs a quadrature, and the smaller one has the digits of both.
    const double smaller = log_tail(p_ > 0.5 ? Part::kUpperTail : Part::kLowerTail);
    return (p_ > 0.5 ? 1 : -1) * (smaller - log1mexp(smaller));
  };
}

bool QuantileFunction::is_last_step(double estimate, double x, double next) const {
  constexpr double kLastStep = 1e-4;  // relative; it leaves an error of about its square
  const Support& support = family_.info().support;
  const double scale =
      std::min({std::abs(next - estimate), next - support.range.lower, support.range.upper - next});
  return next == x || (!support.discrete && std::abs(next - x) < kLastStep * scale);
}

double QuantileFunction::limit_by_tails(const ProfileLimits& limits, int side) const {
  const Support& support = family_.info().support;
  const Point& anchor = limits.region().anchor().theta;
  const double origin = (*this)(anchor);
  double x = origin;
  const double enough = std::log((1 - p_) / p_) + 3 * side;
  const double endless = support.discrete ? std::min(kLargestCount, 1e6 * (std::abs(x) + 1)) : kInf;
  for (const Trace& trace : limits.traces()) {
    if (trace.points.empty()) continue;
    const double there = (*this)(trace.points.back());
    if (side * (there - x) > 0) x = there;
  }
  for (int round = 0; round < 100 && side * x < endless; ++round) {
    const ParameterFunction log_odds = log_odds_at(x, side);
    if (std::isinf(log_odds(anchor))) return x;
    const double further = (*this)(limits.of_function(log_odds, {}, side, enough).theta);
    if (!(side * (further - x) > 0)) return x;
    if (is_last_step(origin, x, further)) return further;
    x = further;
  }
  return side < 0 ? support.range.lower : support.range.upper;
}

}  // namespace yudo
