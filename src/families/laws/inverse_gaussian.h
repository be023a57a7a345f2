#ifndef YUDO_FAMILIES_LAWS_INVERSE_GAUSSIAN_H
#define YUDO_FAMILIES_LAWS_INVERSE_GAUSSIAN_H

#include "families/law.h"

namespace yudo {

template <class Real>
class InverseGaussian : public LawDefaults {
 public:
  static FamilyInfo info() {
    return {"inverse_gaussian",
            {"invgauss", "wald"},
            {positive("mean"), positive("shape")},
            kPositive,
            {0, 1}};
  }

  explicit InverseGaussian(Span<const Real> theta)
      : mean_(theta[0]),
        root_shape_(sqrt(theta[1])),
        log_constant_(log(root_shape_) - kLogRoot2Pi) {}

  Real log_density(double x) const {
    if (x == 0) return -kInf;
    const Real z = standardise(x);
    return log_constant_ - 1.5 * log(x) - z * z * 0.5;
  }

  // With Mills' ratio M, the tails are density(z) (M(-z) + M(far)) and density(z) (M(z) - M(far)).
  Real log_tail(double x, Tail tail) const {
    const Real z = standardise(x);
    const Real gap = root_shape_ * (2 / sqrt(x));
    if (std::abs(value_of(z)) > 1e150) {
      return (value_of(z) > 0) == (tail == Tail::kLower) ? 0 : -kInf;
    }
    const Real far = log_mills_ratio(z + gap);
    if (value_of(z) < -0.7) {
      const Real lower = log_normal_tail(-z) + log1p(exp(far - log_mills_ratio(-z)));
      return as_tail(tail, lower, Tail::kLower);
    }
    return as_tail(tail, log_normal_tail(z) + log1mexp(far - log_mills_ratio(z)), Tail::kUpper);
  }

  // Michael, Schucany and Haas (1976).
  double draw(Random& random) const {
    const double root = std::abs(random.normal()) * sqrt(mean_) / (2 * root_shape_);
    const double ratio = (root + std::hypot(1, root)) * (root + std::hypot(1, root));
    return random.uniform() * (1 + ratio) < ratio ? mean_ / ratio : mean_ * ratio;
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

  static std::vector<Point> guesses(const Values& values, const Held& held) {
    const Summary& data = values.summary;
    const double miss = data.mean / held_or(held, 0, data.mean) - 1;
    return {{data.mean, data.mean / (data.extra[kHarmonicExcess] + miss * miss)}};
  }

 private:
  Real standardise(double x) const { return (x - mean_) / mean_ * (root_shape_ / sqrt(x)); }

  Real mean_, root_shape_, log_constant_;
};

}  // namespace yudo

#endif
