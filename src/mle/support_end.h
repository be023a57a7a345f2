// The upper end of a GEV's or a GPD's support moves with the parameters. With a shape of -1 or less
// the likelihood can peak where that end meets the data, in a corner that Newton's method only
// crawls towards: at the greatest value if the shape has a search floor, and otherwise at the upper
// end of a censoring interval. With a large shape a GEV's lower end is as abrupt, to the precision
// of doubles, and makes a corner with the lower end of an interval.
#ifndef YUDO_MLE_SUPPORT_END_H
#define YUDO_MLE_SUPPORT_END_H

#include <optional>

#include "mle/optimum.h"

namespace yudo {

// Whether the likelihood is of such a family, whose last parameter is the shape.
bool has_corners(const LogLikelihood& likelihood);

// The maximum with the end of the support tied to the nearest corner, if a search that has reached
// `theta` is heading for one.
std::optional<Optimum> maximum_at_corner(const LogLikelihood& likelihood, const Fixed& fixed,
                                         Point theta);

}  // namespace yudo

#endif
