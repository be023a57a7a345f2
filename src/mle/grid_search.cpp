#include "mle/grid_search.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "mle/coordinates.h"
#include "numerics/random.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

// A bounded parameter is scanned over a factor of 5e8 to each side.
constexpr double kFurthestOnLink = 20;

// Values of every magnitude that a parameter's range allows, for a cyclic coordinate search.
std::vector<double> grid_along(const Axis& axis) {
  std::vector<double> values;
  for (const double sign : {-1, 1}) {
    if (axis.is_bounded()) {
      for (int power = 1; power < 18; ++power) values.push_back(axis.at(sign * 2 * power).value);
    } else {
      for (int power = -12; power <= 12; ++power) values.push_back(sign * std::pow(10, power));
    }
  }
  // Between two bounds, as for a frequency or a change point, a narrow peak may lie anywhere.
  const double width = axis.range().upper - axis.range().lower;
  for (int i = 1; i < 64 && width < kInf; ++i)
    values.push_back(axis.range().lower + width * i / 64);
  return values;
}

// Moves each parameter in turn to the best point of its grid.
Point grid_search(const LogLikelihood& likelihood, Point theta, const Fixed& fixed) {
  double best = std::fmax(likelihood.value(theta), -kInf);
  for (int sweep = 0; sweep < 3; ++sweep) {
    const Coordinates coordinates(likelihood, theta, fixed);
    for (const Axis& axis : coordinates.axes()) {
      Point trial = theta;
      for (const double candidate : grid_along(axis)) {
        check_interrupt();
        if (!is_inside(candidate, axis.range())) continue;
        trial[axis.index] = candidate;
        const double value = likelihood.value(trial);
        if (!(value - kLevelMaxima * std::abs(value) > best && value < kInf)) continue;
        best = value;
        theta = trial;
      }
    }
  }
  return theta;
}

class Multistart {
 public:
  Multistart(const LogLikelihood& likelihood, const Point& guess, const Fixed& fixed, Optimum first)
      : likelihood_(likelihood),
        guess_(guess),
        fixed_(fixed),
        tried_{guess},
        ends_{std::move(first)} {}

  Optimum run() {
    try_from(grid_search(likelihood_, guess_, fixed_));
    if (!has_maximum()) {
      tried_.push_back(best().theta);
      try_from(grid_search(likelihood_, best().theta, fixed_));
    }
    if (!has_maximum()) try_from(without_runaways(best()));
    if (!std::isfinite(best().value)) return best();

    // A search costs about the square of the number of parameters.
    const auto free = static_cast<int>(count_free(fixed_));
    const int restarts = std::clamp(600 / (free * free + 1), 3, 4 * free + 3);
    constexpr int kEnoughToAgree = 3;
    for (int i = 0; i < restarts && !(has_maximum() && count_level() >= kEnoughToAgree); ++i)
      try_from(random_start());
    const Optimum& top = best();
    if (has_maximum() || top.is_unbounded()) return top;
    // A search that began near the top of a spike has too short a path to show what it is on.
    const Optimum* rising = highest_of(likelihood_, ends_, &Optimum::is_unbounded);
    if (rising != nullptr && is_on_needle(top)) return *rising;
    if (count_level() < kEnoughToAgree) return {Termination::kStalled, top.theta, top.value};
    // One search can mistake a curved ridge for the way to an edge, so the majority decides.
    for (const Optimum& end : ends_) {
      const auto agrees = [&](const Optimum& other) {
        return other.termination == end.termination && are_level(other, top);
      };
      const bool has_majority =
          2 * std::count_if(ends_.begin(), ends_.end(), agrees) > count_level();
      if (end.termination != Termination::kStalled && agrees(end) && has_majority) return end;
    }
    return top;
  }

 private:
  bool has_maximum() const { return best().is_maximum(); }

  // A maximum outranks a spike, and a search that stalled on its way up one. A later failure must
  // be clearly higher to replace the first, whose path says more.
  const Optimum& best() const {
    const Optimum* maximum = highest_of(likelihood_, ends_, &Optimum::is_maximum, kLevelMaxima);
    const auto outranks_it = [&](const Optimum& end) {
      return (end.levels_off() || end.termination == Termination::kFlat) &&
             end.value >= maximum->value + tolerance(likelihood_, maximum->value, kLevelMaxima);
    };
    if (maximum != nullptr && std::none_of(ends_.begin(), ends_.end(), outranks_it))
      return *maximum;
    return *highest_of(likelihood_, ends_, std::not_fn(&Optimum::is_maximum), kLevelEdges);
  }

  bool are_level(const Optimum& a, const Optimum& b) const {
    return std::abs(a.value - b.value) < tolerance(likelihood_, b.value, kLevelEdges);
  }

  // Whether the log-likelihood changes visibly, but stays finite, a few doubles away.
  bool is_on_needle(const Optimum& end) const {
    Point moved = end.theta;
    for (std::size_t i = 0; i < moved.size(); ++i)
      moved[i] *= is_free(fixed_[i]) ? 1 + 4 * kEpsilon : 1;
    const Optimum beside{
        end.termination, {}, likelihood_.admits(moved) ? likelihood_.value(moved) : kNaN};
    return std::isfinite(beside.value) && !are_level(beside, end);
  }

  // How many searches agree with the best.
  std::ptrdiff_t count_level() const {
    return std::count_if(ends_.begin(), ends_.end(),
                         [this, &top = best()](const Optimum& end) { return are_level(end, top); });
  }

  void try_from(const Point& start) {
    if (std::find(tried_.begin(), tried_.end(), start) != tried_.end()) return;
    tried_.push_back(start);
    ends_.push_back(optimise(likelihood_, start, fixed_));
  }

  // Parameters that ran off while the others were still far out get another chance.
  Point without_runaways(const Optimum& end) const {
    Point theta = end.theta;
    for (std::size_t i = 0; i < end.heading.size(); ++i) {
      if (end.heading[i] != 0) theta[i] = guess_[i];
    }
    return theta;
  }

  // Even a failed search has learnt the data's location and scale, in some parameter or other. So
  // each parameter starts near its own guess, or near the value reached by one with the same range:
  // a mixture's lost component is put back beside the one that took all the data.
  Point random_point(const Point& reached) {
    const std::vector<Parameter>& parameters = likelihood_.parameters();
    Point theta = guess_;
    for (std::size_t i = 0; i < theta.size(); ++i) {
      if (!is_free(fixed_[i])) continue;
      const std::size_t other = random_() % theta.size();
      const bool alike = parameters[other].range.lower == parameters[i].range.lower &&
                         parameters[other].range.upper == parameters[i].range.upper;
      if (random_.uniform() < 0.8) theta[i] = reached[alike ? other : i];
      const Axis axis(likelihood_, i, theta);
      const double magnitude = std::abs(reached[random_() % theta.size()]);
      theta[i] = Link(axis.range(), theta[i], magnitude > 0 ? magnitude : axis.unit())
                     .at(random_.normal())
                     .value;
    }
    return theta;
  }

  // The likeliest of several random points.
  Point random_start() {
    const Optimum* bounded = highest_of(likelihood_, ends_, std::not_fn(&Optimum::is_unbounded));
    const Point reached = without_runaways(
        random_() % 2 == 0 && bounded != nullptr ? *bounded : ends_[random_() % ends_.size()]);
    Point start = guess_;
    double highest = -kInf;
    for (std::size_t i = 0; i < 10 * guess_.size(); ++i) {
      check_interrupt();
      const Point theta = random_point(reached);
      const double value = likelihood_.admits(theta) ? likelihood_.value(theta) : kNaN;
      if (!(value > highest && value < kInf)) continue;
      highest = value;
      start = theta;
    }
    return start;
  }

  const LogLikelihood& likelihood_;
  const Point& guess_;
  const Fixed& fixed_;
  std::vector<Point> tried_;
  std::vector<Optimum> ends_;
  Random random_{1};  // so that a fit is the same every time
};

// The highest point beyond a valley along multiples of `step`, a standard error. Empty if none.
// Long strides serve for as long as the function is concave, since it then has no valley.
Vector peak_along(const Coordinates& coordinates, double top, const Vector& step, double furthest) {
  constexpr double kStride = 4;
  constexpr double kLastStride = 1024;  // in standard errors
  constexpr double kFineStride = 1.3;
  constexpr int kFineStrides = 45;   // a factor of 1e5
  constexpr double kHeavyTail = 4;   // half of a parabola's fall over the first stride
  constexpr double kConcave = 0.99;  // of one slope, that the next keeps, allowing for rounding
  double reach = kStride;
  double previous = coordinates.value(reach * step);
  for (double slope = top - previous > kHeavyTail ? (previous - top) / reach : -kInf;
       slope > -kInf;) {
    if (reach >= std::min(kLastStride, furthest)) return {};
    const double value = coordinates.value(kStride * reach * step);
    if (!(value > -kInf)) return {};
    const double next = (value - previous) / ((kStride - 1) * reach);
    if (next > kConcave * slope) break;
    slope = next;
    previous = value;
    reach *= kStride;
  }
  Vector peak;
  double highest = -kInf;
  previous = top;
  reach /= kStride;
  for (int i = 0; i < kFineStrides && reach < furthest; ++i, reach *= kFineStride) {
    const double value = coordinates.value(reach * step);
    const double rounding = kLevelMaxima * coordinates.magnitude(value);
    if (value > std::max(previous, highest) + rounding && value < kInf) {
      highest = value;
      peak = reach * step;
    }
    previous = value;
  }
  return peak;
}

thread_local int scans_under_way = 0;

struct ScanUnderWay {
  ScanUnderWay() { ++scans_under_way; }
  ScanUnderWay(const ScanUnderWay&) = delete;
  ScanUnderWay& operator=(const ScanUnderWay&) = delete;
  ~ScanUnderWay() { --scans_under_way; }
};

// Scans each parameter in turn for other modes, and gives the highest that it leads to: `top`
// itself, another maximum, or a search that got higher and found none. Where the log-likelihood is
// concave this costs ten values for each parameter.
Optimum scan_for_modes(const LogLikelihood& likelihood, Optimum top, const Fixed& fixed) {
  constexpr int kMostModes = 20;
  const ScanUnderWay scan;
  for (int mode = 0; mode < kMostModes && top.is_maximum(); ++mode) {
    const Coordinates coordinates(likelihood, top.theta, fixed);
    const double clearly_higher = top.value + tolerance(likelihood, top.value, kLevelMaxima);
    Optimum best = top;
    for (Eigen::Index i = 0; i < 2 * coordinates.size(); ++i) {
      const Axis& axis = coordinates.axis(i / 2);
      const double se = (i % 2 == 0 ? 1 : -1) * top.uncertainty.se[axis.index] / axis.at(0).slope;
      if (std::isnan(se)) continue;
      const Vector peak =
          peak_along(coordinates, top.value, se * Vector::Unit(coordinates.size(), i / 2),
                     axis.is_bounded() ? kFurthestOnLink / std::abs(se) : kInf);
      if (peak.size() == 0) continue;
      Optimum end = optimise(likelihood, coordinates.parameters(peak), fixed);
      const bool on_spike =
          end.is_unbounded() || (end.is_stalled() && coordinates.value(peak) < top.value);
      if (!on_spike && end.value > std::max(best.value, clearly_higher)) best = std::move(end);
    }
    if (best.value == top.value) break;
    top = std::move(best);
  }
  return top;
}

}  // namespace

bool is_scanning_for_modes() { return scans_under_way > 0; }

Optimum optimise_from_guess(const LogLikelihood& likelihood, const Point& guess,
                            const Fixed& fixed) {
  Optimum top = scan_for_modes(likelihood, optimise(likelihood, guess, fixed), fixed);
  if (top.is_maximum()) return top;
  top = Multistart(likelihood, guess, fixed, std::move(top)).run();
  return scan_for_modes(likelihood, std::move(top), fixed);
}

}  // namespace yudo
