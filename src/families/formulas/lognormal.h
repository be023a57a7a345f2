// The lognormal distribution: log x is normal, with mean meanlog and standard deviation sdlog.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 14.
#ifndef YUDO_FAMILIES_FORMULAS_LOGNORMAL_H
#define YUDO_FAMILIES_FORMULAS_LOGNORMAL_H

#include "families/formulas/normal.h"

namespace yudo {

template <class Real>
class Lognormal : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "lognormal", {"lnorm", "log_normal"}, {real("meanlog"), positive("sdlog")}, kPositive,
        "meanlog",   {"meanlog", "sdlog"}};
    info.has_closed_form = true;
    info.shifted_limits = {{"normal", {{"meanlog", kInf}, {"sdlog", 0}}}};
    return info;
  }

  static KnownMoments moments(double meanlog, double sdlog) {
    const double mean = std::exp(meanlog + sdlog * sdlog / 2);
    const double v = std::expm1(sdlog * sdlog);  // the squared coefficient of variation
    const double root = std::sqrt(v);
    return {mean, mean * root, (v + 3) * root, v * (16 + v * (15 + v * (6 + v)))};
  }

  Lognormal(const Real& meanlog, const Real& sdlog) : of_log_(meanlog, sdlog) {}

  Real log_density(Value<Real> x) const {
    const Value<Real> log_x = log(x);
    return of_log_.log_density(log_x) - log_x;
  }
  Real tail(Value<Real> x, Wanted wanted) const { return of_log_.tail(log(x), wanted); }
  Real quantile(const Real& p, Tail tail) const { return exp(of_log_.quantile(p, tail)); }

  double draw(Random& random) const { return exp(of_log_.draw(random)); }

  static constexpr bool kSufficient = true;
  enum Extra { kMeanLog, kSdLog };
  static void summarise(const Values& values, Summary& data) {
    const LogMoments logs = log_moments(values);
    data.extra = {log(logs.centre) + logs.offset, logs.sd};
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    std::vector<Summary> logs(parts.size());
    std::transform(parts.begin(), parts.end(), logs.begin(), of_logs);
    const Summary all = pooled_moments(logs);
    whole.extra = {all.mean, all.sd};
  }
  Real mean_log_density(const Summary& data) const {
    return of_log_.mean_log_density(of_logs(data)) - data.extra[kMeanLog];
  }

  static std::vector<Point> guesses(Values values, const Fixed& fixed) {
    values.summary = of_logs(values.summary);
    return Normal<Real>::guesses(values, fixed);
  }

 private:
  static Summary of_logs(Summary data) {
    data.mean = data.extra[kMeanLog];
    data.sd = data.extra[kSdLog];
    return data;
  }

  Normal<Real> of_log_;
};

}  // namespace yudo

#endif
