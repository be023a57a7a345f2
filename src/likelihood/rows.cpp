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
namespace {

bool all_positive(Doubles weights) {
  Values values{weights};
  summarise(values);
  return values.summary.min > 0 && values.summary.max < kInf && !std::isnan(values.summary.mean);
}

bool within_sizes(const Values& counts) {
  Values sizes{counts.size};
  if (!summarise(sizes, true) || !(sizes.summary.max <= kLargestCount)) return false;
  if (counts.summary.max <= sizes.summary.min) return true;
  for (std::size_t i = 0; i < counts.count(); ++i) {
    if (counts.x[i] > entry(counts.size, i, 0)) return false;
  }
  return true;
}

}  // namespace

bool are_plainly_valid(Values& values, const Observations& data, const Support& support) {
  if (values.x.empty() || (!values.weights.empty() && !all_positive(values.weights))) return false;
  const bool whole = summarise(values, support.discrete);
  const Summary& summary = values.summary;
  if (std::isnan(summary.mean) || (support.discrete && !whole)) return false;
  if (!support.contains(summary.min) || !support.contains(summary.max)) return false;
  if (summary.min < entry(data.lower, 0, -kInf) || summary.max > entry(data.upper, 0, kInf))
    return false;
  return !support.sized || within_sizes(values);
}

std::optional<Row> common_row(const Observations& data, const FamilyInfo& family) {
  if (!data.right.empty() || !data.weights.empty()) return {};
  if (data.size.size() > 1 || data.lower.size() > 1 || data.upper.size() > 1) return {};
  Values values{data.x, {}, data.size};
  if (!are_plainly_valid(values, data, family.support)) return {};
  const std::optional<Row> first = checked_row(data, 0, family);
  return first ? std::optional(exact_row(*first, kNaN, values.summary.weight)) : first;
}

void for_each_stretch(const Observations& data, const FamilyInfo& family,
                      const std::function<void(const Rows&)>& work, std::size_t length) {
  const std::optional<Row> plain = common_row(data, family);
  Rows rows;
  for (std::size_t first = 0; first < data.x.size(); first += length) {
    check_interrupt();
    rows.resize(std::min(length, data.x.size() - first));
    Row* next = rows.data();
    for (std::size_t i = first, end = first + rows.size(); i < end; ++i) {
      if (plain) {
        *next++ = exact_row(*plain, data.x[i]);
      } else if (read_plain_row(data, i, family.support, *next)) {
        ++next;
      } else if (const std::optional<Row> row = fully_checked_row(data, i, family)) {
        *next++ = *row;
      }
    }
    rows.resize(static_cast<std::size_t>(next - rows.data()));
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
    for (std::size_t i = 0; i < table.x.size(); ++i) {
      poll_at(i);
      rows.push_back(exact_row(*plain, table.x[i], table.weights[i]));
    }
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
