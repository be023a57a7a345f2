#include "regression/resampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "families/registry.h"
#include "inference/draws.h"
#include "inference/resampler.h"
#include "numerics/errors.h"
#include "numerics/memory.h"

namespace yudo {

void for_each_distribution(const FittedRegression& fitted,
                           const std::function<void(std::size_t, Doubles)>& work) {
  const std::size_t rows = fitted.design().rows;
  Point theta(fitted.family().info().parameters.size());
  for (std::size_t first = 0; first < rows; first += kJetRows) {
    check_interrupt();
    const std::size_t count = std::min(kJetRows, rows - first);
    const std::vector<Jet> block = fitted.parameters(first, count);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < theta.size(); ++j) theta[j] = block[j].value(i);
      work(first + i, theta);
    }
  }
}

FittedRows::FittedRows(const FittedRegression& fitted, const Family& family,
                       const Observations& data)
    : fitted_(fitted) {
  reserve_long(rows_, data.x.size());
  reserve_long(positions_, data.x.size());
  reserve_long(parameters_, data.x.size() * fitted.family().info().parameters.size());
  for_each_distribution(fitted, [&](std::size_t i, Doubles theta) {
    const std::optional<Row> row = checked_row(data, i, family.info());
    if (!row) return;
    rows_.push_back(*row);
    positions_.push_back(i);
    parameters_.insert(parameters_.end(), theta.begin(), theta.end());
  });
}

double FittedRows::weight() const {
  return std::accumulate(rows_.begin(), rows_.end(), 0.0,
                         [](double sum, const Row& row) { return sum + row.weight; });
}

Distribution FittedRows::distribution(std::size_t k) const {
  const std::size_t count = fitted_.family().info().parameters.size();
  const Doubles theta = Doubles(parameters_).subspan(k * count, count);
  return {&fitted_.family(), {theta.begin(), theta.end()}};
}

std::vector<Transform> FittedRows::transforms() const {
  std::vector<Transform> all;
  reserve_long(all, rows_.size());
  std::vector<Jet> theta(fitted_.family().info().parameters.size());
  for (auto first = rows_.begin(); first != rows_.end();) {
    check_interrupt();
    const Rows block(first, first + std::min<std::ptrdiff_t>(kJetRows, rows_.end() - first));
    std::vector<double> column(block.size());
    for (std::size_t j = 0; j < theta.size(); ++j) {
      for (std::size_t i = 0; i < block.size(); ++i)
        column[i] = parameters_[(all.size() + i) * theta.size() + j];
      const bool varies =
          std::adjacent_find(column.begin(), column.end(), std::not_equal_to<>()) != column.end();
      theta[j] = varies ? Jet(column) : Jet(column[0]);
    }
    const std::vector<Transform> found = yudo::transforms(fitted_.family(), theta, block);
    all.insert(all.end(), found.begin(), found.end());
    first += static_cast<std::ptrdiff_t>(block.size());
  }
  return all;
}

// The log odds of the transforms are a sample from the standard logistic distribution, with the
// same transforms. A row that fills (0, 1) is split at 1/2, since a sample has no such row. A point
// at an end has no log odds, and is left out.
double FittedRows::distance(Statistic statistic) const {
  const std::vector<Transform> stretches = transforms();
  OwnedObservations odds;
  const auto add = [&](double from, double to, double weight) {
    odds.x.push_back(from);
    odds.right.push_back(std::max(from, to));
    odds.weights.push_back(weight);
  };
  for (std::size_t k = 0; k < rows_.size(); ++k) {
    const double from = stretches[k].from.below - stretches[k].from.above;
    const double to = stretches[k].to.below - stretches[k].to.above;
    if (std::isnan(from) || std::isnan(to)) return kNaN;
    if (from == -kInf && to == kInf) {
      add(from, 0, rows_[k].weight / 2);
      add(0, to, rows_[k].weight / 2);
    } else if (from < kInf && to > -kInf) {
      add(from, to, rows_[k].weight);
    }
  }
  return distance_between(statistic, {&built_in_family("logistic"), {0, 1}}, odds.view());
}

void FittedRows::draw(Random& random, Span<double> x) const {
  std::size_t done = 0;
  for (std::size_t k = 0; k < rows_.size(); ++k) {
    const Span<double> own = x.subspan(done, static_cast<std::size_t>(rows_[k].weight));
    draw_runs(distribution(k), {rows_[k]}, random, own);
    done += own.size();
  }
}

void FittedRows::take_limits(Span<double> x) const {
  std::size_t done = 0;
  for (std::size_t k = 0; k < rows_.size(); ++k) {
    for (auto left = static_cast<std::size_t>(rows_[k].weight); left > 0; --left, ++done)
      x[done] = fitted_.in_the_limit(positions_[k], x[done]);
  }
}

RegressionResampler::RegressionResampler(const RegressionLikelihood& likelihood,
                                         const Observations& data, const Fixed& fixed,
                                         const FittedRegression& fitted, bool parametric)
    : likelihood_(likelihood),
      data_(data),
      fixed_(fixed),
      rows_(fitted, *likelihood.design().family, data) {
  if (!parametric) return;
  std::vector<std::size_t> repeated;
  for (std::size_t k = 0; k < rows_.rows().size(); ++k) {
    repeated.insert(repeated.end(), static_cast<std::size_t>(rows_.rows()[k].weight),
                    rows_.positions()[k]);
  }
  repeated_.emplace(likelihood.design(), data, std::move(repeated));
  censoring_ = censoring_to_repeat(rows_.rows(), *likelihood.design().family);
}

void RegressionResampler::replicate(Random& random, const Measure& measure) const {
  if (!repeated_) {
    const std::vector<double> weights = draw_weights(random);
    Observations data = data_;
    data.weights = weights;
    return refit(likelihood_.design(), data, measure);
  }
  const OwnedObservations values = draw_values(random);
  Observations data = repeated_->data();
  data.x = Doubles(values.x);
  data.right = values.right;
  data.weights = {};
  refit(repeated_->design(), data, measure);
}

// Where a column is aliased, the other coefficients no longer mean what they did.
void RegressionResampler::refit(const Design& design, const Observations& data,
                                const Measure& measure) const {
  const RegressionLikelihood likelihood(design, data, likelihood_.names());
  const Fixed fixed = likelihood.with_aliased(fixed_);
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (is_free(fixed[i]) != is_free(fixed_[i]))
      throw NoMleError("The rows that were drawn do not identify `" + likelihood.names()[i] + "`.");
  }
  measure(likelihood, data, maximise(likelihood, fixed));
}

// A multinomial draw, as a binomial one for each row from what the earlier rows have left.
std::vector<double> RegressionResampler::draw_weights(Random& random) const {
  std::vector<double> weights(count());
  double weight = rows_.weight();
  double draws = weight;
  for (std::size_t k = 0; k < rows_.rows().size(); ++k) {
    poll_at(k);
    const double own = rows_.rows()[k].weight;
    const double drawn = random.binomial(draws, own / weight);
    weights[rows_.positions()[k]] = drawn;
    draws -= drawn;
    weight -= own;
  }
  return weights;
}

OwnedObservations RegressionResampler::draw_values(Random& random) const {
  OwnedObservations values;
  values.x.resize(static_cast<std::size_t>(rows_.weight()));
  rows_.draw(random, values.x);
  if (!censoring_) return values;
  auto x = values.x.begin();
  for (const Row& row : rows_.rows()) {
    for (auto left = static_cast<std::size_t>(row.weight); left > 0; --left, ++x) {
      const Interval recorded = censoring_->record(row, *x, random);
      *x = left_end(recorded, likelihood_.design().family->info().support);
      values.right.push_back(recorded.upper);
    }
  }
  return values;
}

}  // namespace yudo
