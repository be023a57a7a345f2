// What a law says about each row of a sample, given the row's own size and truncation window.
#ifndef YUDO_INFERENCE_ROWS_H
#define YUDO_INFERENCE_ROWS_H

#include <algorithm>
#include <vector>

#include "likelihood/observations.h"
#include "numerics/threads.h"

namespace yudo {

using Rows = std::vector<Row>;

// The rows that are in use.
Rows checked_rows(const Observations& data, const FamilyInfo& family);

// Sorts, looking for an interrupt now and then.
template <class T, class Less>
void sort_by(std::vector<T>& values, Less less) {
  unsigned comparisons = 0;
  std::sort(values.begin(), values.end(), [&](const T& a, const T& b) {
    if (++comparisons % (1U << 20U) == 0) check_interrupt();
    return less(a, b);
  });
}

// Equal rows as one, in an order that does not depend on how the data were ordered or split.
Rows pooled(Rows rows);

// A probability by its log and the log of its complement, so that both tails keep their digits.
struct LogTails {
  double below, above;
};

// The probability integral transform of a row: the stretch of (0, 1) that its value takes up, which
// is one point for an exact value of a continuous law.
struct Transform {
  LogTails from, to;
};

std::vector<Transform> transforms(const Distribution& law, const Rows& rows);

// The slope of each row's log-likelihood, at weight 1, in one parameter. `se` is that parameter's
// standard error, which sets the step for a family that has no exact derivatives.
std::vector<double> row_scores(const Distribution& law, const Rows& rows, std::size_t index,
                               double se);

// Fills `x` with a value for each unit of each row's weight, from inside the row's window.
void draw_rows(const Distribution& law, const Rows& rows, Random& random, Span<double> x);

}  // namespace yudo

#endif
