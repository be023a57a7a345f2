#ifndef YUDO_FAMILIES_LAWS_LOGNORMAL_H
#define YUDO_FAMILIES_LAWS_LOGNORMAL_H

#include "families/laws/normal.h"
#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Lognormal : public LawDefaults {
 public:
  static FamilyInfo info() {
    return {"lognormal",
            {"lnorm", "log_normal"},
            {real("meanlog"), positive("sdlog")},
            kPositive,
            {0, 1}};
  }

  explicit Lognormal(Span<const Real> theta) : of_log_(theta) {}

  template <class X>
  auto log_density(X x) const {
    const X log_x = log(std::move(x));
    return of_log_.log_density(log_x) - log_x;
  }

  Real log_tail(double x, Tail tail) const { return of_log_.log_tail(log(x), tail); }
  Batch cdf(Batch x, Tail tail) const { return of_log_.cdf(log(std::move(x)), tail); }

  Batch quantile(Batch p, Tail tail) const { return exp(of_log_.quantile(std::move(p), tail)); }

  double draw(Random& random) const { return exp(of_log_.draw(random)); }

  static constexpr bool kSufficient = true;
  enum Extra { kMeanLog, kSdLog };
  static void summarise(const Values& values, Summary& data) {
    const LogMoments logs = log_moments(values);
    data.extra = {log(logs.centre) + logs.offset, logs.sd};
  }
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return Normal<Real>::mean_log_density(theta, of_logs(data)) - data.extra[kMeanLog];
  }

  template <class Number>
  static std::pair<Number, Number> on_logs(Span<const Number> theta, double reference) {
    return {theta[0] - log(reference), theta[1]};
  }
  static std::unique_ptr<Sum> fast_sum(const SumRequest& request) {
    return sum_on_logs<Lognormal, StandardNormal>(request);
  }

  static constexpr bool kClosedForm = true;
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    return Normal<Real>::guesses({{}, {}, {}, of_logs(values.summary)}, fixed);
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
