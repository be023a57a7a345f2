// The exponentially modified Gaussian distribution: x is a normal variable with mean mu and
// standard deviation sigma, plus an exponential one with mean tau. With z = (x - mu) / sigma and
// Mills' ratio M, f(x) = dnorm(z) M(sigma / tau - z) / tau. See Grushka (1972), Analytical
// Chemistry 44, 1733-1738.
#ifndef YUDO_FAMILIES_FORMULAS_EXGAUSSIAN_H
#define YUDO_FAMILIES_FORMULAS_EXGAUSSIAN_H

#include "families/location_scale.h"
#include "families/newton_quantile.h"

namespace yudo {

template <class Real>
class Exgaussian : public Formula<3> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"exgaussian",
                    {"ex_gaussian", "exgauss", "emg"},
                    {real("mu"), positive("sigma"), positive("tau")},
                    kRealLine,
                    "mu",
                    {"mu", "sigma", "tau"}};
    info.submodels = {
        {"normal", {{"tau", 0}, {"mu", "mean"}, {"sigma", "sd"}}, true},
        {"shifted_exponential", {{"sigma", 0}, {"mu", "location"}, {"tau", "scale"}}}};
    info.role = Role::kByName;
    return info;
  }

  Exgaussian(const Real& mu, const Real& sigma, const Real& tau)
      : mu_(mu), sigma_(sigma), tau_(tau), ratio_(sigma / tau), log_tau_(log(tau)) {}

  Real log_density(Value<Real> x) const {
    if (rarely(value_of(ratio_) > kNormalRatio))
      return log_normal_density(standardise(x)) - log(sigma_);
    return log_delayed(x) - log_tau_;
  }

  // The upper tail is the normal's plus tau f(x). It gives the lower too, unless that is small.
  Real tail(Value<Real> x, Wanted wanted) const {
    constexpr double kSmallLowerTail = 0.02;
    if (rarely(value_of(ratio_) > kNormalRatio))
      return StandardNormal::tail(standardise(x), wanted);
    Real upper = log_add_exp(log_normal_tail(standardise(x)), log_delayed(x));
    if (rarely(value_of(upper) > -kSmallLowerTail, upper)) {
      if constexpr (!kIsVector<Real>) return as_tail(wanted.tail, log_lower_tail(x), Tail::kLower);
    }
    return from_log_tail(wanted, upper, Tail::kUpper);
  }

  // The quantile is above the normal part's, and below the sum of the two parts' at half its upper
  // tail.
  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const {
    return [this, centred = Exgaussian(0, sigma_, tau_)](double p, Tail tail) {
      const Target target(p, tail);
      const double log_above = target.log_of(Tail::kUpper);
      const Interval bracket = {
          sigma_ * target.normal_score(),
          sigma_ * sqrt(2 * (kLog2 - log_above)) + tau_ * (kLog2 - log_above)};
      const double lower_start = -tau_ * log_above > sigma_ ? -tau_ * log_above : bracket.lower;
      const auto at = [&](double x) {
        return TailAndDensity{centred.tail(x, {target.tail}), centred.log_density(x)};
      };
      return mu_ + newton_quantile(at, target,
                                   target.tail == Tail::kLower ? lower_start : bracket.upper,
                                   bracket);
    };
  }

  double draw(Random& random) const {
    const double normal = sigma_ * random.normal();
    return mu_ + (normal + tau_ * random.exponential());
  }

  static KnownMoments moments(double mu, double sigma, double tau) {
    const double sd = std::hypot(sigma, tau);
    return {mu + tau, sd, 2 * std::pow(tau / sd, 3), 6 * std::pow(tau / sd, 4)};
  }

  // Each start has the data's mean and variance, with a different share of that from tau.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    std::vector<Point> guesses;
    for (const double share : {0.2, 0.6, 0.95}) {
      const double tau = fixed_or(fixed, 2, data.sd * sqrt(share));
      guesses.push_back({data.mean - tau, data.sd * sqrt(1 - share), tau});
    }
    // A heavy tail swells the variance, and hides how sharply the values start.
    const Sketch sketch(values);
    const double start = sketch.quantile(0.1);
    guesses.push_back({start, (start - data.min) / 2 + sketch.spread() / 20, data.mean - start});
    return guesses;
  }

 private:
  static constexpr double kNormalRatio = 1e150;  // past this sigma / tau, tau is lost in rounding

  Real standardise(Value<Real> x) const { return (x - mu_) / sigma_; }
  // log(dnorm(z) / dnorm(z - sigma / tau)), in a form that does not cancel.
  Real log_tilt(Value<Real> x) const { return ratio_ * ratio_ * 0.5 - (x - mu_) / tau_; }

  // log(tau f(x)), which is the chance that the normal part is below x and the sum above it.
  [[gnu::noinline]] Real log_delayed(Value<Real> x) const {
    const Real z = standardise(x);
    const Real w = ratio_ - z;
    if (rarely(value_of(z) < -kNormalRatio * 1e5)) return -kInf;
    const auto by_mills = [&] {
      const Value<Real> mills = mills_polynomial(abs(value_of(w)));
      const auto [mean, variance] = normal_excess<Value<Real>>(value_of(w), 1 / mills);
      return log_normal_density(z) + chain({log(mills), -mean, variance}, w);
    };
    return branch(value_of(w) > 0, by_mills, [&] { return log_tilt(x) + log_normal_tail(w); });
  }

  // It is dnorm(z) (M(-z) - M(sigma / tau - z)). Where z is well above 0, M(-z) would overflow, and
  // the reflection of M gives two positive terms.
  Real log_lower_tail(Value<Real> x) const {
    const Real z = standardise(x);
    const auto fall_from = [&](const Real& from) -> Real {
      if (is_infinite(value_of(z) * value_of(z))) return -kInf;
      const bool cancels = 20 * value_of(ratio_) < 2 + value_of(from);
      return log_normal_density(z) + (cancels
                                          ? log_mills_fall(from, ratio_)
                                          : log(mills_ratio(from) - mills_ratio(from + ratio_)));
    };
    return value_of(z) < 0.7 ? fall_from(-z)
                             : log_add_exp(log1mexp(log_tilt(x)), fall_from(z - ratio_));
  }

  Real mu_, sigma_, tau_, ratio_, log_tau_;
};

}  // namespace yudo

#endif
