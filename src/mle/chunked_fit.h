// The maximum of a likelihood whose rows are in chunks. The coreset's fit finds the highest mode,
// and Newton's method on all the rows then places it and verifies it.
#ifndef YUDO_MLE_CHUNKED_FIT_H
#define YUDO_MLE_CHUNKED_FIT_H

#include "likelihood/chunks.h"
#include "mle/fit.h"

namespace yudo {

// Throws InputError unless the likelihood is smooth in the free parameters. A maximum at a kink is
// an order statistic, which no sum gives.
void check_smooth_for_chunks(const LogLikelihood& likelihood, const Fixed& fixed);

// As throw_no_maximum(). But a search from a sample of the rows can run past a maximum of them all,
// so one that levels off is only a NumericError.
[[noreturn]] void throw_no_maximum_in_chunks(const LogLikelihood& whole, const Optimum& end);

// The coreset is under the family of `model`.
Fit maximise(const SampleLikelihood& coreset, const Chunks& chunks, const Fixed& fixed,
             const EdgeModel& model = {});

}  // namespace yudo

#endif
