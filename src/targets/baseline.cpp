// The kernels on two lanes, which every 64-bit processor has.
#include "targets/shared.h"
#include "targets/table.h"
