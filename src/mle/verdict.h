// Words for a search that found no maximum.
#ifndef YUDO_MLE_VERDICT_H
#define YUDO_MLE_VERDICT_H

#include <string>

#include "likelihood/sample.h"
#include "mle/climb.h"

namespace yudo {

// The end of its range that a parameter is heading for.
double edge_value(const Parameter& parameter, int heading);

// Such as "shape -> 0, scale -> Inf".
std::string describe_edge(const std::vector<Parameter>& parameters, const Climb& climb);

[[noreturn]] void throw_no_maximum(const LogLikelihood& likelihood, const Climb& climb);

// Throws InputError, naming the first row that is impossible at `theta`, if there is one.
void check_rows_possible(const Sample& sample, const Held& held, const Point& theta);

// Throws NoMleError if the pattern of the data alone shows that there is no maximum.
void check_not_degenerate(const Sample& sample, const Held& held);

}  // namespace yudo

#endif
