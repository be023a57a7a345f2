#include "regression/coreset.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "kernels/condensation.h"
#include "kernels/reduce.h"
#include "kernels/ties.h"

namespace yudo {
namespace {

// A sample with unequal chances, in which each row is weighted by the reciprocal of its chance.
class RowSampler {
 public:
  // The rows have been checked.
  explicit RowSampler(const Observations& data)
      : data_(data), weights_(data.x.size()), leverages_(data.x.size()) {
    std::vector<double> values(weights_.size());
    std::vector<double> censored(data.right.size());
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      const Interval ends = ends_of(i);
      const double weight = entry(data.weights, i, 1);
      const bool is_missing = std::isnan(data.x[i]) && std::isnan(entry(data.right, i, kNaN));
      if (!(weight > 0) || is_missing) continue;
      weights_[i] = weight;
      ++used_;
      const double value = ends.lower > -kInf ? ends.lower : ends.upper;
      values[i] = value < kInf ? value : 0;
      if (!censored.empty()) censored[i] = static_cast<double>(ends.lower != ends.upper);
      note_extremes(i, ends);
    }
    ModelMatrix response{values.size(), {nullptr, values.data()}};
    if (!censored.empty()) response.columns.push_back(censored.data());
    add_leverages(response, Decomposition(response, weights_));
  }

  void add_leverages(const ModelMatrix& x, const Decomposition& decomposition) {
    if (decomposition.first_out_of_range() < x.width()) return;
    const FreeColumns free(decomposition, Fixed(x.width(), kNaN));
    ColumnBlock block;
    std::array<double, kJetRows> column{};
    for (std::size_t first = 0; first < x.rows; first += kJetRows) {
      check_interrupt();
      const std::size_t count = std::min(kJetRows, x.rows - first);
      block.view(x, first);
      for (std::size_t j = 0; j < x.width(); ++j) {
        const double* coefficients = free.orthonormal().data() + j * x.width();
        run(Combination{{block.columns.data(), j + 1}, coefficients, count, column.data()}, {});
        for (std::size_t i = 0; i < count; ++i) leverages_[first + i] += column[i] * column[i];
      }
    }
  }

  SampledRows draw(std::size_t count, std::uint64_t stream) const {
    SampledRows chosen{{}, {}, used_ <= count ? Reduction::kNone : Reduction::kSampled};
    const double half = static_cast<double>(count) / 2;
    const double by_weight = half / std::accumulate(weights_.begin(), weights_.end(), 0.0);
    const double by_leverage =
        half / std::inner_product(weights_.begin(), weights_.end(), leverages_.begin(), 0.0);
    Random random(0, stream);
    double uncertain = 0;  // the weight of the rows that may be left out
    double estimate = 0;   // and its estimate from those that are not
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      if (weights_[i] == 0) continue;
      const double chance =
          weights_[i] * (by_weight + unless_missing(by_leverage * leverages_[i], by_weight));
      const bool is_certain = used_ <= count || chance >= 1 || is_extreme(i);
      if (!is_certain) uncertain += weights_[i];
      if (!is_certain && random.uniform() >= chance) continue;
      chosen.rows.push_back(i);
      chosen.factors.push_back(is_certain ? 1 : 1 / chance);
      if (!is_certain) estimate += weights_[i] / chance;
    }
    for (double& factor : chosen.factors) factor *= factor == 1 ? 1 : uncertain / estimate;
    return chosen;
  }

 private:
  Interval ends_of(std::size_t i) const {
    const double left = data_.x[i];
    return {unless_missing(left, -kInf), unless_missing(entry(data_.right, i, left), kInf)};
  }

  // The rows that set Sample::covered(), within which a support that moves must stay.
  void note_extremes(std::size_t i, Interval ends) {
    if (ends.upper < covered_.lower) covered_.lower = ends.upper, extremes_[0] = i;
    if (ends.lower > covered_.upper) covered_.upper = ends.lower, extremes_[1] = i;
  }
  bool is_extreme(std::size_t i) const { return i == extremes_[0] || i == extremes_[1]; }

  const Observations& data_;
  std::vector<double> weights_, leverages_;  // the first is 0 in a row that is not in use
  std::size_t used_ = 0;
  Interval covered_{kInf, -kInf};
  std::array<std::size_t, 2> extremes_{};
};

// A sample's tables as rows again. They must share their window and their size.
OwnedObservations rows_of(const Sample& sample, const Values& exact) {
  const Observations& like = sample.observations();
  const auto copy = [](Doubles x) { return std::vector<double>(x.begin(), x.end()); };
  OwnedObservations rows{{}, {}, copy(like.size), {}, copy(like.lower), copy(like.upper)};
  const auto append = [&](const Values& from) {
    for (std::size_t i = 0; i < from.count(); ++i) {
      rows.x.push_back(from.kind == Kind::kBelow ? -kInf : from.x[i]);
      rows.right.push_back(from.kind == Kind::kAbove ? kInf : entry(from.right, i, from.x[i]));
      rows.weights.push_back(from.weight(i));
    }
  };
  append(exact);
  for (const Table& table : sample.censored()) append(table.view());
  return rows;
}

Coreset sampled(const Observations& data, std::size_t count, std::uint64_t stream) {
  SampledRows chosen = RowSampler(data).draw(count, stream);
  Coreset result{select_rows(data, std::move(chosen.rows)), chosen.reduction};
  OwnedObservations& rows = result.rows;
  if (rows.right.empty()) rows.right = rows.x;
  rows.weights.resize(rows.x.size(), 1);
  for (std::size_t i = 0; i < rows.x.size(); ++i) rows.weights[i] *= chosen.factors[i];
  return result;
}

}  // namespace

SampledRows sample_rows(const RegressionLikelihood& likelihood, std::size_t count,
                        std::uint64_t stream) {
  RowSampler sampler(likelihood.response().data());
  const std::vector<Predictor>& predictors = likelihood.design().predictors;
  for (std::size_t k = 0; k < predictors.size(); ++k) {
    if (!predictors[k].is_constant())
      sampler.add_leverages(predictors[k].x, likelihood.decomposition(k));
  }
  return sampler.draw(count, stream);
}

Coreset coreset_of(const Sample& sample, std::size_t count, std::uint64_t stream) {
  const Observations& data = sample.observations();
  if (data.lower.size() > 1 || data.upper.size() > 1 || data.size.size() > 1)
    return sampled(data, count, stream);
  const Support& support = sample.family().info().support;
  const Table counts =
      support.discrete && sample.has_exact() ? tabulate(sample.exact(), true) : Table();
  const Values exact = support.discrete ? counts.view() : sample.exact();
  std::size_t distinct = exact.count();
  for (const Table& rows : sample.censored()) distinct += rows.x.size();
  if (distinct <= count) return {rows_of(sample, exact), Reduction::kNone};
  if (!can_be_condensed(sample.family())) return sampled(data, count, stream);
  const Sample nodes(sample, Sample::Condensed());
  // Sample leaves alone the values that it has sufficient statistics for.
  const bool is_whole = nodes.has_sufficient_statistics();
  const Table table = is_whole ? condensed(exact, support.range) : Table();
  return {rows_of(nodes, is_whole ? table.view() : nodes.exact()), Reduction::kCondensed};
}

}  // namespace yudo
