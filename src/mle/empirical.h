// What a picture or a description needs of a sample's rows, whatever its parameters. Each function
// reads the rows a stretch at a time, and can be interrupted.
#ifndef YUDO_MLE_EMPIRICAL_H
#define YUDO_MLE_EMPIRICAL_H

#include <vector>

#include "likelihood/rows.h"

namespace yudo {

struct Overview {
  double weight = 0;
  double censored = 0;            // the weight of the rows that are not exact
  bool is_right_censored = true;  // whether every such row, and every window, is open above
  bool has_whole_weights = true;
  bool has_value_at_entry = false;  // an exact one at the lower end of its window
  // The ranges of the values' lower ends, of the windows' two ends, and of the sizes.
  Interval from{kInf, -kInf}, lower{kInf, -kInf}, upper{kInf, -kInf}, size{kInf, -kInf};
};

Overview overview_of(const Observations& data, const FamilyInfo& family);

// The distinct values of exact rows in rising order, each with its weight.
Table distinct_values(const Observations& data, const FamilyInfo& family);

// The finite ends of the rows and of their windows, distinct and in rising order. The lower end of
// a range of counts is the count before it.
std::vector<double> row_ends(const Observations& data, const FamilyInfo& family);

// The same, of the rows that are known only to lie above or below one limit.
std::vector<double> censoring_limits(const Observations& data, const FamilyInfo& family);

// The columns of CellRows (see turnbull.h), with equal rows pooled. Cell 2k is knot k, counted from
// 1, and cell 2k + 1 is the gap above it. An end that is not a knot is rounded up to one.
struct Cells {
  std::vector<double> first, last, entry, exit, weight;
};

constexpr std::size_t kMostKnots = 4000;  // so that a double can number every four cells

Cells rows_as_cells(const Observations& data, const FamilyInfo& family, Doubles knots);

}  // namespace yudo

#endif
