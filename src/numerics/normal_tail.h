// The tails and quantiles of the standard normal distribution, by way of Mills' ratio
// M(z) = P(Z > z) / density(z).
#ifndef YUDO_NUMERICS_NORMAL_TAIL_H
#define YUDO_NUMERICS_NORMAL_TAIL_H

#include "numerics/logarithms.h"

namespace yudo {

// Each of these interpolates its function at 24 Chebyshev points, worked to 50 digits, and is good
// to the last digit of a double.

// (z + 4) times Mills' ratio at z >= 0, in powers of (z - 4) / (z + 4).
constexpr std::array<double, 24> kMillsPolynomial = {
    1.8932190633084853,      -1.523770910819983,      0.9704095548676185,
    -0.46754096299837045,    0.15139176231101523,     -0.01890045086073445,
    -0.008722295247696894,   0.004087855669592027,    0.00033424436090694754,
    -0.000579269227909388,   -4.781815834111735e-06,  8.809542096224811e-05,
    1.7911870822522725e-06,  -1.4842471487746988e-05, -1.5664275229520689e-06,
    2.567381170594176e-06,   6.634658051244073e-07,   -3.9896597010923747e-07,
    -1.9738931713497465e-07, 4.366327169416851e-08,   4.023625296905201e-08,
    -1.0471399141324068e-09, -4.225794749133924e-09,  -3.744020186309987e-10};

// The quantile at p over 2 p - 1, in powers of w - 3, for w = -log(4 p (1 - p)) up to 6.
constexpr std::array<double, 24> kNormalQuantilePolynomial = {
    2.2960351246249897,      0.34171699465347344,     -0.008114948652277377,
    -0.0011825396095143893,  0.0002758583704803522,   -1.7983737360546913e-05,
    -2.472048272214037e-06,  6.363754915517761e-07,   -3.350091795919779e-08,
    -7.73175866740353e-09,   1.5709047809438021e-09,  -4.4442440825155594e-11,
    -2.4506254490801235e-11, 3.816913233925058e-12,   8.755087129864631e-15,
    -7.485392850906112e-14,  8.964703158085323e-15,   3.8757848610227776e-16,
    -2.298766358977981e-16,  1.8207157364353655e-17,  2.88659229663533e-18,
    -5.538268791289832e-19,  -1.4437111134670953e-20, 6.132752489702978e-21};

// The z with probability p in the given tail.
double normal_quantile(double p, Tail tail);
// NaN for about one probability in a thousand, the nearest to 0 and 1.
inline Pack normal_quantile(Pack p, Tail tail) {
  const Pack w = -log(4 * p * (1 - p));
  const Pack odd = tail == Tail::kLower ? 2 * p - 1 : 1 - 2 * p;
  return only(w < 6, odd * polynomial(kNormalQuantilePolynomial, w - 3));
}

template <class Real>
Real log_normal_density(const Real& z) {
  const Value<Real> at = value_of(z);
  return chain({-0.5 * at * at - kLogRoot2Pi, -at, -1}, z);
}

// For z >= 0.
template <class V>
V mills_polynomial(const V& z) {
  const V inverse = 1 / (z + 4);
  return polynomial(kMillsPolynomial, 1 - 8 * inverse) * inverse;
}

// The mean and the variance of Z - z given Z > z, from the hazard 1 / M(z). Far out the hazard
// cancels against z, and they come from Laplace's continued fraction (DLMF 7.9.1).
template <class V>
std::pair<V, V> normal_excess(const V& z, const V& hazard) {
  const V mean = hazard - z;
  const auto far = z > 8;
  if (!any(far)) return {mean, 1 - hazard * mean};
  V fraction = 0;
  for (int level = 18; level > 1; --level) fraction = level / (z + fraction);
  const V far_mean = 1 / (z + fraction);
  return {select(far, far_mean, mean),
          select(far, far_mean * (fraction - far_mean), 1 - hazard * mean)};
}

// P(Z > |z|). Near 0 the first term of its series is exact, and gives just 1/2 at 0.
template <class V>
V normal_beyond(const V& z) {
  const V density = exp(log_normal_density(z));
  return select(abs(z) <= 1e-6, 0.5 - density * abs(z), density * mills_polynomial(abs(z)));
}

// log P(Z > z).
template <class Real>
Real log_normal_tail(const Real& z) {
  using V = Value<Real>;
  const V at = value_of(z);
  const V log_density = log_normal_density(at);
  if (rarely(is_infinite(log_density))) return select(at > 0, -kInf, 0);
  const V density = exp(log_density);
  const V mills = mills_polynomial(abs(at));
  const auto is_positive = at > 0;
  const V below = normal_beyond(at);
  const V rest = select(is_positive, mills, 1 - below);
  const V value = log(rest) + select(is_positive, log_density, (1 - rest) - below);
  if constexpr (!kHasDerivatives<Real>) return value;
  const V hazard = select(is_positive, 1, density) / rest;
  return chain({value, -hazard, -hazard * normal_excess(at, hazard).first}, z);
}

// The normal value with the same tails as t, over the root of y = (df - 1/2) log(1 + t^2 / df), by
// the asymptotic series of Hill (1970), "Algorithm 395: Student's t-distribution". For df above
// kStudentNearlyNormal it is exact to rounding, or NaN.
constexpr double kStudentNearlyNormal = 300;
template <class V>
V student_stretch(const V& y, const V& df) {
  const V small = select(y < df / 30, 1 / (48 * (df - 0.5) * (df - 0.5)), kNaN);
  return 1 + small * (y + 3 - small * (85.5 + y * (24 + y * (3.3 + y * 0.4))));
}

// M(z), for z not far below 0.
template <class V>
V plain_mills_ratio(const V& z) {
  const V beyond = mills_polynomial(abs(z));
  return branch(
      z < 0, [&] { return exp(-log_normal_density(z)) - beyond; }, [&] { return beyond; });
}

template <class Real>
[[gnu::noinline]] Real mills_ratio(const Real& z) {
  const Value<Real> ratio = plain_mills_ratio(value_of(z));
  if constexpr (!kHasDerivatives<Real>) return ratio;
  const auto [mean, variance] = normal_excess<Value<Real>>(value_of(z), 1 / ratio);
  return chain({ratio, -mean * ratio, (variance + mean * mean) * ratio}, z);
}

// log(M(z) - M(z + gap)) for a gap below (2 + z) / 20, where the difference would cancel. A
// Gauss-Legendre rule averages the slope of M, which is z M(z) - 1, or far out its asymptotic
// series.
template <class Real>
[[gnu::noinline]] Real log_mills_fall(const Real& z, const Real& gap) {
  constexpr std::array<double, 2> kGaussNodes = {0.33998104358485626, 0.86113631159405258};
  constexpr std::array<double, 2> kGaussWeights = {0.32607257743127307, 0.17392742256872693};
  constexpr std::array<double, 10> kAsymptotic = {1,      -3,     15,       -105,     945,
                                                  -10395, 135135, -2027025, 34459425, -654729075};
  Real mean = 0;
  for (std::size_t k = 0; k < 4; ++k) {
    const Real at = z + gap * (0.5 + (k < 2 ? 0.5 : -0.5) * kGaussNodes[k % 2]);
    const auto far = [&] {
      const Real inverse_square = 1 / at / at;
      return inverse_square * polynomial(kAsymptotic, inverse_square);
    };
    mean += kGaussWeights[k % 2] *
            branch(value_of(at) > 20, far, [&] { return 1 - at * mills_ratio(at); });
  }
  return log(gap) + log(mean);
}

}  // namespace yudo

#endif
