#include "inference/limits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "families/submodels.h"
#include "mle/search.h"
#include "mle/threshold.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// With more free parameters than these, tracing them all would be most of an interval's cost.
constexpr std::ptrdiff_t kMostExplored = 6;
constexpr std::ptrdiff_t kMostCrossSectioned = 3;
// How many points that fall short of a limit are tried, in case a local extreme is near one.
constexpr std::size_t kMostNearMisses = 6;
// Stiffnesses of the penalty on a function. A soft one is the quickest to maximise, but can leap
// over a convex stretch of the profile, or slip from a branch back into the body of the region.
constexpr double kSoft = 8;
constexpr double kStiff = 3e4;
// A search that leaps is tried again at each of these in turn.
constexpr std::array<double, 5> kStiffer = {300, 3e4, 3e6, 3e8, 3e10};
// Shares of a standard error.
constexpr double kLimitError = 1e-7;  // a point that leads a limit by less is at it
constexpr double kLeastLead = 1e-5;   // the same for a crossing that is only extrapolated
constexpr double kJustBeyond = 2e-4;  // clear of both, where the profile of one branch has fallen
constexpr double kLeastPace = 0.05;   // for each unit of a trace, of a quantity that runs away
constexpr double kKeptPace = 0.95;    // the share of its pace that such a quantity keeps
// Relative distances from an end such as 1, and from 0, within which doubles lose a quantity.
constexpr double kAtEnd = 1e-12;
constexpr double kVanished = 1e-9;
constexpr double kAtCutoff = 1e-4;  // in the log-likelihood, where few digits are wanted

[[noreturn]] void refuse_spike() {
  throw NumericError(
      "The limits cannot be placed: the likelihood region runs into a spike, where the likelihood "
      "rises above that of the fit. Fix a parameter with `fixed`, or choose a lower `level`.");
}

// A search that gives out a factor of 1e5 from the estimate is on a branch too narrow for doubles,
// and the limit is taken to be the end of the range. Any nearer, it is refused.
ProfileLimit verified(ProfileLimit limit, const Scale& scale, int side, bool is_parameter) {
  // Doubles cannot follow a quantity all the way to an end such as 1.
  if (std::abs(limit.quantity / scale.end(side) - 1) < kAtEnd) limit.quantity = scale.end(side);
  if (limit.stop == Stop::kLimit) return limit;
  if (limit.stop == Stop::kSpike) refuse_spike();
  if (side * scale.position(limit.quantity) > kHorizon)
    return {scale.end(side), std::move(limit.theta)};
  // The caller takes a function that has nearly vanished up again, on the log scale.
  if (std::isinf(scale.range().lower) &&
      std::abs(limit.quantity) < kVanished * std::abs(scale.quantity(0)))
    return limit;
  // A function is often searched on a scale of its own, whose values would tell the user nothing.
  const std::string place = is_parameter ? to_text(limit.quantity) : "a point inside the region";
  if (limit.stop == Stop::kLost) {
    throw NumericError("The profile likelihood could not be followed beyond " + place +
                       ", where it has no maximum that can be verified.");
  }
  throw NumericError("The profile likelihood jumps across the cutoff beyond " + place +
                     ", so the limit cannot be placed. The quantity is not smooth there, or the "
                     "likelihood has several modes.");
}

// A spike lets the mass go anywhere only if a location, a scale and a shape are all free.
bool is_free_on_spikes(const Region& region) {
  const Fixed& fixed = region.fixed();
  return built_in_sample(region.likelihood()) != nullptr && fixed.size() >= 3 &&
         std::all_of(fixed.begin(), fixed.end(), is_free);
}

double end_of(Interval range, int side) { return side < 0 ? range.lower : range.upper; }

// A limit takes a few hundred of Newton's steps, each with p^2 + p + 1 values of the function.
// Along edges that doubles cannot follow, a search would go on for minutes and then fail.
ParameterFunction with_limited_calls(const ParameterFunction& function, const Region& region) {
  constexpr std::ptrdiff_t kMostNewtonSteps = 150000;
  constexpr std::ptrdiff_t kMostForMixtures = 5000;  // whose quantiles are slow
  const std::ptrdiff_t p = count_free(region.fixed());
  const auto left = std::make_shared<std::ptrdiff_t>(
      (region.mixture() != nullptr ? kMostForMixtures : kMostNewtonSteps) * (p * p + p + 1));
  return [&function, left](Doubles theta) {
    if (--*left >= 0) return function(theta);
    throw NumericError(
        "The search for a limit does not settle, as happens where the data are too few to "
        "determine every parameter. Fit a simpler family, or fix a parameter with `fixed`.");
  };
}

// The profile a little beyond a limit, or at the start itself if that is further.
Visit visit_beyond(const Profile& profile, const ProfileLimit& start, double limit, int side) {
  const Scale& scale = profile.scale();
  const double from = scale.position(start.quantity);
  const double beyond = scale.position(limit) + kJustBeyond * side * scale.step();
  return profile.visit(side * (from - beyond) > 0 && scale.resolves(from) ? from : beyond,
                       {from, from, kNaN, {Termination::kMaximum, start.theta}}, false);
}

// The explored points, each with the quantity there, from the furthest to that side.
std::vector<std::pair<double, const Point*>> furthest_first(const std::vector<Trace>& traces,
                                                            const ParameterFunction& quantity,
                                                            int side) {
  std::vector<std::pair<double, const Point*>> ranked;
  for (const Trace& trace : traces) {
    for (const Point& theta : trace.points) {
      if (const double value = quantity(theta); !std::isnan(value))
        ranked.emplace_back(value, &theta);
    }
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [&](const auto& a, const auto& b) { return side * a.first > side * b.first; });
  return ranked;
}

// A profile that levels off falls less and less. A rough trace that falls more and more is slipping
// off a narrow ridge, and where it goes says nothing of the region.
bool has_slipped(const LogLikelihood& likelihood, const Trace& trace) {
  constexpr double kLeastFall = 1e-3;
  const auto last = trace.points.rbegin();
  const double middle = likelihood.value(last[1]);
  return middle - likelihood.value(last[0]) >
         std::max(likelihood.value(last[2]) - middle, kLeastFall);
}

bool is_worth_walking(const Region& region) {
  constexpr double kWide = 0.2;         // a standard error, as a share of its unit
  constexpr double kMostWalked = 2000;  // with more observations, it would be most of the cost
  return count_free(region.fixed()) > 1 && region.likelihood().weight() <= kMostWalked &&
         !region.is_small(kWide);
}

}  // namespace

ProfileLimits::ProfileLimits(Region region, Of quantities) : region_(std::move(region)) {
  if (quantities == Of::kEllipsoid) return;
  // Traces would not keep to a mixture's bounds.
  if (region_.mixture() == nullptr) {
    explore(quantities);
  } else if (is_worth_walking(region_)) {
    walk_.emplace(region_);
  }
}

void ProfileLimits::explore(Of quantities) {
  const LogLikelihood& likelihood = region_.likelihood();
  const Fixed& fixed = region_.fixed();
  const Sample* sample = built_in_sample(likelihood);
  const bool is_truncated = sample != nullptr && !sample->windows().empty();
  const bool is_suspect = sample == nullptr ? likelihood.may_have_several_maxima()
                                            : is_truncated || may_have_several_maxima(*sample);
  const bool seeks_maxima =
      is_suspect && (!region_.has_one_mode() || (is_truncated && !region_.is_small()));
  const auto free = count_free(fixed);
  if (free > kMostExplored ||
      !(seeks_maxima || (quantities == Of::kFunctions && !region_.is_small())))
    return;

  exploration_.emplace(likelihood, fixed, region_.anchor(), region_.cutoff(),
                       seeks_maxima ? valley_depth(likelihood) : 0);
  if (seeks_maxima && sample != nullptr) {
    const double observations = sample->is_complete() ? sample->weight() : kInf;
    for (const Optimum& found :
         optimise_from_each(likelihood, likelihood.starts(fixed), fixed, observations))
      exploration_->add(found);
  }
  const auto is_endless = [](const Trace& trace) { return trace.is_endless; };
  has_cross_sections_ =
      free <= kMostCrossSectioned &&
      (exploration_->maxima().size() > 1 ||
       std::any_of(traces().begin(), traces().end(), is_endless) ||
       (seeks_maxima && sample != nullptr && (is_truncated || sample->weight() <= kTinySample)));
  if (has_cross_sections_) exploration_->add_cross_sections();
  for (const Optimum& found : exploration_->maxima()) region_.include(found);
  find_spikes();
}

void ProfileLimits::find_spikes() {
  // With more parameters than are cross-sectioned, traces can miss the way to a spike.
  const Sample* sample = built_in_sample(region_.likelihood());
  const bool may_be_missed = sample != nullptr && is_unbounded(*sample) &&
                             count_free(region_.fixed()) > kMostCrossSectioned &&
                             sample->weight() <= 2 * kTinySample;
  if (exploration_->nearby_spikes().empty() && !may_be_missed) return;
  const std::optional<Point> foot = foot_of_spike();
  if (!foot) return;
  for (const Optimum& spike : exploration_->nearby_spikes()) spikes_.push_back(spike.theta);
  if (spikes_.empty())
    spikes_.push_back(optimise_over_kinks(region_.likelihood(), *foot, region_.fixed()).theta);
}

std::optional<Point> ProfileLimits::foot_of_spike() const {
  for (std::size_t i = 0; i < region_.fixed().size(); ++i) {
    if (!is_free(region_.fixed()[i])) continue;
    for (const int side : {-1, 1}) {
      const ProfileLimit tip = furthest_parameter(ParameterProfile(region_, i), i, side);
      if (tip.stop == Stop::kSpike || !region_.is_below_top(region_.likelihood().value(tip.theta)))
        return tip.theta;
    }
  }
  return {};
}

const std::vector<Trace>& ProfileLimits::traces() const {
  static const std::vector<Trace> none;
  if (walk_) return walk_->traces();
  return exploration_ ? exploration_->traces() : none;
}

std::optional<Point> ProfileLimits::likeliest_with(std::size_t index, double value) const {
  if (!has_cross_sections_) return {};
  std::optional<Point> best;
  double highest = -kInf;
  for (const Trace& trace : traces()) {
    if (trace.index != index || trace.points.empty()) continue;
    Point theta = *std::min_element(
        trace.points.begin(), trace.points.end(), [&](const Point& a, const Point& b) {
          return std::abs(a[index] - value) < std::abs(b[index] - value);
        });
    theta[index] = value;
    if (const double height = region_.likelihood().value(theta); height > highest) {
      highest = height;
      best = std::move(theta);
    }
  }
  return best;
}

// A quantity that has a limit along a trace slows down. One that runs away keeps its pace.
const Point* ProfileLimits::runaway(const ParameterFunction& quantity, const Scale& scale,
                                    int side) const {
  // Along a singular submodel's ridge, a rough trace drifts across the region at a steady pace.
  constexpr double kClearOfRegion = 10;  // standard errors
  const Sample* sample = built_in_sample(region_.likelihood());
  const bool is_rough = sample != nullptr && has_singular_submodel(sample->family().info());
  for (const Trace& trace : traces()) {
    const std::size_t count = trace.points.size();
    if (!trace.is_endless || count < 4 || has_slipped(region_.likelihood(), trace)) continue;
    const auto reach = [&](std::size_t j) {
      return side * scale.distance(quantity(trace.points[j]));
    };
    const auto pace = [&](std::size_t j) {
      return (reach(j) - reach(j - 1)) / (trace.distances[j] - trace.distances[j - 1]);
    };
    if (is_rough && !(reach(count - 1) > kClearOfRegion * scale.step())) continue;
    const double last = pace(count - 1);
    if (!(last > kLeastPace * scale.step())) continue;
    const double before = pace(count - 2);
    if (before > kLeastPace * scale.step() && last > kKeptPace * before &&
        before > kKeptPace * pace(count - 3) && !exploration_->leads_to_spike(trace.points.back()))
      return &trace.points.back();
  }
  return nullptr;
}

bool ProfileLimits::is_tried(const Point& theta, const std::vector<Point>& tried) const {
  return std::any_of(tried.begin(), tried.end(), [&](const Point& other) {
    if (walk_) return walk_->distance(theta, other) < 1;
    return exploration_->distance(theta, other) < 0.5;
  });
}

ProfileLimit ProfileLimits::furthest(const ParameterFunction& quantity, const Profile& profile,
                                     int side, ProfileLimit found, const Resume& resume) const {
  const Scale& scale = profile.scale();
  std::vector<Point> tried{found.theta};
  for (const auto& [value, theta] : furthest_first(traces(), quantity, side)) {
    if (found.stop == Stop::kSpike || !scale.resolves(scale.position(found.quantity))) break;
    ProfileLimit start{value, *theta};
    const double lead = side * (scale.position(start.quantity) - scale.position(found.quantity));
    if (lead <= kLimitError * scale.step()) {
      if (!(has_cross_sections_ || walk_) || lead < -scale.step() || tried.size() > kMostNearMisses)
        break;
      if (is_tried(*theta, tried)) continue;
      tried.push_back(*theta);
      const Visit visit = visit_beyond(profile, start, found.quantity, side);
      // A function falls short of its target by the profile's slope over the penalty's curvature.
      const double slope =
          kStiff * side * (visit.target - visit.position) / std::pow(scale.step(), 2);
      const double crossing = visit.position + side * (visit.best.value - region_.cutoff()) / slope;
      if (!region_.contains(visit.best.value) ||
          !(side * (visit.quantity - found.quantity) > 0 ||
            side * (crossing - scale.position(found.quantity)) > kLeastLead * scale.step()))
        continue;
      start = {visit.quantity, visit.best.theta};
    }
    if (exploration_ && spikes_.empty() && exploration_->leads_to_spike(start.theta)) continue;
    ProfileLimit further = resume(start);
    if (further.stop == Stop::kSpike && side * scale.position(start.quantity) > kHorizon)
      further.stop = Stop::kLimit;
    tried.push_back(further.theta);
    if (side * (further.quantity - found.quantity) > 0) found = std::move(further);
  }
  return found;
}

ProfileLimit ProfileLimits::furthest_parameter(const Profile& profile, std::size_t index,
                                               int side) const {
  return furthest([index](Doubles theta) { return theta[index]; }, profile, side,
                  profile.limit(side, profile.origin()),
                  [&](const ProfileLimit& from) { return profile.limit_beyond(from, side); });
}

ProfileLimit ProfileLimits::limit_of(std::size_t index, int side) const {
  const LogLikelihood& likelihood = region_.likelihood();
  const double estimate = region_.anchor().theta[index];
  const Interval feasible = likelihood.feasible(index, region_.fixed());
  const double end = side < 0 ? feasible.lower : feasible.upper;
  if (estimate == end || region_.reaches(index, end)) return {end, {}};

  const ParameterFunction parameter = [index](Doubles theta) { return theta[index]; };
  const ParameterProfile profile(region_, index);
  if (runaway(parameter, profile.scale(), side) != nullptr) return {end, {}};
  ProfileLimit found = furthest_parameter(profile, index, side);
  // A parameter's profile does jump, at an end of the support.
  if (found.stop == Stop::kLost) found = verified(std::move(found), profile.scale(), side, true);
  const double limit = found.quantity;
  // Below its search floor the likelihood is unbounded, so there too it is above the cutoff.
  if (limit == profile.scale().end(side)) return {end, {}};
  if (ends_search_of_threshold(likelihood, region_.fixed(), index, found.theta)) return {end, {}};
  for (const Point& spike : spikes_) {
    const Visit visit = visit_beyond(profile, {spike[index], spike}, limit, side);
    if (visit.best.value > region_.cutoff()) return {end, {}};
  }
  return found;
}

std::optional<ProfileLimit> ProfileLimits::furthest_on_spikes(const ValuesOnSpike& on_spike,
                                                              int side) const {
  if (spikes_.empty()) return {};
  if (!on_spike || !is_free_on_spikes(region_)) refuse_spike();
  std::optional<ProfileLimit> found;
  for (const Point& spike : spikes_) {
    const double end = end_of(on_spike(spike), side);
    if (!found || side * (end - found->quantity) > 0) found = ProfileLimit{end, spike};
  }
  return found;
}

ProfileLimit ProfileLimits::of_function(const ParameterFunction& quantity, Interval range, int side,
                                        double enough, const ValuesOnSpike& on_spike) const {
  const std::optional<ProfileLimit> spike = furthest_on_spikes(on_spike, side);
  const double end = end_of(range, side);
  if (spike && side * spike->quantity >= side * end) return {end, {}};
  const ParameterFunction function = with_limited_calls(quantity, region_);
  const FunctionProfile soft(region_, function, range, kSoft);
  const FunctionProfile stiff(region_, function, range, kStiff);
  if (const Point* last = runaway(function, soft.scale(), side))
    return {soft.scale().end(side), *last};
  const auto is_at_cutoff = [&](const ProfileLimit& limit) {
    return region_.likelihood().value(limit.theta) < region_.cutoff() + kAtCutoff;
  };
  const auto settle = [&](ProfileLimit limit) {
    for (const double stiffness : kStiffer) {
      const bool is_in_doubt =
          limit.stop == Stop::kJump || (limit.stop == Stop::kLost && is_at_cutoff(limit));
      if (!is_in_doubt || side * soft.scale().position(limit.quantity) > kHorizon) break;
      limit =
          FunctionProfile(region_, function, range, stiffness).limit_beyond(limit, side, enough);
      // To know whether the function passes `enough` takes few digits.
      if (limit.stop == Stop::kJump && !std::isnan(enough) && is_at_cutoff(limit))
        limit.stop = Stop::kLimit;
    }
    return limit;
  };
  const auto resume = [&](const ProfileLimit& from) {
    return settle(stiff.limit_beyond(from, side, enough));
  };
  ProfileLimit found = settle(soft.limit(side, soft.origin(), enough));
  if (spike && side * (function(found.theta) - spike->quantity) < 0) found = *spike;
  if (!(side * (found.quantity - enough) > 0))
    found = furthest(function, stiff, side, std::move(found), resume);
  if (spike && found.quantity == spike->quantity) return {found.quantity, {}};
  return verified(std::move(found), soft.scale(), side, false);
}

}  // namespace yudo
