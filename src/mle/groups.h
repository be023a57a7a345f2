// One family fitted to each of many groups of rows.
#ifndef YUDO_MLE_GROUPS_H
#define YUDO_MLE_GROUPS_H

#include <cstdint>
#include <functional>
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

// A number for a row's label, in the order in which the groups are wanted.
using LabelKey = std::function<std::uint64_t(std::size_t)>;

// Writes the rows of a Grouping by all the labels, sorted by the first and then by the next, and
// gives its ends.
std::vector<int> group_rows(const std::vector<LabelKey>& labels, Span<int> rows);

// Of a group whose fit is not an interior one.
struct Remark {
  std::size_t group;
  const char* failure;  // the kind of Error, or null
  std::string reason;   // its message, or the edge of a boundary fit
};

// The caller's columns, with a place for each group. The numbers are NaN for a group that failed,
// except for its weight.
struct GroupFits {
  Span<double> weight, log_likelihood;
  std::vector<Span<double>> estimate, se;  // by parameter
};

// The remarks are in no set order.
std::vector<Remark> fit_groups(const Family& family, const Observations& data,
                               const Grouping& grouping, const Fixed& fixed, const GroupFits& fits);

}  // namespace yudo

#endif
