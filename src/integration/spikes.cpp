#include "integration/spikes.h"

#include <algorithm>
#include <utility>

#include "integration/peak.h"
#include "integration/poles.h"
#include "integration/tail.h"
#include "kernels/ties.h"
#include "numerics/errors.h"

namespace yudo::integration {
namespace {

constexpr std::size_t kMostTies = 3;  // the heaviest; a lighter one makes a lower spike
// A depth is the distance in u from the centre. The width is measured at two depths, where no other
// observation disturbs it, and the area at depths that grow by a factor.
constexpr double kWidthDepth = 24;
constexpr double kFirstDepth = 3;
constexpr double kDeeper = 1.25;
constexpr double kWidthDrop = 0.1;  // in the log-likelihood, over one width
constexpr double kRelevant = 25;    // in logs: a spike this far below the peak adds less than 1e-9
constexpr double kVastLog = 1e9;    // a log beyond this is too coarse to show the shape of a peak
constexpr double kUsersMove = 9;    // in a link; a user's parameter may itself be a log
// A scan for hidden ties covers so many widths to each side, first in whole widths and then finely.
constexpr int kScanWidths = 32;
constexpr int kFineSteps = 12;
constexpr std::size_t kMostPinned = 48;

// Ternary search, to the last double. It needs no finite values: of two equal ones it keeps the
// left.
template <class Function>
double highest_point(Function f, double lower, double upper) {
  constexpr int kLastDoubles = 8;  // fewer cannot be cut in three, and are tried one by one
  const double spacing = kEpsilon / 4 * std::max(std::abs(lower), std::abs(upper));
  while (upper - lower > 2 * kLastDoubles * spacing) {
    const double third = (upper - lower) / 3;
    if (f(upper - third) > f(lower + third)) {
      lower += third;
    } else {
      upper -= third;
    }
  }
  double best = lower;
  for (int i = 1; i <= 2 * kLastDoubles; ++i) {
    if (f(lower + i * spacing) > f(best)) best = lower + i * spacing;
  }
  return best;
}

struct Tie {
  double x, weight;
};

// One way to close in on a tie: a scale tends to one of its ends. The location is absent if it is
// fixed, or if the tie is at the end of the support.
struct Path {
  std::optional<std::size_t> location;
  std::size_t scale;  // or a shape that narrows the density's peak, as it does next to a moving end
  Side side;
};

class Spike {
 public:
  Spike(Integrand& integrand, const Point& centre, Path path, Tie tie)
      : integrand_(integrand),
        likelihood_(*integrand.problem().likelihood),
        path_(path),
        tie_(tie),
        start_(centre),
        by_shape_(integrand.parameter(path.scale).is_shape),
        link_(unlimited(integrand.parameter(path.scale).range, path.side), centre[path.scale]) {
    if (path.location) start_[*path.location] = tie.x;
  }

  void examine(double log_peak_mass, Spikes& found) {
    if (by_shape_) {
      if (tie_.weight > 1) follow(start_, log_peak_mass, found);
      return;
    }
    std::vector<std::pair<Point, bool>> slices = {{start_, true}};  // and whether level diverges
    for (std::size_t i = 0; i < start_.size(); ++i) {
      if (i == path_.location || i == path_.scale) continue;
      const bool limited = !likelihood_.is_native() && integrand_.range(i).is_whole_line();
      const std::vector<Point> moves = moves_of(integrand_, start_, i, limited ? kUsersMove : kInf);
      for (const Point& x : moves) {
        const bool is_last = &x == &moves.front() || &x == &moves.back();
        slices.emplace_back(x, is_last && std::abs(std::log(std::abs(x[i]))) < kUsersMove);
      }
    }
    const auto first = std::find_if(slices.begin(), slices.end(),
                                    [&](const auto& slice) { return measure_width(slice.first); });
    if (first == slices.end()) return;
    for (const auto& [x, level_diverges] : slices) check_tail(x, level_diverges, found);
    follow(first->first, log_peak_mass, found);
  }

 private:
  // A scale that a user keeps above some small number still sets a width in proportion to itself.
  static Range unlimited(Interval range, Side side) {
    return {{side == kLeft ? std::min(range.lower, 0.0) : range.lower, range.upper}};
  }

  // False unless the width shrinks as a power of the scale, which is 1 or, for a variance, 1/2.
  // That of a built-in family is known to.
  bool measure_width(Point x) {
    const auto log_at = [&](const Point& at) {
      const Point theta = integrand_.parameters_at(at);
      return likelihood_.admits(theta) ? likelihood_.value(theta) : kNaN;
    };
    const std::size_t i = path_.location.value_or(0);
    const double least = std::max(kEpsilon * std::abs(tie_.x), kSmallest);
    const double most = integrand_.guess(i).width * kVastLog;
    const Interval limits = integrand_.parameter(path_.scale).range;
    const double room = path_.side == kLeft && limits.lower > 0 ? -link_.u(2 * limits.lower) : kInf;
    depth_ = std::min(
        {kWidthDepth, room, std::log(integrand_.guess(i).width / least) - 2 * kFirstDepth});
    std::array<double, 2> log_widths{};
    for (const std::size_t deep : {0U, 1U}) {
      x[path_.scale] = link_.x(sign(path_.side) * (deep == 1 ? depth_ : depth_ - kFirstDepth));
      const double top = log_at(x);
      if (!(std::abs(top) < kVastLog)) return false;
      if (!path_.location || likelihood_.is_native()) return true;
      Interval log_step = {std::log(least), std::log(most)};
      for (Point moved = x; log_step.upper - log_step.lower > kWidthDrop;) {
        log_widths[deep] = (log_step.lower + log_step.upper) / 2;
        moved[i] = tie_.x + std::exp(log_widths[deep]);
        (std::abs(log_at(moved) - top) < kWidthDrop ? log_step.lower : log_step.upper) =
            log_widths[deep];
      }
    }
    log_width_ = log_widths[1];
    power_ = std::round(2 * (log_widths[0] - log_widths[1]) / kFirstDepth) / 2;
    return power_ > 0 && depth_ > kFirstDepth;
  }

  struct Width {
    double log_effective;  // the area over the location, divided by the height at the tie
    double log_narrowest;  // of its features
  };

  // Next to an end of its support, a density can have a peak far higher and narrower than its scale
  // suggests. The area under its k-th power is then about its greatest value in the log distance.
  Width width_at(const Point& x) const {
    if (!path_.location) return {0, 0};
    const Point theta = integrand_.parameters_at(x);
    const double log_width =
        likelihood_.is_native()
            ? std::log(likelihood_.unit(integrand_.problem().variables[*path_.location].parameter,
                                        theta))
            : log_width_ - power_ * (sign(path_.side) * link_.u(x[path_.scale]) - depth_);
    if (tie_.weight <= 1 || !vanishes_at_support(integrand_, x)) return {log_width, log_width};
    const Distribution at = {&sample_of(likelihood_)->family(), theta};
    const auto log_area = [&](double v) {
      const double log_distance = log_width + kIrrelevant - std::sinh(v);
      return tie_.weight * at.family->info().log_density_near_end(at.theta, log_distance) +
             log_distance;
    };
    const double v = highest_point(log_area, 0, std::asinh(kFarthestX));
    return {std::max(log_width, log_area(v) - tie_.weight * log_density(at, tie_.x)),
            std::min(log_width, log_width + kIrrelevant - std::sinh(v))};
  }

  // The integrand, with the location integrated over the spike, as a function of variable i.
  LogFunction slice(Point x, std::size_t i) {
    return [this, x, i](double value, double /*log_floor*/) mutable {
      x[i] = value;
      Estimate height = integrand_(x);
      if (!std::isfinite(height.log_value)) return height;
      const double log_width = width_at(x).log_effective;
      return Estimate{height.log_value + log_width,
                      height.error + kResolution * std::abs(log_width)};
    };
  }

  // A slope that is 0 at a bound of the shape leaves a divergence. One that only tends to 0, as the
  // shape tends to 0 or to infinity, does not.
  void check_tail(const Point& x, bool level_diverges, Spikes& found) {
    const Range& range = integrand_.range(path_.scale);
    const double end = range.end[path_.side];
    if (is_rounded(end)) return;
    const FarTail tail = follow_tail(slice(x, path_.scale), RangeLink(range, x[path_.scale]),
                                     path_.side, {2 * kFarOut, kInf}, kRough);
    if (tail.distance < kFarOut) return;
    if (tail.trend == Trend::kRises || (tail.trend == Trend::kLevel && level_diverges))
      throw Divergence{path_.scale, end};
    if (tail.slope > kLeastChange) found.unresolved = found.separate = {kInf, place()};
  }

  // The log of the widths of the other variables, which are moved to their peaks.
  double centre_others(Point& x, std::vector<double>& widths) {
    double log_volume = 0;
    for (std::size_t k = 0; k < x.size(); ++k) {
      if (k == path_.scale || k == path_.location) continue;
      const Peak peak = find_peak(slice(x, k), integrand_.range(k), {x[k], widths[k]}).peak;
      x[k] = peak.x;
      widths[k] = peak.width;
      log_volume += std::log(peak.width);
    }
    return log_volume;
  }

  bool is_resolved(const Point& x) const {
    if (!path_.location) return true;
    const double extent =
        std::abs(tie_.x) + (by_shape_ ? integrand_.guess(*path_.location).width : 0);
    return width_at(x).log_narrowest > std::log(kResolution * extent);
  }

  // Laplace's approximation over the other variables, at each depth along the path.
  void follow(Point x, double log_peak_mass, Spikes& found) {
    const auto [location, i, side] = path_;
    const RangeLink link(integrand_.range(i), x[i], by_shape_ ? integrand_.guess(i).width : 0);
    std::vector<double> widths = integrand_.widths();
    double last = kNaN;
    for (double depth = kFirstDepth; depth < link.reach(side); depth *= kDeeper) {
      x[i] = link.x(sign(side) * depth);
      const double log_volume = std::abs(last) > kVastLog ? 0 : centre_others(x, widths);
      const double log_mass =
          log_volume + link.log_jacobian(x[i]) + slice(x, i)(x[i], kRough).log_value;
      if (!std::isfinite(log_mass)) continue;
      const bool resolved = is_resolved(x);
      if (!resolved && log_mass > found.unresolved.log_mass) found.unresolved = {log_mass, place()};
      if (!(log_mass > std::exchange(last, log_mass))) continue;  // a rise shows a further peak
      if (by_shape_ && log_mass > kVastLog && depth * kDeeper > link.reach(side))
        throw Divergence{i, integrand_.range(i).end[side]};
      if (log_mass > found.separate.log_mass) found.separate = {log_mass, place()};
      if (!resolved || log_mass < log_peak_mass - kRelevant) continue;
      for (std::size_t k = 0; k < x.size(); ++k) integrand_.add_candidate(k, x[k]);
    }
  }

  std::string place() const {
    return (path_.location
                ? "at " + integrand_.name(*path_.location) + " = " + to_text(tie_.x) + " "
                : "") +
           "as " + integrand_.name(path_.scale) + " -> " +
           to_text(integrand_.range(path_.scale).end[path_.side]);
  }

  Integrand& integrand_;
  const LogLikelihood& likelihood_;
  Path path_;
  Tie tie_;
  Point start_;
  bool by_shape_;
  RangeLink link_;  // of the scale
  double depth_ = 0, log_width_ = 0, power_ = 0;
};

// The heaviest ties that the location can reach, and the two extremes, where one tail is enough.
std::vector<Tie> ties_in(const Table& values, Integrand& integrand, Point x, std::size_t location) {
  const auto [lower, upper] = integrand.range(location).end;
  Highest<double> heaviest{kMostTies};
  std::vector<Tie> ties;
  for (std::size_t k = 0; k < values.x.size(); ++k) {
    const bool is_extreme = k == 0 || k + 1 == values.x.size();
    if (!is_extreme && !heaviest.has_room_for(values.weights[k])) continue;
    x[location] = values.x[k];
    if (x[location] < lower || x[location] > upper || !(integrand.log_prior(x) > -kInf)) continue;
    if (is_extreme) ties.push_back({values.x[k], values.weights[k]});
    if (!is_extreme) heaviest.add(values.weights[k], values.x[k]);
  }
  for (const auto& [weight, value] : heaviest.items) ties.push_back({value, weight});
  return ties;
}

// The sharpest local maxima of a scan, by their curvature. Nothing if the function is concave.
std::optional<Highest<double>> sharpest_maxima(const LogFunction& f, Peak centre, int steps) {
  const double step = centre.width / steps;
  std::array<double, 3> logs = {kNaN, kNaN, kNaN};
  Highest<double> found{kMostPinned};
  bool is_concave = true;
  for (int k = -kScanWidths * steps; k <= kScanWidths * steps; ++k) {
    logs = {logs[1], logs[2], f(centre.x + (k + 1) * step, kRough).log_value};
    const double curvature = logs[0] - 2 * logs[1] + logs[2];
    is_concave = is_concave && !(curvature > kLeastChange + std::abs(logs[1]) / kVastLog);
    if (logs[1] > logs[0] && logs[1] > logs[2]) found.add(-curvature, centre.x + k * step);
  }
  return is_concave ? std::nullopt : std::optional(found);
}

// Where the data are unknown, the peaks of a scan at a small scale are followed as the scale
// shrinks, until each is pinned to one double. The highest are those with the most ties.
std::vector<Tie> hidden_ties(Integrand& integrand, Point x, std::size_t location, Path path) {
  const Range& range = integrand.range(location);
  const RangeLink link(integrand.range(path.scale), x[path.scale]);
  const auto slice_at = [&](double depth) -> LogFunction {
    x[path.scale] = link.x(sign(path.side) * depth);
    return [f = integrand.slice(location, x), &range](double at, double log_floor) {
      return range.contains(at) ? f(at, log_floor) : Estimate{};
    };
  };
  const Peak centre =
      find_peak(slice_at(0), range, {x[location], integrand.guess(location).width}).peak;
  const auto pin = [&](Peak peak) {
    for (int depth = 2 * static_cast<int>(kFirstDepth); depth < 3 * kWidthDepth; depth += 2) {
      const LogFunction f = slice_at(depth);
      peak = find_peak(f, range, {peak.x, peak.width / 2}).peak;
      if (peak.width > centre.width * std::exp(-depth / 4.0)) break;  // no spike
      if (peak.width > kResolution * (std::abs(peak.x) + centre.width)) continue;
      const auto log = [&](double at) { return f(at, kRough).log_value; };
      const double pinned = highest_point(log, peak.x - 3 * peak.width, peak.x + 3 * peak.width);
      return std::abs(pinned) < peak.width ? 0 : pinned;
    }
    return kNaN;
  };
  if (!sharpest_maxima(slice_at(kFirstDepth), centre, 1)) return {};
  const auto maxima =
      sharpest_maxima(slice_at(kFirstDepth + std::log(kFineSteps)), centre, kFineSteps);
  if (!maxima) return {};
  Highest<double> by_height{kMostTies};
  for (const auto& maximum : maxima->items) {
    const double value = pin({maximum.second, centre.width / kFineSteps});
    by_height.add(slice_at(kWidthDepth)(value, kRough).log_value, value);
  }
  std::vector<Tie> ties;
  ties.reserve(kMostTies);
  for (const auto& [height, value] : by_height.items) ties.push_back({value, 1});
  return ties;
}

// Any parameter of a user's may be a location or a scale.
std::vector<Path> users_paths(std::size_t size, bool ties_at_end) {
  std::vector<Path> paths;
  for (std::size_t scale = 0; scale < size; ++scale) {
    for (const Side side : kSides) {
      if (ties_at_end) paths.push_back({{}, scale, side});
      for (std::size_t location = 0; location < size; ++location) {
        if (location != scale) paths.push_back({location, scale, side});
      }
    }
  }
  return paths;
}

// In a built-in family the roles follow from the ranges.
std::vector<Path> built_in_paths(const Integrand& integrand, const FamilyInfo& family) {
  std::optional<std::size_t> location;
  for (std::size_t i = 0; i < integrand.size(); ++i) {
    if (!integrand.parameter(i).is_shape && integrand.parameter(i).range.lower == -kInf)
      location = i;
  }
  std::vector<Path> paths;
  for (std::size_t i = 0; i < integrand.size(); ++i) {
    const Parameter& parameter = integrand.parameter(i);
    if (!parameter.is_shape && parameter.range.lower == 0) paths.push_back({location, i, kLeft});
    if (parameter.is_shape && location && family.log_density_near_end != nullptr)
      paths.push_back({location, i, kRight});
  }
  return paths;
}

std::vector<Path> paths_of(const Integrand& integrand, const Sample* sample) {
  const std::size_t size = integrand.size();
  const bool is_native = integrand.problem().likelihood->is_native();
  if (size < 2) return {};
  if (sample == nullptr) return users_paths(is_native || size > kMostSearched ? 0 : size, false);
  const FamilyInfo& family = sample->family().info();
  if (family.support.discrete || !sample->has_exact()) return {};
  const bool ties_at_end = sample->exact().summary.min == family.support.range.lower;
  if (!is_native) return users_paths(size, ties_at_end);
  return family.unbounded || ties_at_end ? built_in_paths(integrand, family) : std::vector<Path>();
}

}  // namespace

void SpikeMass::refuse_above(double log_limit) const {
  if (!(log_mass > log_limit)) return;
  throw NumericError("The likelihood is unbounded " + place +
                     ", and that spike holds a part of the integral that cannot be computed. Keep "
                     "the parameters from there with `lower` and `upper`. If values are tied "
                     "because they were rounded, give them as intervals.");
}

Spikes find_spikes(Integrand& integrand, const Peaks& peaks) {
  const Point& centre = peaks.centre;
  const Sample* sample = sample_of(*integrand.problem().likelihood);
  const std::vector<Path> paths = paths_of(integrand, sample);
  if (paths.empty()) return {};
  const Table values = sample != nullptr ? tabulate(sample->exact(), false) : Table{};
  double log_peak_mass = integrand(centre).log_value;
  for (const double width : integrand.widths()) log_peak_mass += std::log(width);
  Spikes found;
  for (const Path& path : paths) {
    std::vector<Tie> ties = {{0, 1}};
    if (path.location) {
      ties = sample != nullptr ? ties_in(values, integrand, centre, *path.location)
                               : hidden_ties(integrand, centre, *path.location, path);
    }
    for (const Tie tie : ties) Spike(integrand, centre, path, tie).examine(log_peak_mass, found);
  }
  return found;
}

}  // namespace yudo::integration
