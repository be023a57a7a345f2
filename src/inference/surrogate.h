// A quick likelihood for profiles, which would otherwise read a large sample hundreds of times.
//
// Near the maximum it is the likelihood of the condensed sample (see kernels/condensation.h), plus
// the quadratic that gives it the true value, score and Hessian there. Its error is therefore of
// the third order, in the difference between two functions that are nearly the same. Further away
// it is the true likelihood.
#ifndef YUDO_INFERENCE_SURROGATE_H
#define YUDO_INFERENCE_SURROGATE_H

#include <memory>

#include "mle/optimum.h"

namespace yudo {

// It serves within `reach` standard errors of `top`. Null unless the likelihood is a smooth one of
// many measurements, and the two agree to 1e-6 at that distance along each of a set of conjugate
// axes. The likelihood must outlive it.
std::shared_ptr<const LogLikelihood> surrogate_about(const LogLikelihood& likelihood,
                                                     const Fixed& fixed, const Optimum& top,
                                                     double reach);

}  // namespace yudo

#endif
