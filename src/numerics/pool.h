// Equal items as one.
#ifndef YUDO_NUMERICS_POOL_H
#define YUDO_NUMERICS_POOL_H

#include <cstddef>
#include <vector>

#include "numerics/sort.h"

namespace yudo {

// Sorts the items by key(item), and leaves one for each key, which has the `weight` of them all.
template <class Item, class Key>
void pool(std::vector<Item>& items, Key key) {
  sort_long(items, [&](const Item& a, const Item& b) { return key(a) < key(b); });
  std::size_t kept = 0;
  for (const Item& item : items) {
    if (kept > 0 && key(items[kept - 1]) == key(item)) {
      items[kept - 1].weight += item.weight;
    } else {
      items[kept++] = item;
    }
  }
  items.resize(kept);
}

}  // namespace yudo

#endif
