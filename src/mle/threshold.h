// Searches of a family with a Threshold. The likelihood of exact values rises without bound as that
// end of the support closes in on the nearest of them, so the estimate is a local maximum of the
// end's profile. See Smith (1985), "Maximum likelihood estimation in a class of nonregular cases".
#ifndef YUDO_MLE_THRESHOLD_H
#define YUDO_MLE_THRESHOLD_H

#include <optional>
#include <vector>

#include "likelihood/sample_likelihood.h"
#include "mle/optimum.h"

namespace yudo {

// Whether the family has a threshold that the free parameters move, and the data bound it.
bool has_free_threshold(const Sample& sample, const Fixed& fixed);
// The same for the likelihood of a native family, or a view of one.
bool has_free_threshold(const LogLikelihood& likelihood, const Fixed& fixed);

// As search(). Unless the sample is large and its guesses lead to a maximum, it scans the profile
// for every local maximum, and for how it ends if it rises to either side.
std::vector<Optimum> search_threshold(const SampleLikelihood& likelihood, const Fixed& fixed,
                                      double at_limit);

// A local search, as optimise() is, that stays among the densities that are bounded if it meets a
// pole. It then ends with the shape at the value where the pole begins.
Optimum optimise_with_threshold(const LogLikelihood& likelihood, Point start, const Fixed& fixed,
                                double asymptote);

// The rise that a rough search may leave.
constexpr double kRoughRise = 3e-4;

// As improve(), for a threshold that is a free parameter, and so should move by factors of its
// distance from the data. Otherwise empty.
std::optional<Optimum> improve_by_end(const LogLikelihood& likelihood, Point start,
                                      const Fixed& fixed);

// Whether the shape is one at which the likelihood rises all the way to a pole.
bool leads_to_pole(const LogLikelihood& likelihood, const Fixed& fixed, Doubles theta);

// So many of its units below the data, a threshold makes the family all but its limit there.
// Searches go only a little further.
constexpr double kUnitsToLimit = 1e5;
bool has_receded(const LogLikelihood& likelihood, Doubles theta, double units = kUnitsToLimit);

// Whether a parameter has come to where such searches stop, so that its
// profile never falls: to the shape at which a pole begins, or with a threshold that has receded.
bool ends_search_of_threshold(const LogLikelihood& likelihood, const Fixed& fixed,
                              std::size_t index, Doubles theta);

}  // namespace yudo

#endif
