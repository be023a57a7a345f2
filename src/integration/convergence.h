// Decides whether an integral is finite before any effort goes into its value.
#ifndef YUDO_INTEGRATION_CONVERGENCE_H
#define YUDO_INTEGRATION_CONVERGENCE_H

#include "integration/multistart.h"
#include "integration/nested.h"

namespace yudo::integration {

// Throws Divergence if the likelihood levels off in some direction of the variables that have no
// prior and no limit, as a regression's does where a level has only zeros.
void check_recession(const Integrand& integrand);

// The other two throw Divergence, or a NumericError if a tail neither falls nor rises steadily.

// Follows each variable to its ends, with the others at their guesses and then, one by one, far
// from them. A gamma likelihood diverges in its scale only where its shape is below 1 / n.
// A user's likelihood is also followed along the ray on which it rose from its start.
void check_slices(Integrand& integrand, const Peaks& peaks);

// Follows each outer variable to its ends with the inner ones integrated out. This sees a ridge or
// a funnel, which every slice crosses.
void check_marginals(Integrand& integrand, const Peaks& peaks, Nested& nested);

}  // namespace yudo::integration

#endif
