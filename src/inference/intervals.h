// The curves that picture a likelihood region: the profile of one parameter, and the outline of
// two.
#ifndef YUDO_INFERENCE_INTERVALS_H
#define YUDO_INFERENCE_INTERVALS_H

#include <vector>

#include "inference/region.h"

namespace yudo {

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
