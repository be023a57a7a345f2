// The tail of the normal law, by way of Mills' ratio.
#include <array>
#include <cmath>

#include "numerics/normal_polynomials.h"
#include "numerics/series.h"
#include "numerics/special_parts.h"

namespace yudo {
namespace {

constexpr double kFarTail = 8;
constexpr double kNoTail = 39;  // the tail beyond underflows

// Laplace's fraction 2 / (z + 3 / (z + 4 / ...)), for z in the far tail.
template <class Real>
Real laplace_fraction(const Real& z) {
  Real fraction = 0.0;
  for (int level = 18; level > 1; --level) fraction = static_cast<double>(level) / (z + fraction);
  return fraction;
}

double plain_mills_ratio(double z) {
  if (z > kFarTail) return 1 / (z + 1 / (z + laplace_fraction(z)));
  if (z >= 0) return polynomial(kMillsPolynomial, (z - 4) / (z + 4)) / (z + 4);
  return 0.5 * std::erfc(z * sqrt(0.5)) * exp(0.5 * z * z + kLogRoot2Pi);
}

// The normal density, corrected for the rounding of z^2.
double density(double z) {
  constexpr double kPeak = 0.39894228040143267794;
  const double square = z * z;
  return exp(-0.5 * square) * (kPeak - 0.5 * kPeak * std::fma(z, z, -square));
}

double plain_log_tail(double z) {
  if (z < -kNoTail) return 0;
  if (z < 0) return log1p(-density(z) * plain_mills_ratio(-z));
  return log(plain_mills_ratio(z)) - kLogRoot2Pi - 0.5 * z * z;
}

double plain_log_mills_ratio(double z) {
  return z < 0 ? plain_log_tail(z) + kLogRoot2Pi + 0.5 * z * z : log(plain_mills_ratio(z));
}

// The hazard 1 / Mills' ratio, its excess over z, and 1 less its slope. The last two are the mean
// and the variance of Z - z given Z > z.
struct Hazard {
  double rate, excess, variance;
};

Hazard hazard_at(double z) {
  if (z > kFarTail) {
    const double fraction = laplace_fraction(z);
    const double excess = 1 / (z + fraction);
    return {z + excess, excess, excess * (fraction - excess)};
  }
  const double rate = z < 0 ? exp(-plain_log_mills_ratio(z)) : 1 / plain_mills_ratio(z);
  return {rate, rate - z, 1 - rate * (rate - z)};
}

}  // namespace

template <class Real>
Real mills_ratio(const Real& z) {
  if constexpr (std::is_same_v<Real, double>) {
    return plain_mills_ratio(z);
  } else {
    return exp(log_mills_ratio(z));
  }
}

template <class Real>
Real log_normal_tail(const Real& z) {
  const double value = plain_log_tail(value_of(z));
  if (std::is_same_v<Real, double> || value == 0 || std::isinf(value)) return value;
  const Hazard hazard = hazard_at(value_of(z));
  return chain({value, -hazard.rate, -hazard.rate * hazard.excess}, z);
}

template <class Real>
Real log_mills_ratio(const Real& z) {
  const double value = plain_log_mills_ratio(value_of(z));
  if (std::is_same_v<Real, double> || std::isinf(value)) return value;
  const Hazard hazard = hazard_at(value_of(z));
  return chain({value, -hazard.excess, hazard.variance}, z);
}

// The slope of log M is z - 1 / M. Across a narrow gap, a Gauss-Legendre rule averages it.
template <class Real>
Real log_mills_fall(const Real& z, const Real& gap) {
  if (value_of(gap) > 0.07 * (2 + value_of(z))) {
    return log1mexp(log_mills_ratio(z + gap) - log_mills_ratio(z));
  }
  const auto descent = [&](double node) -> Real {
    const Real at = z + gap * (0.5 + 0.5 * node);
    return value_of(at) > kFarTail ? 1.0 / (at + laplace_fraction(at)) : 1.0 / mills_ratio(at) - at;
  };
  const auto pair = [&](double node) { return descent(-node) + descent(node); };
  const Real mean = pair(0.33998104358485626) * 0.32607257743127307 +
                    pair(0.86113631159405258) * 0.17392742256872693;
  const Real fall = gap * mean;
  return value_of(fall) < kSmallest ? log(gap) + log(mean) : log1mexp(-fall);
}

template double log_mills_fall(const double&, const double&);
template Jet log_mills_fall(const Jet&, const Jet&);
template double mills_ratio(const double&);
template Jet mills_ratio(const Jet&);
template double log_normal_tail(const double&);
template Jet log_normal_tail(const Jet&);
template double log_mills_ratio(const double&);
template Jet log_mills_ratio(const Jet&);

}  // namespace yudo
