#include "kernels/ties.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "kernels/order.h"
#include "numerics/memory.h"
#include "numerics/pack.h"
#include "numerics/pool.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr std::size_t kMostCells = 1 << 16;

// The common case of for_each_count(): no weights, and a cell for every value. Neighbours go to
// different tallies, so that in a run of equal counts each need not wait for the last.
template <class Count>
void tally(Span<const Count> counts, std::int64_t least, std::vector<double>& cells) {
  constexpr std::size_t kTallies = 4;
  std::vector<std::uint64_t> tallies(kTallies * cells.size());
  const auto first_of = [&](std::size_t i) {
    return kTallies * static_cast<std::size_t>(static_cast<std::int64_t>(counts[i]) - least);
  };
  std::size_t i = 0;
  for (; i + kTallies <= counts.size(); i += kTallies) {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kTallies; ++k) ++tallies[first_of(i + k) + k];
  }
  for (; i < counts.size(); ++i) ++tallies[first_of(i)];
  for (std::size_t k = 0; k < tallies.size(); ++k)
    cells[k / kTallies] += static_cast<double>(tallies[k]);
}

}  // namespace

void for_each_count(const Values& counts,
                    const std::function<void(double, double, double)>& visit) {
  const Summary& summary = counts.summary;
  const bool sizes_differ = counts.size.size() > 1;
  const double first_size = sizes_differ ? 0 : entry(counts.size, 0, kNaN);
  const double sizes =
      sizes_differ ? *std::max_element(counts.size.begin(), counts.size.end()) + 1 : 1;
  // A row of cells for each size, and a cell for each count from the least. The rest go one by one.
  const auto budget = static_cast<double>(std::min(kMostCells, 8 * counts.count()));
  const double reach = std::min(summary.max - summary.min + 1, std::floor(budget / sizes));
  const auto width = static_cast<std::size_t>(reach);
  std::vector<double> cells(width * static_cast<std::size_t>(width > 0 ? sizes : 0));

  const auto least = static_cast<std::int64_t>(summary.min);
  const auto count_into_cells = [&](const auto* x) {
    if (counts.weights.empty() && !sizes_differ && reach > summary.max - summary.min) {
      return tally(Span(x, counts.count()), least, cells);
    }
    for (std::size_t i = 0; i < counts.count(); ++i) {
      auto cell = static_cast<std::size_t>(static_cast<std::int64_t>(x[i]) - least);
      if (cell < width) {
        if (sizes_differ) cell += width * static_cast<std::size_t>(counts.size[i]);
        cells[cell] += counts.weight(i);
      } else {
        poll_at(i);
        visit(x[i], entry(counts.size, i, kNaN), counts.weight(i));
      }
    }
  };
  counts.x.integers() != nullptr ? count_into_cells(counts.x.integers())
                                 : count_into_cells(counts.x.reals());

  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (cells[cell] == 0) continue;
    const std::size_t row = cell / width;
    visit(summary.min + static_cast<double>(cell - row * width),
          first_size + static_cast<double>(row), cells[cell]);
  }
}

Table tabulate(const Values& values, bool are_counts) {
  Table table;
  const auto append = [&](double x, double size, double weight) {
    table.x.push_back(x);
    table.weights.push_back(weight);
    if (values.size.size() > 1) table.size.push_back(size);
  };
  table.x.reserve(32);
  table.weights.reserve(32);
  if (values.size.size() == 1) table.size = {values.size[0]};
  if (are_counts) {
    for_each_count(values, append);
    return table;
  }
  auto pairs = long_vector<Weighted>(values.count());
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {values.x[i], values.weight(i)};
  pool(pairs, [](const Weighted& pair) { return pair.x; });
  reserve_long(table.x, pairs.size());
  reserve_long(table.weights, pairs.size());
  for (const Weighted& pair : pairs) append(pair.x, kNaN, pair.weight);
  return table;
}

// A table indexed by a row's hash says where a row like it was last kept.
void pool_repeats(Table& table) {
  constexpr std::size_t kTrial =
      1024;  // rows, of which a few must repeat for the rest to be worth it
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  const std::size_t count = table.x.size();
  if (count < 16) return;
  const int bits = std::min(15, std::ilogb(static_cast<double>(count)) + 2);
  std::vector<std::uint32_t> last_kept(std::size_t{1} << bits);
  const bool sizes_differ = table.size.size() > 1;
  const auto key = [&](std::size_t i) {
    return std::array{table.x[i], entry(table.right, i, 0), entry(table.size, i, 0)};
  };
  const auto cell = [&](std::size_t i) -> std::uint32_t& {
    std::uint64_t hash = 0;
    for (const double part : key(i))
      hash = (hash ^ (hash >> 32U) ^ read_as<std::uint64_t>(&part)) * kGoldenRatio;
    return last_kept[hash >> (64 - bits)];
  };
  std::size_t repeats = 0;
  for (std::uint32_t i = 1; i < std::min(count, kTrial); ++i)
    repeats += static_cast<std::size_t>(key(std::exchange(cell(i), i)) == key(i));
  if (repeats < std::min(count, kTrial) / 16) return;

  table.weights.resize(count, 1);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    std::uint32_t& seen = cell(i);
    if (seen < kept && key(seen) == key(i)) {
      table.weights[seen] += table.weights[i];
      continue;
    }
    seen = static_cast<std::uint32_t>(kept);
    table.x[kept] = table.x[i];
    table.weights[kept] = table.weights[i];
    if (!table.right.empty()) table.right[kept] = table.right[i];
    if (sizes_differ) table.size[kept] = table.size[i];
    ++kept;
  }
  for (std::vector<double>* column : {&table.x, &table.weights, &table.right, &table.size})
    column->resize(std::min(column->size(), kept));
}

}  // namespace yudo
