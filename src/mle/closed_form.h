// Fits that need no search.
#ifndef YUDO_MLE_CLOSED_FORM_H
#define YUDO_MLE_CLOSED_FORM_H

#include <optional>

#include "likelihood/sample_likelihood.h"
#include "mle/optimum.h"

namespace yudo {

// The maximum, if the family has a formula or a solver of its own for it, and the score there is
// zero to rounding. Empty otherwise, as it is for censored data and at an edge.
std::optional<Optimum> closed_form_maximum(const SampleLikelihood& likelihood, const Fixed& fixed);

}  // namespace yudo

#endif
