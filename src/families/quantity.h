// The numbers that are reported about a distribution. Fits, regressions and intervals all get them
// here.
#ifndef YUDO_FAMILIES_QUANTITY_H
#define YUDO_FAMILIES_QUANTITY_H

#include <optional>
#include <string>

#include "families/family.h"

namespace yudo {

// Each kind is a function of one number, `at`. One that cannot be computed is NaN.
struct Quantity {
  enum class Kind {
    kMean,           // E[min(X, at)], so the mean at infinity
    kTailMean,       // the mean of the quantiles above the probability `at`
    kQuantile,       // the value with that probability at or below it
    kUpperQuantile,  // the value with that probability above it
    kCdf,            // the rest are at a value
    kSurvival,
    kHazard,
    kCumulativeHazard,
    kDensity
  };

  // "mean", "tail_mean", "quantile", "upper_quantile", "cdf", "survival", "hazard", "cumhaz" or
  // "density".
  static std::optional<Kind> kind_named(const std::string& name);

  // At many values under one distribution. `size` is as in Family.
  void evaluate(const Family& family, Doubles theta, Doubles at, Doubles size,
                Span<double> out) const;
  // At one. `size` is NaN for a family that has none.
  double operator()(const Family& family, Doubles theta, double at, double size = kNaN) const;
  // The values that it can take under any parameters.
  Interval range(const Family& family, double at, double size = kNaN) const;

  Kind kind = Kind::kMean;
  Interval given{};  // the window in which the value is given to lie
};

}  // namespace yudo

#endif
