// Some of the data can be as extreme as they can be, as are a group with no failures and a hurdle
// with no zeros. The fall in the log-likelihood is then the log of the chance of such data, which
// gives the exact bound: the rule of three.
#ifndef YUDO_INFERENCE_NO_EVENTS_H
#define YUDO_INFERENCE_NO_EVENTS_H

#include "likelihood/log_likelihood.h"

namespace yudo {

// Whether the fall from `top` to `lower` is of that kind, so that hardly any row is likelier at
// `lower`. False if the likelihood has no rows.
bool falls_for_want_of_events(const LogLikelihood& likelihood, Doubles top, Doubles lower);

}  // namespace yudo

#endif
