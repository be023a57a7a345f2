// A few weighted rows that stand for many, in the sum of any smooth function of x. The rows are
// binned, and each bin becomes the two nodes of its own Gaussian quadrature rule, which match its
// weight and its first three moments. A fit to those is usually within 1e-7 of the fit to them all.
// Intervals are binned by their widths too, and their fit is rougher.
#ifndef YUDO_KERNELS_CONDENSATION_H
#define YUDO_KERNELS_CONDENSATION_H

#include "kernels/values.h"

namespace yudo {

// For rows inside `support`. The most extreme are kept as they are, and so is a short table.
Table condensed(const Values& rows, Interval support);

}  // namespace yudo

#endif
