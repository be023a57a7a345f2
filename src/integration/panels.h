// Adaptive Clenshaw-Curtis quadrature. It is slower than the trapezoid rule on a smooth peak, but
// it closes in on kinks and jumps, and its polynomials give the area up to any point.
#ifndef YUDO_INTEGRATION_PANELS_H
#define YUDO_INTEGRATION_PANELS_H

#include <cstddef>
#include <functional>
#include <vector>

#include "numerics/chebyshev.h"

namespace yudo::integration {

// A value on the plain scale, with its absolute error.
struct Term {
  double value = 0;
  double error = 0;
};

using TermFunction = std::function<Term(double)>;

struct Panel {
  // Uses half the degree if that brings the error within `allowed`.
  Panel(const TermFunction& f, double from, double to, double allowed);

  double area_up_to(double t) const;

  double lower, upper;
  Chebyshev series;
  double area = 0;
  double error = 0;  // of the interpolation
  double noise = 0;  // from the errors of the function's values
};

// Halves the worst panel until the errors sum to less than `allowed`, or `most` panels exist. The
// result is in order.
std::vector<Panel> refine(const TermFunction& f, std::vector<Panel> panels, double allowed,
                          std::size_t most);

}  // namespace yudo::integration

#endif
