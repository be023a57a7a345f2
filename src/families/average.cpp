#include "families/average.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "families/from_tail.h"
#include "numerics/logarithms.h"

namespace yudo {

Average::Average(std::vector<Component> components)
    : components_(std::move(components)), info_{"average", {}, {}, {}} {
  for (const Component& each : components_) {
    info_.parameters.push_back(probability("weight"));
    info_.support.discrete = each.family->info().support.discrete;
    info_.support.sized = info_.support.sized || each.family->info().support.sized;
  }
}

bool Average::is_native() const {
  return std::all_of(components_.begin(), components_.end(),
                     [](const Component& each) { return each.family->is_native(); });
}

Interval Average::support(Doubles /*weights*/, double size) const {
  Interval all{kInf, -kInf};
  for (const Component& each : components_) {
    const Interval own = each.family->support(each.theta, size);
    all = {std::min(all.lower, own.lower), std::max(all.upper, own.upper)};
  }
  return all;
}

void Average::add_up(Part part, Doubles weights, Doubles x, Doubles size, Span<double> logs) const {
  std::fill(logs.begin(), logs.end(), -kInf);
  std::vector<double> own(x.size());
  for (std::size_t k = 0; k < components_.size(); ++k) {
    components_[k].family->evaluate(part, components_[k].theta, x, size, own);
    const double log_weight = std::log(weights[k]);
    for (std::size_t i = 0; i < x.size(); ++i) logs[i] = log_add_exp(logs[i], log_weight + own[i]);
  }
}

// A tail near 1 has its digits in the other.
void Average::evaluate(Part part, Doubles weights, Doubles x, Doubles size,
                       Span<double> logs) const {
  add_up(part, weights, x, size, logs);
  const auto is_larger = [](double log) { return log > -kLog2; };
  if (part == Part::kDensity || std::none_of(logs.begin(), logs.end(), is_larger)) return;
  std::vector<double> other(x.size());
  add_up(part_of(opposite(tail_of(part))), weights, x, size, other);
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (is_larger(logs[i])) logs[i] = log1mexp(other[i]);
  }
}

void Average::quantile(Tail tail, Doubles weights, Doubles p, Doubles size, Span<double> x) const {
  if (size.size() > 1) {
    for (std::size_t i = 0; i < p.size(); ++i)
      quantile(tail, weights, p.subspan(i, 1), size.subspan(i, 1), x.subspan(i, 1));
    return;
  }
  const Interval range = support(weights, entry(size, 0, kNaN));
  std::vector<std::size_t> rows;
  std::vector<double> inside;
  for (std::size_t i = 0; i < p.size(); ++i) {
    x[i] = (p[i] == 0) == (tail == Tail::kLower) ? range.lower : range.upper;
    if (std::isnan(p[i])) x[i] = p[i];
    if (!(0 < p[i] && p[i] < 1)) continue;
    rows.push_back(i);
    inside.push_back(p[i]);
  }
  // The search starts from the quantiles of the component with the most weight.
  const Component& main = components_[static_cast<std::size_t>(
      std::max_element(weights.begin(), weights.end()) - weights.begin())];
  std::vector<double> starts(inside.size());
  main.family->quantile(tail, main.theta, inside, size, starts);
  for (double& start : starts) start = range.lower < start && start < range.upper ? start : kNaN;
  const auto curve = [&](Part part) -> LogCurve {
    return [&, part](Doubles at) {
      std::vector<double> logs(at.size());
      evaluate(part, weights, at, size, logs);
      return logs;
    };
  };
  const std::vector<double> found =
      quantiles_from_tail(curve(part_of(tail)), curve(Part::kDensity),
                          {range, true, info_.support.discrete}, tail, inside, starts);
  for (std::size_t k = 0; k < rows.size(); ++k) x[rows[k]] = found[k];
}

void Average::draw(Random& random, Doubles weights, Doubles size, Span<double> x) const {
  std::vector<std::vector<std::size_t>> rows(components_.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    std::size_t k = 0;
    for (double u = random.uniform(); k + 1 < rows.size() && u >= weights[k]; ++k) u -= weights[k];
    rows[k].push_back(i);
  }
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (rows[k].empty()) continue;
    std::vector<double> sizes(size.empty() ? 0 : rows[k].size());
    for (std::size_t j = 0; j < sizes.size(); ++j) sizes[j] = entry(size, rows[k][j], kNaN);
    std::vector<double> own(rows[k].size());
    components_[k].family->draw(random, components_[k].theta, sizes, own);
    for (std::size_t j = 0; j < own.size(); ++j) x[rows[k][j]] = own[j];
  }
}

KnownMoments Average::moments(Doubles weights, double size) const {
  std::vector<KnownMoments> each(components_.size());
  for (std::size_t k = 0; k < each.size(); ++k)
    each[k] = components_[k].family->moments(components_[k].theta, size);
  return mixture_moments(weights, each);
}

}  // namespace yudo
