// The von Mises distribution of angles: f(x) = exp(kappa cos(x - mu)) / (2 pi I0(kappa)). Its tails
// end opposite mu. See Mardia and Jupp (2000), Directional Statistics, sections 3.5.4 and 5.3.
#ifndef YUDO_FAMILIES_FORMULAS_VON_MISES_H
#define YUDO_FAMILIES_FORMULAS_VON_MISES_H

#include "families/circular.h"
#include "families/formula.h"
#include "families/newton_quantile.h"

namespace yudo {

template <class Real>
class VonMises : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"von_mises", {"vonmises"}, {real("mu"), closed(positive("kappa"))},
                    kCircle,     "mu",         {"mu", "kappa"}};
    info.role = Role::kByName;
    return info;
  }

  VonMises(const Real& mu, const Real& kappa)
      : mu_(mu), kappa_(kappa), log_peak_(-2 * kLogRoot2Pi - log_scaled_bessel_i0(kappa)) {}

  Bounds<Value<Real>> support() const { return {value_of(mu_) - kPi, value_of(mu_) + kPi}; }

  Real log_density(Value<Real> x) const { return log_peak_ - kappa_ * versine(x - mu_); }
  // One value at a time.
  Real tail([[maybe_unused]] Value<Real> x, [[maybe_unused]] Wanted wanted) const {
    if constexpr (kIsVector<Real>) {
      return kNaN;
    } else {
      const Real distance = abs(x - mu_);
      const Real beyond =
          value_of(distance) < kPi
              ? log_peak_ +
                    chain(log_arc_integral(value_of(distance), value_of(kappa_)), distance, kappa_)
              : -kInf;
      return as_tail(wanted.tail, beyond, x > value_of(mu_));
    }
  }

  // The quantile is nearer to mu than the uniform distribution's, and 2 sqrt(kappa) sin(x / 2) is
  // nearly normal.
  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const {
    return [this, centred = VonMises(0, kappa_)](double p, Tail tail) {
      const Target given(p, tail);
      if (given.p == 0.5) return mu_;
      const Target upper(given.p, Tail::kUpper);
      const double start = 2 * std::asin(std::min(1.0, upper.normal_score() / (2 * sqrt(kappa_))));
      const auto at = [&](double x) {
        return TailAndDensity{centred.tail(x, {Tail::kUpper}), centred.log_density(x)};
      };
      return mu_ +
             sign_of(given.tail) * newton_quantile(at, upper, start, {0, kPi - kTurn * given.p});
    };
  }

  // By rejection, from the uniform or from the normal that versine(x) >= 2 (x / pi)^2 gives.
  double draw(Random& random) const {
    const bool is_broad = kappa_ < 1;
    for (;;) {
      const double normal = is_broad ? 0 : random.normal();
      const double x =
          is_broad ? kTurn * (random.uniform() - 0.5) : normal * kPi / (2 * sqrt(kappa_));
      if (std::abs(x) < kPi && random.exponential() > kappa_ * versine(x) - normal * normal / 2)
        return mu_ + x;
    }
  }

  // Those of the angle within half a turn of mu.
  static KnownMoments moments(double mu, double /*kappa*/) { return {mu, kNaN, 0}; }

  static constexpr bool kSufficient = true;
  enum Extra { kDirection, kVariance };
  static void summarise(const Values& values, Summary& data) {
    const CircularMoments angles = circular_moments(values);
    data.extra = {angles.direction, angles.variance};
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    const double origin = parts[0].extra[kDirection];
    const auto sine = [&](const Summary& part) {
      return (1 - part.extra[kVariance]) * std::sin(part.extra[kDirection] - origin);
    };
    const auto mean_versine = [&](const Summary& part) {
      return angles_of(part).mean_versine(origin);
    };
    const CircularMoments angles = circular_moments(
        origin, mean_over(parts, whole, sine), mean_over(parts, whole, mean_versine), whole.mean);
    whole.extra = {angles.direction, angles.variance};
  }
  Real mean_log_density(const Summary& data) const {
    return log_peak_ - kappa_ * angles_of(data).mean_versine(mu_);
  }

  static double unit(std::size_t index, Doubles theta) {
    return index == 0 ? 1 / sqrt(1 + theta[1]) : 1;
  }

  // The approximation of Banerjee and others (2005) to kappa, from the mean of cos(x - mu).
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const CircularMoments angles = angles_of(values.summary);
    const double spread = angles.mean_versine(fixed_or(fixed, 0, angles.direction));
    const double cosine = 1 - spread;
    return {{angles.direction, cosine * (2 - cosine * cosine) / (spread * (2 - spread))}};
  }

 private:
  static CircularMoments angles_of(const Summary& data) {
    return {data.extra[kDirection], data.extra[kVariance]};
  }

  Real mu_, kappa_, log_peak_;
};

}  // namespace yudo

#endif
