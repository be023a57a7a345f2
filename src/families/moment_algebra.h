// Moments from other moments.
#ifndef YUDO_FAMILIES_MOMENT_ALGEBRA_H
#define YUDO_FAMILIES_MOMENT_ALGEBRA_H

#include <array>
#include <cmath>

#include "families/known_moments.h"

namespace yudo {

// Those of location + scale * Z, from those of Z, whose tails are light. The scale may be negative.
inline KnownMoments moved(const KnownMoments& z, double location, double scale) {
  return {location + scale * z.mean, std::abs(scale) * z.sd, scale < 0 ? -z.skewness : z.skewness,
          z.excess_kurtosis};
}

// From the means of the first four powers of X - origin. They cancel unless the origin is within a
// few standard deviations of the mean.
inline KnownMoments from_raw_moments(double origin, const std::array<double, 4>& raw) {
  const double mean = raw[0];
  const double variance = raw[1] - mean * mean;
  const double third = raw[2] - mean * (3 * raw[1] - 2 * mean * mean);
  const double fourth = raw[3] - mean * (4 * raw[2] - mean * (6 * raw[1] - 3 * mean * mean));
  const double sd = std::sqrt(variance);
  return {origin + mean, sd, third / variance / sd, fourth / variance / variance - 3};
}

}  // namespace yudo

#endif
