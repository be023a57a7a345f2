// Words for a search that found no maximum.
#ifndef YUDO_MLE_FAILURE_H
#define YUDO_MLE_FAILURE_H

#include <functional>
#include <string>

#include "mle/optimum.h"

namespace yudo {

// The end of its range that a parameter is heading for.
double edge_value(const LogLikelihood& likelihood, std::size_t index, int heading);

// Such as "shape = 2, scale = 1", for the parameters whose indices are chosen.
std::string describe_point(const std::vector<Parameter>& parameters, const Point& theta,
                           const std::function<bool(std::size_t)>& chosen);

// Such as "shape -> 0, scale -> Inf".
std::string describe_edge(const LogLikelihood& likelihood, const Optimum& optimum);

// The free parameters that lie at an end of their range, such as "shape, scale -> Inf" or "zero =
// 0".
std::string describe_ends(const std::vector<Parameter>& parameters, const Point& theta,
                          const Fixed& fixed);

[[noreturn]] void throw_no_maximum(const LogLikelihood& likelihood, const Optimum& optimum);

}  // namespace yudo

#endif
