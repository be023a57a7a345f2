#include "inference/stand_ins.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace yudo {
namespace {

constexpr std::size_t kClassCount = 64;
// The profile is quicker where the exact values have sufficient statistics.
constexpr double kLeastClassedWeight = 300;
constexpr double kLeastClassedSufficientWeight = 100;

using ClassCuts = std::array<double, kClassCount - 1>;

// Evenly spaced in the log odds, since the rows in the tails say most about a shape.
ClassCuts class_cuts(const Sample& sample, Doubles theta) {
  ClassCuts probs{};
  ClassCuts cuts{};
  const double reach = std::log(sample.weight());
  for (std::size_t k = 0; k < probs.size(); ++k)
    probs[k] = 1 / (1 + std::exp(reach * (1 - 2 * static_cast<double>(k + 1) / kClassCount)));
  sample.family().quantile(Tail::kLower, theta, probs, {}, cuts);
  return cuts;
}

// The number of cuts below x, by a binary search that has no branch to mispredict.
std::size_t class_of(double x, const ClassCuts& cuts) {
  std::size_t below = 0;
  for (std::size_t step = kClassCount / 2; step > 0; step /= 2)
    below += step * static_cast<std::size_t>(cuts[below + step - 1] < x);
  return below;
}

// The sums are of distances from the first row, so that the mean of equal values is exact.
struct ClassMean {
  double weight = 0;
  Interval first{0, 0}, sum{0, 0};

  void add(Interval value, double its_weight) {
    if (weight == 0) first = value;
    weight += its_weight;
    sum.lower += its_weight * (value.lower - first.lower);
    sum.upper += its_weight * (value.upper - first.upper);
  }
  Interval mean() const {
    return {first.lower + sum.lower / weight, first.upper + sum.upper / weight};
  }
};

void append_classes(const Values& values, const ClassCuts& cuts, Interval window, Rows& rows) {
  std::array<ClassMean, kClassCount> classes{};
  for (std::size_t i = 0; i < values.count(); ++i) {
    const double x = values.x[i];
    classes[class_of(x, cuts)].add({x, values.kind == Kind::kBetween ? values.right[i] : x},
                                   values.weight(i));
  }
  for (const ClassMean& each : classes) {
    if (each.weight == 0) continue;
    Interval value = each.mean();
    if (values.kind == Kind::kAbove) value.upper = kInf;
    if (values.kind == Kind::kBelow) value.lower = -kInf;
    rows.push_back({value, window, kNaN, each.weight});
  }
}

}  // namespace

Rows few_values(const Sample& sample, Doubles theta) {
  if (!sample.has_sufficient_statistics() || !sample.censored().empty()) return {};
  const Family& family = sample.family();
  const Support& support = family.info().support;
  const Summary& data = sample.exact().summary;
  std::vector<double> values = {data.min, data.mean, data.mean / 2 + data.max / 2, data.max};
  double size = kNaN;
  if (support.sized) {
    values = {0, 1, 2, 3};
    size = 3;
  } else if (support.discrete) {
    for (double& x : values) x = std::floor(x);
    values.push_back(data.max + 1);
  } else if (data.min == data.max) {
    const std::vector<double> probs = {0.2, 0.4, 0.6, 0.8};
    family.quantile(Tail::kLower, theta, probs, {}, values);
  }
  Rows rows;
  for (const double x : values) rows.push_back({{x, x}, {}, size, 1});
  return rows;
}

Rows classed_rows(const Sample& sample, Doubles theta) {
  const Support& support = sample.family().info().support;
  const Observations& data = sample.observations();
  const double least =
      sample.has_sufficient_statistics() ? kLeastClassedSufficientWeight : kLeastClassedWeight;
  if (support.discrete || sample.weight() <= least || data.lower.size() > 1 ||
      data.upper.size() > 1)
    return {};
  const Interval window = opened({unless_missing(entry(data.lower, 0, -kInf), -kInf),
                                  unless_missing(entry(data.upper, 0, kInf), kInf)},
                                 support.range);
  const ClassCuts cuts = class_cuts(sample, theta);
  Rows rows;
  if (sample.has_exact()) append_classes(sample.exact(), cuts, window, rows);
  for (const Table& censored : sample.censored())
    append_classes(censored.view(), cuts, window, rows);
  return rows;
}

OwnedObservations typical_values(const Sample& sample, Doubles theta) {
  constexpr std::size_t kValues = 64;
  const Doubles sizes = sample.observations().size;
  if (!sample.is_complete() || sizes.size() > 1) return {};
  std::vector<double> probs(kValues);
  for (std::size_t i = 0; i < kValues; ++i) probs[i] = (static_cast<double>(i) + 0.5) / kValues;
  OwnedObservations values;
  values.x.resize(kValues);
  values.size.assign(sizes.begin(), sizes.end());
  values.weights.assign(kValues, sample.weight() / kValues);
  sample.family().quantile(Tail::kLower, theta, probs, sizes, values.x);
  const auto is_possible = [&](double x) { return sample.family().info().support.contains(x); };
  return std::all_of(values.x.begin(), values.x.end(), is_possible) ? values : OwnedObservations();
}

}  // namespace yudo
