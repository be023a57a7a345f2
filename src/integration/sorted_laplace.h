// A Laplace likelihood has a kink at every observation, and an integral must visit each of the
// several sqrt(n) under its peak. With the data sorted and summed once, a visit costs log n, not n.
#ifndef YUDO_INTEGRATION_SORTED_LAPLACE_H
#define YUDO_INTEGRATION_SORTED_LAPLACE_H

#include <optional>
#include <vector>

#include "likelihood/log_likelihood.h"

namespace yudo::integration {

class SortedLaplace {
 public:
  // Nothing, unless it is the Laplace likelihood of complete data.
  static std::optional<SortedLaplace> of(const LogLikelihood& likelihood);

  double value(Doubles theta) const;

 private:
  // The sum of weighted distances from the data to x, and its slope to the right of x.
  struct Knot {
    double x, distance, slope;
  };

  std::vector<Knot> knots_;
};

}  // namespace yudo::integration

#endif
