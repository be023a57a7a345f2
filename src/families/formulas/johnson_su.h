// Johnson's SU distribution: gamma + delta asinh(z) is standard normal, with
// z = (x - location) / scale.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 12.
#ifndef YUDO_FAMILIES_FORMULAS_JOHNSON_SU_H
#define YUDO_FAMILIES_FORMULAS_JOHNSON_SU_H

#include "families/location_scale.h"
#include "families/moment_algebra.h"
#include "numerics/hyperbolic.h"

namespace yudo {

template <class Real>
class JohnsonSu : public Formula<4> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "johnson_su",
        {"johnsonsu"},
        {real("location"), positive("scale"), as_shape(real("gamma")), as_shape(positive("delta"))},
        kRealLine,
        "location",
        {"location", "scale"}};
    info.submodels = {
        {"normal", {{"delta", kInf}, {"gamma", 0}, {"scale", kInf}, {"location", "mean"}}, true},
        {"johnson_sl",
         {{"scale", 0},
          {"location", [](Jets sl) { return sl[0] - sl[1] / sl[2]; }},
          {"gamma", [](Jets sl) { return Jet(-sl[2].value() * kInf); }},
          {"delta", [](Jets sl) { return std::copysign(1, sl[2].value()) / sl[2]; }}}}};
    info.unbounded = true;
    info.role = Role::kByName;
    return info;
  }

  JohnsonSu(const Real& location, const Real& scale, const Real& gamma, const Real& delta)
      : location_(location),
        scale_(scale),
        gamma_(gamma),
        delta_(delta),
        log_constant_(log_ratio(delta, scale)) {}

  Real log_density(Value<Real> x) const {
    const Real z = (x - location_) / scale_;
    const Real log_cosh =
        rarely(abs(value_of(z)) > kSquareDominates) ? log_distance(x) : log1p_square(z) * 0.5;
    return log_normal_density(normal_score(x)) + (log_constant_ - log_cosh);
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return StandardNormal::tail(normal_score(x), wanted);
  }
  Real quantile(const Real& p, Tail tail) const { return at_score(normal_quantile(p, tail)); }

  double draw(Random& random) const { return at_score(random.normal()); }

  static KnownMoments moments(double location, double scale, double gamma, double delta) {
    const double excess = expm1(1 / (delta * delta));
    const double w = 1 + excess;
    const double tilt = -gamma / delta;
    const double spread = w * std::cosh(2 * tilt) + 1;
    const double third = w * (w + 2) * std::sinh(3 * tilt) + 3 * std::sinh(tilt);
    const double fourth = w * w * (w * w * (w * w + 2 * w + 3) - 3) * std::cosh(4 * tilt) +
                          4 * w * w * (w + 2) * std::cosh(2 * tilt) + 3 * (2 * w + 1);
    return moved(
        {sqrt(w) * std::sinh(tilt), sqrt(excess * spread / 2),
         sqrt(w * excess / (2 * spread)) * third / spread, fourth / (2 * spread * spread) - 3},
        location, scale);
  }

  // Towards the lognormal limit the scale vanishes, and gamma moves the values out to where the
  // hyperbolic sine is steep. The location's unit is the width of their nearer side.
  static double unit(std::size_t index, Doubles theta) {
    if (index != 0) return 1;
    const double tilt = std::clamp((std::abs(theta[2]) - 4) / theta[3], 0.0, 40.0);
    return theta[1] * std::cosh(tilt) / std::max(theta[3], 1.0);
  }

  // For each of a few tails, the start matches the quantiles at the normal scores -1, 0 and 1.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Sketch sketch(values);
    const double low = sketch.quantile(0.16);
    const double median = sketch.quantile(0.5);
    const double high = sketch.quantile(0.84);
    const double width = high > low ? high - low : 3 * sketch.spread();
    std::vector<Point> guesses;
    for (const double tried : {1.5, 0.6, 4.0}) {
      const double delta = fixed_or(fixed, 3, tried);
      const double lean = ((high - median) - (median - low)) / width / std::tanh(0.5 / delta);
      const double gamma = fixed_or(fixed, 2, -delta * std::atanh(std::clamp(lean, -0.9, 0.9)));
      const double scale =
          fixed_or(fixed, 1, width / (2 * std::cosh(gamma / delta) * std::sinh(1 / delta)));
      guesses.push_back({median + scale * std::sinh(gamma / delta), scale, gamma, delta});
    }
    // A small delta puts much of the mass close to the location, which has a mode in every gap.
    const std::vector<double>& x = sketch.sorted();
    for (std::size_t i = 1; i < x.size() && fixed[3] < 0.5 && is_free(fixed[0]); ++i) {
      const double below = static_cast<double>(i) / static_cast<double>(x.size());
      guesses.push_back(
          {x[i - 1] / 2 + x[i] / 2, guesses[0][1], normal_quantile(below, Tail::kLower), fixed[3]});
    }
    return guesses;
  }

 private:
  Real log_distance(Value<Real> x) const { return log_ratio(abs(x - location_), scale_); }

  Real normal_score(Value<Real> x) const {
    const Real z = (x - location_) / scale_;
    if (rarely(abs(value_of(z)) > kSquareDominates))
      return gamma_ + delta_ * (log_distance(x) + kLog2) * select(value_of(z) < 0, -1, 1);
    return gamma_ + delta_ * inverse_hyperbolic_sine(z);
  }
  Real at_score(const Real& score) const {
    const Real stretched = (score - gamma_) / delta_;
    const Real z = hyperbolic_sine(stretched);
    if (rarely(is_infinite(z)))
      return location_ + select(z < 0, -0.5, 0.5) * exp(log(scale_) + abs(stretched));
    return location_ + scale_ * z;
  }

  Real location_, scale_, gamma_, delta_, log_constant_;
};

}  // namespace yudo

#endif
