// Poisson and binomial terms. Large counts use the saddle-point form of Loader (2000), "Fast and
// accurate computation of binomial probabilities", in which nothing large cancels. A count that is
// data has the type Value<Real>, and so costs no derivatives.
#ifndef YUDO_NUMERICS_COUNT_TERMS_H
#define YUDO_NUMERICS_COUNT_TERMS_H

#include "numerics/log_gamma.h"

namespace yudo {

// x log(x / mean) + mean - x for positive finite x and mean, given x - mean as well.
template <class X, class Real>
[[gnu::noinline, gnu::flatten]] Real deviance(const X& x, const Real& mean, const Real& excess) {
  const auto near = [&] {
    const Real change = -excess / x;
    const Value<Real> at = value_of(change);
    return x * chain({-log1pmx_series(at), at, 1}, change / (1 + at));
  };
  return branch(abs(value_of(excess)) < kLog1pmxSeriesReach * value_of(x), near,
                [&] { return x * log_ratio(x, mean) - excess; });
}

// The same for any x >= 0 and mean >= 0.
template <class X, class Real>
Real deviance_term(const X& x, const Real& mean) {
  if (rarely(value_of(x) == 0)) return mean;
  if (rarely(value_of(x) == kInf || value_of(mean) == kInf || value_of(mean) == 0)) return kInf;
  return deviance(x, mean, Real(x - mean));
}

// log of mean^k exp(-mean) / Gamma(k + 1), for real k >= 0 and mean >= 0.
template <class K, class Real>
[[gnu::noinline, gnu::flatten]] Real log_poisson_term(const K& k, const Real& mean) {
  const Value<Real> count = value_of(k);
  const auto small = [&] {
    if (rarely(value_of(mean) == kInf || value_of(mean) == 0)) return Real(-kInf);
    return k * log(mean) - mean - log_factorial(k);
  };
  const auto large = [&] {
    return -(kLogRoot2Pi + 0.5 * log(k) + stirling_error(k) + deviance_term(k, mean));
  };
  return branch(
      count == 0, [&] { return -mean; },
      [&] { return branch(count < 1 && count > 0, small, large); });
}

// log(p), from whichever of p and q = 1 - p keeps more digits.
template <class Real>
Real log_probability(const Real& p, const Real& q) {
  return branch(
      value_of(p) < 0.5, [&] { return log(p); }, [&] { return log1p(-q); });
}

// log(b / (a + b))
template <class Real>
Real log_share(const Real& b, const Real& a) {
  return branch(
      value_of(a) < value_of(b), [&] { return -log1p(a / b); },
      [&] { return log_ratio(b, a + b); });
}

// a - (a + b) p, with no rounding before the subtraction.
template <class A, class B, class Real>
Real excess_over_share(const A& a, const B& b, const Real& p) {
  const Value<Real> larger = max(value_of(a), value_of(b));
  const Value<Real> n = value_of(a) + value_of(b);
  const Value<Real> lost = min(value_of(a), value_of(b)) - (n - larger);
  return with_value(a - (a + b) * p, fma(-n, value_of(p), value_of(a)) - lost * value_of(p));
}

// log of Gamma(a + b + 1) / (Gamma(a + 1) Gamma(b + 1)) p^a, with an error in proportion to the
// smaller of a and b.
template <class Real>
[[gnu::noinline]] Real log_choose_power(const Real& a, const Real& b, const Real& p) {
  const auto ordered = value_of(a) <= value_of(b);
  const Real lesser = select(ordered, a, b);
  const Real above = select(ordered, b, a) + 1;
  const auto joined = [&] {
    const Real product = above * p;
    return a * (rarely(value_of(product) < kSmallest) ? log(above) + log(p) : log(product));
  };
  return branch(ordered, joined, [&] { return a * log(p) + b * log1p(a); }) +
         log_rising_excess(above, lesser) - log_factorial(lesser);
}

template <class A, class B, class Real>
Real saddle_point_binomial(const A& a, const B& b, const Real& p, const Real& q) {
  const auto n = a + b;
  const Real excess = branch(
      value_of(p) > value_of(q), [&] { return -excess_over_share(b, a, q); },
      [&] { return excess_over_share(a, b, p); });
  const auto ordered = value_of(a) < value_of(b);
  const auto lesser = select(ordered, decltype(n)(a), decltype(n)(b));
  const auto spread = lesser / (1 + lesser / select(ordered, decltype(n)(b), decltype(n)(a)));
  return stirling_error(n) - stirling_error(a) - stirling_error(b) - kLogRoot2Pi -
         0.5 * log(spread) - deviance(a, Real(n * p), excess) -
         deviance(b, Real(n * q), Real(-excess));
}

// log of Gamma(a + b + 1) / (Gamma(a + 1) Gamma(b + 1)) p^a q^b, for real a, b >= 0. The caller
// gives both p and q = 1 - p, each to full precision.
template <class A, class B, class Real>
[[gnu::noinline, gnu::flatten]] Real log_binomial_term(const A& a, const B& b, const Real& p,
                                                       const Real& q) {
  const Value<Real> successes = value_of(a);
  const Value<Real> failures = value_of(b);
  if (rarely(successes + failures == 0)) return 0;
  if (rarely((successes > 0 && value_of(p) == 0) || (failures > 0 && value_of(q) == 0)))
    return -kInf;
  if (rarely(successes + failures == kInf))
    return select(min(successes, failures) == 0 && min(value_of(p), value_of(q)) == 0, 0, -kInf);
  const auto one_is_small = [&] {
    const auto ordered = successes <= failures;
    const Real lesser = select(ordered, Real(a), Real(b));
    const Real greater = select(ordered, Real(b), Real(a));
    const Real rare = select(ordered, p, q);
    const Real common = select(ordered, q, p);
    const auto fraction = [&] {
      return log_choose_power(lesser, greater, select(value_of(rare) < 0.5, rare, 1 - common));
    };
    return greater * log_probability(common, rare) +
           branch(value_of(lesser) > 0 && value_of(lesser) < 1, fraction, [] { return 0.0; });
  };
  return branch(min(successes, failures) < 1, one_is_small,
                [&] { return saddle_point_binomial(a, b, p, q); });
}

}  // namespace yudo

#endif
