#ifndef YUDO_VARIABLE_NAME_H
#define YUDO_VARIABLE_NAME_H

#include "bindings.h"

namespace yudo {

// The variable that an expression for some data names, as a string, or NULL: "time" for time,
// d$time, time[keep] or Surv(time, status), and "log(time)" for log(time). It reads only the top of
// the expression, which may hold the data themselves.
SEXP variable_name(SEXP expression);

}  // namespace yudo

#endif
