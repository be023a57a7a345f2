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

// The same estimate in closed form, with Greenwood's variances, for rows that are exact or
// right-censored and whose windows have no upper end. An exact value is a single even cell. The
// steps stop at the last such value, where the cdf may be short of 1.
Steps kaplan_meier(const CellRows& rows);

}  // namespace yudo

#endif
