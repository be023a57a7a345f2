#ifndef YUDO_REGRESSION_OVERFLOW_H
#define YUDO_REGRESSION_OVERFLOW_H

#include "regression/design.h"

namespace yudo {

// Whether some row's parameter overflows, or rounds to an end that its range leaves out. A
// regression's likelihood is then that of the nearest parameter. That suits a search for a limit,
// but an integral would take it for a tail that never falls.
bool overflows(const Design& design, Doubles coefficients);

}  // namespace yudo

#endif
