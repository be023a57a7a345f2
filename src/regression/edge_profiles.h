// Families such as the Burr and the skew normal, whose likelihood can dip beyond a maximum and then
// rise again, towards another maximum or towards one of the family's limits.
#ifndef YUDO_REGRESSION_EDGE_PROFILES_H
#define YUDO_REGRESSION_EDGE_PROFILES_H

#include <vector>

#include "mle/optimum.h"
#include "regression/regression_likelihood.h"

namespace yudo {

// Traces a rough profile towards each limit, and adds a search from any point of it that is higher
// than all that is known. `asymptote` is the log-likelihood of the best limit, or NaN. It does
// nothing for other families.
void search_towards_edges(const RegressionLikelihood& likelihood, const Fixed& fixed,
                          double asymptote, std::vector<Optimum>& optima);

}  // namespace yudo

#endif
