// The rows of a sample, and the columns in which a family takes them.
#ifndef YUDO_INFERENCE_ROWS_H
#define YUDO_INFERENCE_ROWS_H

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "likelihood/interval_mass.h"
#include "likelihood/observations.h"
#include "numerics/threads.h"

namespace yudo {

using Rows = std::vector<Row>;

// So many rows stay in the cache, and take far less than a second.
constexpr std::size_t kRowsAtOnce = 16384;

// Exact values of weight 1 that share their size and their window, as most samples are.
struct PlainSample {
  Values values;
  Row like;  // any one of the rows

  static std::optional<PlainSample> of(const Observations& data, const FamilyInfo& family);

  Row row(double x, double weight = 1) const { return {{x, x}, like.window, like.size, weight}; }
  std::vector<double> sorted() const;
};

// Gives the rows that are in use to work(), in order and a stretch at a time.
void for_each_stretch(const Observations& data, const FamilyInfo& family,
                      const std::function<void(const Rows&)>& work);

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

// One range of each row, its value or its window, as (left, right].
struct Ends {
  Ends(const Family& family, const Rows& rows, Interval Row::*range);

  std::vector<double> left, right;
};

// As a Family takes them: none, one for all the rows, or one for each.
std::vector<double> sizes_of(const Family& family, const Rows& rows);

// The log probability of one range of each row.
template <class Real>
std::vector<Real> log_masses(const Family& family, Span<const Real> theta, const Rows& rows,
                             Interval Row::*range) {
  const Ends ends(family, rows, range);
  return log_interval_masses<Real>(family, theta, ends.left, ends.right, sizes_of(family, rows));
}

}  // namespace yudo

#endif
