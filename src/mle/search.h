// Where the searches of a sample's likelihood start.
#ifndef YUDO_MLE_SEARCH_H
#define YUDO_MLE_SEARCH_H

#include <vector>

#include "likelihood/sample_likelihood.h"
#include "mle/optimum.h"

namespace yudo {

// Whether the likelihood has spikes, so that the estimate is its highest regular local maximum.
bool is_unbounded(const Sample& sample);

// Whether the family has a heavy tail or a spike, either of which can give it a second maximum.
bool has_spikes_or_modes(const FamilyInfo& family);

// The same, or another family at an edge.
bool may_have_several_maxima(const Sample& sample);

// Whether the sample is so large that its searches start from a fit to its condensed rows.
bool starts_from_condensed(const Sample& sample);

// At least one search. `at_limit` is the log-likelihood of the family's best limit, or NaN.
std::vector<Optimum> search(const SampleLikelihood& likelihood, const Fixed& fixed,
                            double at_limit);

}  // namespace yudo

#endif
