// The table of kernels for one instruction set. Each file beside this includes it once.
#ifndef YUDO_TARGETS_TABLE_H
#define YUDO_TARGETS_TABLE_H

#include "families/catalogue.h"
#include "kernels/reduce.h"

namespace yudo {

template <class Kernel>
[[gnu::flatten]] void enter(const void* kernel, const Values& rows, void* result) {
  const typename Kernel::Result found = read_as<Kernel>(kernel).run(rows);
  std::memcpy(result, &found, sizeof found);
}

template <class List>
struct Entries;
template <class... Kernel>
struct Entries<boost::mp11::mp_list<Kernel...>> {
  static constexpr KernelEntry kAll[] = {enter<Kernel>...};
};

extern const KernelTable kKernels;
const KernelTable kKernels = {  // NOLINT(misc-definitions-in-headers)
    Entries<GeneralKernels>::kAll, Entries<Catalogue>::kAll};

}  // namespace yudo

#endif
