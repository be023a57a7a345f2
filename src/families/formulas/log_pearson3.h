// The log-Pearson type III distribution: the natural log of x has Pearson's type III distribution,
// with mean meanlog, standard deviation sdlog and this skew. See pearson3.h.
#ifndef YUDO_FAMILIES_FORMULAS_LOG_PEARSON3_H
#define YUDO_FAMILIES_FORMULAS_LOG_PEARSON3_H

#include "families/formulas/pearson3.h"

namespace yudo {

template <class Real>
class LogPearson3 : public Formula<3> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "log_pearson3",    {"lp3"},   {real("meanlog"), positive("sdlog"), as_shape(real("skew"))},
        moving(kPositive), "meanlog", {"meanlog", "sdlog"}};
    info.submodels = {{"lognormal", {{"skew", 0}}}};
    info.unbounded = true;
    info.threshold = {0, 2, true};
    info.role = Role::kByName;
    return info;
  }

  static KnownMoments moments(double meanlog, double sdlog, double skew) {
    const double tilt = sdlog * skew / 2;
    return with_upper_index(tilt > 0 ? 1 / tilt : kInf,
                            {exp(meanlog + sdlog * sdlog / 2 * deviance_over_square(-tilt))});
  }

  LogPearson3(const Real& meanlog, const Real& sdlog, const Real& skew)
      : of_log_(meanlog, sdlog, skew), tilt_(value_of(sdlog) * value_of(skew) / 2) {}

  // The ends stay apart where both would underflow, or both overflow.
  Bounds<Value<Real>> support() const {
    const auto [lower, upper] = of_log_.support();
    return {exp(max(Value<Real>(kLogUnderflow), min(lower, Value<Real>(709)))),
            select(upper < 709, exp(max(upper, Value<Real>(-708))), kInf)};
  }

  Real log_density(Value<Real> x) const {
    const Value<Real> log_x = log(x);
    const auto [lower, upper] = of_log_.support();
    if (rarely(log_x < lower || log_x > upper)) return -kInf;
    return of_log_.log_density(log_x) - log_x;
  }
  // With a negative skew, the density starts as x^(-1 / tilt - 1) times a power of log x.
  double log_density_at_zero() const { return tilt_ < -1 ? kInf : -kInf; }
  Real tail(Value<Real> x, Wanted wanted) const { return of_log_.tail(log(x), wanted); }

  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const {
    return [of_log = of_log_.solver()](double p, Tail tail) { return exp(of_log(p, tail)); };
  }
  double draw(Random& random) const { return exp(of_log_.draw(random)); }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Table logs = logs_of(values);
    return Pearson3<double>::guesses(summarised(logs), fixed);
  }

  static Interval feasible(std::size_t index, Doubles theta, Interval covered) {
    return Pearson3<double>::feasible(index, theta,
                                      {log(covered.lower), log(std::max(covered.upper, 0.0))});
  }

 private:
  Pearson3<Real> of_log_;
  Value<Real> tilt_;
};

}  // namespace yudo

#endif
