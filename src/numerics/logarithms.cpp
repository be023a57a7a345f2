// Sums, differences and ratios under a logarithm, where the plain formula loses digits.
#include <cmath>

#include "numerics/series.h"
#include "numerics/special.h"

namespace yudo {
namespace {

constexpr double kLogUnderflow = -746;  // exp() of anything less is 0

double plain_log1pmx(double x) {
  // log(1 + x) = 2 atanh(r), and 2 r - x = -r x.
  const double r = x / (2 + x);
  if (std::abs(r) < kAtanhReach) return r * (2 * r * r * atanh_remainder(r) - x);
  return x == kInf ? -kInf : log1p(x) - x;
}

double plain_log_ratio(double a, double b) {
  const double ratio = a / b;
  if (ratio > 0.5 && ratio < 2) return log1p((a - b) / b);
  return ratio >= kSmallest && ratio <= kLargest ? log(ratio) : log(a) - log(b);
}

}  // namespace

template <class Real>
Real log1pmx(const Real& x) {
  const double at = value_of(x);
  if (std::isinf(at) || at == -1) return plain_log1pmx(at);
  return chain({plain_log1pmx(at), -at, -1}, x / (1 + at));
}

template <class Real>
Real log1mexp(const Real& x) {
  if (value_of(x) == 0) return -kInf;
  if (value_of(x) < kLogUnderflow) return 0.0;
  return value_of(x) > -kLog2 ? log(-expm1(x)) : log1p(-exp(x));
}

template <class Real>
Real log_add_exp(const Real& a, const Real& b) {
  const bool ordered = value_of(a) > value_of(b);
  const Real& larger = ordered ? a : b;
  const Real& smaller = ordered ? b : a;
  if (std::isnan(value_of(a)) || std::isnan(value_of(b))) return kNaN;
  if (std::isinf(value_of(larger))) return value_of(larger);
  const Real gap = smaller - larger;
  return value_of(gap) < kLogUnderflow ? larger : larger + log1p(exp(gap));
}

template <class Real>
Real log_ratio(const Real& a, const Real& b) {
  const double value = plain_log_ratio(value_of(a), value_of(b));
  if (std::isinf(value)) return value;
  return chain({value, 1, -1, -1, 0, 1}, a / value_of(a), b / value_of(b));
}

template double log1pmx(const double&);
template Jet log1pmx(const Jet&);
template double log1mexp(const double&);
template Jet log1mexp(const Jet&);
template double log_add_exp(const double&, const double&);
template Jet log_add_exp(const Jet&, const Jet&);
template double log_ratio(const double&, const double&);
template Jet log_ratio(const Jet&, const Jet&);

}  // namespace yudo
