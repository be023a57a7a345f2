#include "mle/threshold.h"
#include "mle/coordinates.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include "families/scaling.h"
#include "families/submodels.h"
#include "mle/end_profile.h"

namespace yudo {
namespace {

// Steps in the position: see EndProfile.
constexpr double kFineStep = 0.7;
constexpr double kCoarseStep = 1.5;
constexpr double kMostFineSteps = 40;
constexpr double kBeyondDetail = 2.3;  // a factor of 10
constexpr std::size_t kMostKinksScanned = 30;
// With more rows, no few of them make a mode of their own.
constexpr std::size_t kMostAlwaysScanned = 500;

const Threshold* threshold_of(const Sample& sample) {
  const std::optional<Threshold>& threshold = sample.family().info().threshold;
  return threshold ? &*threshold : nullptr;
}

// Whether the end can be on that side of the data, and they stop it somewhere.
bool can_end_on(int side, const Sample& sample, const Fixed& fixed) {
  const Threshold& threshold = *threshold_of(sample);
  const double nearest = side < 0 ? sample.covered().lower : sample.covered().upper;
  if (!std::isfinite(nearest) || (threshold.on_logs && nearest <= 0)) return false;
  if (threshold.reach == 0) return side < 0;
  return is_free(fixed[kEndShape]) || side * fixed[kEndShape] < 0;
}

// A shape, and its value at which the density is finite and positive at the end.
struct CriticalShape {
  std::size_t index;
  double value;
};

std::optional<CriticalShape> critical_shape(const Sample& sample, int side) {
  const Threshold& threshold = *threshold_of(sample);
  if (threshold.reach != 0) return CriticalShape{kEndShape, -side * threshold.reach};
  const FamilyInfo& family = sample.family().info();
  for (std::size_t i = 0; i < threshold.location; ++i) {
    if (!family.parameters[i].is_shape || !family.parameters[threshold.location].regular) continue;
    Point theta = ordinary_point(family);
    theta[i] = 1;
    double log_density = 0;
    sample.family().evaluate(Part::kDensity, theta, {&theta[threshold.location], 1}, {},
                             {&log_density, 1});
    if (std::isfinite(log_density)) return CriticalShape{i, 1};
  }
  return {};
}

// The finite limits that these rows or windows have on one side.
const std::vector<double>& limits_of(const Table& rows, int side) {
  static const std::vector<double> none;
  if (rows.kind == Kind::kBetween) return side < 0 ? rows.x : rows.right;
  return rows.kind == (side < 0 ? Kind::kAbove : Kind::kBelow) ? rows.x : none;
}

// Whether an exact value alone stops the end on that side, and no window's limit lies between them.
// A density that falls from a pole then makes the likelihood rise all the way to that value.
bool draws_end_to_pole(const Sample& sample, Doubles theta, int side) {
  const double nearest = side < 0 ? sample.covered().lower : sample.covered().upper;
  const auto stops_it = [&](const Table& rows) {
    const std::vector<double>& ends = limits_of(rows, -side);
    return std::find(ends.begin(), ends.end(), nearest) != ends.end();
  };
  const auto hides_it = [&](const Table& windows) {
    const Interval support = sample.family().support(theta, kNaN);
    const std::vector<double>& ends = limits_of(windows, side);
    return std::any_of(ends.begin(), ends.end(), [&](double limit) {
      return side < 0 ? support.lower < limit : support.upper > limit;
    });
  };
  return std::isfinite(nearest) &&
         std::none_of(sample.windows().begin(), sample.windows().end(), hides_it) &&
         std::none_of(sample.censored().begin(), sample.censored().end(), stops_it);
}

// The critical shape, if `theta` is beyond it by more than `margin` and so leads to a pole.
std::optional<CriticalShape> shape_passed(const Sample& sample, Doubles theta, double margin = 0) {
  const bool has_sides = threshold_of(sample)->reach != 0;
  const int side = has_sides && theta[kEndShape] < 0 ? 1 : -1;
  const std::optional<CriticalShape> shape = critical_shape(sample, side);
  if (!shape) return {};
  const double ratio = theta[shape->index] / shape->value;
  const bool is_beyond = (has_sides ? ratio - 1 : 1 - ratio) > margin;
  return is_beyond && draws_end_to_pole(sample, theta, side) ? shape : std::nullopt;
}

bool has_passed_shape(const EndLikelihood& likelihood, const Optimum& at) {
  return shape_passed(likelihood.sample(), likelihood.without_end(Doubles(at.theta))).has_value();
}

// Whether a parameter goes to an end of its range in the limit where the threshold has receded.
bool leaves_with_threshold(const Sample& sample, std::size_t index) {
  const FamilyInfo& family = sample.family().info();
  return std::any_of(family.submodels.begin(), family.submodels.end(), [&](const Submodel& limit) {
    const Point values = restricted_values(family, limit);
    return values[threshold_of(sample)->location] == -kInf && !std::isnan(values[index]);
  });
}

Optimum ending(Optimum optimum, Termination termination) {
  optimum.termination = termination;
  optimum.heading.clear();
  return optimum;
}

// Where the profile is still rising as the end recedes from the data.
Optimum receding(const Optimum& last, const EndLikelihood& likelihood, double at_limit) {
  constexpr double kShortOfLimit = 1e-7;  // for each observation, that rounding can undo
  Optimum optimum = ending(last, Termination::kLevelsOff);
  optimum.heading.resize(last.theta.size());
  optimum.heading[likelihood.index()] = likelihood.side();
  if (at_limit > last.value - kShortOfLimit * likelihood.weight()) optimum.value = at_limit;
  return optimum;
}

// The furthest position. A family that has an end on either side passes smoothly from one to the
// other, and its own parameters serve there.
double furthest(const EndLikelihood& likelihood, const EndProfile& profile) {
  return likelihood.threshold().reach == 0 ? profile.searched().upper
                                           : profile.detailed().upper + kBeyondDetail;
}

// Newton's method can come to rest within rounding error of the shape at which a pole begins.
bool is_short_of_pole(double shape, double reach) {
  constexpr double kRounding = 1e-9;
  return std::abs(shape) < (1 - kRounding) * reach;
}

// Beside a pole, rounding error can pass for a maximum in Newton's method.
bool may_be_on_pole(const EndLikelihood& likelihood, Doubles theta) {
  const double reach = likelihood.threshold().reach;
  if (reach != 0) return !is_short_of_pole(theta[kEndShape], reach);
  return likelihood.distance(theta) < 1e5 * kEpsilon * std::abs(likelihood.nearest());
}

// Far from the data, whether a step outwards has shown nothing but rounding error.
bool is_spent(const EndProfile& profile, double position, const Optimum& from, const Optimum& to) {
  return position > profile.detailed().upper + kBeyondDetail &&
         (to.termination == Termination::kStalled ||
          !(std::abs(to.value - from.value) > 10 * profile.noise(from.value)));
}

class ThresholdScan {
 public:
  ThresholdScan(const EndLikelihood& likelihood, const Fixed& fixed)
      : likelihood_(likelihood), profile_(likelihood, fixed) {
    lay_grid();
    for (int round = 0; round < 4; ++round) refine_shoulders();
  }

  void add_optima(double at_limit, std::vector<Optimum>& optima) {
    const auto add = [&](Optimum found) {
      optima.push_back(likelihood_.without_end(std::move(found)));
    };
    const std::size_t count = grid_.size();
    if (count < 2) return;
    for (std::size_t i = 1; i + 1 < count; ++i) {
      if (slope(i - 1) > 0 && slope(i) <= 0)
        add(profile_.peak({grid_[i - 1], grid_[i + 1]}, grid_[i]));
    }
    if (slope(0) <= 0) {
      const bool is_nearest = grid_[0] == profile_.searched().lower;
      const std::optional<Optimum> top = is_nearest ? profile_.peak_at_data() : std::nullopt;
      add(top ? *top : ending(profile_.at(grid_[0]), Termination::kCornered));
    }
    if (slope(count - 2) > 0 && likelihood_.threshold().reach == 0)
      add(receding(profile_.at(grid_.back()), likelihood_, at_limit));
  }

 private:
  // Among exact values alone, the profile then rises all the way from there to the pole.
  bool rises_to_pole(double position) {
    const Optimum& here = profile_.at(position);
    return likelihood_.sample().is_complete() && here.is_maximum() &&
           has_passed_shape(likelihood_, here);
  }

  double slope(std::size_t i) {
    return (profile_.at(grid_[i + 1]).value - profile_.at(grid_[i]).value) /
           (grid_[i + 1] - grid_[i]);
  }

  void visit(double position) {
    if (!std::isfinite(profile_.at(position).value)) return;
    const auto place = std::lower_bound(grid_.begin(), grid_.end(), position);
    if (place == grid_.end() || *place != position) grid_.insert(place, position);
  }

  // From the middle outwards, so that each search starts from its neighbours'.
  void lay_grid() {
    const Interval fine = {profile_.detailed().lower - kBeyondDetail,
                           profile_.detailed().upper + kBeyondDetail};
    const double fine_step = std::max(kFineStep, (fine.upper - fine.lower) / kMostFineSteps);
    const auto step_at = [&](double at) { return is_inside(at, fine) ? fine_step : kCoarseStep; };
    const double nearest = profile_.searched().lower;
    const double middle = profile_.detailed().upper - 0.9;
    for (double at = middle; at > nearest + 0.1; at -= step_at(at)) {
      visit(at);
      if (rises_to_pole(at)) break;
    }
    visit(nearest);
    for (double at = middle; at < furthest(likelihood_, profile_);) {
      const Optimum& from = profile_.at(at);
      at += step_at(at);
      if (is_spent(profile_, at, from, profile_.at(at))) break;
      visit(at);
    }
    std::size_t count = 0;
    for (const auto& kink : profile_.kinks()) {
      if (count++ < kMostKinksScanned && kink.first < fine.upper) visit(kink.first);
    }
  }

  // Where the slope comes close to 0 and turns back, a shallow maximum can hide between the points.
  void refine_shoulders() {
    std::vector<double> wanted;
    for (std::size_t i = 1; i + 2 < grid_.size(); ++i) {
      const double before = slope(i - 1) / slope(i);
      const double after = slope(i + 1) / slope(i);
      if (!(std::min(before, after) > 1 && std::max(before, after) > 1.5)) continue;
      for (std::size_t k = i - 1; k <= i + 1; ++k) wanted.push_back((grid_[k] + grid_[k + 1]) / 2);
    }
    for (const double position : wanted) visit(position);
  }

  const EndLikelihood& likelihood_;
  EndProfile profile_;
  std::vector<double> grid_;  // in order
};

// Follows the profile uphill from a start.
class Ascent {
 public:
  Ascent(const EndLikelihood& likelihood, const Fixed& fixed, const Point& start)
      : likelihood_(likelihood),
        fixed_(fixed),
        profile_(likelihood, fixed, start),
        range_{profile_.searched().lower, furthest(likelihood, profile_)} {
    const double distance = likelihood.distance(start);
    position_ = distance > 0 ? std::log(distance) : profile_.detailed().lower;
    position_ = std::clamp(position_, range_.lower, range_.upper);
    const auto kink = profile_.kinks().lower_bound(position_ - kNearKink);
    if (kink != profile_.kinks().end() && kink->first < position_ + kNearKink)
      position_ = kink->first;
  }

  Optimum run(double asymptote) {
    if (!std::isfinite(profile_.at(position_).value)) return profile_.at(position_);
    if (std::optional<Optimum> top = profile_.peak_at_kink(position_)) return *std::move(top);
    double step = kFirstStep;
    double behind = beside(position_, -step);
    if (profile_.at(behind).value > profile_.at(position_).value) {
      std::swap(behind, position_);
      step = -step;
    }
    for (;; step = longer(step)) {
      const double ahead = beside(position_, step);
      const Optimum& here = profile_.at(position_);
      if (step < 0 && (ahead == position_ || has_passed_shape(likelihood_, here))) return at_data();
      if (step > 0 && (ahead == position_ || is_spent(profile_, ahead, here, profile_.at(ahead))))
        return receding(here, likelihood_, asymptote);
      if (!(profile_.at(ahead).value > here.value)) {
        if (behind == position_) return at_data();
        return profile_.peak({std::min(behind, ahead), std::max(behind, ahead)}, position_);
      }
      behind = std::exchange(position_, ahead);
    }
  }

 private:
  static constexpr double kFirstStep = 0.2;
  static constexpr double kNearKink = 1e-3;

  // Far from the data the other parameters move in straight lines, so long steps are safe.
  double longer(double step) const {
    const bool is_far = position_ > profile_.detailed().upper + kBeyondDetail;
    return std::clamp(2 * step, -kCoarseStep, (is_far ? 3 : 1) * kCoarseStep);
  }

  // A step stops at the first kink that it would pass, unless that is very near.
  double beside(double from, double step) const {
    const double to = std::clamp(from + step, range_.lower, range_.upper);
    const auto& kinks = profile_.kinks();
    const double least = kinks.size() > kMostKinksScanned ? step / 2 : 0;
    if (step > 0) {
      const auto next = kinks.upper_bound(from + least);
      return next == kinks.end() ? to : std::min(to, next->first);
    }
    const auto next = kinks.lower_bound(from + least);
    return next == kinks.begin() ? to : std::max(to, std::prev(next)->first);
  }

  Optimum at_data() {
    const Optimum& last = profile_.at(position_);
    if (!has_passed_shape(likelihood_, last)) {
      if (std::optional<Optimum> top = profile_.peak_at_data()) return *std::move(top);
    }
    const std::optional<CriticalShape> shape =
        critical_shape(likelihood_.sample(), likelihood_.side());
    if (!shape) return ending(last, Termination::kCornered);
    if (!is_free(fixed_[shape->index])) return {Termination::kStalled, last.theta};
    Fixed fixed = fixed_;
    Point start = last.theta;
    fixed[shape->index] = start[shape->index] = shape->value;
    start[likelihood_.index()] =
        likelihood_.nearest() + likelihood_.side() * std::exp(range_.lower);
    Optimum bounded = ending(Ascent(likelihood_, fixed, start).run(kNaN), Termination::kLevelsOff);
    bounded.heading.resize(fixed.size());
    bounded.heading[shape->index] = likelihood_.threshold().reach == 0 ? -1 : -likelihood_.side();
    return bounded;
  }

  const EndLikelihood& likelihood_;
  const Fixed& fixed_;
  EndProfile profile_;
  Interval range_;
  double position_;
};

double range_of_data(const EndLikelihood& likelihood) {
  const Interval covered = likelihood.sample().covered();
  return likelihood.on_scale(covered.upper) - likelihood.on_scale(covered.lower);
}

// A search whose scale has left the data so far behind stalls because the end has no digits left.
Optimum unless_spread_out(Optimum stalled, const EndLikelihood& likelihood) {
  constexpr double kLostRanges = 1e8;
  const double range = range_of_data(likelihood);
  if (!(range > 0 && stalled.theta[kEndScale] > kLostRanges * range)) return stalled;
  if (likelihood.sample().has_exact() &&
      std::abs(stalled.theta[kEndShape]) > likelihood.threshold().reach)
    return ending(std::move(stalled), Termination::kCornered);
  stalled.termination = Termination::kLevelsOff;
  stalled.heading.assign(stalled.theta.size(), 0);
  stalled.heading[kEndScale] = 1;
  return stalled;
}

// Whether the likelihood is as high at half or at twice the scale, with the same end and shape.
bool is_level_in_scale(const EndLikelihood& likelihood, const Optimum& found) {
  constexpr double kNoFall = 1e-7;  // for each observation
  const auto value_at = [&](double factor) {
    Point theta = likelihood.with_end(found.theta);
    theta[kEndScale] *= factor;
    return likelihood.value(theta);
  };
  return std::fmax(value_at(0.5), value_at(2)) > found.value - kNoFall * likelihood.weight();
}

// Far along a ridge, rounding error can pass for a maximum. A threshold is there when it has
// receded. A location is there when a window sees only the power law beside the end.
Optimum unless_far_out(Optimum found, const SampleLikelihood& likelihood, const Fixed& fixed,
                       double at_limit) {
  constexpr double kFarRanges = 1e3;  // of the data
  const Sample& sample = likelihood.sample();
  const double reach = threshold_of(sample)->reach;
  if (reach != 0 && found.is_stalled() && found.value > -kInf)
    return unless_spread_out(std::move(found), EndLikelihood(likelihood, sample, fixed, -1));
  if (!found.is_maximum()) return found;
  if (reach == 0) {
    if (!has_receded(likelihood, found.theta) || !std::isfinite(at_limit)) return found;
    return receding(found, EndLikelihood(likelihood, sample, fixed, -1), at_limit);
  }
  if (sample.windows().empty() || count_free(fixed) != 3) return found;
  const double shape = found.theta[kEndShape];
  const int side = shape < 0 ? 1 : -1;
  const EndLikelihood by_end(likelihood, sample, fixed, side);
  const double range = range_of_data(by_end);
  if (!(range > 0 && side * (by_end.nearest() - found.theta[0]) > kFarRanges * range)) return found;
  const bool is_verified = !std::isnan(entry(found.uncertainty.se, kEndShape, kNaN));
  if (is_verified && !is_level_in_scale(by_end, found)) return found;
  if (std::abs(shape) > reach) return ending(std::move(found), Termination::kCornered);
  found.termination = Termination::kLevelsOff;
  found.heading = {-side, 1, 0};
  return found;
}

// The searches from the family's guesses. If a large sample is so skewed that the first leads to no
// maximum, the others would only follow it to the pole, and the scan comes next anyway.
std::vector<Optimum> search_from_guesses(const SampleLikelihood& likelihood, const Fixed& fixed,
                                         double at_limit, bool is_large) {
  constexpr double kSteepShare = 0.75;  // of the shape at which the pole begins
  const Sample& sample = likelihood.sample();
  const double reach = threshold_of(sample)->reach;
  std::vector<Point> starts = likelihood.starts(fixed);
  if (is_large && reach != 0 && sample.is_complete() && is_free(fixed[kEndShape])) {
    const Optimum first = optimise_briefly(likelihood, starts[0], fixed);
    if (!first.is_maximum() && std::abs(first.theta[kEndShape]) > kSteepShare * reach) return {};
    if (first.is_maximum()) starts[0] = first.theta;
  }
  const double observations = is_large || sample.is_complete() ? sample.weight() : kInf;
  return optimise_from_each(likelihood, std::move(starts), fixed, observations, at_limit);
}

}  // namespace

bool has_free_threshold(const Sample& sample, const Fixed& fixed) {
  const Threshold* threshold = threshold_of(sample);
  if (threshold == nullptr) return false;
  const bool moves =
      is_free(fixed[threshold->location]) || (threshold->reach != 0 && is_free(fixed[kEndScale]));
  return moves && (can_end_on(-1, sample, fixed) || can_end_on(1, sample, fixed));
}

bool has_free_threshold(const LogLikelihood& likelihood, const Fixed& fixed) {
  const Sample* sample = LikelihoodView::sample_behind(likelihood);
  return sample != nullptr && has_free_threshold(*sample, fixed);
}

std::vector<Optimum> search_threshold(const SampleLikelihood& likelihood, const Fixed& fixed,
                                      double at_limit) {
  const Sample& sample = likelihood.sample();
  const double reach = threshold_of(sample)->reach;
  std::size_t rows = sample.exact().count();
  for (const Table& table : sample.censored()) rows += table.x.size();
  const bool is_large = rows > kMostAlwaysScanned && likelihood.is_native();
  std::vector<Optimum> found;
  if (is_large || reach != 0) found = search_from_guesses(likelihood, fixed, at_limit, is_large);
  const auto is_answer = [&](const Optimum& optimum) {
    return optimum.is_maximum() || optimum.value == at_limit;
  };
  if (is_large && std::any_of(found.begin(), found.end(), is_answer)) return found;

  std::vector<Optimum> optima;
  for (const int side : {-1, 1}) {
    if (!can_end_on(side, sample, fixed)) continue;
    const EndLikelihood by_end(likelihood, sample, fixed, side);
    ThresholdScan(by_end, fixed).add_optima(at_limit, optima);
  }
  // The scan has seen all but the distributions that are nearly symmetric, and their edges.
  const bool is_empty = optima.empty();
  for (Optimum& optimum : found) {
    const bool is_unseen = reach != 0 && std::abs(optimum.theta[kEndShape]) < reach;
    if (is_empty || is_unseen || optimum.is_maximum()) optima.push_back(std::move(optimum));
  }
  if (optima.empty()) optima.push_back(optimise(likelihood, likelihood.starts(fixed)[0], fixed));
  for (Optimum& optimum : optima)
    optimum = unless_far_out(std::move(optimum), likelihood, fixed, at_limit);
  return optima;
}

Optimum optimise_with_threshold(const LogLikelihood& likelihood, Point start, const Fixed& fixed,
                                double asymptote) {
  const Sample& sample = *LikelihoodView::sample_behind(likelihood);
  const double reach = threshold_of(sample)->reach;
  if (const std::optional<CriticalShape> shape = shape_passed(sample, start)) {
    if (!is_free(fixed[shape->index])) return {Termination::kStalled, std::move(start)};
  }
  int side = -1;
  if (reach != 0) {
    Optimum reached = optimise_briefly(likelihood, start, fixed);
    const double shape = reached.theta[kEndShape];
    if (reached.is_maximum() && is_short_of_pole(shape, reach)) return reached;
    // Only a steep end can stop Newton's method.
    side = shape > 0 ? -1 : 1;
    if (!(std::abs(shape) > reach / 2) || !can_end_on(side, sample, fixed))
      return optimise(likelihood, std::move(start), fixed, asymptote);
    if (!(side * start[kEndShape] < 0)) start = std::move(reached.theta);
  }
  const EndLikelihood by_end(likelihood, sample, fixed, side);
  const Point from = by_end.with_end(start);
  Optimum top = by_end.distance(from) > 0 ? optimise_briefly(by_end, from, fixed) : Optimum{};
  if (!top.is_maximum() || may_be_on_pole(by_end, top.theta))
    top = Ascent(by_end, fixed, from).run(asymptote);
  if (top.theta.empty()) return {Termination::kStalled, std::move(start)};
  const bool passes_over = reach != 0 && !top.heading.empty() && top.heading[by_end.index()] != 0;
  top = by_end.without_end(std::move(top));
  return passes_over ? optimise(likelihood, std::move(top.theta), fixed, asymptote) : top;
}

std::optional<Optimum> improve_by_end(const LogLikelihood& likelihood, Point start,
                                      const Fixed& fixed) {
  if (!has_free_threshold(likelihood, fixed)) return {};
  const Sample& sample = *LikelihoodView::sample_behind(likelihood);
  if (const std::optional<CriticalShape> shape = shape_passed(sample, start)) {
    if (!is_free(fixed[shape->index])) return Optimum{Termination::kStalled, std::move(start)};
  }
  if (threshold_of(sample)->reach != 0) return {};
  const EndLikelihood by_end(likelihood, sample, fixed, -1);
  if (!(by_end.distance(start) > 0)) return {};
  const Coordinates coordinates(by_end, std::move(start), fixed);
  const NewtonResult newton = newton_improve(coordinates, coordinates.zero(), kRoughRise);
  return Optimum{Termination::kStalled, coordinates.parameters(newton.point),
                 std::fmax(newton.local.value, -kInf)};
}

bool leads_to_pole(const LogLikelihood& likelihood, const Fixed& fixed, Doubles theta) {
  return has_free_threshold(likelihood, fixed) &&
         shape_passed(*LikelihoodView::sample_behind(likelihood), theta).has_value();
}

bool has_receded(const LogLikelihood& likelihood, Doubles theta, double units) {
  const Sample* sample = LikelihoodView::sample_behind(likelihood);
  const Threshold* threshold = sample != nullptr ? threshold_of(*sample) : nullptr;
  if (threshold == nullptr || threshold->reach != 0) return false;
  const double distance = sample->covered().lower - theta[threshold->location];
  return distance < kInf && distance > units * likelihood.unit(threshold->location, theta);
}

bool ends_search_of_threshold(const LogLikelihood& likelihood, const Fixed& fixed,
                              std::size_t index, Doubles theta) {
  constexpr double kNearCritical = 1e-4;  // the searches stop just short of the data
  if (!has_free_threshold(likelihood, fixed)) return false;
  const Sample& sample = *LikelihoodView::sample_behind(likelihood);
  const std::optional<CriticalShape> shape = shape_passed(sample, theta, -kNearCritical);
  if (shape && shape->index == index) return true;
  return has_receded(likelihood, theta) && leaves_with_threshold(sample, index);
}

}  // namespace yudo
