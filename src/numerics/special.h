// Special functions, in logs wherever the plain value can underflow. `Real` is double or Jet.
// None of them throws, warns or writes a global, so all are safe on worker threads.
#ifndef YUDO_NUMERICS_SPECIAL_H
#define YUDO_NUMERICS_SPECIAL_H

#include <functional>

#include "numerics/constants.h"
#include "numerics/jet.h"

namespace yudo {

// log(1 + x) - x, without cancellation near 0.
template <class Real>
Real log1pmx(const Real& x);

// log(1 - exp(x)) for x <= 0: one log tail from the other.
template <class Real>
Real log1mexp(const Real& x);

// The log of the tail `wanted`, from the log of the tail `known`.
template <class Real>
Real as_tail(Tail wanted, const Real& log_tail, Tail known) {
  return wanted == known ? log_tail : log1mexp(log_tail);
}

// log(exp(a) + exp(b)). Either or both may be -Inf.
template <class Real>
Real log_add_exp(const Real& a, const Real& b);

// log(a / b) for positive a and b: to full relative precision when they are close, and finite
// when the ratio itself would overflow or underflow.
template <class Real>
Real log_ratio(const Real& a, const Real& b);

template <class Real>
Real log_gamma(const Real& x);

// log Gamma(n + 1) less Stirling's approximation (n + 1/2) log n - n + log sqrt(2 pi), for n > 0.
template <class Real>
Real stirling_error(const Real& n);

// x log(x / mean) + mean - x for x >= 0 and mean >= 0, without cancellation when they are close.
template <class Real>
Real deviance_term(const Real& x, const Real& mean);

// log of mean^k exp(-mean) / Gamma(k + 1), for real k >= 0 and mean >= 0.
template <class Real>
Real log_poisson_term(const Real& k, const Real& mean);

// log of Gamma(a + b + 1) / (Gamma(a + 1) Gamma(b + 1)) p^a q^b, for real a, b >= 0. The caller
// gives both p and q = 1 - p, each to full precision.
template <class Real>
Real log_binomial_term(const Real& a, const Real& b, const Real& p, const Real& q);

// log P(Z > z) for a standard normal Z.
template <class Real>
Real log_normal_tail(const Real& z);

// log of Mills' ratio P(Z > z) / density(z).
template <class Real>
Real log_mills_ratio(const Real& z);

// log(1 - M(z + gap) / M(z)) for Mills' ratio M, z above -1 and gap > 0, however small the gap is.
template <class Real>
Real log_mills_fall(const Real& z, const Real& gap);

// A log tail of the gamma law with rate 1, at x in [0, Inf].
template <class Real>
Real log_gamma_tail(const Real& shape, const Real& x, Tail tail);

// A log tail of the beta law at x in [0, 1]. The caller gives y = 1 - x too, to full precision.
template <class Real>
Real log_beta_tail(const Real& a, const Real& b, const Real& x, const Real& y, Tail tail);

// The lower tail over the density of logit(x), for x up to (a + 1) / (a + b + 2) and a or b below
// kBetaFractionReach.
constexpr double kBetaFractionReach = 200;
double beta_tail_over_density(double a, double b, double x, double y);

// The normal value with the same tails as t, over the root of y = (df - 1/2) log(1 + t^2 / df). NaN
// unless df is above kStudentNearlyNormal and y below df / 30.
constexpr double kStudentNearlyNormal = 300;
double student_stretch(double y, double df);

// The quantiles take the probability p in [0, 1] of the given tail.
double normal_quantile(double p, Tail tail);
double gamma_quantile(double shape, double p, Tail tail);
// These two give a function, whose calls share the cost of the law's normalising constant.
using Quantile = std::function<double(double p, Tail)>;
Quantile beta_quantile(double a, double b);
Quantile student_quantile(double df);

}  // namespace yudo

#endif
