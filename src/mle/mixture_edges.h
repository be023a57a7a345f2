// A mixture's maximum on the whole sample, from a point near it. It may be at an edge, where a
// component has no weight, is at a closed end of its range, or is one of its own family's limits.
#ifndef YUDO_MLE_MIXTURE_EDGES_H
#define YUDO_MLE_MIXTURE_EDGES_H

#include <optional>
#include <vector>

#include "families/mixture.h"
#include "mle/fit.h"

namespace yudo {

// Empty if there is no maximum there, and `ended` then says how the search ended.
std::optional<Fit> fit_mixture_near(const SharedFamily& family, const Observations& data,
                                    const Fixed& fixed, const Point& start, Optimum& ended);

// The fit of a mixture's only component, as that of the mixture. Throws as maximise() does.
Fit fit_only_component(const Family& family, const Observations& data, const Fixed& fixed);

// The fit of a mixture, as that of a larger one in which its components have these places.
Fit in_larger_mixture(Fit fit, const MixtureLayout& own, const MixtureLayout& larger,
                      const std::vector<std::size_t>& places);

// Such as "lambda_1 -> 0, weight_3 = 0", or "" if the estimate is at no edge.
std::string describe_mixture_edge(const Family& family, Point estimate, const Fixed& fixed);

}  // namespace yudo

#endif
