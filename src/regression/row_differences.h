// Each row's derivatives in its predictors, for a family that has none of its own. A row depends on
// no other's predictors, so all of them move at once, whatever the number of coefficients.
#ifndef YUDO_REGRESSION_ROW_DIFFERENCES_H
#define YUDO_REGRESSION_ROW_DIFFERENCES_H

#include <functional>

#include "regression/design.h"

namespace yudo {

Jet differenced_terms(const PredictorValues& at,
                      const std::function<Jet(const PredictorValues&)>& terms);

}  // namespace yudo

#endif
