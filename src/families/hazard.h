#ifndef YUDO_FAMILIES_HAZARD_H
#define YUDO_FAMILIES_HAZARD_H

#include "families/family.h"

namespace yudo {

// The density over the upper tail, or for counts P(X = x | X >= x). It keeps about 10 digits
// however far out x lies, while the cumulative hazard is finite. It is NaN where no mass is left.
void hazards(const Family& family, Doubles theta, Doubles x, Doubles size, Span<double> out);

}  // namespace yudo

#endif
