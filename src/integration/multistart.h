// A search for the peaks of a user's function of several variables, by local optimisation from many
// starts. A scan of one variable at a time can pass beside a peak that lies off its lines.
#ifndef YUDO_INTEGRATION_MULTISTART_H
#define YUDO_INTEGRATION_MULTISTART_H

#include <optional>
#include <vector>

#include "integration/integrand.h"
#include "mle/optimum.h"

namespace yudo::integration {

struct Peaks {
  Point centre;  // a maximum, or failing that an ordinary point at which the prior is positive
  // How a user's likelihood, without its prior, rises from its start.
  std::optional<Optimum> from_start;
  // The distinct maxima of the integrand times its links' Jacobians, in its own variables.
  std::vector<Point> maxima;
};

// Gives the integrand the peaks as candidates. The starts are the same at every call. It does
// nothing where quadrature needs no help: for one variable, or for built-in functions.
Peaks find_peaks(Integrand& integrand);

}  // namespace yudo::integration

#endif
