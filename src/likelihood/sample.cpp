#include "likelihood/sample.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "kernels/statistics.h"
#include "kernels/ties.h"
#include "numerics/counts.h"
#include "numerics/errors.h"
#include "numerics/memory.h"
#include "numerics/pool.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

// A table that grows this long is given room for every row, so that it need not move again.
constexpr std::size_t kLong = 65536;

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

// Grouped data have few distinct intervals, and each costs two tails.
void pool_intervals(Events& events) {
  Table& table = events.between;
  if (table.x.size() < 2) return;
  struct Between {
    double size, left, right, weight;
  };
  auto rows = long_vector<Between>(table.x.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i] = {entry(table.size, i, 0), table.x[i], events.right[i], table.weights[i]};
  pool(rows, [](const Between& row) { return std::tuple(row.size, row.left, row.right); });
  const auto overwrite = [&](std::vector<double>& column, double Between::*part) {
    column.resize(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) column[i] = rows[i].*part;
  };
  overwrite(table.x, &Between::left);
  overwrite(events.right, &Between::right);
  overwrite(table.weights, &Between::weight);
  if (table.size.size() > 1) overwrite(table.size, &Between::size);
}

}  // namespace

Sample::Sample(const Family& family, const Observations& data, const std::optional<Summary>& known)
    : family_(family), owner_(*this), data_(data) {
  if (known) {
    exact_.summary = *known;
    weight_ = known->weight;
  } else {
    read();
  }
  if (weight_ == 0) {
    throw InputError(data.x.empty()
                         ? "`x` has no values."
                         : "`x` has no values left: every row is missing or has `weights` of 0.");
  }
  if (weight_ > 1e150 || weight_ < 1e-150) {
    throw InputError("`weights` add up to " + to_text(weight_) +
                     ", but their total must lie between 1e-150 and 1e150.");
  }
  if (has_exact()) {
    covered_ = {std::min(covered_.lower, exact_.summary.min),
                std::max(covered_.upper, exact_.summary.max)};
    if (!known) pool_counts();
    sufficient_ = known || family.summarise(exact_);
  }
  if (has_common_window() && !data.lower.empty()) {
    // Any row that is in use has the window.
    std::optional<Row> row;
    for (std::size_t i = 0; !row; ++i) row = checked_row(data, i, family.info());
    add(windows_, row->window, row->size, weight_);
  }
}

Sample::Sample(const Family& family, const Sample& other)
    : family_(family),
      owner_(other.owner_),
      data_(other.data_),
      exact_(other.exact_),
      weight_(other.weight_),
      covered_(other.covered_) {
  // A sample made from a stored summary has not yet read its values.
  if (has_exact() && exact_.x.empty()) {
    read();
    weight_ = other.weight_;
  }
  if (has_exact()) sufficient_ = family.summarise(exact_);
}

// A family with limits reads its counts several times, so it is worth tabulating them first.
void Sample::pool_counts() {
  const FamilyInfo& info = family_.info();
  const bool few_distinct =
      exact_.summary.max - exact_.summary.min < static_cast<double>(exact_.count()) / 2;
  if (!info.support.discrete || info.limits.empty() || !few_distinct || exact_.size.size() > 1)
    return;
  const Summary summary = exact_.summary;
  copied_ = tabulate(exact_, true);
  exact_ = copied_.view();
  exact_.summary = summary;
}

std::optional<Summary> Sample::sufficient_summary() const {
  const bool suffices =
      sufficient_ && has_common_window() && exact_.summary.weight == weight_ && censored().empty();
  return suffices ? std::optional(exact_.summary) : std::nullopt;
}

bool Sample::has_common_window() const {
  return data_.lower.empty() ||
         (data_.lower.size() == 1 && data_.upper.size() == 1 && data_.size.size() <= 1);
}

void Sample::read() {
  if (data_.right.empty() && has_common_window()) {
    if (read_at_once({data_.x, data_.weights, data_.size})) return;
    if (copy_without_gaps() && read_at_once(copied_.view())) return;
    copied_ = {};
  }
  read_row_by_row();
}

// Leaves out the rows of weight 0, and the missing values if they may be. False if there are none.
bool Sample::copy_without_gaps() {
  const bool weighted = !data_.weights.empty();
  if (data_.size.size() > 1 || !(weighted || data_.skip_missing)) return false;
  copied_.x = long_vector<double>(data_.x.size());
  copied_.weights = long_vector<double>(data_.weights.size());
  copied_.size.assign(data_.size.begin(), data_.size.end());
  std::size_t kept = 0;
  for (std::size_t i = 0; i < data_.x.size(); ++i) {
    const double x = copied_.x[kept] = data_.x[i];
    const double weight = weighted ? copied_.weights[kept] = data_.weights[i] : 1;
    const bool skipped = data_.skip_missing && std::isnan(x) && weight > 0 && weight < kInf;
    kept += static_cast<std::size_t>(weight != 0 && !skipped);
  }
  copied_.x.resize(kept);
  copied_.weights.resize(weighted ? kept : 0);
  return kept < data_.x.size();
}

// One vector pass that checks and summarises together. Anything amiss is left to the other reader,
// which finds the row and says what is wrong.
bool Sample::read_at_once(Values values) {
  const Support& support = family_.info().support;
  if (values.x.empty() || (!values.weights.empty() && !all_positive(values.weights))) return false;
  const bool whole = summarise(values, support.discrete);
  const Summary& summary = values.summary;
  if (std::isnan(summary.mean) || (support.discrete && !whole)) return false;
  if (!support.contains(summary.min) || !support.contains(summary.max)) return false;
  if (summary.min < entry(data_.lower, 0, -kInf) || summary.max > entry(data_.upper, 0, kInf))
    return false;
  if (support.sized && !within_sizes(values)) return false;
  exact_ = values;
  weight_ = summary.weight;
  return true;
}

void Sample::read_row_by_row() {
  const FamilyInfo& info = family_.info();
  const bool common_window = has_common_window();
  reserve_long(copied_.x, data_.x.size());
  if (data_.size.size() == 1) copied_.size = {nearest_count(data_.size[0])};
  for (std::size_t i = 0; i < data_.x.size(); ++i) {
    poll_at(i);
    const std::optional<Row> row = checked_row(data_, i, info);
    if (!row) continue;
    if (!common_window) add(windows_, row->window, row->size, row->weight);
    if (row->is_exact()) {
      copied_.x.push_back(row->value.lower);
      if (!data_.weights.empty()) copied_.weights.push_back(row->weight);
      if (data_.size.size() > 1) copied_.size.push_back(row->size);
    } else {
      add(censored_, row->value, row->size, row->weight);
      weight_ += row->weight;
      covered_ = {std::min(covered_.lower, row->value.upper),
                  std::max(covered_.upper, row->value.lower)};
    }
  }
  pool_intervals(censored_);
  pool_intervals(windows_);
  if (!copied_.x.empty()) exact_ = summarised(copied_);
  weight_ += exact_.summary.weight;
}

void Sample::add(Events& events, Interval range, double size, double weight) const {
  if (range.lower == -kInf && range.upper == kInf) return;
  const double left = family_.info().support.discrete ? range.lower - 1 : range.lower;
  const bool bounded = range.lower > -kInf && range.upper < kInf;
  Table& table = bounded ? events.between : range.upper == kInf ? events.above : events.below;
  const double x = range.lower > -kInf ? left : range.upper;
  const bool sizes_differ = data_.size.size() > 1;
  // A study that ends on one day censors every survivor at the same value.
  if (!bounded && !sizes_differ && !table.x.empty() && table.x.back() == x) {
    table.weights.back() += weight;
    return;
  }
  if (sizes_differ || (table.x.empty() && !data_.size.empty())) table.size.push_back(size);
  if (table.x.size() == kLong) {
    reserve_long(table.x, data_.x.size());
    reserve_long(table.weights, data_.x.size());
  }
  table.x.push_back(x);
  table.weights.push_back(weight);
  if (bounded) events.right.push_back(range.upper);
}

}  // namespace yudo
