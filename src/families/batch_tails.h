// Tails on a Batch, not in logs, that several laws share. NaN marks a value that has lost digits.
#ifndef YUDO_FAMILIES_BATCH_TAILS_H
#define YUDO_FAMILIES_BATCH_TAILS_H

#include "kernels/batch.h"

namespace yudo {

// From the cumulative hazard: the upper tail is exp(-hazard).
Batch tail_from_hazard(Batch hazard, Tail tail);

// From the tail that lies beyond each z: the upper one if z is positive, and otherwise the lower.
Batch tail_from_beyond(Batch beyond, const Batch& z, Tail tail);

// Whether `subtracted` took so much from a number that what is left has lost two digits.
inline bool has_cancelled(double left, double subtracted) { return left < 0.01 * subtracted; }

// Of the beta law at x, given y = 1 - x and the density of logit(x).
Batch beta_tail(double a, double b, const Batch& x, const Batch& y, Batch density, Tail tail);

}  // namespace yudo

#endif
