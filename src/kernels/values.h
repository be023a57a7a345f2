#ifndef YUDO_KERNELS_VALUES_H
#define YUDO_KERNELS_VALUES_H

namespace yudo {

struct Values;

}  // namespace yudo

#endif
