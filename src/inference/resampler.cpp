#include "inference/resampler.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

#include "inference/draws.h"
#include "likelihood/row_terms.h"
#include "numerics/errors.h"
#include "numerics/memory.h"

namespace yudo {
namespace {

double weight_of(const Rows& rows) {
  return std::accumulate(rows.begin(), rows.end(), 0.0,
                         [](double sum, const Row& row) { return sum + row.weight; });
}

bool any_censored(const Rows& rows) {
  return !std::all_of(rows.begin(), rows.end(), [](const Row& row) { return row.is_exact(); });
}

}  // namespace

std::unique_ptr<Censoring> censoring_to_repeat(const Rows& rows, const Family& family) {
  if (!any_censored(rows)) return nullptr;
  std::unique_ptr<Censoring> censoring = censoring_of(rows, family.info().support.discrete);
  if (!censoring) {
    throw InputError(
        "`fit` has censoring intervals that overlap, so the data do not show how another value "
        "would have been recorded, and no sample like them can be simulated. A valid test or a "
        "parametric bootstrap needs censoring on one side only, or in classes. Compare families "
        "with mle_compare(), or resample the rows with mle_boot(type = \"nonparametric\").");
  }
  return censoring;
}

double left_end(Interval value, const Support& support) {
  if (value.lower == value.upper) return value.lower;
  return std::max(value.lower, support.range.lower) - (support.discrete ? 1 : 0);
}

Resampler::Resampler(const Family& family, const Observations& data,
                     const Distribution& distribution)
    : family_(family),
      distribution_(distribution),
      sizes_differ_(data.size.size() > 1),
      windows_differ_(data.lower.size() > 1 || data.upper.size() > 1) {
  if (!sizes_differ_) common_.size.assign(data.size.begin(), data.size.end());
  if (!windows_differ_) {
    common_.lower.assign(data.lower.begin(), data.lower.end());
    common_.upper.assign(data.upper.begin(), data.upper.end());
  }
  if (distribution_.family == nullptr) {
    rows_ = pooled_rows(data, family.info());
    is_table_ = true;
    total_ = weight_of(rows_);
    censored_ = any_censored(rows_);
    return;
  }
  runs_ = runs_of(data, family.info());
  total_ = weight_of(runs_);
  if (!data.right.empty()) rows_ = checked_rows(data, family.info());
  censored_ = any_censored(rows_);
  if (!censored_) {
    if (runs_.size() == 1 && distribution_.family->info().support.discrete) tabulate_counts();
    return;
  }
  censoring_ = censoring_to_repeat(rows_, family);
}

// Where values far outnumber the counts that they take, it is quicker to draw how often each count
// occurs. The last row stands for all the counts from its own on, of which about one is expected.
void Resampler::tabulate_counts() {
  constexpr double kValuesPerCount = 32;
  constexpr double kMostCounts = 65536;
  constexpr double kLeastValues = 1000;  // fewer are drawn sooner than the table is made
  const Family& family = *distribution_.family;
  const Row& run = runs_.front();
  const Distribution distribution{&family, distribution_.theta, sizes_of(family, runs_)};
  const double rare = 1 / total_;
  if (total_ < kLeastValues || !family.is_native()) return;
  double last = kNaN;
  family.quantile(Tail::kUpper, distribution.theta, {&rare, 1}, distribution.size, {&last, 1});
  last = std::min(last, run.window.upper) + 1;
  const double first =
      std::max(family.support(distribution.theta, run.size).lower, run.window.lower);
  if (!(first < last && last - first < std::min(total_ / kValuesPerCount, kMostCounts))) return;

  std::vector<double> counts(static_cast<std::size_t>(last - first) + 1);
  std::iota(counts.begin(), counts.end(), first);
  std::vector<double> logs(counts.size());
  family.evaluate(Part::kDensity, distribution.theta, counts, distribution.size, logs);
  const Rows rest = {{{last, run.window.upper}, run.window, run.size, 1}};
  logs.back() = last > run.window.upper
                    ? -kInf
                    : log_masses(family, constants(distribution.theta), rest, &Row::value).value();
  const double top = *std::max_element(logs.begin(), logs.end());
  rows_.clear();
  for (std::size_t i = 0; i < counts.size(); ++i)
    rows_.push_back({{counts[i], counts[i]}, run.window, run.size, std::exp(logs[i] - top)});
  is_table_ = true;
}

OwnedObservations Resampler::draw(Random& random) const {
  return is_table_ ? as_table(random) : value_by_value(random);
}

void Resampler::append(OwnedObservations& replicate, const Row& row, Interval value) const {
  poll_at(replicate.x.size());
  replicate.x.push_back(left_end(value, family_.info().support));
  if (censored_) replicate.right.push_back(value.upper);
  if (sizes_differ_) replicate.size.push_back(row.size);
  if (windows_differ_) {
    replicate.lower.push_back(row.window.lower);
    replicate.upper.push_back(row.window.upper);
  }
}

OwnedObservations Resampler::value_by_value(Random& random) const {
  auto values = long_vector<double>(static_cast<std::size_t>(total_));
  draw_runs(distribution_, runs_, random, values);
  const auto failed = [](double x) { return std::isnan(x); };
  if (!family_.is_native() && std::any_of(values.begin(), values.end(), failed)) {
    throw NumericError(
        "No values could be drawn from the fitted distribution, because its functions give NaN or "
        "its density does not integrate to 1.");
  }
  OwnedObservations replicate = common_;
  if (!censored_ && !sizes_differ_ && !windows_differ_) {
    replicate.x = std::move(values);
    return replicate;
  }
  reserve_long(replicate.x, values.size());
  if (censored_) reserve_long(replicate.right, values.size());
  auto x = values.begin();
  for (const Row& row : censored_ ? rows_ : runs_) {
    for (auto left = static_cast<std::size_t>(row.weight); left > 0; --left, ++x)
      append(replicate, row, censored_ ? censoring_->record(row, *x, random) : Interval{*x, *x});
  }
  return replicate;
}

// A multinomial draw, in proportion to the rows' weights. A table's cost does not grow with its
// counts.
std::vector<double> Resampler::draw_counts(Random& random) const {
  auto counts = long_vector<double>(rows_.size());
  if (distribution_.family == nullptr && total_ <= 2 * static_cast<double>(rows_.size())) {
    // So few observations are drawn singly. The chance of 256 hits on one is below 1e-500.
    std::vector<std::uint8_t> hits(static_cast<std::size_t>(total_));
    for (std::size_t i = 0; i < hits.size(); ++i) {
      poll_at(i);
      ++hits[std::min(static_cast<std::size_t>(random.uniform() * total_), hits.size() - 1)];
    }
    auto next = hits.begin();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const auto first = std::exchange(next, next + static_cast<std::ptrdiff_t>(rows_[i].weight));
      counts[i] = std::accumulate(first, next, 0.0);
    }
    return counts;
  }
  double draws = total_;
  double weight = 0;  // of a row and those after it, summed from the end so that nothing cancels
  for (std::size_t i = rows_.size(); i-- > 0;) {
    weight += rows_[i].weight;
    counts[i] = weight > 0 ? rows_[i].weight / weight : 0;
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    poll_at(i);
    counts[i] = random.binomial(draws, counts[i]);
    draws -= counts[i];
  }
  return counts;
}

// The rows that are drawn, weighted by how often.
OwnedObservations Resampler::as_table(Random& random) const {
  std::vector<double> counts = draw_counts(random);
  OwnedObservations replicate = common_;
  reserve_long(replicate.x, rows_.size());
  reserve_long(replicate.weights, rows_.size());
  if (distribution_.family != nullptr) {
    Row rest = rows_.back();
    rest.window.lower = rest.value.lower;
    rest.weight = std::exchange(counts.back(), 0);
    std::vector<double> values(static_cast<std::size_t>(rest.weight));
    draw_runs(distribution_, {rest}, random, values);
    for (const double x : values) append(replicate, rows_.back(), {x, x});
    replicate.weights.assign(values.size(), 1);
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (counts[i] == 0) continue;
    append(replicate, rows_[i], rows_[i].value);
    replicate.weights.push_back(counts[i]);
  }
  return replicate;
}

}  // namespace yudo
