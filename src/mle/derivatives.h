#ifndef YUDO_MLE_DERIVATIVES_H
#define YUDO_MLE_DERIVATIVES_H

#include <vector>

#include "likelihood/log_likelihood.h"

namespace yudo {

struct Derivatives {
  std::vector<double> score;
  std::vector<double> information;  // a square matrix: minus the second derivatives
};

// At a point strictly inside the parameters' ranges, in the free parameters. Free parameter k is
// raised to the power powers[k], as sd is to give var.
Derivatives derivatives_at(const LogLikelihood& likelihood, const Point& theta, const Fixed& fixed,
                           Doubles powers);

}  // namespace yudo

#endif
