// Values with their ties pooled.
#ifndef YUDO_KERNELS_TIES_H
#define YUDO_KERNELS_TIES_H

#include <functional>

#include "kernels/values.h"

namespace yudo {

// Calls visit(x, size, weight) so as to cover summarised counts once, with ties pooled as far as
// a table of bounded length allows.
void for_each_count(const Values& counts, const std::function<void(double, double, double)>& visit);

// The summarised values with their ties pooled: all of them, and in rising order, unless they are
// counts.
Table tabulate(const Values& values, bool are_counts);

// Pools most of the equal rows in one pass, or gives up soon if there are few. Grouped data have
// few distinct intervals, and a study that ends on one day censors every survivor at the same
// value.
void pool_repeats(Table& table);

}  // namespace yudo

#endif
