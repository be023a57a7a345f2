#include "likelihood/rows.h"

#include <cmath>
#include <tuple>

#include "kernels/statistics.h"
#include "kernels/ties.h"
#include "numerics/memory.h"
#include "numerics/pool.h"
#include "numerics/sort.h"
#include "numerics/threads.h"

namespace yudo {

std::optional<Row> common_row(const Observations& data, const FamilyInfo& family) {
  if (data.x.empty() || !data.right.empty() || !data.weights.empty()) return {};
  if (data.size.size() > 1 || data.lower.size() > 1 || data.upper.size() > 1) return {};
  Values values{data.x};
  const bool whole = summarise(values, family.support.discrete);
  const std::optional<Row> first = checked_row(data, 0, family);
  const Summary& all = values.summary;
  if (!first || std::isnan(all.mean) || (family.support.discrete && !whole)) return {};
  if (!family.support.contains(all.min) || !family.support.contains(all.max)) return {};
  return exact_row(*first, kNaN, all.weight);
}

void for_each_stretch(const Observations& data, const FamilyInfo& family,
                      const std::function<void(const Rows&)>& work) {
  const std::optional<Row> plain = common_row(data, family);
  Rows rows;
  for (std::size_t first = 0; first < data.x.size(); first += kRowsAtOnce) {
    check_interrupt();
    rows.clear();
    for (std::size_t i = first; i < std::min(first + kRowsAtOnce, data.x.size()); ++i) {
      if (plain) {
        rows.push_back(exact_row(*plain, data.x[i]));
      } else if (const std::optional<Row> row = checked_row(data, i, family)) {
        rows.push_back(*row);
      }
    }
    if (!rows.empty()) work(rows);
  }
}

Rows checked_rows(const Observations& data, const FamilyInfo& family) {
  Rows all;
  reserve_long(all, data.x.size());
  for_each_stretch(data, family,
                   [&](const Rows& rows) { all.insert(all.end(), rows.begin(), rows.end()); });
  return all;
}

Rows pooled_rows(const Observations& data, const FamilyInfo& family) {
  const std::optional<Row> plain = common_row(data, family);
  Rows rows;
  if (!plain) {
    rows = checked_rows(data, family);
  } else {
    Values values{data.x};
    summarise(values);
    const Table table = tabulate(values, family.support.discrete);
    reserve_long(rows, table.x.size());
    for (std::size_t i = 0; i < table.x.size(); ++i)
      rows.push_back(exact_row(*plain, table.x[i], table.weights[i]));
    if (!family.support.discrete) return rows;  // they are distinct and in order already
  }
  pool(rows, [](const Row& row) {
    return std::tuple(row.value.lower, row.value.upper, row.window.lower, row.window.upper,
                      unless_missing(row.size, 0));
  });
  return rows;
}

Table columns_of(const Family& family, const Rows& rows, Interval Row::*range) {
  Table ends{std::vector<double>(rows.size()),
             {},
             sizes_of(family, rows),
             std::vector<double>(rows.size()),
             Kind::kBetween};
  const double shift = left_of(family, {0, 0});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ends.x[i] = (rows[i].*range).lower + shift;
    ends.right[i] = (rows[i].*range).upper;
  }
  return ends;
}

std::vector<double> sizes_of(const Family& family, const Rows& rows) {
  if (!family.info().support.sized) return {};
  std::vector<double> sizes(rows.size());
  std::transform(rows.begin(), rows.end(), sizes.begin(), [](const Row& row) { return row.size; });
  const bool differ =
      std::adjacent_find(sizes.begin(), sizes.end(), std::not_equal_to<>()) != sizes.end();
  if (!differ && !sizes.empty()) sizes.resize(1);
  return sizes;
}

}  // namespace yudo
