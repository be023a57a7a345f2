#ifndef YUDO_MLE_ENDING_H
#define YUDO_MLE_ENDING_H

#include "mle/climb.h"
#include "mle/coordinates.h"

namespace yudo {

// What an ascent from the origin of the coordinates says about the parameters: their uncertainty at
// a maximum, or else the edge that they are heading for.
Climb interpret(const LogLikelihood& likelihood, const Coordinates& coordinates,
                const Ascent& ascent);

}  // namespace yudo

#endif
