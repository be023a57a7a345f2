// The integral over one variable: cuts the range at kinks and between separate peaks, and adds up
// the unimodal intervals.
#ifndef YUDO_INTEGRATION_UNIVARIATE_H
#define YUDO_INTEGRATION_UNIVARIATE_H

#include <vector>

#include "integration/double_exponential.h"
#include "integration/mode_scan.h"

namespace yudo::integration {

Area integrate_univariate(const LogFunction& f, const Domain& domain, Goal goal,
                          std::vector<DensityTable>* tables = nullptr);

}  // namespace yudo::integration

#endif
