// The kernels on two lanes, which every 64-bit processor has.
#include "targets/table.h"
