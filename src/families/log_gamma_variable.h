// What the generalised gamma and Pearson's type III share: v = log(G / a) / q, where G is gamma
// with shape a = 1 / q^2 and rate 1. At q = 0 it is standard normal, and all here is smooth through
// that point. See Prentice (1974), "A log gamma model and its maximum likelihood estimation".
#ifndef YUDO_FAMILIES_LOG_GAMMA_VARIABLE_H
#define YUDO_FAMILIES_LOG_GAMMA_VARIABLE_H

#include "families/gamma_variable.h"

namespace yudo {
namespace log_gamma_variable {

// Past these sizes of q, the shape a or its derivatives would leave the range of a double.
constexpr double kLeastQ = 1e-100;
constexpr double kGreatestQ = 1e150;

// The series of a derivative of (exp(y) - 1 - y) / y^2, to the last digit for |y| < 1/2.
template <std::size_t Derivative>
constexpr std::array<double, 14> remainder_series() {
  std::array<double, 14> c{};
  for (std::size_t k = 0; k < c.size(); ++k) {
    c[k] = 1;
    for (std::size_t j = 1; j <= k + Derivative + 2; ++j) c[k] /= static_cast<double>(j);
    for (std::size_t j = 1; j <= Derivative; ++j) c[k] *= static_cast<double>(k + j);
  }
  return c;
}

template <class V>
[[gnu::noinline]] Curve<V> exp_remainder(const V& y) {
  static constexpr auto kValue = remainder_series<0>();
  static constexpr auto kSlope = remainder_series<1>();
  static constexpr auto kCurvature = remainder_series<2>();
  return {polynomial(kValue, y), polynomial(kSlope, y), polynomial(kCurvature, y)};
}

// (exp(q v) - 1 - q v) / q^2, by which the log density falls from its mode at v = 0.
template <class V>
[[gnu::noinline]] Surface<V> fall(const V& v, const V& q) {
  const V y = q * v;
  const auto near = abs(y) < 0.5;
  const Curve<V> e = exp_remainder(y);
  const V power = exp(y);
  const V slope = select(near, v * (1 + y * e.value), (power - 1) / q);
  const V value = select(near, v * v * e.value, (slope - v) / q);
  const V in_q = select(near, v * v * v * e.slope, (v * slope - 2 * value) / q);
  const V mixed = select(near, v * v * (e.value + y * e.slope), (v * power - slope) / q);
  return {value, slope, in_q,
          power, mixed, select(near, v * v * v * v * e.curvature, (v * mixed - 3 * in_q) / q)};
}

// The uniform expansion of numerics/uniform_expansion.h in powers of q, for small q and q v.
template <class Real>
Real log_tail_near_normal(const Real& v, const Real& q, Tail tail) {
  static constexpr auto kSeries = expansion_series<16>(1.0, 0.0);
  const Real y = q * v;
  const Real z = v * sqrt(2 * chain(exp_remainder(value_of(y)), y));
  const Real eta = q * z;
  const Real square = q * q;
  Real next = 0;
  Real after_next = 0;
  Real sum = 0;
  for (std::size_t k = kSeries.size() - 1; k > 0; --k) {
    const Real g = after_next * square * static_cast<double>(k + 1) + kSeries[k];
    sum = sum * eta + g;
    after_next = next;
    next = g;
  }
  const auto is_above = value_of(z) > 0;
  const Value<Real> side = select(is_above, 1, -1);
  const Real correction = q * sum / (1 + after_next * square);
  return as_tail(tail, log(mills_ratio(z * side) + correction * side) + log_normal_density(z),
                 is_above);
}

template <class Real>
Real log_tail_of_gamma(const Real& v, const Real& q, Tail tail) {
  const Real y = q * v;
  const Real shape = 1 / (q * q);
  const UnitGamma<Real> gamma(shape);
  const auto log_g = [&] { return y + log(shape); };
  const Real g = rarely(value_of(y) > 700) ? exp(log_g()) : shape * exp(y);
  const auto rises = value_of(q) > 0;
  return branch(
      rises, [&] { return gamma.tail(only(rises, g), log_g, {tail}); },
      [&] { return gamma.tail(only(!rises, g), log_g, {opposite(tail)}); });
}

template <class Real>
[[gnu::noinline]] Real log_tail(const Real& v, Real q, Tail tail) {
  if (rarely(abs(value_of(q)) > kGreatestQ, q)) q = select(value_of(q) > 0, 1, -1) * kGreatestQ;
  // So far out, the tail is the density, to the last digit of its log.
  if (rarely(abs(value_of(q)) < kLeastQ && abs(value_of(v)) > 0.1 / kLeastQ, q))
    return as_tail(tail, -chain(fall(value_of(v), value_of(q)), v, q), value_of(v) > 0);
  const auto near = abs(value_of(q)) < 0.1 && abs(value_of(q) * value_of(v)) < 0.25;
  return branch(
      near, [&] { return log_tail_near_normal(v, q, tail); },
      [&] { return log_tail_of_gamma(only(!near, v), q, tail); });
}

}  // namespace log_gamma_variable

inline Jet q_of_shape(const Jet& shape) { return exp(log(shape) * -0.5); }

double log_gamma_variable_quantile(double q, double p, Tail tail);
double draw_log_gamma_variable(double q, Random& random);

// For these families' starting values. The skewness is 0 if the values are all equal.
double skewness_of(const Values& values);
Table logs_of(const Values& values);

template <class Real>
class LogGammaVariable {
 public:
  explicit LogGammaVariable(const Real& q) : q_(q), log_peak_(chain(log_peak_at(value_of(q)), q)) {}

  const Real& q() const { return q_; }
  const Real& log_peak() const { return log_peak_; }

  Real log_density(const Real& v) const {
    if (rarely(is_infinite(value_of(v)))) return -kInf;
    return log_peak_ - chain(log_gamma_variable::fall(value_of(v), value_of(q_)), v, q_);
  }

  [[gnu::noinline]] Real tail(const Real& v, Wanted wanted) const {
    if (rarely(is_infinite(value_of(v))))
      return certain_tail(wanted.tail, any(value_of(v) > 0) ? Tail::kLower : Tail::kUpper);
    if constexpr (kHasDerivatives<Real>) {
      using Bivariate = FixedJet<Value<Real>, 2>;
      return chain(log_gamma_variable::log_tail(Bivariate::variable(v.value(), 0),
                                                Bivariate::variable(q_.value(), 1), wanted.tail),
                   std::array{v, q_});
    } else {
      return from_log_tail(wanted, log_gamma_variable::log_tail(v, q_, wanted.tail), wanted.tail);
    }
  }

 private:
  // The normal's, less the error of Stirling's approximation at the shape.
  [[gnu::noinline]] static Curve<Value<Real>> log_peak_at(const Value<Real>& at) {
    using Univariate = FixedJet<Value<Real>, 1>;
    const Value<Real> most = log_gamma_variable::kGreatestQ;
    const Univariate q = Univariate::variable(max(-most, min(at, most)), 0);
    const Univariate square = q * q;
    const Univariate error = branch(
        square.value() < 1 / kStirlingFrom,
        [&] { return square * polynomial(kStirling, square * square); },
        [&] { return stirling_error(1 / square); });
    return {-kLogRoot2Pi - error.value(), -error.slope(0), -error.curvature(0, 0)};
  }

  Real q_, log_peak_;
};

}  // namespace yudo

#endif
