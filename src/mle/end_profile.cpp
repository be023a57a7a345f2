#include "mle/end_profile.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "mle/grid_search.h"
#include "mle/termination.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

// The end is sought from this share of the gap between the two nearest values, to this multiple of
// the range of the data. Further out, its distance from a value keeps under ten digits of that.
constexpr double kLeastShareOfGap = 1e-6;
constexpr double kMostRanges = 1e6;
// An end that is computed from three parameters stays this share of the range away, in a small
// sample. Nearer, the second derivatives of the nearest value's term lose all their digits.
constexpr double kLeastComputedShare = 1e-6;
// Of a position. A search of values alone can place a maximum no better.
constexpr double kPositionTolerance = 1e-6;
constexpr double kRoughTolerance = 0.05;  // where the other parameters have no maximum

// The least and the greatest distance of the other values from the one that is nearest to the end.
struct Extent {
  double gap = kInf, range = 0;

  void add(double distance) {
    if (!(distance > 0 && distance < kInf)) return;
    gap = std::min(gap, distance);
    range = std::max(range, distance);
  }
};

}  // namespace

Optimum optimise_briefly(const LogLikelihood& likelihood, Point start, const Fixed& fixed) {
  constexpr int kIterations = 25;
  if (!likelihood.has_exact_derivatives()) return optimise(likelihood, std::move(start), fixed);
  const Coordinates coordinates(likelihood, std::move(start), fixed);
  return interpret(likelihood, coordinates,
                   newton_maximise(coordinates, coordinates.zero(), kNaN, kIterations));
}

EndProfile::EndProfile(const EndLikelihood& likelihood, Fixed fixed, Point seed)
    : likelihood_(likelihood), fixed_(std::move(fixed)), seed_(std::move(seed)) {
  measure_data();
}

void EndProfile::measure_data() {
  const Sample& sample = likelihood_.sample();
  const double nearest = likelihood_.nearest();
  const int side = likelihood_.side();
  Extent extent;
  const double count = 1 + static_cast<double>(sample.exact().count());
  std::vector<double> outside;
  const auto add = [&](const Column& x, bool has_kinks) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double value = likelihood_.on_scale(x[i]);
      extent.add(std::abs(value - nearest));
      if (has_kinks && side * (value - nearest) > 0) outside.push_back(value);
    }
  };
  add(sample.exact().x, false);
  for (const Table& rows : sample.censored()) {
    add(rows.x, true);
    add(rows.right, true);
  }
  for (const Table& windows : sample.windows()) {
    add(windows.x, true);
    add(windows.right, true);
  }
  if (extent.range == 0) extent.add(std::max(std::abs(nearest), 1.0));
  const bool is_computed = likelihood_.threshold().reach != 0;
  rounding_ = 16 * kEpsilon * (std::abs(nearest) + (is_computed ? extent.range : 0));
  const double least = is_computed ? kLeastComputedShare * extent.range / std::sqrt(count) : 0;
  searched_ = {std::log(std::max({kLeastShareOfGap * extent.gap, 16 * rounding_, least})),
               std::log(std::max(kMostRanges * extent.range, 1e3 * rounding_))};
  detailed_ = {std::max(std::log(extent.gap), searched_.lower),
               std::max(std::log(extent.range), searched_.lower + 1)};
  // The profile can rise to a kink with infinite slope, so a computed end must not fall short of
  // it.
  for (const double limit : outside) {
    const double position = std::log(side * (limit - nearest));
    if (is_inside(position, searched_))
      kinks_[position] = limit - (is_computed ? side * rounding_ : 0);
  }
}

const Optimum& EndProfile::at(double position) {
  if (const auto known = visited_.find(position); known != visited_.end()) return known->second;
  const auto kink = kinks_.find(position);
  const double end = kink != kinks_.end()
                         ? kink->second
                         : likelihood_.nearest() + likelihood_.side() * std::exp(position);
  return visited_.emplace(position, optimise_at(end, starts_near(position))).first->second;
}

Optimum EndProfile::optimise_at(double end, std::vector<Point> starts) const {
  check_interrupt();
  Fixed fixed = fixed_;
  fixed[likelihood_.index()] = end;
  const bool is_first_guess = starts.empty();
  for (Point& guess : likelihood_.starts(fixed)) starts.push_back(std::move(guess));
  Optimum best;
  for (Point& start : starts) {
    for (std::size_t i = 0; i < fixed.size(); ++i) start[i] = unless_missing(fixed[i], start[i]);
    const double value = std::fmax(likelihood_.value(start), -kInf);
    if (best.theta.empty() || value > best.value) best = {Termination::kStalled, start, value};
  }
  if (best.theta.empty()) return best;
  if (is_first_guess && !likelihood_.is_native())
    return optimise_from_guess(likelihood_, best.theta, fixed);
  if (count_free(fixed) == 0) return optimise(likelihood_, std::move(best.theta), fixed);
  return optimise_briefly(likelihood_, std::move(best.theta), fixed);
}

// The nearest maximum so far, and the line through it and the next nearest, on the link scales.
std::vector<Point> EndProfile::starts_near(double position) const {
  std::vector<std::pair<double, const Point*>> known;
  for (const auto& [where, optimum] : visited_) {
    if (optimum.is_maximum()) known.emplace_back(where - position, &optimum.theta);
  }
  if (known.empty()) return seed_.empty() ? std::vector<Point>() : std::vector<Point>{seed_};
  if (known.size() == 1) return {*known[0].second};
  std::partial_sort(
      known.begin(), known.begin() + 2, known.end(),
      [](const auto& a, const auto& b) { return std::abs(a.first) < std::abs(b.first); });
  const Point& nearest = *known[0].second;
  const double share = known[0].first / (known[0].first - known[1].first);
  Point along = nearest;
  for (std::size_t i = 0; i < along.size(); ++i) {
    const Interval range = likelihood_.parameters()[i].range;
    if (!is_free(fixed_[i]) || !is_inside(nearest[i], range)) continue;
    const Link link(range, nearest[i]);
    const double value = link.at(share * link.u((*known[1].second)[i])).value;
    if (is_inside(value, range)) along[i] = value;
  }
  return {nearest, along};
}

std::optional<Optimum> EndProfile::peak_at_kink(double position) {
  if (kinks_.count(position) == 0) return {};
  const double step = std::max(kPositionTolerance, 4 * rounding_ / std::exp(position));
  const double value = at(position).value;
  if (at(position - step).value > value || at(position + step).value > value) return {};
  return at(position);
}

std::optional<Optimum> EndProfile::peak_at_data() {
  constexpr double kLastRise = 1e-5;  // for each observation; a pole gives far more
  const Optimum& beside = at(searched_.lower);
  const bool is_computed = likelihood_.threshold().reach != 0;
  const double margin = is_computed ? likelihood_.side() * rounding_ : 0;
  Point start = beside.theta;
  const double end = start[likelihood_.index()] = likelihood_.nearest() + margin;
  const double rise = likelihood_.value(start) - beside.value;
  if (!(rise > -noise(beside.value) && rise < kLastRise * likelihood_.sample().weight())) return {};
  if (is_computed) return beside;
  Fixed fixed = fixed_;
  fixed[likelihood_.index()] = end;
  Optimum top = optimise(likelihood_, std::move(start), fixed);
  if (top.is_maximum() || top.value < beside.value + 1) return top;
  return {};
}

std::optional<Optimum> EndProfile::verified(Interval bracket, double position) {
  const Optimum& start = at(position);
  if (!start.is_maximum()) return {};
  Optimum top = optimise_briefly(likelihood_, start.theta, fixed_);
  const bool is_same = top.is_maximum() && top.value >= start.value - noise(start.value) &&
                       is_inside(std::log(likelihood_.distance(top.theta)), bracket);
  if (is_same) return top;
  return {};
}

// Where Newton's method fails, a golden-section search of the profile takes over.
Optimum EndProfile::peak(Interval bracket, double inside) {
  constexpr double kGolden = 0.381966;
  if (std::optional<Optimum> top = peak_at_kink(inside)) return *std::move(top);
  if (std::optional<Optimum> top = verified(bracket, inside)) return *std::move(top);
  Interval narrow = bracket;
  while (narrow.upper - narrow.lower > kPositionTolerance) {
    const double value = at(inside).value;
    if (value - std::min(at(narrow.lower).value, at(narrow.upper).value) < noise(value) / 1000)
      break;
    if (!at(inside).is_maximum() && narrow.upper - narrow.lower < kRoughTolerance) break;
    const bool goes_up = narrow.upper - inside > inside - narrow.lower;
    double tried = inside + kGolden * ((goes_up ? narrow.upper : narrow.lower) - inside);
    if (at(tried).value > value) std::swap(tried, inside);
    (tried < inside ? narrow.lower : narrow.upper) = tried;
  }
  const auto kink = kinks_.lower_bound(narrow.lower - kPositionTolerance);
  if (kink != kinks_.end() && kink->first < narrow.upper + kPositionTolerance) {
    if (std::optional<Optimum> top = peak_at_kink(kink->first)) return *std::move(top);
  }
  if (std::optional<Optimum> top = verified(bracket, inside)) return *std::move(top);
  return by_differences(inside);
}

// The variance of the position is the inverse of the profile's curvature. Each other parameter has
// its variance at a fixed end, and what it gains by following the position.
Optimum EndProfile::by_differences(double position) {
  Optimum top = at(position);
  if (!top.is_maximum()) {
    // The others are heading for an edge, and a full search says which.
    Fixed fixed = fixed_;
    fixed[likelihood_.index()] = top.theta[likelihood_.index()];
    return optimise(likelihood_, std::move(top.theta), fixed);
  }
  const std::size_t count = fixed_.size();
  for (const double step : {0.003, 0.03, 0.3}) {
    const Optimum& below = at(position - step);
    const Optimum& above = at(position + step);
    const double fall = 2 * top.value - below.value - above.value;
    if (!(fall > noise(top.value) * (step < 0.3 ? 10 : 0.01) && fall < kInf)) continue;
    Uncertainty& uncertainty = top.uncertainty;
    Point own(count);
    Point shared(count);
    for (std::size_t i = 0; i < count; ++i) {
      if (!is_free(fixed_[i])) continue;
      const double conditional = i == likelihood_.index() ? 0 : uncertainty.se[i];
      const double following = (above.theta[i] - below.theta[i]) / (2 * std::sqrt(fall));
      uncertainty.se[i] = std::hypot(conditional, following);
      own[i] = conditional / uncertainty.se[i];
      shared[i] = following / uncertainty.se[i];
    }
    for (std::size_t k = 0; k < count * count; ++k) {
      const std::size_t i = k / count;
      const std::size_t j = k % count;
      if (!is_free(fixed_[i]) || !is_free(fixed_[j])) continue;
      uncertainty.correlation[k] =
          own[i] * own[j] * unless_missing(uncertainty.correlation[k], 0) + shared[i] * shared[j];
    }
    return top;
  }
  top.termination = Termination::kFlat;
  top.heading.assign(count, 0);
  top.heading[likelihood_.index()] = 1;
  return top;
}

}  // namespace yudo
