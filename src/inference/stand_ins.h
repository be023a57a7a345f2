// A few rows that stand in for a sample's own in an adjustment, where those would cost far more
// than the profile that it adjusts, or have their maximum at a boundary.
#ifndef YUDO_INFERENCE_STAND_INS_H
#define YUDO_INFERENCE_STAND_INS_H

#include "likelihood/rows.h"
#include "likelihood/sample.h"

namespace yudo {

// In an exponential family any few distinct values give the canonical parameter exactly, whatever
// the windows. Empty for any other sample.
Rows few_values(const Sample& sample, Doubles theta);

// The measurements of each kind, in classes between quantiles under `theta`, each at its mean. That
// depends on neither the order of the rows nor their units, and changes a limit by far less than 1%
// of a standard error. Empty for a sample that is small, or whose windows differ.
Rows classed_rows(const Sample& sample, Doubles theta);

// Values that are typical of `theta`, being its quantiles, with the weight of a complete sample.
// Empty if the sample is censored or truncated, or if its sizes differ.
OwnedObservations typical_values(const Sample& sample, Doubles theta);

}  // namespace yudo

#endif
