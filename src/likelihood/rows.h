// Checked rows in the user's order, for whatever gives a result for each.
#ifndef YUDO_LIKELIHOOD_ROWS_H
#define YUDO_LIKELIHOOD_ROWS_H

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "likelihood/observations.h"
#include "numerics/threads.h"

namespace yudo {

using Rows = std::vector<Row>;

// So many rows stay in the cache, and take far less than a second.
constexpr std::size_t kRowsAtOnce = 16384;

// Summarises exact values in one vector pass, and says whether that shows that every row keeps the
// rules. The rows must share their window. If not, checked_row() finds what is wrong.
bool are_plainly_valid(Values& values, const Observations& data, const Support& support);

// If the data are exact values of weight 1 that share their size and their window, as most are, one
// row that stands for them all.
std::optional<Row> common_row(const Observations& data, const FamilyInfo& family);

inline Row exact_row(const Row& like, double x, double weight = 1) {
  return {{x, x}, like.window, like.size, weight};
}

// Gives the rows that are in use to work(), in order and a stretch at a time.
void for_each_stretch(const Observations& data, const FamilyInfo& family,
                      const std::function<void(const Rows&)>& work,
                      std::size_t length = kRowsAtOnce);

// The same rows, all at once.
Rows checked_rows(const Observations& data, const FamilyInfo& family);

// Equal rows as one, in an order that does not depend on how the data were ordered or split.
Rows pooled_rows(const Observations& data, const FamilyInfo& family);

inline bool is_truncated(const Row& row) {
  return row.window.lower > -kInf || row.window.upper < kInf;
}

// A range of a row as (left, right].
inline double left_of(const Family& family, Interval range) {
  return family.info().support.discrete ? range.lower - 1 : range.lower;
}

// One range of each row, its value or its window, as (x, right], with the sizes.
Table columns_of(const Family& family, const Rows& rows, Interval Row::*range);

// As a Family takes them: none, one for all the rows, or one for each.
std::vector<double> sizes_of(const Family& family, const Rows& rows);

}  // namespace yudo

#endif
