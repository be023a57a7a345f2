// The mean and covariance of a matrix's rows, in one pass.
#ifndef YUDO_KERNELS_MOMENTS_H
#define YUDO_KERNELS_MOMENTS_H

#include <cstddef>
#include <vector>

#include "numerics/span.h"

namespace yudo {

struct RowMoments {
  double weight = 0;
  std::vector<double> mean;
  std::vector<double> covariance;  // a square matrix, with divisor `weight`
};

// `x` is stored by columns, and has at least one row. `weights` is empty, or has a positive number
// for each row. A value that is not finite leaves its column's mean so too.
RowMoments moments_of_rows(Doubles x, std::size_t columns, Doubles weights);

}  // namespace yudo

#endif
