// What the files that implement special.h share with one another.
#ifndef YUDO_NUMERICS_SPECIAL_PARTS_H
#define YUDO_NUMERICS_SPECIAL_PARTS_H

#include <boost/math/policies/policy.hpp>

#include "numerics/special.h"

namespace yudo {

// Boost.Math in plain double precision, giving NaN or Inf where it would throw.
using QuietPolicy = boost::math::policies::policy<
    boost::math::policies::promote_double<false>,
    boost::math::policies::domain_error<boost::math::policies::ignore_error>,
    boost::math::policies::pole_error<boost::math::policies::ignore_error>,
    boost::math::policies::overflow_error<boost::math::policies::ignore_error>,
    boost::math::policies::evaluation_error<boost::math::policies::ignore_error>,
    boost::math::policies::rounding_error<boost::math::policies::ignore_error>>;

// From here on, Stirling's series is good to the last digit.
constexpr double kStirlingFrom = 10;

// log Gamma(1 + x) for x >= 0, to full relative precision near 0.
template <class Real>
Real log_factorial(const Real& x);
template <>
double log_factorial(const double& x);
template <>
Jet log_factorial(const Jet& x);

// log of Gamma(x + step) / (Gamma(x) x^step) for x >= 1, with an error in proportion to the step.
template <class Real>
Real log_rising_excess(const Real& x, const Real& step);

// log of Gamma(a + b + 1) / (Gamma(a + 1) Gamma(b + 1)) p^a, with an error in proportion to the
// smaller of a and b.
template <class Real>
Real log_choose_power(const Real& a, const Real& b, const Real& p);

// a - (a + b) p, from whichever of p and q = 1 - p keeps more digits.
template <class Real>
Real binomial_excess(const Real& a, const Real& b, const Real& p, const Real& q);

// P(Z > z) / density(z) for a standard normal Z, and z not far below 0.
template <class Real>
Real mills_ratio(const Real& z);

// The log of a tail at a point that has the whole law on one side of it.
inline double certain_tail(Tail wanted, Tail whole) { return wanted == whole ? 0 : -kInf; }

}  // namespace yudo

#endif
