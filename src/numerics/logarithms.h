// Sums, differences and ratios under a logarithm, where the plain formula loses digits.
#ifndef YUDO_NUMERICS_LOGARITHMS_H
#define YUDO_NUMERICS_LOGARITHMS_H

#include "numerics/branches.h"

namespace yudo {

// log(a / b) with derivatives. See elementary.h.
template <class A, class B, class = std::enable_if_t<kHasDerivatives<A> || kHasDerivatives<B>>>
auto log_ratio(const A& a, const B& b) {
  using Real = decltype(a + b);
  const Value<Real> value = log_ratio(Value<Real>(value_of(a)), Value<Real>(value_of(b)));
  if (rarely(is_infinite(value))) return Real(value);
  const auto change = [](const Real& x) { return chain({0, 1, -1}, x / x.value()); };
  if constexpr (!kHasDerivatives<A>) return with_value(-change(b), value);
  if constexpr (!kHasDerivatives<B>) return with_value(change(a), value);
  return with_value(change(a) - change(b), value);
}

// Up to here, log(1 + x) - x comes from a series.
constexpr double kLog1pmxSeriesReach = 0.25;

// log(1 + x) = 2 atanh(r) for r = x / (2 + x), and 2 r - x = -r x.
template <class V>
V log1pmx_series(const V& x) {
  const V r = x / (2 + x);
  return r * (2 * r * r * atanh_remainder(r) - x);
}

// log(1 + x) - x.
template <class Real>
Real log1pmx(const Real& x) {
  const Value<Real> at = value_of(x);
  if (rarely(at == kInf || at == -1)) return -kInf;
  const auto value = branch(
      abs(at) < kLog1pmxSeriesReach, [&] { return log1pmx_series(at); },
      [&] { return log1p(at) - at; });
  return chain({value, -at, -1}, x / (1 + at));
}

// log(q), p and q, where p = exp(x) and q = 1 - p, for x <= 0.
template <class V>
[[gnu::noinline]] std::array<V, 3> log1mexp_parts(const V& x) {
  const V p = exp(x);
  const V q = rarely(p < 0.5) ? 1 - p : select(p < 0.5, 1 - p, -expm1(x));
  // Where q is near 1, what it lost to rounding is put back.
  return {log(q) + select(p < 0.5, (1 - q) - p, 0), p, q};
}

// log(1 - exp(x)): one log tail from the other.
template <class Real>
Real log1mexp(const Real& x) {
  if (rarely(value_of(x) == 0)) return -kInf;
  const auto [value, p, q] = log1mexp_parts(value_of(x));
  return chain({value, -p, -p}, x / q);
}

// log(1 + exp(x)).
template <class Real>
Real log1pexp(const Real& x) {
  const Value<Real> at = value_of(x);
  const Value<Real> odds = exp(-abs(at));
  const Value<Real> larger = 1 / (1 + odds);
  const Value<Real> smaller = odds * larger;
  return chain(
      {select(at < 0, 0, at) + log1p(odds), select(at > 0, larger, smaller), smaller * larger}, x);
}

// log(1 + a / b), where the ratio may overflow.
template <class A, class Real>
Real log1p_ratio(const A& a, const Real& b) {
  if (rarely(value_of(a) > 1e20 * value_of(b))) return log_ratio(a, b);
  return log1p(a / b);
}

// log(1 + x^2), for x^2 that does not overflow.
template <class Real>
Real log1p_square(const Real& x) {
  const Value<Real> at = value_of(x);
  const Value<Real> inverse = 1 / (1 + at * at);
  return chain({log1p(at * at), 2 * at * inverse, 2 * inverse * (2 * inverse - 1)}, x);
}

// log(exp(a) + exp(b)). Either or both may be -Inf.
template <class Real>
Real log_add_exp(const Real& a, const Real& b) {
  const auto ordered = value_of(a) > value_of(b);
  const Real larger = select(ordered, a, b);
  const Real smaller = select(ordered, b, a);
  if (rarely(is_infinite(value_of(larger)) && value_of(smaller) <= kInf)) return value_of(larger);
  return larger + log1pexp(smaller - larger);
}

// Whether a tail is the one that is `known`: a Tail, or a condition under which it is the upper.
inline bool is_tail(Tail tail, Tail known) { return tail == known; }
template <class Condition>
Condition is_tail(Tail tail, Condition is_upper) {
  return tail == Tail::kUpper ? is_upper : !is_upper;
}

// The log of the tail `wanted`, from the log of the tail `known`.
template <class Real, class Known>
Real as_tail(Tail wanted, const Real& log_tail, Known known) {
  return branch(
      is_tail(wanted, known), [&] { return log_tail; }, [&] { return log1mexp(log_tail); });
}

// The log of a tail at a point that has the whole distribution on one side of it.
inline double certain_tail(Tail wanted, Tail whole) { return wanted == whole ? 0 : -kInf; }

}  // namespace yudo

#endif
