// The Weibull distribution: 1 - F(x) = exp(-(x / scale)^shape).
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 21.
#ifndef YUDO_FAMILIES_FORMULAS_WEIBULL_H
#define YUDO_FAMILIES_FORMULAS_WEIBULL_H

#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Weibull : public ShapeScale<Real, StandardMinimum> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"weibull", {},      {as_shape(positive("shape")), positive("scale")},
                    kPositive, "scale", {"shape", "scale"}};
    info.submodels = {
        {"exponential", {{"shape", 1}, {"scale", "rate", reciprocal}}},
        {"rayleigh",
         {{"shape", 2}, {"scale", "scale", [](double scale) { return kRoot2 * scale; }}}}};
    info.shifted_limits = {{"gumbel_min", {{"shape", kInf}, {"scale", kInf}}}};
    info.has_solved_guess = true;
    return info;
  }

  static KnownMoments moments(double shape, double scale) {
    return {scale * std::exp(log_gamma_1p(1 / shape))};
  }

  using ShapeScale<Real, StandardMinimum>::ShapeScale;

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const bool solve = values.logs != nullptr && is_free(fixed[0]) && is_free(fixed[1]);
    return {solve ? solved(values) : Weibull::from_log_moments(values, fixed, -kEulerGamma)};
  }

 private:
  // A pass of this costs less than a step of the general solver, which is then left only to verify.
  // With K the cumulant function of log x, the shape solves K'(shape) = mean + 1 / shape, here by
  // Halley's method, and the log of the scale is K(shape) / shape.
  static Point solved(const Values& values) {
    const Values& logs = *values.logs;
    double shape = StandardMinimum::kSd / logs.summary.sd;
    for (int pass = 1;; ++pass) {
      const auto [level, slope, curvature, skew] = cumulants(logs, shape);
      const double excess = slope - logs.summary.mean - 1 / shape;
      const double rate = curvature + 1 / (shape * shape);
      const double halley = excess * (skew - 2 / (shape * shape * shape)) / (2 * rate);
      const double step = std::max(-excess / (rate - std::min(halley, rate / 2)), -shape / 2);
      shape += step;
      if (std::abs(step) > 2e-3 * shape && pass < 8) continue;
      const double there = level + step * (slope + step * (curvature / 2 + step * skew / 6));
      return {shape, values.summary.mean * exp(there / shape)};
    }
  }
};

}  // namespace yudo

#endif
