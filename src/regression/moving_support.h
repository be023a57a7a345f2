// Families such as the GEV, in which an end of the support moves with the parameters. For some
// shapes the density has a pole at that end, which draws searches away from the regular maximum.
#ifndef YUDO_REGRESSION_MOVING_SUPPORT_H
#define YUDO_REGRESSION_MOVING_SUPPORT_H

#include <vector>

#include "mle/optimum.h"
#include "regression/regression_likelihood.h"

namespace yudo {

// Marks the searches that ended on a pole as cornered. If none has found a maximum, or the rows are
// truncated, it adds those at the peaks of the shape's profile. It does nothing for other families.
void search_beside_poles(const RegressionLikelihood& likelihood, const Fixed& fixed,
                         std::vector<Optimum>& optima);

}  // namespace yudo

#endif
