// The estimate of a mixture. Its likelihood is unbounded as a component narrows onto one value, and
// has spurious maxima where one fits a few close values (Day 1969). So the estimate is the highest
// regular maximum whose components' spreads are within a given ratio, much as in Hathaway (1985).
#ifndef YUDO_MLE_MIXTURE_FIT_H
#define YUDO_MLE_MIXTURE_FIT_H

#include "mle/fit.h"

namespace yudo {

// For a family that has a mixture_within(). Throws as maximise() does.
Fit maximise_mixture(const SampleLikelihood& likelihood, const Fixed& fixed);

}  // namespace yudo

#endif
