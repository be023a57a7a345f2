#ifndef YUDO_FAMILIES_LAWS_INVERSE_GAUSSIAN_H
#define YUDO_FAMILIES_LAWS_INVERSE_GAUSSIAN_H

#include "families/law.h"
#include "numerics/tail_root.h"

namespace yudo {

template <class Real>
class InverseGaussian : public LawDefaults {
 public:
  static FamilyInfo info() {
    return {"inverse_gaussian",
            {"invgauss", "wald"},
            {positive("mean"), as_shape(positive("shape"))},
            kPositive,
            {0, 1}};
  }

  explicit InverseGaussian(Span<const Real> theta)
      : mean_(theta[0]),
        root_shape_(sqrt(theta[1])),
        log_constant_(log(root_shape_) - kLogRoot2Pi) {}

  template <class X>
  auto log_density(const X& x) const {
    const auto z = standardise(x);
    return log_constant_ - 1.5 * log(x) - z * z * 0.5;
  }

  // With Mills' ratio M, the tails are density(z) (M(-z) + M(z + gap)) and the same times
  // M(z) - M(z + gap).
  Real log_tail(double x, Tail tail) const {
    const Real z = standardise(x);
    const Real gap = root_shape_ * (2 / sqrt(x));
    if (std::isinf(value_of(z) * value_of(z)))
      return (value_of(z) > 0) == (tail == Tail::kLower) ? 0 : -kInf;
    if (value_of(z) < -0.7) {
      const Real ratio = exp(log_mills_ratio(z + gap) - log_mills_ratio(-z));
      return as_tail(tail, log_normal_tail(-z) + log1p(ratio), Tail::kLower);
    }
    return as_tail(tail, log_normal_tail(z) + log_mills_fall(z, gap), Tail::kUpper);
  }
  Batch cdf(const Batch& x, Tail tail) const {
    const Batch z = standardise(x);
    const Batch density = exp(standard_at<standard::NormalDensity>(z));
    const Batch far = density * mills_ratio_beyond(z + 2 * root_shape_ / sqrt(x));
    Batch normal = tail_from_beyond(density * mills_ratio_beyond(z), z, tail);
    if (tail == Tail::kLower)
      return each(std::move(normal) + far, [](double p) { return std::min(p, 1.0); });
    Batch upper = std::move(normal) - far;
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (has_cancelled(upper[i], far[i])) upper[i] = kNaN;
    }
    return upper;
  }

  Batch quantile(Batch p, Tail tail) const {
    return each(std::move(p), [&](double one) { return solve(Target(one, tail)); });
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
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return InverseGaussian(theta).log_density(data.mean) + 1.5 * data.extra[kLogGap] -
           theta[1] / data.mean * (data.extra[kHarmonicExcess] / 2);
  }

  static constexpr bool kClosedForm = true;
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double miss = data.mean / fixed_or(fixed, 0, data.mean) - 1;
    return {{data.mean, data.mean / (data.extra[kHarmonicExcess] + miss * miss)}};
  }

 private:
  template <class X>
  auto standardise(const X& x) const {
    return (x - mean_) / mean_ * (root_shape_ / sqrt(x));
  }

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
      return Local{log_tail(x, target.tail), log_density(x) + log(x), slope};
    };
    const Interval bracket = {unstandardise(least), unstandardise(most)};
    return solve_tail(local, target, unstandardise(guess), bracket);
  }

  Real mean_, root_shape_, log_constant_;
};

}  // namespace yudo

#endif
