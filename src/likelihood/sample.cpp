#include "likelihood/sample.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernels/condensation.h"
#include "kernels/statistics.h"
#include "kernels/ties.h"
#include "likelihood/sorter.h"
#include "numerics/angles.h"
#include "numerics/errors.h"
#include "numerics/memory.h"

namespace yudo {
namespace {

// The tables that have rows, with equal ones pooled.
std::vector<Table> pooled_tables(Sorter& sorter) {
  std::vector<Table> tables;
  for (Table& table : sorter.tables) {
    if (table.x.empty()) continue;
    pool_repeats(table);
    tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace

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

void check_radians(const Support& support, const Summary& exact) {
  if (!support.circular || exact.max - exact.min <= 3 * kTurn) return;
  throw InputError("`x` runs from " + to_text(exact.min) + " to " + to_text(exact.max) +
                   ", but angles must be in radians. Multiply degrees by pi / 180. If they are "
                   "radians already, take them modulo 2 * pi.");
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
    check_radians(family.info().support, exact_.summary);
    if (!known) pool_counts();
    sufficient_ = known || family.summarise(exact_);
  }
  if (has_common_window() && !data.lower.empty()) {
    // Any row that is in use has the window.
    std::optional<Row> row;
    for (std::size_t i = 0; !row; ++i) row = checked_row(data, i, family.info());
    row->weight = weight_;
    Sorter window(family, data, &Row::window, 1);
    window.add({*row});
    windows_ = pooled_tables(window);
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

Sample::Sample(const Sample& other, Condensed /*tag*/)
    : family_(other.family_),
      owner_(*this),
      data_(other.data_),
      exact_(other.exact_),
      weight_(other.weight_),
      covered_(other.covered_),
      sufficient_(other.sufficient_) {
  const Interval support = family_.info().support.range;
  for (const Table& rows : other.censored()) censored_.push_back(condensed(rows.view(), support));
  for (const Table& rows : other.windows()) windows_.push_back(condensed(rows.view(), support));
  if (!has_exact() || sufficient_) return;
  copied_ = condensed(exact_, support);
  exact_ = summarised(copied_);
  family_.summarise(exact_);
}

std::size_t Sample::rows_to_evaluate() const {
  std::size_t count = sufficient_ ? 0 : exact_.count();
  for (const Table& rows : censored()) count += rows.x.size();
  for (const Table& rows : windows()) count += rows.x.size();
  return count;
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
  Sorter values(family_, data_, &Row::value, data_.x.size());
  Sorter windows(family_, data_, &Row::window, data_.x.size());
  const auto take = [&](const Rows& rows) {
    values.add(rows);
    if (!has_common_window()) windows.add(rows);
    Interval covered = covered_;
    for (const Row& row : rows)
      covered = {std::min(covered.lower, row.value.upper),
                 std::max(covered.upper, row.value.lower)};
    covered_ = covered;
    // A row with both ends open is in no table, but it counts.
    weight_ += data_.weights.empty()
                   ? static_cast<double>(rows.size())
                   : std::accumulate(rows.begin(), rows.end(), 0.0,
                                     [](double sum, const Row& row) { return sum + row.weight; });
  };
  for_each_stretch(data_, family_.info(), take, kSortedAtOnce);
  copied_ = std::exchange(values.tables[0], {});
  if (!copied_.x.empty()) exact_ = summarised(copied_);
  censored_ = pooled_tables(values);
  windows_ = pooled_tables(windows);
  if (exact_.count() == data_.x.size()) weight_ = exact_.summary.weight;  // to the last bit
}

}  // namespace yudo
