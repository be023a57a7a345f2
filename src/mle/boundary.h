// Fits at an edge of the parameter space, where the distribution is of another family or a point
// mass.
#ifndef YUDO_MLE_BOUNDARY_H
#define YUDO_MLE_BOUNDARY_H

#include <functional>
#include <optional>

#include "mle/fit.h"

namespace yudo {

// The delta method. The slopes of `theta` are in standard errors of the submodel's estimates, which
// have these correlations.
Uncertainty uncertainty_of(const std::vector<Jet>& theta, const Uncertainty& reduced);

// Fits a submodel, given the sample under its family and its own fixed parameters.
using SubmodelFitter = std::function<Fit(const Sample&, const Fixed&, const Submodel&)>;

// The best fit among the submodels that a search cannot reach, which are the family's limits and
// its singular points. Empty if it has none that the fixed parameters allow.
// `edges` gains the bounded edges of those that have no maximum themselves. By default, each is
// fitted to the rows of the sample.
std::optional<Fit> best_limit(const SampleLikelihood& likelihood, const Fixed& fixed,
                              std::vector<Optimum>& edges, const SubmodelFitter& fitter = {});

// For a large sample that is censored or truncated, where a limit with kinks takes a hundred
// passes. A limit whose fit to the condensed rows is far below a maximum of the family gets the
// log-likelihood -Inf, and so is passed over. Empty for other samples.
SubmodelFitter screening_fitter(const SampleLikelihood& likelihood, const Fixed& fixed);

// A point inside the parameters' ranges that is less than `within` below a fit at an edge. It comes
// from the profile of one parameter that is at an end of its range. Empty if that gives none.
std::optional<Optimum> point_near_edge(const LogLikelihood& likelihood, Fixed fixed,
                                       const Optimum& edge, double within);

// Counts whose probability rises to 1 at an edge have all the mass on one value, or on `size`.
// Angles may instead have it spread evenly. Empty if the search did not end that way.
std::optional<Fit> fit_at_point_mass(const SampleLikelihood& likelihood, const Fixed& fixed,
                                     const Optimum& optimum);

}  // namespace yudo

#endif
