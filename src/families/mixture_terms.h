// The log-likelihood of rows under a mixture, with its derivatives, from those of its components.
#ifndef YUDO_FAMILIES_MIXTURE_TERMS_H
#define YUDO_FAMILIES_MIXTURE_TERMS_H

#include "families/mixture.h"

namespace yudo {

// As Family::terms().
Jet mixture_terms(const Mixture& mixture, Part part, Jets theta, const Values& rows);

// The total for exact values, which never holds the Hessian of any one row.
std::unique_ptr<Sum> mixture_sum(const Mixture& mixture, const Values& values);

// The probability that each row came from each component, by columns, from the components' logs at
// the rows, which have no derivatives. NaN for a row that none could give.
std::vector<double> memberships(Jets logs, Doubles weights);

}  // namespace yudo

#endif
