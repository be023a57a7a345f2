#include "mle/binned.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "likelihood/rows.h"
#include "numerics/radix_sort.h"

namespace yudo {
namespace {

constexpr std::size_t kMostUnbinnedRows = 400;
// No bin holds more than one part in so many of the weight, or spans more of the range.
constexpr double kBins = 100;
constexpr double kBinsOfOneRow = 500;  // where one row of a bin has to stand for the rest
// Nor does it hold more than this share of the weight that lies beyond it, so the tails stay fine.
constexpr double kShareOfTail = 0.25;
// Errors in the log-likelihood, for each observation, that are well above any that were measured.
constexpr double kErrorOfPairs = 1e-4;
constexpr double kErrorOfOneRow = 1e-2;

Kind kind_of(const Row& row) {
  if (row.is_exact()) return Kind::kExact;
  if (row.value.upper == kInf) return Kind::kAbove;
  return row.value.lower == -kInf ? Kind::kBelow : Kind::kBetween;
}

// The end by which rows of one kind are in order.
double end_of(const Row& row) {
  return row.value.lower == -kInf ? row.value.upper : row.value.lower;
}

// Two rows with the bin's weight, mean and variance, so that a smooth function's total over the bin
// is right to the second order.
void add_pair(Span<const Row> bin, bool discrete, Rows& out) {
  const double first = end_of(bin[0]);
  const double width = end_of(bin[bin.size() - 1]) - first;
  std::array<double, 3> sums{};
  for (const Row& row : bin) {
    const double share = (end_of(row) - first) / width;
    sums = {sums[0] + row.weight, sums[1] + row.weight * share,
            sums[2] + row.weight * share * share};
  }
  const double mean = sums[1] / sums[0];
  const double variance = std::max(sums[2] / sums[0] - mean * mean, 0.0);
  // The two are at distances whose product is the variance, and both are inside the bin.
  const double below = std::clamp(std::sqrt(variance), std::min(variance / (1 - mean), mean), mean);
  const double above = below > 0 ? variance / below : 0;
  for (const double offset : {-below, above}) {
    Row row = bin[0];
    double x = first + width * std::clamp(mean + offset, 0.0, 1.0);
    x = discrete ? std::round(x) : std::min(x, end_of(bin[bin.size() - 1]));
    if (row.value.lower > -kInf) row.value.lower = x;
    if (row.value.upper < kInf) row.value.upper = x;
    row.weight = sums[0] * (above > 0 ? 1 - std::abs(offset) / (below + above) : 0.5);
    out.push_back(row);
  }
}

struct Binning {
  bool on_logs, discrete;
  bool by_pairs;  // whether the rows differ only in one number

  // `rows` are of one kind, and in order.
  void add_bins(Span<const Row> rows, Rows& out) const {
    double total = 0;
    for (const Row& row : rows) total += row.weight;
    const double bins = by_pairs ? kBins : kBinsOfOneRow;
    const double least = end_of(rows[end_of(rows[0]) == 0 && rows.size() > 1 ? 1 : 0]);
    const double greatest = end_of(rows[rows.size() - 1]);
    const double width = (on_logs ? std::log(greatest / least) : greatest - least) / bins;
    double before = 0;
    for (std::size_t first = 0, last = 0; first < rows.size(); first = last) {
      check_interrupt();
      const double start = end_of(rows[first]);
      const double end = on_logs ? start * std::exp(width) : start + width;
      const double most = std::min(total / bins, kShareOfTail * std::min(before, total - before));
      double weight = rows[first].weight;
      for (last = first + 1; last < rows.size(); weight += rows[last++].weight) {
        if (weight + rows[last].weight > most || end_of(rows[last]) > end) break;
      }
      add_bin(rows.subspan(first, last - first), weight, out);
      before += weight;
    }
  }

  void add_bin(Span<const Row> bin, double weight, Rows& out) const {
    if (bin.size() <= 2) {
      out.insert(out.end(), bin.begin(), bin.end());
    } else if (by_pairs) {
      add_pair(bin, discrete, out);
    } else {
      out.push_back(bin[bin.size() / 2]);
      out.back().weight = weight;
    }
  }
};

OwnedObservations as_observations(const Rows& rows, const Sample& sample) {
  const Observations& data = sample.observations();
  OwnedObservations out;
  for (const Row& row : rows) {
    out.x.push_back(row.is_exact() ? row.value.lower : left_of(sample.family(), row.value));
    out.weights.push_back(row.weight);
    if (!sample.censored().empty() || !data.right.empty()) out.right.push_back(row.value.upper);
    if (out.size.size() < data.size.size()) out.size.push_back(row.size);
    if (out.lower.size() == std::max(data.lower.size(), data.upper.size())) continue;
    out.lower.push_back(row.window.lower);
    out.upper.push_back(row.window.upper);
  }
  return out;
}

Table points_of(Rows rows, const Support& support) {
  for (Row& row : rows) {
    const bool is_closed = kind_of(row) == Kind::kBetween;
    const double x = is_closed ? row.value.lower / 2 + row.value.upper / 2 : end_of(row);
    row.value.lower = support.discrete ? std::round(x) : x;
  }
  std::stable_sort(rows.begin(), rows.end(),
                   [](const Row& a, const Row& b) { return a.value.lower < b.value.lower; });
  Table points;
  for (const Row& row : rows) {
    points.x.push_back(row.value.lower);
    points.weights.push_back(row.weight);
    if (support.sized) points.size.push_back(row.size);
  }
  return points;
}

}  // namespace

BinnedSample binned(const Sample& sample, bool on_logs) {
  const Observations& data = sample.observations();
  const Support& support = sample.family().info().support;
  Rows rows = pooled_rows(data, sample.family().info());
  // A censored row that spans the whole support says nothing that could guide a search.
  rows.erase(std::remove_if(rows.begin(), rows.end(),
                            [](const Row& row) { return std::isinf(end_of(row)); }),
             rows.end());
  double error = 0;
  if (rows.size() > kMostUnbinnedRows) {
    const bool are_alike =
        data.size.size() <= 1 && data.lower.size() <= 1 && data.upper.size() <= 1;
    if (!sample.censored().empty())
      radix_sort(rows, [](const Row& row) { return static_cast<std::uint64_t>(kind_of(row)); });
    Rows fewer;
    for (auto first = rows.begin(), last = first; first != rows.end(); first = last) {
      const Kind kind = kind_of(*first);
      last = std::partition_point(first, rows.end(),
                                  [&](const Row& row) { return kind_of(row) == kind; });
      const Binning binning{on_logs, support.discrete, are_alike && kind != Kind::kBetween};
      binning.add_bins({&*first, static_cast<std::size_t>(last - first)}, fewer);
      error = std::max(error, binning.by_pairs ? kErrorOfPairs : kErrorOfOneRow);
    }
    rows = std::move(fewer);
  }
  return {as_observations(rows, sample), error * sample.weight(), points_of(rows, support)};
}

}  // namespace yudo
