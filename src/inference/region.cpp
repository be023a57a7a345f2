#include "inference/region.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "families/mixture.h"
#include "inference/surrogate.h"
#include "likelihood/sample_likelihood.h"
#include "mle/boundary.h"
#include "mle/coordinates.h"
#include "mle/exploration.h"
#include "mle/failure.h"
#include "mle/search.h"
#include "mle/threshold.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// In standard errors. One that is still long in the parameters' own units is beside an edge.
constexpr double kUncorrelatedStep = 3e-4;
constexpr double kLongestUncorrelatedStep = 3e-3;

// The squared distance from `start`, in the solver's own units.
ParameterFunction distance_from(const LogLikelihood& likelihood, const Point& start,
                                const Fixed& fixed) {
  std::vector<std::pair<std::size_t, Scale>> scales;
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (!is_free(fixed[i])) continue;
    const Interval range = searched_range(likelihood, i, start[i]);
    scales.emplace_back(i, Scale(range, start[i], likelihood.unit(i, start)));
  }
  return [scales](Doubles theta) {
    double sum = 0;
    for (const auto& [i, scale] : scales) sum += std::pow(scale.distance(theta[i]), 2);
    return sum;
  };
}

bool is_at_an_end(const LogLikelihood& likelihood, const Point& theta, const Fixed& fixed) {
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (is_free(fixed[i]) && !is_inside(theta[i], likelihood.parameters()[i].range)) return true;
  }
  return false;
}

std::vector<ParameterFunction> bounds_of(const Mixture& mixture, const Fixed& fixed) {
  const double limit = std::min(mixture.wrapping().max_ratio, kSpikeRatio);
  return {
      [&mixture, fixed](Doubles theta) { return std::max(mixture.disorder(theta, fixed), -1.0); },
      [&mixture, limit](Doubles theta) { return std::log(mixture.spread_ratio(theta) / limit); }};
}

}  // namespace

Region::Region(const LogLikelihood& likelihood, Fixed fixed, Optimum top, double cutoff)
    : likelihood_(likelihood),
      fixed_(std::move(fixed)),
      top_(top.value),
      cutoff_(cutoff),
      estimate_(top.theta),
      anchor_(top.is_maximum() ? std::move(top) : near_the_edge(std::move(top))) {
  if (mixture() == nullptr) return;
  bounds_ = bounds_of(*mixture(), fixed_);
  if (!is_within_bounds(anchor_.theta)) bounds_.clear();
  // The bounds keep out the spikes, so a point that is above the fit is in the region too.
  if (!bounds_.empty()) ceiling_ = kInf;
}

bool Region::is_within_bounds(Doubles theta) const {
  return std::all_of(bounds_.begin(), bounds_.end(),
                     [&](const ParameterFunction& excess) { return excess(theta) <= 0; });
}

// A search that is tethered to its start stops short of the edge, where the likelihood still has a
// slope to follow. The tether is slackened until the search ends well inside the region.
std::optional<Optimum> Region::tethered_to(const std::vector<Point>& starts) const {
  for (int slack = 2; slack < 12; ++slack) {
    const double pull = std::pow(0.1, slack);
    const auto cost = [pull](double square) { return Curve<double>{pull * square, pull, 0}; };
    for (const Point& start : starts) {
      const Penalised tethered(likelihood_, {distance_from(likelihood_, start, fixed_), cost});
      Optimum end = optimise_over_kinks(tethered, start, fixed_);
      if (!end.is_maximum()) continue;
      end.value = likelihood_.value(end.theta);
      if (top_ - end.value < (top_ - cutoff_) / 4) return end;
    }
  }
  return {};
}

// Every start may lead to a lower maximum, which a valley parts from the edge. This crosses it, on
// the profile of a parameter that the edge puts at an end of its range.
Point Region::towards_the_edge(Point start) const {
  constexpr double kStride = 1;  // on the parameter's scale
  for (std::size_t i = 0; i < fixed_.size(); ++i) {
    const Interval range = searched_range(likelihood_, i, start[i]);
    if (!is_free(fixed_[i]) || (estimate_[i] != range.lower && estimate_[i] != range.upper))
      continue;
    const Scale scale(range, start[i], likelihood_.unit(i, start));
    Fixed pinned = fixed_;
    for (int step = 1; step * kStride < 2 * kHorizon; ++step) {
      pinned[i] = scale.quantity((estimate_[i] == range.lower ? -step : step) * kStride);
      likelihood_.move_to(pinned, start);
      const Optimum there = optimise_over_kinks(likelihood_, start, pinned);
      if (there.is_maximum()) start = there.theta;
      if (std::abs(top_ - there.value) < (top_ - cutoff_) / 8) return there.theta;
    }
    break;
  }
  return start;
}

Optimum Region::near_the_edge(Optimum top) const {
  const std::vector<Point> starts = likelihood_.starts(fixed_);
  if (std::optional<Optimum> found = tethered_to(starts)) return *std::move(found);
  if (!likelihood_.admits(top.theta) && !has_free_threshold(likelihood_, fixed_)) {
    if (std::optional<Optimum> found = tethered_to({towards_the_edge(starts[0])}))
      return *std::move(found);
  }
  // A threshold nears its limit too slowly for a tether, but its own search stops short of that.
  if (!likelihood_.admits(top.theta) && has_free_threshold(likelihood_, fixed_))
    top = optimise_over_kinks(likelihood_, starts.back(), fixed_);
  // Every start may lead to a lower maximum inside. No search can start from an end of a range,
  // even one that is admitted, as a Poisson's mean of 0 is.
  if (!likelihood_.admits(top.theta) || is_at_an_end(likelihood_, top.theta, fixed_))
    top = point_near_edge(likelihood_, fixed_, top, (top_ - cutoff_) / 4).value_or(top);
  if (!likelihood_.admits(top.theta))
    throw NumericError(
        "The likelihood could not be followed inwards from the edge where it peaks.");
  top.uncertainty = Uncertainty::unknown(fixed_.size());
  return top;
}

void Region::check_not_higher(const Optimum& found) const {
  if (mixture() != nullptr) return;
  const Sample* sample = built_in_sample(likelihood_);
  const bool is_set_aside = !found.is_maximum() && sample != nullptr && is_unbounded(*sample);
  if (is_below_top(found.value) || is_set_aside ||
      is_spike(likelihood_, found, top_, anchor_.uncertainty.se))
    return;
  const std::string point = describe_point(likelihood_.parameters(), found.theta,
                                           [&](std::size_t i) { return is_free(fixed_[i]); });
  throw NumericError("The fit is not the highest maximum: the log-likelihood is " +
                     to_text(found.value) + " at " + point + ". Fit the model again" +
                     (sample != nullptr ? "." : ", with that point as `start`."));
}

void Region::include(const Optimum& found) {
  check_not_higher(found);
  top_ = std::max(top_, found.value);
}

void Region::check_not_above_top(const Optimum& at) const {
  if (is_below_top(at.value)) return;
  const Optimum found = optimise_over_kinks(likelihood_, at.theta, fixed_);
  for (std::size_t i = 0; i < fixed_.size(); ++i) {
    const bool is_location = is_free(fixed_[i]) && std::isinf(scale_of(i).range().lower);
    if (is_location && std::abs(scale_of(i).position(found.theta[i])) > kHorizon) return;
  }
  check_not_higher(found);
}

Region Region::cross_section(std::size_t index, const Optimum& maximum) const {
  Fixed fixed = fixed_;
  fixed[index] = maximum.theta[index];
  Region section(likelihood_, std::move(fixed), maximum, cutoff_);
  section.ceiling_ = std::max(ceiling_, top_);
  section.surrogate_ = surrogate_;
  return section;
}

const LogLikelihood& Region::quick_likelihood() const {
  if (!surrogate_) surrogate_ = surrogate_of(likelihood_, fixed_, anchor_);
  return *surrogate_ ? **surrogate_ : likelihood_;
}

// The distance to the nearer end of the range or, if it has none, the likelihood's own unit.
double Region::natural_unit(std::size_t index) const {
  const Interval range = likelihood_.parameters()[index].range;
  const double gap =
      std::min(anchor_.theta[index] - range.lower, range.upper - anchor_.theta[index]);
  return std::isfinite(gap) ? gap : likelihood_.unit(index, anchor_.theta);
}

double Region::spread(std::size_t index) const {
  const double se = anchor_.uncertainty.se[index];
  if (se > 0) return se;
  // An end of the support is known to one part in n. The searches soon outgrow too short a step.
  return std::max(natural_unit(index) / std::max(1.0, likelihood_.weight()),
                  1e3 * kEpsilon * std::abs(anchor_.theta[index]));
}

bool Region::is_small(double share) const {
  for (std::size_t i = 0; i < fixed_.size(); ++i) {
    if (!is_free(fixed_[i])) continue;
    const bool is_at_corner =
        likelihood_.parameters()[i].regular && !(anchor_.uncertainty.se[i] > 0);
    if (is_at_corner || !(spread(i) < share * natural_unit(i))) return false;
  }
  return true;
}

const Mixture* Region::mixture() const {
  const auto* of_sample = dynamic_cast<const SampleLikelihood*>(&likelihood_);
  return of_sample != nullptr ? mixture_within(of_sample->sample().family()) : nullptr;
}

bool Region::has_one_mode() const {
  if (mixture() != nullptr) return true;
  constexpr double kManyObservations = 5000;
  // The units of a user's model are guessed from its start, so they cannot show that a region is
  // small.
  return !expects_other_modes_ &&
         (likelihood_.weight() > kManyObservations || (likelihood_.is_native() && is_small()));
}

Scale Region::scale_of(std::size_t index) const {
  const double value = anchor_.theta[index];
  return {searched_range(likelihood_, index, value), value, spread(index)};
}

// A small step each way from the anchor, along each of a set of directions with no correlation.
const std::vector<std::pair<Point, Point>>& Region::uncorrelated_steps() const {
  if (steps_) return *steps_;
  steps_.emplace();
  if (!anchor_.is_maximum() || !likelihood_.has_exact_derivatives() ||
      has_free_kinks(likelihood_, fixed_) || likelihood_.basis(fixed_).empty())
    return *steps_;
  for (std::size_t i = 0; i < fixed_.size(); ++i) {
    if (is_free(fixed_[i]) && !(anchor_.uncertainty.se[i] > 0)) return *steps_;
  }
  const Coordinates at(likelihood_, anchor_.theta, fixed_);
  Expansion local;
  at.expand(at.zero(), local);
  const Eigen::LLT<Matrix> information(-local.hessian);
  for (Eigen::Index k = 0; k < at.size() && information.info() == Eigen::Success; ++k) {
    Vector step = kUncorrelatedStep * Vector::Unit(at.size(), k);
    information.matrixU().solveInPlace(step);
    steps_->emplace_back(at.parameters(step), at.parameters(-step));
    if (!(step.lpNorm<Eigen::Infinity>() < kLongestUncorrelatedStep)) return steps_.emplace();
  }
  return *steps_;
}

// Parameters that are strongly correlated cannot be moved one at a time.
DeltaMethod Region::delta_method(const ParameterFunction& function, double share) const {
  if (uncorrelated_steps().empty()) return along_axes(function, share);
  const double origin = function(anchor_.theta);
  DeltaMethod found;
  for (const auto& [up, down] : uncorrelated_steps()) {
    const double rise = function(up) - origin;
    const double fall = function(down) - origin;
    found.se = std::hypot(found.se, (rise - fall) / (2 * kUncorrelatedStep));
    found.curvature += std::abs(rise + fall) / (kUncorrelatedStep * kUncorrelatedStep);
  }
  const double sum = found.se + found.curvature;
  return sum > 0 && sum < kInf ? found : along_axes(function, share);
}

DeltaMethod Region::along_axes(const ParameterFunction& function, double share) const {
  const double origin = function(anchor_.theta);
  const std::size_t count = fixed_.size();
  DeltaMethod found;
  std::vector<double> effects(count);
  double size = 0;  // of the effects, so that no square overflows
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_free(fixed_[i])) continue;
    const Scale own = scale_of(i);
    Point up = anchor_.theta;
    Point down = anchor_.theta;
    up[i] = own.quantity(share * own.step());
    down[i] = own.quantity(-share * own.step());
    const double rise = function(up) - origin;
    const double fall = function(down) - origin;
    const double effect = rise == fall ? 0 : (rise - fall) * (spread(i) / (up[i] - down[i]));
    if (!std::isfinite(effect + rise)) {
      found.rest = std::max(found.rest, kSmallest);
      continue;
    }
    found.curvature += std::abs(rise + fall) / (share * share);
    if (anchor_.uncertainty.se[i] > 0) {
      effects[i] = effect;
      size = std::max(size, std::abs(effect));
    } else {
      found.rest = std::hypot(found.rest, effect);
    }
  }
  double variance = 0;
  for (std::size_t k = 0; k < count * count && size > 0; ++k) {
    const double both = effects[k / count] / size * (effects[k % count] / size);
    if (both != 0) variance += both * unless_missing(anchor_.uncertainty.correlation[k], 0);
  }
  found.se = size * std::sqrt(std::max(variance, 0.0));
  return found;
}

// A share of the curvature gives a spread to a function that is level.
Scale Region::scale_of(const ParameterFunction& function, Interval range) const {
  constexpr double kShare = 0.01;  // of a standard error
  const double origin = function(anchor_.theta);
  const DeltaMethod found = delta_method(function, kShare);
  const double spread = std::hypot(found.se, found.rest) + kShare * found.curvature;
  const double size = origin == 0 ? 1 : std::abs(origin);
  return {range, origin,
          spread > kSmallest ? std::max(spread, 1e3 * kEpsilon * std::abs(origin)) : size};
}

}  // namespace yudo
