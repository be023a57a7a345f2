// The zeta distribution, or discrete power law: P(x) = x^-exponent / zeta(exponent), from 1.
// See Johnson, Kemp and Kotz, Univariate Discrete Distributions, chapter 11.
#ifndef YUDO_FAMILIES_FORMULAS_ZETA_H
#define YUDO_FAMILIES_FORMULAS_ZETA_H

#include "families/mean_log.h"
#include "families/moment_algebra.h"
#include "numerics/zeta.h"

namespace yudo {

template <class Real>
class Zeta : public WithMeanLog {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"zeta", {}, {as_shape({"exponent", {1, kInf}})}, kCountsFromOne};
    info.role = Role::kByName;
    return info;
  }

  explicit Zeta(const Real& exponent)
      : exponent_(exponent), whole_(exponent, 1), log_total_(log1p(whole_.later_terms())) {}

  Real log_density(Value<Real> x) const { return -exponent_ * log(x) - log_total_; }
  // One value at a time.
  Real tail([[maybe_unused]] Value<Real> x, [[maybe_unused]] Wanted wanted) const {
    if constexpr (kIsVector<Real>) {
      return kNaN;
    } else {
      const Real beyond =
          HurwitzZeta(exponent_, x + 1).log_over_integral() - whole_.log_over_integral();
      return as_tail(wanted.tail, beyond + (1 - exponent_) * log1p(x), Tail::kUpper);
    }
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSearch;
  double rough_quantile(double p, Tail tail) const {
    return exp((hazard_at(p, tail) - whole_.log_over_integral()) / (exponent_ - 1));
  }

  // By rejection from a Pareto variable (Devroye 1986, Non-Uniform Random Variate
  // Generation, 10.6).
  double draw(Random& random) const {
    const auto excess = [&](double x) { return -x * expm1((1 - exponent_) * log1p(1 / x)); };
    for (;;) {
      const double x = std::floor(exp(random.exponential() / (exponent_ - 1)));
      const double ratio = (x < kLargestCount ? excess(x) : exponent_ - 1) / excess(1);
      if (random.uniform() * ratio <= 1) return x;
    }
  }

  // The mean of x^k is zeta(exponent - k) / zeta(exponent). Those of (x - 1)^k are its differences.
  static KnownMoments moments(double exponent) {
    std::array<double, 5> sums{};
    for (std::size_t k = 0; k < sums.size(); ++k) {
      const double s = exponent - static_cast<double>(k);
      sums[k] = s > 1 ? HurwitzZeta(s, 1).later_terms() : kNaN;
    }
    const double total = 1 + sums[0];
    std::array<double, 4> raw{};
    for (double& moment : raw) {
      for (std::size_t k = 0; k + 1 < sums.size(); ++k) sums[k] = sums[k + 1] - sums[k];
      moment = sums[0] / total;
    }
    return with_upper_index(exponent - 1, from_raw_moments(1, raw));
  }

  Real mean_log_density(const Summary& data) const {
    return -exponent_ * data.extra[kMeanLog] - log_total_;
  }

  // As a Pareto variable from 1/2 or, where nearly all the values are 1, from the share of 2s.
  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    const double mean_log = values.summary.extra[kMeanLog];
    return {{std::max(1 + 1 / (mean_log + kLog2), -std::log2(mean_log))}};
  }

 private:
  Real exponent_;
  HurwitzZeta<Real> whole_;
  Real log_total_;
};

}  // namespace yudo

#endif
