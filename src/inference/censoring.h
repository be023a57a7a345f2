// How a sample came to be censored, as far as its rows show, so that simulated values can be
// censored in the same way.
#ifndef YUDO_INFERENCE_CENSORING_H
#define YUDO_INFERENCE_CENSORING_H

#include <memory>

#include "likelihood/rows.h"

namespace yudo {

class Censoring {
 public:
  virtual ~Censoring() = default;
  // What would have been recorded, as Row::value, had the row's value been x.
  virtual Interval record(const Row& row, double x, Random& random) const = 0;
};

// Null if the rows do not show it: their intervals overlap, and are not all open to one side.
std::unique_ptr<Censoring> censoring_of(const Rows& rows, bool discrete);

}  // namespace yudo

#endif
