// The generalised gamma distribution: with v = (log x - mu) / sigma, exp(Q v) / Q^2 is gamma with
// shape 1 / Q^2 and rate 1. With Q = 0 it is the lognormal. See log_gamma_variable.h.
#ifndef YUDO_FAMILIES_FORMULAS_GENERALIZED_GAMMA_H
#define YUDO_FAMILIES_FORMULAS_GENERALIZED_GAMMA_H

#include "families/log_gamma_variable.h"

namespace yudo {

template <class Real>
class GeneralizedGamma : public Formula<3> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"generalized_gamma",
                    {"generalised_gamma", "gengamma"},
                    {real("mu"), positive("sigma"), as_shape(real("Q"))},
                    kPositive,
                    "mu",
                    {"mu", "sigma"}};
    const auto log_of_second = [](Jets t) { return log(t[1]); };
    const auto q_of_first = [](Jets t) { return q_of_shape(t[0]); };
    info.submodels = {
        {"lognormal", {{"Q", 0}, {"mu", "meanlog"}, {"sigma", "sdlog"}}},
        {"weibull", {{"Q", 1}, {"mu", log_of_second}, {"sigma", "shape", reciprocal}}},
        {"gamma",
         {{"mu", [](Jets t) { return log(t[0] / t[1]); }},
          {"sigma", q_of_first},
          {"Q", q_of_first}}},
        {"inverse_gamma",
         {{"mu", [](Jets t) { return log(t[1] / t[0]); }},
          {"sigma", q_of_first},
          {"Q", [](Jets t) { return -q_of_shape(t[0]); }}}},
        {"frechet", {{"Q", -1}, {"mu", log_of_second}, {"sigma", "shape", reciprocal}}},
        {"half_normal",
         {{"Q", kRoot2}, {"sigma", 1 / kRoot2}, {"mu", [](Jets t) { return log(t[0]); }}}},
        {"pareto", {{"Q", -kInf}, {"sigma", 0}, {"mu", log_of_second}}},
        {"power_function", {{"Q", kInf}, {"sigma", 0}, {"mu", log_of_second}}}};
    info.role = Role::kByName;
    return info;
  }

  // The mean is a ratio of gamma functions, here in Stirling's form, which is smooth through Q = 0.
  static KnownMoments moments(double mu, double sigma, double q) {
    const double y = sigma * q;
    const double excess = sigma * sigma * (1 - (1 + y) * deviance_over_square(y) / 2) -
                          log1p(y) / 2 + stirling_error((1 + y) / (q * q)) -
                          stirling_error(1 / (q * q));
    return with_upper_index(y < 0 ? -1 / y : kInf, {exp(mu + excess)});
  }

  GeneralizedGamma(const Real& mu, const Real& sigma, const Real& q)
      : mu_(mu), sigma_(sigma), log_sigma_(log(sigma)), variable_(q) {}

  Real log_density(Value<Real> x) const {
    const Value<Real> log_x = log(x);
    return variable_.log_density((log_x - mu_) / sigma_) - log_sigma_ - log_x;
  }
  // With Q > 0, the density starts as x^(1 / (sigma Q) - 1).
  Real log_density_at_zero() const {
    const Real& q = variable_.q();
    return log_power_at_zero(value_of(q) > 0 ? 1 - value_of(sigma_ * q) : 1,
                             variable_.log_peak() + 1 / (q * q) - mu_ - log_sigma_);
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return variable_.tail((log(x) - mu_) / sigma_, wanted);
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const {
    return [this](double p, Tail tail) {
      return exp(mu_ + sigma_ * log_gamma_variable_quantile(variable_.q(), p, tail));
    };
  }
  double draw(Random& random) const {
    return exp(mu_ + sigma_ * draw_log_gamma_variable(variable_.q(), random));
  }

  // The skewness of v is about -Q, and its variance about sqrt(1 + Q^2 + Q^4). A maximum can also
  // lie near an edge, with a large Q.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Table table = logs_of(values);
    const Values logs = summarised(table);
    std::vector<Point> guesses;
    for (const double tried : {-skewness_of(logs), 0.0, -1.5, 1.5, -5.0, 5.0}) {
      const double q = fixed_or(fixed, 2, tried);
      const double sigma = fixed_or(fixed, 1, logs.summary.sd / sqrt(std::hypot(1, q, q * q)));
      guesses.push_back({best_mu(logs, q / sigma), sigma, q});
    }
    return guesses;
  }

 private:
  // Given Q / sigma, the estimate of mu makes the mean of exp(Q v) equal to 1.
  static double best_mu(const Values& logs, double rate) {
    const Summary& data = logs.summary;
    if (!(std::abs(rate) * data.sd > 1e-6)) return data.mean;
    const double top = rate > 0 ? data.max : data.min;
    double sum = 0;
    for (std::size_t i = 0; i < logs.count(); ++i)
      sum += logs.weight(i) * exp(rate * (logs.x[i] - top));
    return top + log(sum / data.weight) / rate;
  }

  Real mu_, sigma_, log_sigma_;
  LogGammaVariable<Real> variable_;
};

}  // namespace yudo

#endif
