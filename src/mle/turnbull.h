// The distribution of greatest likelihood among all distributions, for censored and truncated rows:
// Turnbull (1976), "The empirical distribution function with arbitrarily grouped, censored and
// truncated data".
#ifndef YUDO_MLE_TURNBULL_H
#define YUDO_MLE_TURNBULL_H

#include <vector>

#include "numerics/span.h"

namespace yudo {

// The line is cut into numbered cells. Each row's value lies in the cells `first` to `last`, and
// its window is those from `entry` to `exit`.
struct CellRows {
  Doubles first, last, entry, exit, weight;
};

// Each step puts mass on the cells `first` to `last`, and raises the distribution function to
// `cdf`.
struct Steps {
  std::vector<double> first, last, cdf;
  std::vector<double> variance;  // of the cdf; NaN at the last step, or if the data do not fix it
};

Steps turnbull(const CellRows& rows);

}  // namespace yudo

#endif
