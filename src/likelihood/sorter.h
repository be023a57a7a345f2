#ifndef YUDO_LIKELIHOOD_SORTER_H
#define YUDO_LIKELIHOOD_SORTER_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "likelihood/rows.h"
#include "numerics/memory.h"

namespace yudo {

// The most rows to add at once. So many stay in the fastest cache.
constexpr std::size_t kSortedAtOnce = 256;

// Sorts one range of each row, its value or its window, into a table for each kind.
class Sorter {
 public:
  Sorter(const Family& family, const Observations& data, Interval Row::*range, std::size_t most)
      : data_(data), range_(range), shift_(left_of(family, {0, 0})), most_(most) {}

  // The processor cannot foresee a row's kind, so no branch and no table's length depends on it.
  void add(const Rows& rows, Span<const std::uint32_t> where = {}) {
    // 1 for a lower end, 2 for an upper end, and 1 more for an exact value.
    std::array<std::uint8_t, kSortedAtOnce> ends{};
    const auto is_value = static_cast<unsigned>(range_ == &Row::value);
    unsigned present = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Interval range = rows[i].*range_;
      const unsigned own = static_cast<unsigned>(range.lower > -kInf) +
                           2 * static_cast<unsigned>(range.upper < kInf) +
                           static_cast<unsigned>(range.lower >= range.upper) * is_value;
      ends[i] = static_cast<std::uint8_t>(own);
      present |= 1U << own;
    }
    for (unsigned own = 1; own <= tables.size(); ++own) {
      if ((present & (1U << own)) == 0) continue;
      std::array<const Row*, kSortedAtOnce> chosen;  // NOLINT(*-member-init): written, then read
      std::size_t count = 0;
      for (std::size_t i = 0; i < rows.size(); ++i) {
        chosen[count] = &rows[i];
        count += static_cast<std::size_t>(ends[i] == own);
      }
      append(static_cast<Kind>(own % tables.size()), {chosen.data(), count});
      if (where.empty()) continue;
      std::vector<std::uint32_t>& kept = positions[own % tables.size()];
      if (kept.empty()) reserve_long(kept, most_);
      for (std::size_t k = 0; k < count; ++k)
        kept.push_back(where[static_cast<std::size_t>(chosen[k] - rows.data())]);
    }
  }

  std::array<Table, 4> tables;                          // by Kind
  std::array<std::vector<std::uint32_t>, 4> positions;  // of their rows, if add() was given them

 private:
  void append(Kind kind, Span<const Row* const> rows) {
    const auto extend = [&](std::vector<double>& column, auto cell) {
      if (column.empty()) reserve_long(column, most_);
      column.resize(column.size() + rows.size());
      std::transform(rows.begin(), rows.end(), &column[column.size() - rows.size()], cell);
    };
    const auto upper = [&](const Row* row) { return (row->*range_).upper; };
    Table& table = tables[static_cast<std::size_t>(kind)];
    table.kind = kind;
    if (kind == Kind::kExact || kind == Kind::kBelow) {
      extend(table.x, upper);
    } else {
      extend(table.x, [&](const Row* row) { return (row->*range_).lower + shift_; });
    }
    if (kind == Kind::kBetween) extend(table.right, upper);
    if (data_.size.size() == 1) table.size = {rows[0]->size};
    if (data_.size.size() > 1) extend(table.size, [](const Row* row) { return row->size; });
    if (rows[0]->weight != 1 || !data_.weights.empty())
      extend(table.weights, [](const Row* row) { return row->weight; });
  }

  const Observations& data_;
  Interval Row::*range_;
  double shift_;  // from the least count of a range to its open left end
  std::size_t most_;
};

}  // namespace yudo

#endif
