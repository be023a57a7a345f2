#include "regression/coreset.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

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
      : weights_(data.x.size()), values_(weights_), leverages_(weights_), kept_(weights_.size()) {
    std::vector<double> censored(data.right.size());
    // The rows that set Sample::covered(), which a support that moves must reach.
    Interval covered{kInf, -kInf};
    std::array<std::size_t, 2> extremes{};
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      const double weight = entry(data.weights, i, 1);
      const double left = data.x[i];
      const double right = entry(data.right, i, left);
      if (!(weight > 0) || (std::isnan(left) && std::isnan(right))) continue;
      weights_[i] = weight;
      ++used_;
      const double value = std::isfinite(left) ? left : right;
      values_[i] = std::isfinite(value) ? value : 0;
      if (!censored.empty()) censored[i] = static_cast<double>(left != right);
      if (right < covered.lower) extremes[0] = i;
      if (left > covered.upper) extremes[1] = i;
      covered = {std::min(covered.lower, right), std::max(covered.upper, left)};
    }
    kept_[extremes[0]] = kept_[extremes[1]] = true;
    ModelMatrix response{values_.size(), {nullptr, values_.data()}};
    if (!censored.empty()) response.columns.push_back(censored.data());
    add_leverages(response, Decomposition(response, weights_));
  }

  // With covariates, the rows nearest to the ends of a support are among these.
  void keep_extreme_residuals(const Predictor& main, const Decomposition& decomposition) {
    constexpr std::size_t kAtEachEnd = 30;
    std::vector<double> z = values_;
    for (double& each : z) each = main.link == LinkKind::kLog && each > 0 ? std::log(each) : each;
    const Vector slopes = FreeColumns(decomposition, Fixed(main.x.width(), kNaN))
                              .nearest(decomposition.coordinates_of(z, weights_));
    std::vector<std::pair<double, std::size_t>> residuals;
    for (std::size_t i = 0; i < z.size(); ++i) {
      const double fitted = combination(main.x, i, {slopes.data(), main.x.width()});
      if (weights_[i] > 0 && std::isfinite(fitted)) residuals.emplace_back(z[i] - fitted, i);
    }
    const auto keep_first = [&](auto is_before) {
      const auto end =
          residuals.begin() + static_cast<std::ptrdiff_t>(std::min(kAtEachEnd, residuals.size()));
      std::partial_sort(residuals.begin(), end, residuals.end(), is_before);
      std::for_each(residuals.begin(), end, [&](const auto& row) { kept_[row.second] = true; });
    };
    keep_first(std::less());
    keep_first(std::greater());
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
      const bool is_certain = used_ <= count || chance >= 1 || kept_[i];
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
  std::vector<double> weights_;  // 0 in a row that is not in use
  std::vector<double> values_;   // a finite end of each row
  std::vector<double> leverages_;
  std::vector<bool> kept_;  // whatever their chance
  std::size_t used_ = 0;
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
  if (likelihood.design().family->info().support.moves && !predictors[0].is_constant())
    sampler.keep_extreme_residuals(predictors[0], likelihood.decomposition(0));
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
