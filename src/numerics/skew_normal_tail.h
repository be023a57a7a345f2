// The tails of the standard skew normal distribution, to full relative precision however small.
#ifndef YUDO_NUMERICS_SKEW_NORMAL_TAIL_H
#define YUDO_NUMERICS_SKEW_NORMAL_TAIL_H

#include "numerics/constants.h"
#include "numerics/curve.h"

namespace yudo {

// The log of a tail, with its derivatives in z and the shape.
struct SkewNormalTail {
  Surface<double> log;
  Tail tail;
};

// Whichever tail is well short of 1, for a shape of 0 or more.
SkewNormalTail smaller_skew_normal_tail(double z, double shape);

}  // namespace yudo

#endif
