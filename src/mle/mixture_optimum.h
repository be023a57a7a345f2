// Local searches of a mixture's likelihood. Its components may have kinks, as a Laplace has in its
// location, and then it has a local maximum at nearly every combination of the observations.
#ifndef YUDO_MLE_MIXTURE_OPTIMUM_H
#define YUDO_MLE_MIXTURE_OPTIMUM_H

#include "mle/optimum.h"

namespace yudo {

// As improve() and optimise(), for free parameters of any kind.
Optimum improve_mixture(const LogLikelihood& likelihood, Point start, const Fixed& fixed);
Optimum optimise_mixture(const LogLikelihood& likelihood, Point start, const Fixed& fixed);

}  // namespace yudo

#endif
