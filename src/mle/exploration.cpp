#include "mle/exploration.h"
#include "mle/threshold.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "families/submodels.h"
#include "kernels/ties.h"
#include "likelihood/sample_likelihood.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr double kFallPerStep = 1.2;  // aimed at above the cutoff: a 95% region takes two or three
constexpr double kRoughness = 0.01;   // a change in a rough profile that is more than its error
constexpr double kLongestStride = 0.8;  // on a link scale, near the centre
constexpr int kMostSteps = 70;          // of a trace, with those that are taken again shorter
constexpr std::size_t kMostLandmarks = 24;
constexpr std::size_t kMostMaxima = 12;  // that are traced from
constexpr std::size_t kMostEdges = 3;
// With more free parameters, a family's edges have ridges of their own, which no rough trace keeps
// to.
constexpr std::ptrdiff_t kMostWithTracedEdges = 3;
constexpr double kVanished = -50;  // on the log scale, from the centre
// A location this far out on its link scale is 4e6 units from the centre. Beyond that it rounds
// away the data's digits, and a truncated likelihood is the difference of two huge numbers.
constexpr double kFurthestLocation = 16;
constexpr double kLeastStride = 1e-3;  // of the way so far; a steep fall over less is a jump
constexpr double kSamePlace = 1e-3;    // on a link scale
constexpr double kNearCutoff = 0.15;  // of a point's height above the cutoff, that a crossing keeps
constexpr double kSpikeWidth = 1e-3;  // of the typical gap between values
// A trace ends where doubles do: at this size or its reciprocal, or with few digits left to an end.
constexpr double kLargestTraced = 1e280;
constexpr double kLeastGapToEnd = 1e-10;

// The median gap between distinct values or, if there is only one, a small share of it.
double typical_gap(const Values& values) {
  std::vector<double> x = tabulate(values, false).x;
  if (x.size() < 2) return 1e-3 * std::max(std::abs(values.summary.min), 1e-100);
  std::adjacent_difference(x.begin(), x.end(), x.begin());
  const auto middle = x.begin() + static_cast<std::ptrdiff_t>(x.size() / 2);
  std::nth_element(x.begin() + 1, middle, x.end());
  return *middle;
}

std::vector<std::size_t> vanishing_parameters(const FamilyInfo& family) {
  std::vector<std::size_t> indices;
  for (const Submodel& submodel : family.submodels) {
    const Point values = restricted_values(family, submodel);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] == 0 && !family.parameters[i].admits(0)) indices.push_back(i);
    }
  }
  return indices;
}

// A search that ended at a maximum, or stalled, has no heading of its own.
std::vector<int> heading_from(const Optimum& from, const Optimum& found) {
  if (!found.heading.empty()) return found.heading;
  std::vector<int> heading;
  for (std::size_t i = 0; i < from.theta.size(); ++i)
    heading.push_back(static_cast<int>(found.theta[i] > from.theta[i]) -
                      static_cast<int>(found.theta[i] < from.theta[i]));
  return heading;
}

}  // namespace

// Follows one parameter's profile in one direction.
class Exploration::Tracer {
 public:
  struct Peak {
    Optimum at;
    bool is_joined;  // whether the trace had stayed above the cutoff
  };

  Tracer(const Exploration& owner, Fixed fixed, std::size_t index, int side, const Optimum& from,
         bool at_landmarks)
      : owner_(owner),
        likelihood_(owner.likelihood_),
        link_(owner.links_[index]),
        fixed_(std::move(fixed)),
        side_(side),
        origin_(link_.u(from.theta[index])),
        path_{{0, from}},
        trace_{index} {
    record(path_[0]);
    if (!at_landmarks) return;
    const std::vector<double> marks = likelihood_.landmarks(index);
    for (std::size_t i = 0; i < marks.size(); i += 1 + marks.size() / kMostLandmarks)
      landmarks_.push_back(side * (link_.u(marks[i]) - origin_));
  }

  Trace run(double depth) {
    const double unit = likelihood_.unit(trace_.index, path_[0].at.theta) / link_.at(origin_).slope;
    double stride = (link_.is_bounded() ? 1 : std::clamp(unit, 0.03, 1.0)) /
                    std::sqrt(1 + likelihood_.weight());
    for (int step = 0; step < kMostSteps; ++step) {
      const Step& last = path_.back();
      const double outwards = side_ * origin_ + last.distance;
      const double distance =
          next_distance(std::min(stride, std::max(kLongestStride, std::abs(outwards) / 2)));
      if (!is_resolved(distance)) return finish(true);
      bool is_leap = false;
      Step next = step_to(distance, is_leap);
      if (owner_.is_too_far(next.at.theta) || owner_.is_at_limit(next.at.theta))
        return finish(outwards > kHorizon / 3);
      const double fall = last.at.value - next.at.value;
      const double wanted = kFallPerStep + std::max(owner_.cutoff_ - last.at.value, 0.0);
      const double taken = distance - last.distance;
      if (!(fall < 2 * wanted) && taken > kLeastStride * last.distance) {
        stride = taken * std::clamp(std::sqrt(wanted / fall), 0.1, 0.5);
        continue;
      }
      stride = std::max(stride, taken * std::clamp(wanted / std::abs(fall), 1.0, 2.5));
      if (fall > wanted) stride = taken;
      const bool is_level = std::abs(fall) < kRoughness * (next.at.value - owner_.cutoff_) / 10;
      accept(std::move(next), is_leap);
      const double value = path_.back().at.value;
      if (!(value > owner_.cutoff_ - depth) || value > owner_.top_ + 2 * kFallPerStep) break;
      if (outwards > kHorizon && (is_level || !is_joined_)) return finish(true);
    }
    return finish(false);
  }

  // The points at which the profile peaked after rising. A rough peak a little below the cutoff may
  // be beside a true one above it.
  std::vector<Peak> peaks() const {
    std::vector<Peak> found;
    double lowest = path_[0].at.value;
    std::size_t best = 0;  // since the lowest
    for (std::size_t j = 1; j <= path_.size(); ++j) {
      const double value = j < path_.size() ? path_[j].at.value : -kInf;
      const double peak = path_[best].at.value;
      const bool has_peaked = peak > lowest + kRoughness && value < peak - kRoughness;
      if (has_peaked && peak > owner_.cutoff_ - 2 * kFallPerStep)
        found.push_back({path_[best].at, best < joined_steps_});
      if (has_peaked || value < lowest) lowest = value;
      if (value > peak || value == lowest) best = j;
    }
    return found;
  }

 private:
  struct Step {
    double distance;
    Optimum at;
  };

  double value_at(double distance) const { return link_.at(origin_ + side_ * distance).value; }

  bool is_resolved(double distance) const {
    const double x = value_at(distance);
    const double gap = std::min(x - link_.range().lower, link_.range().upper - x);
    return std::abs(x) < kLargestTraced &&
           gap > std::max(1 / kLargestTraced, kLeastGapToEnd * std::abs(x));
  }

  // No step passes a landmark, where the profile may have a narrow mode.
  double next_distance(double stride) const {
    const double from = path_.back().distance;
    double to = from + stride;
    for (const double mark : landmarks_) to = mark > from ? std::min(to, mark) : to;
    return to;
  }

  // The other parameters start where they were, or further along the line through the last two
  // points, whichever is likelier. A leap is a great rise from a start below the cutoff.
  Step step_to(double distance, bool& is_leap) {
    check_interrupt();
    const Step& last = path_.back();
    Point start = last.at.theta;
    fixed_[trace_.index] = value_at(distance);
    likelihood_.move_to(fixed_, start);
    double value = std::fmax(likelihood_.value(start), -kInf);
    if (count_free(fixed_) == 0)
      return {distance, unless_on_pole({Termination::kStalled, std::move(start), value})};
    if (path_.size() > 1) {
      const Step& before = path_[path_.size() - 2];
      const double share = (distance - last.distance) / (last.distance - before.distance);
      Point further = start;
      for (std::size_t i = 0; i < start.size(); ++i) {
        if (!is_free(fixed_[i])) continue;
        const Link& link = owner_.links_[i];
        const double u = link.u(start[i]);
        further[i] = link.at(u + share * (u - link.u(before.at.theta[i]))).value;
        if (!is_inside(further[i], link.range())) further[i] = start[i];
      }
      if (const double there = likelihood_.value(further); there > value) {
        start = std::move(further);
        value = there;
      }
    }
    Optimum at = unless_on_pole(improve(likelihood_, std::move(start), fixed_));
    is_leap = value < owner_.cutoff_ && at.value > last.at.value + 2 * kFallPerStep;
    return {distance, std::move(at)};
  }

  // A point from which the likelihood rises to a threshold's pole is outside every region.
  Optimum unless_on_pole(Optimum at) const {
    if (leads_to_pole(likelihood_, owner_.fixed_, at.theta)) at.value = -kInf;
    return at;
  }

  // A point just above the cutoff, by false position. A concave profile is above its chord.
  void record_crossing(Step inside, Step outside) {
    const double near_enough = owner_.cutoff_ + kNearCutoff * (inside.at.value - owner_.cutoff_);
    const double from = inside.distance;
    for (int round = 0; round < 3 && inside.at.value > near_enough; ++round) {
      const double share =
          (inside.at.value - owner_.cutoff_) / (inside.at.value - outside.at.value);
      bool is_leap = false;
      Step middle = step_to(
          inside.distance + std::clamp(share, 0.3, 0.9) * (outside.distance - inside.distance),
          is_leap);
      (middle.at.value > owner_.cutoff_ && !is_leap ? inside : outside) = std::move(middle);
    }
    if (inside.distance > from) record(inside);
  }

  void accept(Step next, bool is_leap) {
    const Step& last = path_.back();
    if (is_joined_ && next.at.value < owner_.cutoff_ && next.at.value > -kInf)
      record_crossing(last, next);
    is_joined_ = is_joined_ && !is_leap && next.at.value > owner_.cutoff_;
    if (is_joined_) {
      record(next);
      ++joined_steps_;
    }
    path_.push_back(std::move(next));
  }

  void record(const Step& step) {
    if (!(step.at.value > owner_.cutoff_)) return;
    trace_.points.push_back(step.at.theta);
    trace_.distances.push_back(step.distance);
  }

  Trace finish(bool is_at_end) {
    // Beside a huge scale, a location can go far from the centre and yet hardly move.
    const Point& last = path_.back().at.theta;
    const double moved = std::abs(last[trace_.index] - path_[0].at.theta[trace_.index]);
    // A cross-section that starts far out can meet the end before it has had room to fall.
    const bool went_far = path_.back().distance > kHorizon / 6;
    trace_.is_endless = is_at_end && is_joined_ && went_far &&
                        (link_.is_bounded() || moved > 100 * likelihood_.unit(trace_.index, last));
    return std::move(trace_);
  }

  const Exploration& owner_;
  const LogLikelihood& likelihood_;
  const Link& link_;
  Fixed fixed_;
  int side_;
  double origin_;
  std::vector<double> landmarks_;  // as distances
  std::vector<Step> path_;
  Trace trace_;
  bool is_joined_ = true;  // to the origin, above the cutoff
  std::size_t joined_steps_ = 1;
};

bool is_on_pole(const LogLikelihood& likelihood, const Optimum& optimum, Doubles se) {
  constexpr double kShare = 1e-5;  // of a standard error, over which a smooth likelihood is level
  constexpr double kFall = 0.05;   // far more than that, or than rounding, could explain
  if (likelihood.is_native() || optimum.is_maximum()) return false;
  const double value = likelihood.value(optimum.theta);
  for (std::size_t i = 0; i < se.size(); ++i) {
    const auto falls = [&](int side) {
      Point moved = optimum.theta;
      moved[i] += side * kShare * se[i];
      return likelihood.admits(moved) && likelihood.value(moved) < value - kFall;
    };
    if (falls(-1) && falls(1)) return true;
  }
  return false;
}

bool is_spike(const LogLikelihood& likelihood, const Optimum& optimum, double top, Doubles se) {
  if (is_on_pole(likelihood, optimum, se)) return true;
  const Termination termination = optimum.termination;
  if (termination == Termination::kMaximum && optimum.value <= top) return false;
  if (heads_for_search_floor(likelihood, optimum)) return false;
  const Sample* sample = built_in_sample(likelihood);
  if (sample == nullptr) {
    return termination == Termination::kUnbounded || termination == Termination::kCornered ||
           (termination == Termination::kStalled && optimum.value > top);
  }
  if (sample->family().info().threshold)
    return termination == Termination::kCornered || termination == Termination::kUnbounded;
  const Parameter& first = likelihood.parameters()[0];
  const bool has_spikes =
      first.multimodal || (sample->family().info().unbounded && first.range.lower == -kInf);
  if (!has_spikes) return termination == Termination::kUnbounded && optimum.value > top;
  if (!sample->has_exact()) return false;
  // A spike of the density sits on one value, and is far narrower than the gaps between values. So
  // a slight rise in the location takes it off.
  Point moved = optimum.theta;
  moved[0] += kSpikeWidth * typical_gap(sample->exact());
  return likelihood.value(moved) < optimum.value - 1;
}

Exploration::Exploration(const LogLikelihood& likelihood, Fixed fixed, const Optimum& centre,
                         double cutoff, double depth, double asymptote)
    : likelihood_(likelihood),
      fixed_(std::move(fixed)),
      top_(centre.value),
      cutoff_(cutoff),
      depth_(depth),
      asymptote_(asymptote),
      maxima_{centre},
      edges_left_(kMostEdges) {
  if (const Sample* sample = built_in_sample(likelihood)) {
    vanishing_ = vanishing_parameters(sample->family().info());
    if (count_free(fixed_) > kMostWithTracedEdges) edges_left_ = 0;
  }
  for (std::size_t i = 0; i < fixed_.size(); ++i) {
    const double se = centre.uncertainty.se.empty() ? kNaN : centre.uncertainty.se[i];
    const double unit = likelihood.unit(i, centre.theta);
    links_.emplace_back(searched_range(likelihood, i, centre.theta[i]), centre.theta[i],
                        se > unit && !likelihood.is_native() ? se : unit,
                        Link::Growth::kExponential);
  }
  trace_from(centre, fixed_, depth_);
}

double Exploration::distance(const Point& a, const Point& b) const {
  double greatest = 0;
  for (std::size_t i = 0; i < fixed_.size(); ++i) {
    const auto position = [&](const Point& theta) {
      return std::clamp(links_[i].u(theta[i]), -kHorizon / 2, kHorizon / 2);
    };
    if (is_free(fixed_[i])) greatest = std::max(greatest, std::abs(position(a) - position(b)));
  }
  return greatest;
}

bool Exploration::is_too_far(const Point& theta) const {
  // Past half a turn, a direction comes round to the same maximum.
  const Sample* sample = built_in_sample(likelihood_);
  if (sample != nullptr && sample->family().info().support.circular &&
      std::abs(theta[0] - maxima_[0].theta[0]) > kPi)
    return true;
  for (std::size_t i = 0; i < fixed_.size(); ++i) {
    if (is_free(fixed_[i]) && !links_[i].is_bounded() &&
        !(std::abs(links_[i].u(theta[i])) < kFurthestLocation))
      return true;
  }
  return has_receded(likelihood_, theta);
}

bool Exploration::is_at_limit(const Point& theta) const {
  return std::any_of(vanishing_.begin(), vanishing_.end(),
                     [&](std::size_t i) { return links_[i].u(theta[i]) < kVanished; });
}

bool Exploration::is_spike(const Optimum& found) const {
  return yudo::is_spike(likelihood_, found, top_, maxima_[0].uncertainty.se);
}

bool Exploration::leads_to_spike(const Point& theta) const {
  if (!has_met_spike_ && likelihood_.is_native()) return false;
  const auto [place, is_new] = leads_to_spike_.try_emplace(theta);
  // From a point on a pole, a search with every parameter free can still find its way down.
  if (is_new) {
    place->second =
        is_on_pole(likelihood_, {Termination::kStalled, theta}, maxima_[0].uncertainty.se) ||
        is_spike(optimise_over_kinks(likelihood_, theta, fixed_));
  }
  return place->second;
}

// The search that ended at `found` began at `from`, which is the better place to trace from if the
// end is far out at an edge.
void Exploration::add(const Optimum& found, const Optimum& from) {
  if (is_too_far(found.theta)) {
    if (!is_too_far(from.theta))
      add({Termination::kLevelsOff, from.theta, from.value, heading_from(from, found)}, from);
    return;
  }
  if (!(found.value > cutoff_)) return;
  if (is_spike(found)) {
    has_met_spike_ = true;
    return;
  }
  const bool is_maximum = found.is_maximum();
  const auto is_same = [&](const Optimum& known) {
    return std::abs(known.value - found.value) < kRoughness && known.is_maximum() == is_maximum &&
           (!is_maximum || distance(known.theta, found.theta) < kSamePlace);
  };
  const bool is_new = std::none_of(maxima_.begin(), maxima_.end(), is_same);
  if (is_new || found.value > top_) maxima_.push_back(found);
  top_ = std::max(top_, found.value);
  if (!is_new || (is_maximum ? maxima_.size() > kMostMaxima : edges_left_ == 0)) return;
  if (!is_maximum) --edges_left_;
  trace_from(is_maximum || from.value < cutoff_ ? found : from, fixed_, depth_);
}

void Exploration::trace_from(const Optimum& from, const Fixed& fixed, double depth) {
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (!is_free(fixed[i])) continue;
    for (const int side : {-1, 1}) {
      Tracer tracer(*this, fixed, i, side, from,
                    depth > 0 && count_free(fixed) == count_free(fixed_));
      traces_.push_back(tracer.run(depth));
      for (const auto& [peak, is_joined] : tracer.peaks()) {
        // Only a rise above every known maximum is news, unless other maxima are being sought.
        if (depth == 0 && peak.value < top_) continue;
        // A search over kinks is not local, and would return to the highest maximum.
        const Optimum found =
            has_free_kinks(likelihood_, fixed_) && peak.value < top_
                ? Optimum{Termination::kMaximum, peak.theta, peak.value}
                : optimise_over_kinks(likelihood_, peak.theta, fixed_, asymptote_);
        add(found, peak);
        if (is_joined && is_spike(found) && nearby_spikes_.size() < kMostMaxima)
          nearby_spikes_.push_back(found);
      }
    }
  }
}

void Exploration::add_cross_sections() {
  for (const Trace& trace : std::vector(traces_)) {
    for (std::size_t j = 1; j < trace.points.size(); ++j) {
      const Point& theta = trace.points[j];
      // Towards a threshold's limit, they are all alike.
      if (has_receded(likelihood_, theta, kUnitsToLimit / 1000)) continue;
      Fixed fixed = fixed_;
      fixed[trace.index] = theta[trace.index];
      const double value = likelihood_.value(theta);
      // Along one parameter alone, a step is one evaluation, and it is cheap to look for other
      // modes.
      const bool is_line = likelihood_.is_native() && count_free(fixed) == 1;
      if (value <= top_ + kRoughness)
        trace_from({Termination::kStalled, theta, value}, fixed, is_line ? depth_ : 0);
    }
  }
}

}  // namespace yudo
