// What a family states about the moments of its distributions. moments.h supplies the rest.
#ifndef YUDO_FAMILIES_KNOWN_MOMENTS_H
#define YUDO_FAMILIES_KNOWN_MOMENTS_H

#include "numerics/constants.h"
#include "numerics/span.h"

namespace yudo {

struct KnownMoments {
  // Closed forms, or NaN for those left to quadrature. One that does not exist is never read.
  double mean = kNaN, sd = kNaN, skewness = kNaN, excess_kurtosis = kNaN;
  // A tail that falls as |x|^-index has the moments of order less than its index. The index is
  // infinite for a lighter tail, 0 where there is mass at infinity, and NaN if it is not known.
  double lower_index = kInf, upper_index = kInf;

  double index(Tail tail) const { return tail == Tail::kLower ? lower_index : upper_index; }
};

constexpr KnownMoments with_tail_indices(double lower, double upper, KnownMoments moments = {}) {
  moments.lower_index = lower;
  moments.upper_index = upper;
  return moments;
}

constexpr KnownMoments with_upper_index(double upper, const KnownMoments& moments = {}) {
  return with_tail_indices(kInf, upper, moments);
}

constexpr KnownMoments kUnknownMoments = with_tail_indices(kNaN, kNaN);

constexpr KnownMoments point_moments(double value) { return {value, 0, 0, 0}; }

// The generalised Pareto distribution from `start` on, as the Pareto and the Lomax are.
KnownMoments pareto_moments(double start, double scale, double shape);

// A mixture, whose weights add up to 1.
KnownMoments mixture_moments(Doubles weights, Span<const KnownMoments> components);

// The mixture of a distribution with a share of zeros.
KnownMoments moments_with_zeros(const KnownMoments& base, double zero);

// log Gamma(1 + x), with its digits near x = 0. NaN unless x > -1.
double log_gamma_1p(double x);

}  // namespace yudo

#endif
