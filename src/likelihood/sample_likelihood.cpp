#include "likelihood/sample_likelihood.h"

#include <algorithm>
#include <cmath>

#include "families/sums.h"
#include "kernels/statistics.h"
#include "likelihood/interval_mass.h"
#include "numerics/sort.h"

namespace yudo {
namespace {

class IntervalSum final : public SumOver<IntervalSum> {
 public:
  IntervalSum(const Family& family, const Events& events) : family_(family), events_(events) {}

  template <class Real>
  Real total(Span<const Real> theta) const {
    const Values left = events_.between.view();
    return sum_stretches<Real>(family_, left.count(), [&](std::size_t first, std::size_t count) {
      return weighted_sum(
          log_interval_masses(family_, theta, Doubles(events_.between.x).subspan(first, count),
                              Doubles(events_.right).subspan(first, count),
                              left.sizes(first, count)),
          left, first);
    });
  }

 private:
  const Family& family_;
  const Events& events_;
};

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
  const Events& events = sample.censored();
  const double past_left_end = support.discrete ? 1 : 0;
  append(sample.exact(), sample.exact().x, 0, 1);
  append(events.above.view(), events.above.x, past_left_end, 1);
  append(events.below.view(), events.below.x, 0, 1);
  append(events.between.view(), events.between.x, past_left_end, 0.5);
  append(events.between.view(), events.right, 0, 0.5);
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
  const double greatest = sample.covered().upper;
  if (!sample.has_exact() || sample.exact().summary.max < greatest) return kInf;
  const auto weight_there = [&](const Values& values) {
    double weight = 0;
    for (std::size_t i = 0; i < values.count(); ++i)
      weight += values.x[i] == greatest ? values.weight(i) : 0;
    return weight;
  };
  const double beyond =
      weight_there(sample.censored().above.view()) + weight_there(sample.censored().between.view());
  return beyond == 0 ? 1 : 1 + beyond / weight_there(sample.exact());
}

}  // namespace

SampleLikelihood::SampleLikelihood(const Sample& sample)
    : sample_(sample),
      family_(sample.family()),
      exact_(sample.has_exact() ? family_.sum(Part::kDensity, sample.exact()) : nullptr),
      censored_(sums_of(sample.censored())),
      windows_(sums_of(sample.windows())),
      floor_factor_(floor_factor(sample)) {}

SampleLikelihood::EventSums SampleLikelihood::sums_of(const Events& events) const {
  EventSums sums;
  if (!events.above.x.empty()) sums[0] = family_.sum(Part::kUpperTail, summarised(events.above));
  if (!events.below.x.empty()) sums[1] = family_.sum(Part::kLowerTail, summarised(events.below));
  if (!events.between.x.empty()) sums[2] = std::make_unique<IntervalSum>(family_, events);
  return sums;
}

template <class Real>
Real SampleLikelihood::total(Span<const Real> theta) const {
  Real seen = exact_ ? exact_->at(theta) : 0;
  for (const auto& sum : censored_) {
    if (sum && value_of(seen) != -kInf) seen += sum->at(theta);
  }
  for (const auto& sum : windows_) {
    if (!sum || value_of(seen) == -kInf) continue;
    const Real visible = sum->at(theta);
    // Far outside the window both logs are huge, and their difference is rounding error.
    if (std::abs(value_of(visible)) > 1e13 * sample_.weight()) return kNaN;
    seen -= visible;
  }
  return seen;
}
template double SampleLikelihood::total(Doubles) const;
template Jet SampleLikelihood::total(Span<const Jet>) const;

std::vector<Point> SampleLikelihood::starts(const Fixed& fixed) const {
  std::vector<Point> points;
  if (!sample_.censored().empty()) {
    const Table table = stand_ins(sample_);
    Values values = summarised(table);
    family_.summarise(values);
    points = family_.guesses(values, fixed);
  } else if (sample_.has_exact()) {
    Values values = sample_.exact();
    values.logs = exact_->logs();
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
  for (const Events* events : {&sample_.censored(), &sample_.windows()}) {
    for (const auto* ends :
         {&events->above.x, &events->below.x, &events->between.x, &events->right}) {
      marks.insert(marks.end(), ends->begin(), ends->end());
    }
  }
  sort_long(marks);
  marks.erase(std::unique(marks.begin(), marks.end()), marks.end());
  return marks;
}

}  // namespace yudo
