#include "inference/limits.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "likelihood/sample_likelihood.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

std::ptrdiff_t count_free(const Region& region) {
  return std::count_if(region.fixed().begin(), region.fixed().end(), is_free);
}

// Below its search floor the likelihood is unbounded, so there too it is above the cutoff.
double as_reported(const Region& region, std::size_t index, double limit) {
  const Parameter& parameter = region.likelihood().parameters()[index];
  return limit == region.likelihood().search_floor(index) ? parameter.range.lower : limit;
}

// Above the cutoff, and not up a spike of an unbounded likelihood.
bool is_inside(const Region& region, double value) {
  return value > region.cutoff() && region.is_below_top(value);
}

[[noreturn]] void refuse_spike() {
  throw NumericError(
      "The limits cannot be placed: the likelihood region runs into a spike, where the likelihood "
      "rises above that of the fit. Hold a parameter with `fixed`, or choose a lower `level`.");
}

// Points of the region at whole positions on a parameter's scale, past a tip that has no limit
// beyond it and on for as far as the solver can follow.
std::vector<Point> trail_past(const Region& region, std::size_t index, int side, const Point& tip) {
  const ParameterProfile profile(region, index);
  const double passed = side * profile.scale().position(tip[index]);
  Visit warm = profile.origin();
  std::vector<Point> trail{warm.best.theta};
  for (int step = 1; step <= 30 && profile.scale().resolves(side * step); ++step) {
    Visit visit = profile.visit(side * step, warm, false);
    if (is_inside(region, visit.best.value)) {
      trail.push_back(visit.best.theta);
      warm = std::move(visit);
    } else if (!(step < passed)) {
      break;
    }
  }
  return trail;
}

// Points of the region at which a parameter is held where it may have a mode of its own.
std::vector<Visit> visits_at_landmarks(const Region& region, std::size_t index) {
  std::vector<Visit> visits;
  if (!region.likelihood().parameters()[index].multimodal || region.has_one_mode()) return visits;
  const ParameterProfile profile(region, index);
  const std::vector<double> marks = region.likelihood().landmarks(index);
  for (std::size_t i = 0; i < marks.size(); i += 1 + marks.size() / 24) {
    const double position = profile.scale().position(marks[i]);
    if (!std::isfinite(position)) continue;
    Visit visit = profile.visit(position, profile.origin(), false);
    if (visit.best.termination == Termination::kMaximum && is_inside(region, visit.best.value))
      visits.push_back(std::move(visit));
  }
  return visits;
}

}  // namespace

ProfileLimit parameter_limit(const Region& region, std::size_t index, int side) {
  const Point& anchor = region.anchor().theta;
  const Interval feasible = region.likelihood().feasible(index, region.fixed());
  if (anchor[index] == (side < 0 ? feasible.lower : feasible.upper)) return {anchor[index], anchor};
  const ParameterProfile profile(region, index);
  ProfileLimit limit = profile.limit(side, profile.origin());
  for (const Visit& visit : visits_at_landmarks(region, index)) {
    if (side * (visit.quantity - limit.quantity) > 0) limit = profile.limit(side, visit);
  }
  limit.quantity = as_reported(region, index, limit.quantity);
  return limit;
}

bool may_curl_back(const Region& region) {
  const Sample* sample = built_in_sample(region.likelihood());
  return sample != nullptr && !sample->windows().empty() && count_free(region) > 2 &&
         !region.has_one_mode();
}

Reach::Reach(const Region& region) : region_(region) {
  constexpr std::ptrdiff_t kMostParameters = 5;  // beyond which the marks would be most of the cost
  constexpr double kMostValuesWithLobes = 20;
  const Fixed& fixed = region.fixed();
  if (region.is_small() || count_free(region) > kMostParameters) return;
  const Sample* sample = built_in_sample(region.likelihood());
  const bool is_tiny = sample != nullptr && sample->weight() <= kMostValuesWithLobes;
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (!is_free(fixed[i])) continue;
    for (const int side : {-1, 1}) {
      const ProfileLimit tip = parameter_limit(region, i, side);
      const double height = region.likelihood().value(tip.theta);
      if (!region.is_below_top(height)) {
        const bool at_floor = side < 0 && region.likelihood().search_floor(i) > -kInf;
        joins_spike_ = joins_spike_ || (height > region.top() && !at_floor);
        continue;
      }
      tips_.push_back(tip.theta);
      if (tip.quantity == region.scale_of(i).end(side))
        trails_.push_back(trail_past(region, i, side, tip.theta));
    }
    if (is_tiny) mark_lobes(i);
  }
  // The tips of a tiny sample's region may be lobes too.
  if (!lobes_.empty() || (is_tiny && count_free(region) > 2))
    lobes_.insert(lobes_.end(), tips_.begin(), tips_.end());
}

// About each value of a very small sample, the region can bulge out in the other parameters.
void Reach::mark_lobes(std::size_t index) {
  for (const Visit& visit : visits_at_landmarks(region_, index)) {
    Fixed fixed = region_.fixed();
    fixed[index] = visit.quantity;
    const Region slice(region_.likelihood(), fixed, visit.best, region_.cutoff());
    for (std::size_t other = 0; other < fixed.size(); ++other) {
      if (!is_free(fixed[other])) continue;
      try {
        Point tip = parameter_limit(slice, other, -1).theta;
        if (region_.likelihood().value(tip) < visit.best.value) lobes_.push_back(std::move(tip));
      } catch (const NumericError&) {
        continue;  // the slice ends in a spike, which is no part of the region
      }
    }
  }
}

// Running away is moving by a steady factor at each step, when already hundreds of errors out.
const Point* Reach::escape(const ParameterFunction& function, const Scale& scale, int side) const {
  for (const std::vector<Point>& trail : trails_) {
    if (trail.size() < 5) continue;
    const auto reach = [&](std::size_t back) {
      return side * scale.position(function(trail[trail.size() - 1 - back]));
    };
    if (reach(0) > 5 && reach(0) - reach(4) > 2 && reach(0) > reach(2)) return &trail.back();
  }
  return nullptr;
}

ProfileLimit Reach::limit(const ParameterFunction& function, Interval range, int side,
                          double enough) const {
  if (joins_spike_) refuse_spike();
  const FunctionProfile soft(region_, function, range, 8);
  const Scale& scale = soft.scale();
  if (const Point* end = escape(function, scale, side)) return {scale.end(side), *end};
  // A soft penalty is the quickest to climb, but can leap over a convex stretch of the profile.
  const auto settle = [&](ProfileLimit limit) {
    for (double stiffness = 300; limit.stop == Stop::kJump && stiffness < 1e11; stiffness *= 100) {
      limit = onwards(FunctionProfile(region_, function, range, stiffness), limit, side, enough);
      // To know whether the function passes `enough` takes few digits.
      if (limit.stop == Stop::kJump && !std::isnan(enough) &&
          region_.likelihood().value(limit.theta) < region_.cutoff() + 1e-4)
        limit.stop = Stop::kLimit;
    }
    return limit;
  };
  ProfileLimit found = settle(soft.limit(side, soft.origin(), enough));
  for (const Point& theta : tips_) {
    const ProfileLimit tip{function(theta), theta};
    if (!(side * (tip.quantity - found.quantity) > 0)) continue;
    const double gap = std::abs(scale.position(tip.quantity) - scale.position(found.quantity));
    if (!(gap < 1e-7 * scale.step())) found = settle(onwards(soft, tip, side, enough));
  }
  // Under a soft penalty, a climb in a lobe would slip back into the body of the region.
  const FunctionProfile stiff(region_, function, range, 3e4);
  for (const Point& theta : lobes_) {
    const std::optional<ProfileLimit> past = pass(stiff, {function(theta), theta}, found, side);
    if (!past) continue;
    ProfileLimit further = settle(onwards(stiff, *past, side, enough));
    if (further.stop == Stop::kLimit && side * (further.quantity - found.quantity) > 0)
      found = std::move(further);
  }
  if (found.stop == Stop::kSpike) refuse_spike();
  if (found.stop == Stop::kJump) {
    throw NumericError("The profile likelihood jumps across the cutoff beyond " +
                       to_text(found.quantity) +
                       ", so the limit cannot be placed. The quantity is not smooth there, or the "
                       "likelihood has several modes.");
  }
  return found;
}

double Reach::limit(std::size_t index, int side) const {
  const ParameterProfile profile(region_, index);
  const Scale& scale = profile.scale();
  const double nearest = parameter_limit(region_, index, side).quantity;
  const double beyond = scale.position(nearest) + 0.5 * side;
  if (!std::isfinite(beyond) || !scale.resolves(beyond)) return nearest;
  if (escape([index](Doubles theta) { return theta[index]; }, scale, side) != nullptr)
    return as_reported(region_, index, scale.end(side));
  std::vector<Point> starts = tips_;
  for (const std::vector<Point>& trail : trails_)
    std::copy_n(trail.begin(), std::min<std::size_t>(trail.size(), 6), std::back_inserter(starts));
  for (Point& start : starts) {
    const double own = scale.position(start[index]);
    const double target = side * (own - beyond) > 0 && scale.resolves(own) ? own : beyond;
    const Visit visit =
        profile.visit(target, {0, 0, kNaN, {Termination::kMaximum, std::move(start)}}, false);
    if (visit.best.termination != Termination::kUnbounded && is_inside(region_, visit.best.value))
      return as_reported(region_, index, profile.limit(side, visit).quantity);
  }
  return nearest;
}

// A lobe's mark is not its furthest point, so one that falls up to a standard error short is tried.
std::optional<ProfileLimit> Reach::pass(const Profile& profile, const ProfileLimit& mark,
                                        const ProfileLimit& limit, int side) const {
  const Scale& scale = profile.scale();
  const double from = scale.position(mark.quantity);
  const double beyond = scale.position(limit.quantity) + 2e-4 * side * scale.step();
  if (!(side * (beyond - from) < scale.step())) return {};
  const Visit visit = profile.visit(side * (from - beyond) > 0 ? from : beyond,
                                    {from, from, kNaN, {Termination::kMaximum, mark.theta}}, false);
  if (!is_inside(region_, visit.best.value)) return {};
  return ProfileLimit{visit.quantity, visit.best.theta};
}

ProfileLimit Reach::onwards(const Profile& profile, const ProfileLimit& from, int side,
                            double enough) const {
  const double position = profile.scale().position(from.quantity);
  if (!std::isfinite(position) || side * (from.quantity - enough) > 0) return from;
  const double height = region_.likelihood().value(from.theta);
  const Visit start{position, position, from.quantity, {Termination::kMaximum, from.theta, height}};
  ProfileLimit further = profile.limit(side, start, enough);
  if (side * (further.quantity - from.quantity) > 0) return further;
  return {from.quantity, from.theta, further.stop};
}

}  // namespace yudo
