// The inverse Gaussian distribution: f(x) = sqrt(shape / (2 pi x^3)) exp(-z^2 / 2), with
// z = (x / mean - 1) sqrt(shape / x). See Johnson, Kotz and Balakrishnan, Continuous Univariate
// Distributions, chapter 15.
#ifndef YUDO_FAMILIES_FORMULAS_INVERSE_GAUSSIAN_H
#define YUDO_FAMILIES_FORMULAS_INVERSE_GAUSSIAN_H

#include "families/gamma_variable.h"
#include "numerics/tail_root.h"

namespace yudo {

template <class Real>
class InverseGaussian : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"inverse_gaussian",
                    {"invgauss", "wald"},
                    {positive("mean"), as_shape(positive("shape"))},
                    kPositive,
                    "mean",
                    {"mean", "shape"}};
    info.has_closed_form = true;
    info.shifted_limits = {{"normal", {{"mean", kInf}, {"shape", kInf}}}};
    return info;
  }

  static KnownMoments moments(double mean, double shape) {
    const double variation = std::sqrt(mean / shape);
    return {mean, mean * variation, 3 * variation, 15 * mean / shape};
  }

  InverseGaussian(const Real& mean, const Real& shape)
      : mean_(mean), root_shape_(sqrt(shape)), log_root_shape_(log(root_shape_)) {}

  Real log_density(Value<Real> x) const {
    return log_root_shape_ - 1.5 * log(x) + log_normal_density(standardise(x));
  }

  // With Mills' ratio M, the tails are density(z) (M(-z) + M(z + gap)) and the same times
  // M(z) - M(z + gap). Below z = -0.7 the first is under 1/2.
  Real tail(Value<Real> x, Wanted wanted) const {
    const Real z = standardise(x);
    const Real gap = root_shape_ * (2 / sqrt(x));
    if (rarely(is_infinite(value_of(z) * value_of(z))))
      return select(value_of(z) * sign_of(wanted.tail) < 0, 0, -kInf);
    const auto is_upper = value_of(z) > -0.7;
    const Value<Real> side = select(is_upper, 1, -1);
    const Real log_factor = branch(
        is_upper && 20 * value_of(gap) < 2 + value_of(z), [&] { return log_mills_fall(z, gap); },
        [&] { return log(mills_ratio(z * side) - mills_ratio(z + gap) * side); });
    return from_log_tail(wanted, log_normal_density(z) + log_factor, is_upper);
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const {
    return [this](double p, Tail tail) { return solve(Target(p, tail)); };
  }

  // Michael, Schucany and Haas (1976).
  double draw(Random& random) const {
    const double root = root_ratio(std::abs(random.normal()));
    const bool above = random.uniform() * (1 + root * root) < 1;
    return above ? mean_ * root * root : mean_ / root / root;
  }

  static constexpr bool kSufficient = true;
  enum Extra { kHarmonicExcess, kLogGap };
  static void summarise(const Values& values, Summary& data) {
    data.extra = {harmonic_moments(values).excess, log_gap(values)};
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    const auto excess = [&](const Summary& part) {
      const double miss = part.mean / whole.mean - 1;
      return (part.extra[kHarmonicExcess] + miss * miss) * (whole.mean / part.mean);
    };
    whole.extra = {
        mean_over(parts, whole, excess),
        merged_log_gap(parts, whole, kLogGap, [](const Summary& part) { return part.mean; })};
  }
  Real mean_log_density(const Summary& data) const {
    return log_density(data.mean) + 1.5 * data.extra[kLogGap] -
           root_shape_ * root_shape_ / data.mean * (data.extra[kHarmonicExcess] / 2);
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double miss = data.mean / fixed_or(fixed, 0, data.mean) - 1;
    return {{data.mean, data.mean / (data.extra[kHarmonicExcess] + miss * miss)}};
  }

 private:
  Real standardise(Value<Real> x) const { return (x - mean_) / mean_ * (root_shape_ / sqrt(x)); }

  // The root of x / mean, or of its reciprocal if that is larger, where |standardise(x)| is `z`.
  double root_ratio(double z) const {
    const double r = z * sqrt(mean_) / (2 * root_shape_);
    return r + (r < 1e100 ? sqrt(1 + r * r) : r);
  }

  double unstandardise(double z) const {
    const double root = root_ratio(std::abs(z));
    return std::clamp(z > 0 ? mean_ * root * root : mean_ / root / root, kSmallest * kEpsilon,
                      kLargest);
  }

  // The lower tail lies between the normal one at z and twice that. It is near the first when
  // shape / mean is large, and near the second when it is small.
  double solve(const Target& target) const {
    const bool lower = target.tail == Tail::kLower;
    const double most = target.normal_score();
    const double least = lower ? normal_quantile(target.p / 2, Tail::kLower)
                               : -1.26 * target.p / (1 - target.p * target.p);
    const double guess = std::max(least, most - sqrt(mean_) / (2 * root_shape_));
    const auto local = [&](double x) {
      const double z = standardise(x);
      const double slope = -0.5 - z * (z / 2 + root_shape_ / sqrt(x));
      return Local{tail(x, {target.tail}), log_density(x) + log(x), slope};
    };
    const Interval bracket = {unstandardise(least), unstandardise(most)};
    return solve_tail(local, target, unstandardise(guess), bracket);
  }

  Real mean_, root_shape_, log_root_shape_;
};

}  // namespace yudo

#endif
