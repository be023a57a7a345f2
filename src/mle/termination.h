#ifndef YUDO_MLE_TERMINATION_H
#define YUDO_MLE_TERMINATION_H

#include "mle/coordinates.h"
#include "mle/optimum.h"

namespace yudo {

// What a search from the origin of the coordinates says about the parameters: their uncertainty at
// a maximum, or else the edge that they are heading for. Without exact derivatives the search is
// first taken on with careful differences, and a maximum may have singular information, and so no
// standard errors.
Optimum interpret(const LogLikelihood& likelihood, const Coordinates& coordinates,
                  const NewtonResult& newton);

}  // namespace yudo

#endif
