#include "families/quantity.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "families/conditional.h"
#include "families/hazard.h"
#include "families/moments.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

void evaluate_whole(Quantity::Kind kind, const Family& family, Doubles theta, Doubles at,
                    Doubles size, Span<double> out) {
  using Kind = Quantity::Kind;
  switch (kind) {
    case Kind::kMean:
    case Kind::kTailMean:
      for (std::size_t i = 0; i < at.size(); ++i) {
        poll_at(i);
        const auto mean = kind == Kind::kMean ? limited_mean : tail_mean;
        out[i] = mean(family, theta, entry(size, i, kNaN), at[i]);
      }
      return;
    case Kind::kQuantile:
      return family.quantile(Tail::kLower, theta, at, size, out);
    case Kind::kUpperQuantile:
      return family.quantile(Tail::kUpper, theta, at, size, out);
    case Kind::kCdf:
      return family.evaluate_plain(Part::kLowerTail, theta, at, size, out);
    case Kind::kSurvival:
      return family.evaluate_plain(Part::kUpperTail, theta, at, size, out);
    case Kind::kHazard:
      return hazards(family, theta, at, size, out);
    case Kind::kCumulativeHazard:
      family.evaluate(Part::kUpperTail, theta, at, size, out);
      for (double& value : out) value = 0 - value;  // never -0
      return;
    case Kind::kDensity:
      return family.evaluate_plain(Part::kDensity, theta, at, size, out);
  }
}

}  // namespace

std::optional<Quantity::Kind> Quantity::kind_named(const std::string& name) {
  constexpr std::array kNames = {"mean",     "tail_mean", "quantile", "upper_quantile", "cdf",
                                 "survival", "hazard",    "cumhaz",   "density"};
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (name == kNames[i]) return static_cast<Kind>(i);
  }
  return std::nullopt;
}

void Quantity::evaluate(const Family& family, Doubles theta, Doubles at, Doubles size,
                        Span<double> out) const {
  if (given.lower == -kInf && given.upper == kInf)
    return evaluate_whole(kind, family, theta, at, size, out);
  evaluate_whole(kind, Conditional(family, given), theta, at, size, out);
}

double Quantity::operator()(const Family& family, Doubles theta, double at, double size) const {
  double value = kNaN;
  evaluate(family, theta, {&at, 1}, {&size, std::isnan(size) ? 0U : 1U}, {&value, 1});
  return value;
}

Interval Quantity::range(const Family& family, double at, double size) const {
  const Support& support = family.info().support;
  Interval values = intersect(support.range, given);
  if (support.sized) values.upper = std::fmin(values.upper, size);
  if (support.discrete) values = {std::ceil(values.lower), std::floor(values.upper)};
  switch (kind) {
    case Kind::kMean:
      return {std::min(values.lower, at), std::min(values.upper, at)};
    case Kind::kTailMean:
    case Kind::kQuantile:
    case Kind::kUpperQuantile:
      return values;
    case Kind::kCdf:
    case Kind::kSurvival:
      return {0, 1};
    case Kind::kHazard:
    case Kind::kDensity:
      return {0, support.discrete ? 1 : kInf};
    case Kind::kCumulativeHazard:
      break;
  }
  return {0, kInf};
}

}  // namespace yudo
