#include "likelihood/sample_likelihood.h"

#include <algorithm>
#include <cmath>

#include "kernels/statistics.h"
#include "kernels/ties.h"
#include "likelihood/row_terms.h"
#include "numerics/sort.h"

namespace yudo {
namespace {

// Whether a term costs so much that it pays to evaluate each distinct value once. A table of many
// counts with few ties would only be a larger copy.
bool is_worth_pooling(const Family& family, const Values& values) {
  if (!family.info().support.discrete) return !family.is_native();
  if (values.count() < 100000 || !family.is_native()) return true;
  std::size_t rows = 0;
  for_each_count(values, [&](double, double, double) { ++rows; });
  return rows <= values.count() / 3;
}

// Exact values that stand in for the rows: an interval gives half its weight to each finite end.
Table stand_ins(const Sample& sample) {
  const Support& support = sample.family().info().support;
  Table table;
  const auto append = [&](const Values& from, const Column& x, double shift, double share) {
    for (std::size_t i = 0; i < from.count(); ++i) {
      table.x.push_back(x[i] + shift);
      table.weights.push_back(from.weight(i) * share);
      if (support.sized) table.size.push_back(entry(from.size, i, 0));
    }
  };
  append(sample.exact(), sample.exact().x, 0, 1);
  for (const Table& rows : sample.censored()) {
    const bool is_interval = rows.kind == Kind::kBetween;
    append(rows.view(), rows.x, support.discrete && rows.kind != Kind::kBelow ? 1 : 0,
           is_interval ? 0.5 : 1);
    if (is_interval) append(rows.view(), rows.right, 0, 0.5);
  }
  return table;
}

// A guess that degenerate data have put at an edge, or made NaN, moves inside.
double inside(double guess, const Parameter& parameter) {
  const Interval range = parameter.range;
  if (range.lower < guess && guess < range.upper) return guess;
  if (range.lower > -kInf && range.upper < kInf) return range.lower / 2 + range.upper / 2;
  return std::clamp(0.0, range.lower + 1, range.upper - 1);
}

// At a distance d from the upper end of the support, the upper tail of a GEV or a GPD is of order
// d^(-1 / shape), and the density is that over d. If rows of weight a are exactly at the greatest
// value, and rows of weight b are known to exceed it, the likelihood is therefore unbounded for
// shape < -(a + b) / a. It is bounded if any row keeps the end away from every exact value.
double floor_factor(const Sample& sample) {
  const std::vector<Parameter>& parameters = sample.family().info().parameters;
  const auto has_floor = [](const Parameter& parameter) { return parameter.search_floor > -kInf; };
  if (sample.censored().empty() || std::none_of(parameters.begin(), parameters.end(), has_floor))
    return 1;
  if (!sample.has_exact() || sample.exact().summary.max < sample.covered().upper) return kInf;
  const double beyond = sample.weight_beyond_greatest();
  return beyond == 0 ? 1 : 1 + beyond / sample.weight_at_greatest(sample.exact());
}

}  // namespace

SampleLikelihood::SampleLikelihood(const Sample& sample)
    : sample_(sample),
      family_(sample.family()),
      prepared_(sample.has_exact() ? family_.prepared_sum(sample.exact()) : nullptr),
      exact_(sample.exact()),
      floor_factor_(floor_factor(sample)) {
  if (prepared_ || !sample.has_exact() || !is_worth_pooling(family_, exact_)) return;
  pooled_ = tabulate(exact_, family_.info().support.discrete);
  exact_ = pooled_.view();
}

double SampleLikelihood::value(Doubles theta) const {
  const double quick = prepared_ && sample_.is_complete() ? prepared_->at(theta) : kNaN;
  return std::isnan(quick) ? jet(constants(theta)).value() : quick;
}

Jet SampleLikelihood::jet(Jets theta) const {
  boost::container::small_vector<double, 4> at;
  for (const Jet& parameter : theta) at.push_back(parameter.value());
  // A search often steps past an end of the support, which the extremes show without a pass.
  if (family_.info().support.moves) {
    const Interval support = family_.support(at, kNaN);
    if (support.lower > sample_.covered().lower || support.upper < sample_.covered().upper)
      return -kInf;
  }
  Jet total;
  if (prepared_) total = coordinates_of(theta) > 0 ? prepared_->at(theta) : prepared_->at(at);
  if (!exact_.x.empty() && (!prepared_ || std::isnan(total.value())))
    total = total_of_rows(family_, theta, exact_);
  for (const Table& rows : sample_.censored()) {
    if (total.value() != -kInf) total.add(total_of_rows(family_, theta, rows.view()));
  }
  for (const Table& windows : sample_.windows()) {
    if (total.value() == -kInf) break;
    const Jet visible = total_of_rows(family_, theta, windows.view());
    // Far outside the window both logs are huge, and their difference is rounding error.
    if (std::abs(visible.value()) > 1e10 * sample_.weight()) return kNaN;
    total.add(visible, -1);
  }
  return total;
}

std::vector<Point> SampleLikelihood::starts(const Fixed& fixed) const {
  std::vector<Point> points;
  if (!sample_.censored().empty()) {
    const Table table = stand_ins(sample_);
    Values values = summarised(table);
    family_.summarise(values);
    points = family_.guesses(values, fixed);
  } else if (sample_.has_exact()) {
    Values values = sample_.exact();
    values.logs = prepared_ ? prepared_->logs() : nullptr;
    points = family_.guesses(values, fixed);
  } else {
    points = {Point(fixed.size(), kNaN)};  // every row spans the whole support
  }
  for (Point& point : points) {
    for (std::size_t i = 0; i < fixed.size(); ++i) {
      point[i] = is_free(fixed[i]) ? inside(point[i], parameters()[i]) : fixed[i];
    }
  }
  return points;
}

// Log probabilities all have one sign, so they cannot cancel, unless a window's is taken off.
double SampleLikelihood::weight() const {
  const bool may_cancel = !family_.info().support.discrete || !sample_.windows().empty();
  return may_cancel ? sample_.weight() : std::min(sample_.weight(), 1.0);
}

// On a ridge, the first direction makes both parameters grow in proportion.
std::vector<double> SampleLikelihood::basis(const Fixed& fixed) const {
  const bool on_ridge =
      family_.info().has_ridge && std::count_if(fixed.begin(), fixed.end(), is_free) == 2;
  return on_ridge ? std::vector<double>{1, 1, 0, 1} : std::vector<double>();
}

double SampleLikelihood::search_floor(std::size_t index) const {
  return parameters()[index].search_floor * floor_factor_;
}

std::vector<double> SampleLikelihood::landmarks(std::size_t index) const {
  const Parameter& parameter = parameters()[index];
  std::vector<double> marks;
  if (parameter.regular && !parameter.multimodal) return marks;
  const Values& exact = sample_.exact();
  if (sample_.has_exact()) marks = {exact.summary.min, exact.summary.max};
  if (!sample_.has_sufficient_statistics()) {
    for (std::size_t i = 0; i < exact.count(); ++i) marks.push_back(exact.x[i]);
  }
  for (const auto* tables : {&sample_.censored(), &sample_.windows()}) {
    for (const Table& rows : *tables) {
      marks.insert(marks.end(), rows.x.begin(), rows.x.end());
      marks.insert(marks.end(), rows.right.begin(), rows.right.end());
    }
  }
  sort_long(marks);
  marks.erase(std::unique(marks.begin(), marks.end()), marks.end());
  return marks;
}

}  // namespace yudo
