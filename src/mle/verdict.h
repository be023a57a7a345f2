// Words for a search that found no maximum.
#ifndef YUDO_MLE_VERDICT_H
#define YUDO_MLE_VERDICT_H

#include <string>

#include "mle/climb.h"

namespace yudo {

// The end of its range that a parameter is heading for.
double edge_value(const Parameter& parameter, int heading);

// Such as "shape -> 0, scale -> Inf".
std::string describe_edge(const std::vector<Parameter>& parameters, const Climb& climb);

[[noreturn]] void throw_no_maximum(const LogLikelihood& likelihood, const Climb& climb);

}  // namespace yudo

#endif
