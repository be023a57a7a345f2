#include "likelihood/sample.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/statistics.h"
#include "kernels/ties.h"
#include "numerics/counts.h"
#include "numerics/errors.h"
#include "numerics/memory.h"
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

// Sorts ranges into a table for each kind.
class Sorter {
 public:
  Sorter(const FamilyInfo& family, const Observations& data, std::size_t most)
      : data_(data), shift_(family.support.discrete ? 1 : 0), most_(most) {}

  // The kind is worked out without a branch, which the processor could not foresee.
  [[gnu::always_inline]] void add(const Row& row, Interval range, bool is_exact) {
    const auto has_lower = static_cast<unsigned>(range.lower > -kInf);
    const auto has_upper = static_cast<unsigned>(range.upper < kInf);
    if (has_lower + has_upper == 0) return;
    const unsigned kind = (has_lower + 2 * has_upper) * static_cast<unsigned>(!is_exact);
    Table& table = tables_[kind];
    if (table.x.empty()) start(table, static_cast<Kind>(kind), row);
    const std::array<double, 4> x = {range.lower, range.lower - shift_, range.upper,
                                     range.lower - shift_};
    table.x.push_back(x[kind]);
    if (table.kind == Kind::kBetween) table.right.push_back(range.upper);
    if (data_.size.size() > 1) table.size.push_back(row.size);
    if (row.weight != 1 || !data_.weights.empty()) table.weights.push_back(row.weight);
  }

  Table take_exact() { return std::exchange(tables_[0], {}); }
  std::vector<Table> take_others() {
    std::vector<Table> others;
    for (Table& table : tables_) {
      if (table.x.empty()) continue;
      pool_repeats(table);
      others.push_back(std::move(table));
    }
    return others;
  }

 private:
  void start(Table& table, Kind kind, const Row& row) const {
    table.kind = kind;
    reserve_long(table.x, most_);
    if (kind == Kind::kBetween) reserve_long(table.right, most_);
    if (data_.size.size() == 1) table.size = {row.size};
  }

  const Observations& data_;
  double shift_;  // from the least count of a range to its open left end
  std::size_t most_;
  std::array<Table, 4> tables_;
};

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

void check_total_weight(const Observations& data, double weight) {
  if (weight == 0) {
    throw InputError(data.x.empty()
                         ? "`x` has no values."
                         : "`x` has no values left: every row is missing or has `weights` of 0.");
  }
  if (weight > 1e150 || weight < 1e-150) {
    throw InputError("`weights` add up to " + to_text(weight) +
                     ", but their total must lie between 1e-150 and 1e150.");
  }
}

Sample::Sample(const Family& family, const Observations& data, const std::optional<Summary>& known)
    : family_(family), owner_(*this), data_(data) {
  if (known) {
    exact_.summary = *known;
    weight_ = known->weight;
  } else {
    read();
  }
  check_total_weight(data, weight_);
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
    row->weight = weight_;
    Sorter window(family.info(), data, 1);
    window.add(*row, row->window, false);
    windows_ = window.take_others();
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

// A family with a limit reads its counts several times, so it is worth tabulating them first.
void Sample::pool_counts() {
  const FamilyInfo& info = family_.info();
  const bool few_distinct =
      exact_.summary.max - exact_.summary.min < static_cast<double>(exact_.count()) / 2;
  if (!info.support.discrete || info.submodels.empty() || !few_distinct || exact_.size.size() > 1)
    return;
  const Summary summary = exact_.summary;
  copied_ = tabulate(exact_, true);
  exact_ = copied_.view();
  exact_.summary = summary;
}

double Sample::weight_at_greatest(const Values& rows) const {
  double weight = 0;
  for (std::size_t i = 0; i < rows.count(); ++i)
    weight += rows.x[i] == covered_.upper ? rows.weight(i) : 0;
  return weight;
}

double Sample::weight_beyond_greatest() const {
  double weight = 0;
  for (const Table& rows : censored())
    weight += rows.kind == Kind::kBelow ? 0 : weight_at_greatest(rows.view());
  return weight;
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

bool Sample::read_at_once(Values values) {
  if (!are_plainly_valid(values, data_, family_.info().support)) return false;
  exact_ = values;
  weight_ = values.summary.weight;
  return true;
}

void Sample::read_row_by_row() {
  const FamilyInfo& info = family_.info();
  const Observations data = data_;
  const bool common_window = has_common_window();
  Sorter values(info, data, data.x.size());
  Sorter windows(info, data, data.x.size());
  Interval covered = covered_;
  double weight = 0;  // of the censored rows
  for (std::size_t i = 0; i < data.x.size(); ++i) {
    poll_at(i);
    const std::optional<Row> row = checked_row(data, i, info);
    if (!row) continue;
    if (!common_window) windows.add(*row, row->window, false);
    values.add(*row, row->value, row->is_exact());
    weight += row->weight * static_cast<double>(!row->is_exact());
    covered = {std::min(covered.lower, row->value.upper),
               std::max(covered.upper, row->value.lower)};
  }
  covered_ = covered;
  copied_ = values.take_exact();
  if (!copied_.x.empty()) exact_ = summarised(copied_);
  censored_ = values.take_others();
  windows_ = windows.take_others();
  weight_ = weight + exact_.summary.weight;
}

}  // namespace yudo
