// A stable sort by a number, for as many items as a sample has. It takes room for a second copy,
// is two to five times as fast as sort_long(), and looks for an interrupt as that does.
#ifndef YUDO_NUMERICS_RADIX_SORT_H
#define YUDO_NUMERICS_RADIX_SORT_H

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "numerics/memory.h"
#include "numerics/span.h"
#include "numerics/threads.h"

namespace yudo {

// Whole numbers in the order of the doubles, with one for both zeros.
inline std::uint64_t ordered_bits(double x) {
  x += 0.0;
  std::int64_t bits = 0;
  std::memcpy(&bits, &x, sizeof bits);
  return static_cast<std::uint64_t>(bits ^ (bits < 0 ? -1 : INT64_MIN));
}

namespace radix {

constexpr std::size_t kFewItems = 24;
constexpr std::size_t kMostBuckets = 2048;

// An insertion sort, which is quick if no item is far from its place. `to` may be `from`.
template <class Item, class Key>
void insert_each(Span<Item> from, Item* to, const Key& key) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    poll_at(i);
    const Item item = from[i];
    const std::uint64_t own = key(item);
    std::size_t place = i;
    for (; place > 0 && own < key(to[place - 1]); --place) to[place] = to[place - 1];
    to[place] = item;
  }
}

// Deals the items into buckets of equal width between the least key and the greatest, and sorts
// each bucket in the same way.
template <class Item, class Key>
void sort(Span<Item> items, Item* spare, const Key& key) {
  std::uint64_t least = key(items[0]);
  std::uint64_t most = least;
  bool is_sorted = true;
  for (const Item& item : items) {
    const std::uint64_t own = key(item);
    is_sorted &= own >= most;
    least = std::min(least, own);
    most = std::max(most, own);
  }
  if (is_sorted) return;
  unsigned shift = 0;
  while ((most - least) >> shift >= std::min(items.size(), kMostBuckets)) ++shift;
  const auto bucket = [&](const Item& item) { return (key(item) - least) >> shift; };
  std::vector<std::size_t> next(((most - least) >> shift) + 1);
  for (const Item& item : items) ++next[bucket(item)];
  std::size_t start = 0;
  for (std::size_t& place : next) place = std::exchange(start, start + place);
  for (std::size_t i = 0; i < items.size(); ++i) {
    poll_at(i);
    spare[next[bucket(items[i])]++] = items[i];
  }
  start = 0;
  for (const std::size_t end : next) {
    if (end - start > kFewItems) {
      if (end - start > kMostBuckets) check_interrupt();
      sort(Span<Item>(spare + start, end - start), items.data() + start, key);
    }
    start = end;
  }
  insert_each(Span<Item>(spare, items.size()), items.data(), key);
}

}  // namespace radix

// key(item) is a std::uint64_t, such as ordered_bits() gives.
template <class Item, class Key>
void radix_sort(std::vector<Item>& items, Key key) {
  if (items.size() <= radix::kFewItems)
    return radix::insert_each(Span<Item>(items), items.data(), key);
  const std::unique_ptr<Item[]> spare(new Item[items.size()]);  // NOLINT(*-avoid-c-arrays)
  prefer_huge_pages(spare.get(), items.size() * sizeof(Item));
  radix::sort(Span<Item>(items), spare.get(), key);
}

inline void radix_sort(std::vector<double>& values) {
  radix_sort(values, [](double x) { return ordered_bits(x); });
}

}  // namespace yudo

#endif
