// The log of the gamma function, and its differences from Stirling's approximation.
#include <array>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <cmath>

#include "numerics/series.h"
#include "numerics/special_parts.h"

namespace yudo {
namespace {

// Stirling's series is the sum of kStirling[j] / n^(2 j + 1) (DLMF 5.11.1).
using StirlingSeries = std::array<double, 8>;
constexpr StirlingSeries kStirling = {1. / 12,   -1. / 360,      1. / 1260, -1. / 1680,
                                      1. / 1188, -691. / 360360, 1. / 156,  -3617. / 122400};

// Differentiates a series in 1 / n^(2 j + power), and multiplies by n.
constexpr StirlingSeries differentiated(StirlingSeries series, double power) {
  for (double& coefficient : series) {
    coefficient *= -power;
    power += 2;
  }
  return series;
}
constexpr StirlingSeries kStirlingSlope = differentiated(kStirling, 1);
constexpr StirlingSeries kStirlingCurvature = differentiated(kStirlingSlope, 2);

double sum_at(const StirlingSeries& series, double n) {
  const double inverse = 1 / n;
  return inverse * polynomial(series, inverse * inverse);
}

// Stirling's series at x + step less that at x, by Horner's rule for a divided difference.
template <class Real>
Real stirling_change(const Real& x, const Real& step) {
  const Real u = 1.0 / (x + step);
  const Real v = 1.0 / x;
  const Real u2 = u * u;
  const Real v2 = v * v;
  Real at_v = 0.0;
  Real divided = 0.0;
  for (auto c = kStirling.rbegin(); c != kStirling.rend(); ++c) {
    divided = divided * u2 + at_v;
    at_v = at_v * v2 + *c;
  }
  return -step * u * v * (at_v + u * (u + v) * divided);
}

// The rational function that meets Stirling's error at 16 Chebyshev nodes in 1 / n, for n from 1 to
// kStirlingFrom. It is faster than subtracting from log Gamma, and nothing cancels.
double fitted_stirling_error(double n) {
  constexpr std::array<double, 8> kNumerator = {
      0.0082771928193624, 0.15690553690788767, 0.6518317340920462,  1.3105807050710754,
      1.4832165285378451, 1.0219032897129274,  0.39945107372258465, 0.08333333333080221};
  constexpr std::array<double, 9> kDenominator = {
      0.005023344166936863, 0.24044786074594537, 2.3107771924848386,
      8.374888905018034,    16.12732410014467,   17.958378101510103,
      12.296172853338195,   4.7934128829671545,  1};
  return polynomial(kNumerator, n) / polynomial(kDenominator, n);
}

double digamma(double x) { return boost::math::digamma(x, QuietPolicy()); }
double trigamma(double x) { return boost::math::trigamma(x, QuietPolicy()); }

}  // namespace

template <>
double log_factorial(const double& x) {
  if (x < 0.5) return log1p(boost::math::tgamma1pm1(x, QuietPolicy()));
  return log_gamma(x + 1);
}

template <>
Jet log_factorial(const Jet& x) {
  if (!std::isfinite(x.value)) return x.value;
  return chain({log_factorial(x.value), digamma(1 + x.value), trigamma(1 + x.value)}, x);
}

template <class Real>
Real log_gamma(const Real& x) {
  const double at = value_of(x);
  if (!std::isfinite(at)) return at;
  if (at == 0) return kInf;
  if (at >= kStirlingFrom)
    return (x - 0.5) * (log(x) - 1.0) + (kLogRoot2Pi - 0.5) + stirling_error(x);
  const double value = boost::math::lgamma(at, QuietPolicy());
  if constexpr (std::is_same_v<Real, double>) {
    return value;
  } else {
    return chain({value, at * digamma(1 + at) - 1, at * at * trigamma(1 + at) + 1}, x / at);
  }
}

template <class Real>
Real stirling_error(const Real& n) {
  const double at = value_of(n);
  if (at == kInf) return 0.0;
  if (at == 0) return kInf;
  if (std::is_same_v<Real, double> && at >= 1 && at < kStirlingFrom)
    return fitted_stirling_error(at);
  if (at < kStirlingFrom) return log_factorial(n) - (n + 0.5) * log(n) + n - kLogRoot2Pi;
  return chain({sum_at(kStirling, at), sum_at(kStirlingSlope, at), sum_at(kStirlingCurvature, at)},
               n / at);
}

template <class Real>
Real log_rising_excess(const Real& x, const Real& step) {
  if (value_of(x) >= kStirlingFrom) {
    const Real ratio = step / x;
    const Real bend = log1pmx(ratio);
    return x * bend + (step - 0.5) * (bend + ratio) + stirling_change(x, step);
  }
  // Gamma's recurrence moves x up, at the cost of a product of factors 1 + step / x.
  Real moved = x;
  Real product_less_1 = 0.0;
  for (; value_of(moved) < kStirlingFrom; moved = moved + 1.0) {
    const Real ratio = step / moved;
    product_less_1 = product_less_1 * (1.0 + ratio) + ratio;
  }
  if (std::isnan(value_of(x))) return kNaN;
  return log_rising_excess(moved, step) + step * log(moved / x) - log1p(product_less_1);
}

template double log_gamma(const double&);
template Jet log_gamma(const Jet&);
template double stirling_error(const double&);
template Jet stirling_error(const Jet&);
template double log_rising_excess(const double&, const double&);
template Jet log_rising_excess(const Jet&, const Jet&);

}  // namespace yudo
