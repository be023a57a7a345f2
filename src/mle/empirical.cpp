#include "mle/empirical.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "kernels/order.h"
#include "kernels/ties.h"
#include "numerics/radix_sort.h"

namespace yudo {
namespace {

Interval widened_to(Interval range, double x) {
  return {std::min(range.lower, x), std::max(range.upper, x)};
}

// In rising order, with the ties pooled.
Table table_of(std::vector<Weighted> values) {
  radix_sort(values, [](const Weighted& value) { return ordered_bits(value.x); });
  Table table;
  reserve_long(table.x, values.size());
  reserve_long(table.weights, values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    poll_at(i);
    if (i == 0 || values[i].x != values[i - 1].x) {
      table.x.push_back(values[i].x);
      table.weights.push_back(0);
    }
    table.weights.back() += values[i].weight;
  }
  return table;
}

// The distinct finite numbers among those that ends_of(row) gives, in rising order.
template <class EndsOf>
std::vector<double> distinct_ends(const Observations& data, const FamilyInfo& family,
                                  EndsOf ends_of) {
  std::vector<double> found;
  reserve_long(found, data.x.size());
  decltype(ends_of(Row())) before{};
  before.fill(kNaN);
  for_each_stretch(data, family, [&](const Rows& rows) {
    for (const Row& row : rows) {
      const auto ends = ends_of(row);
      for (std::size_t k = 0; k < ends.size(); ++k) {
        if (std::isfinite(ends[k]) && ends[k] != before[k]) found.push_back(ends[k]);
      }
      before = ends;
    }
  });
  radix_sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

// The cell of the first knot that is not below x, by a search with no branch to mispredict.
std::uint64_t cell_of(double x, Doubles knots) {
  std::size_t below = 0;
  for (std::size_t left = knots.size(); left > 1; left -= left / 2)
    below += (left / 2) * static_cast<std::size_t>(knots[below + left / 2 - 1] < x);
  if (!knots.empty() && knots[below] < x) ++below;
  return 2 * (below + 1);
}

}  // namespace

Overview overview_of(const Observations& data, const FamilyInfo& family) {
  Overview all;
  for_each_stretch(data, family, [&](const Rows& rows) {
    Overview seen = all;
    for (const Row& row : rows) {
      const bool is_exact = row.is_exact();
      seen.weight += row.weight;
      seen.censored += row.weight * static_cast<double>(!is_exact);
      seen.is_right_censored &= row.value.upper == (is_exact ? row.value.lower : kInf);
      seen.has_value_at_entry |= row.value.upper == row.window.lower && is_exact;
      seen.has_whole_weights &= data.weights.empty() || row.weight == std::round(row.weight);
      seen.from = widened_to(seen.from, row.value.lower);
      seen.lower = widened_to(seen.lower, row.window.lower);
      seen.upper = widened_to(seen.upper, row.window.upper);
      seen.size = widened_to(seen.size, row.size);
    }
    all = seen;
  });
  all.is_right_censored &= all.upper.lower == kInf;
  return all;
}

Table distinct_values(const Observations& data, const FamilyInfo& family) {
  std::vector<Weighted> values;
  reserve_long(values, data.x.size());
  for_each_stretch(data, family, [&](const Rows& rows) {
    for (const Row& row : rows) values.push_back({row.value.lower, row.weight});
  });
  return table_of(std::move(values));
}

std::vector<double> row_ends(const Observations& data, const FamilyInfo& family) {
  const double gap = family.support.discrete ? 1 : 0;
  return distinct_ends(data, family, [gap](const Row& row) {
    const bool is_exact = row.is_exact();
    return std::array{row.value.lower - (is_exact ? 0 : gap), is_exact ? kInf : row.value.upper,
                      row.window.lower - gap, row.window.upper};
  });
}

std::vector<double> censoring_limits(const Observations& data, const FamilyInfo& family) {
  return distinct_ends(data, family, [least = family.support.range.lower](const Row& row) {
    const auto [from, to] = row.value;
    return std::array{to == kInf ? from : kNaN, from <= least && from < to ? to : kNaN};
  });
}

Cells rows_as_cells(const Observations& data, const FamilyInfo& family, Doubles knots) {
  constexpr std::size_t kPooledAtOnce = 65536;
  const double gap = family.support.discrete ? 1 : 0;
  // As in survival, a subject is not at risk at the moment of entry, unless the data show
  // otherwise.
  const bool enters_after = family.support.discrete || data.lower.empty() ||
                            !overview_of(data, family).has_value_at_entry;
  const std::uint64_t base = 2 * knots.size() + 3;
  const auto cell = [&](double x) {
    return std::isinf(x) ? (x > 0 ? base - 2 : 0) : cell_of(x, knots);
  };
  // A row's four cells are the digits of one number.
  const auto number_of = [&](const Row& row) {
    const bool is_exact = row.is_exact();
    const std::uint64_t from = cell(row.value.lower - (is_exact ? 0 : gap));
    const std::uint64_t last = is_exact ? from : cell(row.value.upper);
    const std::uint64_t first = std::min(from + 1, last);
    const std::uint64_t entry = cell(row.window.lower - gap) + (enters_after ? 1 : 0);
    const std::uint64_t window = std::clamp<std::uint64_t>(entry, 1, first) * base;
    return static_cast<double>((first * base + last) * base * base + window +
                               cell(row.window.upper));
  };
  std::vector<Weighted> numbers;
  const auto take = [&](const Rows& rows) {
    Table part;
    for (const Row& row : rows) {
      part.x.push_back(number_of(row));
      part.weights.push_back(row.weight);
    }
    pool_repeats(part);
    for (std::size_t i = 0; i < part.x.size(); ++i) numbers.push_back({part.x[i], part.weights[i]});
  };
  for_each_stretch(data, family, take, kPooledAtOnce);
  Table pooled = table_of(std::move(numbers));
  Cells cells;
  for (const double number : pooled.x) {
    auto digits = static_cast<std::uint64_t>(number);
    for (std::vector<double>* column : {&cells.exit, &cells.entry, &cells.last, &cells.first}) {
      column->push_back(static_cast<double>(digits % base));
      digits /= base;
    }
  }
  cells.weight = std::move(pooled.weights);
  return cells;
}

}  // namespace yudo
