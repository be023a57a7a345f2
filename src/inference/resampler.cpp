#include "inference/resampler.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/errors.h"
#include "numerics/threads.h"

namespace yudo {

Resampler::Resampler(const Family& family, const Observations& data, const Distribution& law)
    : family_(family),
      law_(law),
      rows_(checked_rows(data, family.info())),
      sizes_differ_(data.size.size() > 1),
      windows_differ_(data.lower.size() > 1 || data.upper.size() > 1) {
  for (const Row& row : rows_) {
    total_ += row.weight;
    censored_ = censored_ || !row.is_exact();
  }
  if (!sizes_differ_) common_.size.assign(data.size.begin(), data.size.end());
  if (!windows_differ_) {
    common_.lower.assign(data.lower.begin(), data.lower.end());
    common_.upper.assign(data.upper.begin(), data.upper.end());
  }
  if (law_.family == nullptr) {
    rows_ = pooled(std::move(rows_));
    if (total_ > 2 * static_cast<double>(rows_.size())) return;
    for (std::size_t i = 0; i < rows_.size(); ++i)
      row_of_.insert(row_of_.end(), static_cast<std::size_t>(rows_[i].weight), i);
    return;
  }
  if (!censored_) return;
  censoring_ = censoring_of(rows_, family.info().support.discrete);
  if (!censoring_) {
    throw InputError(
        "`fit` has censoring intervals that overlap, so the data do not show how another value "
        "would have been recorded, and no sample like them can be simulated. A valid test or a "
        "parametric bootstrap needs censoring on one side only, or in classes. Compare families "
        "with mle_compare(), or resample the rows with mle_boot(type = \"nonparametric\").");
  }
}

Replicate Resampler::draw(Random& random) const {
  return law_.family != nullptr ? from_law(random) : from_rows(random);
}

void Resampler::append(Replicate& replicate, const Row& row, Interval value) const {
  if (replicate.x.size() % 65536 == 65535) check_interrupt();
  const Support& support = family_.info().support;
  const double left = std::max(value.lower, support.range.lower) - (support.discrete ? 1 : 0);
  replicate.x.push_back(value.lower == value.upper ? value.lower : left);
  if (censored_) replicate.right.push_back(value.upper);
  if (sizes_differ_) replicate.size.push_back(row.size);
  if (windows_differ_) {
    replicate.lower.push_back(row.window.lower);
    replicate.upper.push_back(row.window.upper);
  }
}

Replicate Resampler::from_law(Random& random) const {
  std::vector<double> values(static_cast<std::size_t>(total_));
  draw_rows(law_, rows_, random, values);
  Replicate replicate = common_;
  if (!censored_ && !sizes_differ_ && !windows_differ_) {
    replicate.x = std::move(values);
    return replicate;
  }
  auto x = values.begin();
  for (const Row& row : rows_) {
    for (auto left = static_cast<std::size_t>(row.weight); left > 0; --left, ++x)
      append(replicate, row, censored_ ? censoring_->record(row, *x, random) : Interval{*x, *x});
  }
  return replicate;
}

// The rows that are drawn, weighted by how often. A table's cost does not grow with its counts.
Replicate Resampler::from_rows(Random& random) const {
  std::vector<double> counts(rows_.size());
  if (!row_of_.empty()) {
    const std::size_t last = row_of_.size() - 1;
    for (std::size_t i = 0; i <= last; ++i)
      ++counts[row_of_[std::min(static_cast<std::size_t>(random.uniform() * total_), last)]];
  } else {
    double draws = total_;
    double weight = total_;
    for (std::size_t i = 0; i < rows_.size(); weight -= rows_[i++].weight) {
      counts[i] = random.binomial(draws, std::min(1.0, rows_[i].weight / weight));
      draws -= counts[i];
    }
  }
  Replicate replicate = common_;
  replicate.x.reserve(rows_.size());
  replicate.weights.reserve(rows_.size());
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (counts[i] == 0) continue;
    append(replicate, rows_[i], rows_[i].value);
    replicate.weights.push_back(counts[i]);
  }
  return replicate;
}

}  // namespace yudo
