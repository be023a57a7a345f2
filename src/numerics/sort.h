#ifndef YUDO_NUMERICS_SORT_H
#define YUDO_NUMERICS_SORT_H

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <functional>
#include <vector>

#include "numerics/threads.h"

namespace yudo {

// For as many values as a sample has: it looks for an interrupt now and then, and on numbers it is
// twice as fast as std::sort().
template <class T, class Less = std::less<>>
void sort_long(std::vector<T>& values, Less less = {}) {
  unsigned comparisons = 0;
  boost::sort::pdqsort_branchless(values.begin(), values.end(), [&](const T& a, const T& b) {
    if (++comparisons % (1U << 20U) == 0) check_interrupt();
    return less(a, b);
  });
}

}  // namespace yudo

#endif
