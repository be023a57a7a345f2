// A quantile can jump, or be infinite, as the parameters change, but the tails are smooth. The
// point of a region that puts most mass beyond a value has its quantile beyond it, if any point
// has. Repeating that converges as fast as Newton's method (Dinkelbach, 1967).
#ifndef YUDO_INFERENCE_QUANTILE_LIMITS_H
#define YUDO_INFERENCE_QUANTILE_LIMITS_H

#include "inference/confidence.h"
#include "inference/limits.h"

namespace yudo {

// One quantile, as a function of a likelihood's parameters. What it is made from must outlive it.
class QuantileFunction {
 public:
  QuantileFunction(const Family& family, double p, Doubles size, const FamilyParameters& at)
      : family_(family), p_(p), size_(size), at_(at) {}

  double operator()(Doubles theta) const;
  bool is_discrete() const { return family_.info().support.discrete; }
  // Whether it is smooth and quick to compute, so that it can be profiled like any function.
  bool is_regular(Doubles theta) const;

  // The log odds of a value above a cut, such that more mass to that side of the cut moves the
  // quantile beyond x.
  ParameterFunction log_odds_at(double x, int side) const;
  // Whether a step from x to `next`, on the way from the estimate, leaves nothing more to find.
  bool is_last_step(double estimate, double x, double next) const;

  double limit_by_tails(const ProfileLimits& limits, int side) const;

 private:
  Point parameters(Doubles theta) const {
    return at_ ? at_(theta) : Point(theta.begin(), theta.end());
  }

  const Family& family_;
  double p_;
  Doubles size_;
  const FamilyParameters& at_;
};

}  // namespace yudo

#endif
