// The skew normal distribution: f(x) = 2 dnorm(z) pnorm(shape z) / scale, with
// z = (x - location) / scale. See Azzalini (2014), The Skew-Normal and Related Families, chapters 2
// and 3.
#ifndef YUDO_FAMILIES_FORMULAS_SKEW_NORMAL_H
#define YUDO_FAMILIES_FORMULAS_SKEW_NORMAL_H

#include "families/formulas/half_normal.h"
#include "families/newton_quantile.h"
#include "numerics/skew_normal_tail.h"

namespace yudo {

template <class Real>
class SkewNormal : public Formula<3> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"skew_normal",
                    {"sn", "skewnorm"},
                    {real("location"), positive("scale"), as_shape(real("shape"))},
                    kRealLine,
                    "location",
                    {"location", "scale"}};
    info.submodels = {{"normal", {{"shape", 0}, {"location", "mean"}, {"scale", "sd"}}, true},
                      {"shifted_half_normal", {{"shape", kInf}}},
                      {"reflected_half_normal", {{"shape", -kInf}}}};
    info.role = Role::kByName;
    return info;
  }

  SkewNormal(const Real& location, const Real& scale, const Real& shape)
      : location_(location), scale_(scale), shape_(shape), log_constant_(kLog2 - log(scale)) {}

  Real log_density(Value<Real> x) const {
    const Real z = (x - location_) / scale_;
    if (rarely(is_infinite(value_of(z)))) return -kInf;
    return log_normal_density(z) + log_normal_tail(-z * shape_) + log_constant_;
  }
  // One value at a time. A negative shape is the mirror image of a positive one.
  Real tail([[maybe_unused]] Value<Real> x, [[maybe_unused]] Wanted wanted) const {
    if constexpr (kIsVector<Real>) {
      return kNaN;
    } else {
      const double side = value_of(shape_) < 0 ? -1 : 1;
      const Real z = (x - location_) / scale_ * side;
      const SkewNormalTail found = smaller_skew_normal_tail(value_of(z), value_of(shape_) * side);
      const Real log_tail = found.log.value == -kInf ? -kInf : chain(found.log, z, shape_ * side);
      return as_tail(side < 0 ? opposite(wanted.tail) : wanted.tail, log_tail, found.tail);
    }
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const {
    return [this, standard = SkewNormal(0, 1, std::abs(shape_))](double p, Tail tail) {
      const Target target(p, tail);
      return location_ +
             scale_ * (shape_ < 0 ? -standard.solve(target.mirrored()) : standard.solve(target));
    };
  }

  double draw(Random& random) const {
    const double root = std::hypot(1, shape_);
    const double folded = shape_ / root * std::abs(random.normal());
    return location_ + scale_ * (folded + random.normal() / root);
  }

  static KnownMoments moments(double location, double scale, double shape) {
    const double mean = StandardHalfNormal::kMoments.mean * (shape / std::hypot(1, shape));
    const double sd = sqrt(1 - mean * mean);
    return moved(
        {mean, sd, (2 - kPi / 2) * std::pow(mean / sd, 3), 2 * (kPi - 3) * std::pow(mean / sd, 4)},
        location, scale);
  }

  static double unit(std::size_t index, Doubles theta) {
    const double root = std::hypot(1, theta[2]);
    return index == 0 ? theta[1] / root : root;
  }

  // The likelihood is level at shape 0, so a search seldom crosses it, and each side needs starts.
  // They have the data's mean and variance, unless a steep side would then all but rule out a
  // value.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    constexpr double kMostBeyond = 1.5;  // in widths of that side
    const Summary& data = values.summary;
    const double side = data.mean < Sketch(values).quantile(0.5) ? -1 : 1;
    std::vector<Point> guesses;
    for (const double tried : {1.5, 4.0, 8.0, 15.0, -2.0, -6.0}) {
      const double shape = fixed_or(fixed, 2, side * tried);
      const KnownMoments standard = moments(0, 1, shape);
      const double scale = fixed_or(
          fixed, 1,
          is_free(fixed[0]) ? data.sd / standard.sd : std::hypot(data.sd, data.mean - fixed[0]));
      const double location = data.mean - scale * standard.mean;
      const double furthest = (shape > 0 ? data.min : data.max) + kMostBeyond * scale / shape;
      const bool is_steep = std::abs(tried) > 5 && is_free(fixed[2]);
      const bool is_beyond = is_steep && (location - furthest) * shape > 0;
      guesses.push_back({is_beyond ? furthest : location, scale, shape});
    }
    return guesses;
  }

 private:
  // For the standard distribution with a positive shape. Its quantile is below the half-normal's,
  // and above that of the normal part in draw().
  double solve(const Target& target) const {
    const double score = target.normal_score();
    const Interval bracket = {std::max(score, score / std::hypot(1, shape_)),
                              StandardHalfNormal::quantile(target.p, target.tail)};
    const bool from_above = target.tail == Tail::kUpper || bracket.upper * shape_ > 1;
    const auto at = [&](double z) {
      return TailAndDensity{tail(z, {target.tail}), log_density(z)};
    };
    return newton_quantile(at, target, from_above ? bracket.upper : bracket.lower, bracket);
  }

  Real location_, scale_, shape_, log_constant_;
};

}  // namespace yudo

#endif
