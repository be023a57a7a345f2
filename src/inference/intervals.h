// What a likelihood region says about a parameter, a quantile or any function of the parameters.
#ifndef YUDO_INFERENCE_INTERVALS_H
#define YUDO_INFERENCE_INTERVALS_H

#include <vector>

#include "families/family.h"
#include "inference/region.h"

namespace yudo {

std::vector<Interval> parameter_intervals(const Region& region,
                                          const std::vector<std::size_t>& indices);

Interval function_interval(const Region& region, const ParameterFunction& function);

// For probabilities strictly between 0 and 1. `size` is empty or has one entry.
std::vector<Interval> quantile_intervals(const Region& region, const Family& family, Doubles probs,
                                         Doubles size);

struct Path {
  std::vector<double> x, y;
};

// The profile log-likelihood (y) of a parameter (x) across its interval, in increasing order.
Path profile_curve(const Region& region, std::size_t index, std::size_t points);

// The region's outline in two parameters, with any others profiled out: the lower limits of the
// second at `slices` values of the first, and then its upper limits on the way back.
Path outline(const Region& region, std::size_t first, std::size_t second, std::size_t slices);

}  // namespace yudo

#endif
