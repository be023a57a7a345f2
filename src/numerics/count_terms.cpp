// Poisson and binomial terms. Large counts use the saddle-point form of Loader (2000), "Fast and
// accurate computation of binomial probabilities", in which nothing large cancels.
#include <cmath>

#include "numerics/series.h"
#include "numerics/special_parts.h"

namespace yudo {
namespace {

// The deviance term for positive finite x and mean, given their difference x - mean as well.
double deviance(double x, double mean, double excess) {
  const double r = 0.5 * excess / (0.5 * x + 0.5 * mean);
  if (std::abs(r) < kAtanhReach) return r * (excess + x * (2 * r * r * atanh_remainder(r)));
  const double ratio = x / mean;
  return x * (std::isnormal(ratio) ? log(ratio) : log_ratio(x, mean)) - excess;
}

Jet deviance(const Jet& x, const Jet& mean, const Jet& excess) {
  if (std::abs(excess.value) < 0.5 * x.value) return -x * log1pmx(-excess / x);
  return x * log_ratio(x, mean) - excess;
}

// log(p), from whichever of p and q = 1 - p keeps more digits.
template <class Real>
Real log_probability(const Real& p, const Real& q) {
  return value_of(p) < 0.5 ? log(p) : log1p(-q);
}

// log(a b), even if the product underflows.
template <class Real>
Real log_product(const Real& a, const Real& b) {
  const Real product = a * b;
  return value_of(product) >= kSmallest ? log(product) : log(a) + log(b);
}

// a - (a + b) p, with no rounding before the subtraction.
double exact_excess(double a, double b, double p) {
  const double n = a + b;
  const double lost = a < b ? a - (n - b) : b - (n - a);
  return std::fma(-n, p, a) - lost * p;
}

template <class Real>
Real saddle_point_binomial(const Real& a, const Real& b, const Real& p, const Real& q) {
  const Real n = a + b;
  const Real excess = binomial_excess(a, b, p, q);
  const Real spread = value_of(a) < value_of(b) ? a / (1.0 + a / b) : b / (1.0 + b / a);
  return stirling_error(n) - stirling_error(a) - stirling_error(b) - kLogRoot2Pi -
         0.5 * log(spread) - deviance(a, n * p, excess) - deviance(b, n * q, -excess);
}

}  // namespace

template <class Real>
Real deviance_term(const Real& x, const Real& mean) {
  const double sum = value_of(x) + value_of(mean);
  if (std::isnan(sum)) return kNaN;
  if (value_of(x) == kInf || value_of(mean) == kInf) return kInf;
  if (value_of(x) == 0) return mean;
  if (value_of(mean) == 0) return kInf;
  return deviance(x, mean, x - mean);
}

template <class Real>
Real log_poisson_term(const Real& k, const Real& mean) {
  if (std::isnan(value_of(k) + value_of(mean))) return kNaN;
  if (value_of(k) == kInf || value_of(mean) == kInf) return -kInf;
  if (value_of(k) == 0) return -mean;
  if (value_of(mean) == 0) return -kInf;
  if (value_of(k) < 1) return k * log(mean) - mean - log_factorial(k);
  return -(kLogRoot2Pi + 0.5 * log(k) + stirling_error(k) + deviance(k, mean, k - mean));
}

template <class Real>
Real binomial_excess(const Real& a, const Real& b, const Real& p, const Real& q) {
  if (value_of(p) > value_of(q)) return -binomial_excess(b, a, q, p);
  return with_value(a - (a + b) * p, exact_excess(value_of(a), value_of(b), value_of(p)));
}

template <class Real>
Real log_choose_power(const Real& a, const Real& b, const Real& p) {
  if (value_of(a) <= value_of(b)) {
    return a * log_product(b + 1.0, p) + log_rising_excess(b + 1.0, a) - log_factorial(a);
  }
  return a * log(p) + b * log1p(a) + log_rising_excess(a + 1.0, b) - log_factorial(b);
}

template <class Real>
Real log_binomial_term(const Real& a, const Real& b, const Real& p, const Real& q) {
  if (std::isnan(value_of(a) + value_of(b) + value_of(p) + value_of(q))) return kNaN;
  if (value_of(a) > value_of(b)) return log_binomial_term(b, a, q, p);
  if (value_of(b) == 0) return 0.0;
  if (value_of(q) == 0) return -kInf;
  if (value_of(a) + value_of(b) == kInf) return value_of(a) == 0 && value_of(p) == 0 ? 0 : -kInf;
  if (value_of(a) == 0) return b * log_probability(q, p);
  if (value_of(p) == 0) return -kInf;
  if (value_of(a) >= 1) return saddle_point_binomial(a, b, p, q);
  return log_choose_power(a, b, value_of(p) < 0.5 ? p : 1.0 - q) + b * log_probability(q, p);
}

template double deviance_term(const double&, const double&);
template Jet deviance_term(const Jet&, const Jet&);
template double log_poisson_term(const double&, const double&);
template Jet log_poisson_term(const Jet&, const Jet&);
template double binomial_excess(const double&, const double&, const double&, const double&);
template Jet binomial_excess(const Jet&, const Jet&, const Jet&, const Jet&);
template double log_choose_power(const double&, const double&, const double&);
template Jet log_choose_power(const Jet&, const Jet&, const Jet&);
template double log_binomial_term(const double&, const double&, const double&, const double&);
template Jet log_binomial_term(const Jet&, const Jet&, const Jet&, const Jet&);

}  // namespace yudo
