// The probability integral transform: where a row lies in the distribution within its window.
#ifndef YUDO_INFERENCE_TRANSFORM_H
#define YUDO_INFERENCE_TRANSFORM_H

#include <cmath>
#include <vector>

#include "likelihood/rows.h"

namespace yudo {

// A probability by its log and the log of its complement, so that both tails keep their digits.
struct LogTails {
  double below, above;
};

// The stretch of (0, 1) that a row's value takes up: one point, for an exact value of a continuous
// distribution.
struct Transform {
  LogTails from, to;

  bool is_point() const { return from.below == to.below && from.above == to.above; }
  // The point at this share of the way.
  LogTails at(double share) const;
};

inline bool share_size_and_window(const Row& a, const Row& b) {
  return a.window.lower == b.window.lower && a.window.upper == b.window.upper &&
         (a.size == b.size || std::isnan(a.size));
}

// The tails at one point for each row.
std::vector<LogTails> tails_within(const Distribution& distribution, const Rows& rows, Doubles x);

// Each parameter is shared by the rows, or has a value for each.
std::vector<Transform> transforms(const Family& family, Jets theta, const Rows& rows);
std::vector<Transform> transforms(const Distribution& distribution, const Rows& rows);

}  // namespace yudo

#endif
