// One family fitted to each of many groups of rows.
#ifndef YUDO_MLE_GROUPS_H
#define YUDO_MLE_GROUPS_H

#include <string>
#include <vector>

#include "families/family.h"
#include "likelihood/observations.h"

namespace yudo {

// Group g is rows[ends[g - 1]], ..., rows[ends[g] - 1], where rows count from 1, as in R, and rise.
// With no `rows` the groups follow one another, and messages give positions within the group.
struct Grouping {
  Span<const int> rows;
  Span<const int> ends;
};

// The numbers are NaN for a group that failed, except for its weight.
struct GroupFits {
  std::vector<double> weight, log_likelihood;
  std::vector<std::vector<double>> estimate, se;  // by parameter, then by group
  std::vector<const char*> failure;               // the kind of Error, or null
  std::vector<std::string> reason;                // its message, or the edge of a boundary fit
};

GroupFits fit_groups(const Family& family, const Observations& data, const Grouping& grouping,
                     const Fixed& fixed);

}  // namespace yudo

#endif
