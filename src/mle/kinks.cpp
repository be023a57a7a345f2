// The search over a parameter in which the likelihood has kinks or jumps: a Laplace location, or an
// end of the support. The profile is smooth between landmarks, so its maximum is at a landmark or
// at a root of its slope, which TOMS 748 finds (Alefeld, Potra and Shi 1995).
#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include "mle/optimum.h"
#include "mle/threshold.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr std::size_t kManyMarks = 5000;  // beyond which the profile looks smooth
constexpr std::size_t kFewMarks = 6;      // that cost less to visit than a root does to find
constexpr double kFewObservations = 1000;
constexpr std::size_t kCoarseCells = 32;  // of the first grid of landmarks
constexpr std::size_t kFineCells = 6;     // of each later one
constexpr double kCellRise = 0.3;         // the most that the profile rises between two landmarks
// Shares of the gap between two landmarks.
constexpr double kJustPast = 1e-9;    // clear of a kink, with no room for a root before it
constexpr double kRootShare = 1e-14;  // to which a root is placed

class KinkSearch {
 public:
  KinkSearch(const LogLikelihood& likelihood, Point start, Fixed fixed, std::size_t index)
      : likelihood_(likelihood),
        start_(std::move(start)),
        fixed_(std::move(fixed)),
        index_(index),
        feasible_(likelihood.feasible(index, fixed_)) {
    const std::vector<double> all = likelihood.landmarks(index);
    reach_ = all.size() > 1 ? all.back() - all.front() : std::max(1.0, std::abs(start_[index]));
    for (const double mark : all) {
      if (feasible_.lower <= mark && mark <= feasible_.upper && admits(mark))
        marks_.push_back(mark);
    }
    if (marks_.empty())
      marks_ = {std::clamp(start_[index], std::min(feasible_.lower + reach_, feasible_.upper),
                           std::max(feasible_.upper - reach_, feasible_.lower))};
  }

  Optimum run() {
    const std::size_t best = best_mark();
    Optimum top = profile(marks_[best]);
    for (const int side : {-1, 1}) {
      const bool outermost = side < 0 ? best == 0 : best + 1 == marks_.size();
      Optimum beside = outermost
                           ? search_outwards(marks_[best], side)
                           : search_between(marks_[best], marks_[side < 0 ? best - 1 : best + 1]);
      const bool endless = !beside.heading.empty() && beside.heading[index_] != 0;
      if (beside.value > top.value + (endless ? -rounding(top) : rounding(top)))
        top = std::move(beside);
    }
    // Truncation or a penalty can give the profile of a small sample a second mode between
    // landmarks.
    const bool is_small = marks_.size() <= kCoarseCells && likelihood_.weight() <= kFewObservations;
    for (std::size_t i = 1; i < marks_.size() && is_small; ++i) {
      if (std::max(profile(marks_[i - 1]).value, profile(marks_[i]).value) < top.value - kCellRise)
        continue;
      for (const double end : {marks_[i - 1], marks_[i]}) {
        Optimum half = search_between(end, marks_[i - 1] / 2 + marks_[i] / 2);
        if (half.value > top.value + rounding(top)) top = std::move(half);
      }
    }
    return top;
  }

 private:
  bool admits(double x) const { return likelihood_.parameters()[index_].admits(x); }

  double rounding(const Optimum& at) const {
    return tolerance(likelihood_, at.value, kLevelRounding);
  }

  const Optimum& profile(double x) {
    const auto [place, is_new] = visited_.try_emplace(x);
    if (is_new) {
      check_interrupt();
      fixed_[index_] = start_[index_] = x;
      // The maximum at the next point visited is the best start, if there is one.
      const auto next = std::next(place) != visited_.end() ? std::next(place) : visited_.begin();
      const bool is_near = marks_.size() > kManyMarks && next->second.is_maximum();
      Point start = is_near ? next->second.theta : start_;
      start[index_] = x;
      place->second = optimise_over_kinks(likelihood_, std::move(start), fixed_);
    }
    return place->second;
  }

  // The profile's slope at x, per unit of reach. The other parameters' own slopes are zero there,
  // or they sit at kinks that do not move.
  double slope(double x) {
    Curve<double> local{};
    likelihood_.expand({profile(x).theta, {index_}, {{x, reach_, 0}}}, {&local.slope, 1},
                       {&local.curvature, 1});
    return local.slope;
  }

  // Scans a grid of landmarks, then a finer one about the best, and so on.
  std::size_t best_mark() {
    std::size_t first = 0;
    std::size_t last = marks_.size() - 1;
    const bool are_many = marks_.size() > kManyMarks;
    for (std::size_t cells = are_many ? 4 : kCoarseCells;; cells = kFineCells) {
      const std::size_t stride = std::max<std::size_t>(1, (last - first + cells - 1) / cells);
      std::size_t best = last;
      for (std::size_t i = first; i < last; i += stride) {
        if (profile(marks_[i]).value > profile(marks_[best]).value) best = i;
      }
      if (stride == 1) return best;
      first = best - std::min(stride, best - first);
      last = std::min(last, best + stride);
      if (are_many && last - first > kFewMarks) close_in(first, best, last);
    }
  }

  // So many kinks are too fine to matter until the very end, and the root of the slope is far
  // quicker to find. This narrows the marks to a few about it, if they hold one.
  void close_in(std::size_t& first, std::size_t best, std::size_t& last) {
    const auto slope_past = [&](double place) {
      const std::size_t i = std::min(static_cast<std::size_t>(place), marks_.size() - 2);
      return slope(just_past(marks_[i], marks_[i + 1]));
    };
    const bool rises = slope_past(static_cast<double>(best)) > 0;
    const auto low = static_cast<double>(rises ? best : first);
    const auto high = static_cast<double>(rises ? last : best);
    if (!(slope_past(low) > 0 && slope_past(high) < 0)) return;
    std::uintmax_t iterations = 50;
    const auto [left, right] = boost::math::tools::toms748_solve(
        slope_past, low, high, [](double a, double b) { return b - a < 2; }, iterations);
    first = static_cast<std::size_t>(left);
    last = std::min(static_cast<std::size_t>(right) + 1, marks_.size() - 1);
  }

  static double just_past(double x, double towards) {
    const double nudged = x + (towards - x) * kJustPast;
    return nudged != x ? nudged : std::nextafter(x, towards);
  }

  // The maximum strictly between two points with no landmark between them, if there is one.
  Optimum search_between(double from, double to) {
    const double side = to > from ? 1 : -1;
    double near = just_past(from, to);
    const double far = just_past(to, from);
    // A profile that starts from -Inf has no slope until it is finite.
    const auto finite_slope = [&](double x) {
      const double exact = slope(x);
      return std::isfinite(exact) ? exact : std::abs(x - from) < std::abs(x - to) ? side : -side;
    };
    if (!(side * (far - near) > 0 && side * finite_slope(near) > 0)) return {};
    if (side * finite_slope(far) >= 0) return profile(far);
    std::uintmax_t iterations = 100;
    const auto close = [&](double a, double b) {
      return b - a <= kRootShare * std::abs(to - from) + 4 * kEpsilon * std::abs(a);
    };
    return profile(boost::math::tools::toms748_solve(finite_slope, std::min(near, far),
                                                     std::max(near, far), close, iterations)
                       .first);
  }

  // Steps away from the last landmark, ever further, until the profile falls.
  Optimum search_outwards(double mark, int side) {
    const double end = side < 0 ? feasible_.lower : feasible_.upper;
    if (mark == end) return {};
    double from = mark;
    for (int doubling = 0; doubling < 14; ++doubling) {
      const double to =
          std::isinf(end) ? from + side * std::ldexp(reach_, 3 * doubling) : end + (from - end) / 8;
      const Optimum& here = profile(from);
      const bool level = std::abs(profile(to).value - here.value) <= 1000 * rounding(here);
      if (level)
        return heading_off(here, side,
                           doubling == 0 ? Termination::kFlat : Termination::kLevelsOff);
      if (!(profile(to).value > here.value && side * slope(to) > 0))
        return search_between(from, to);
      from = to;
    }
    return heading_off(profile(from), side, Termination::kLevelsOff);
  }

  Optimum heading_off(Optimum from, int side, Termination termination) const {
    from.termination = termination;
    from.heading.resize(fixed_.size());
    from.heading[index_] = side;
    return from;
  }

  const LogLikelihood& likelihood_;
  Point start_;
  Fixed fixed_;
  std::size_t index_;
  Interval feasible_;
  std::vector<double> marks_;
  double reach_;  // the scale of the data
  std::map<double, Optimum> visited_;
};

// The first free parameter that is not regular, or else the number of parameters.
std::size_t first_with_kinks(const LogLikelihood& likelihood, const Fixed& fixed) {
  std::size_t i = 0;
  while (i < fixed.size() && (!is_free(fixed[i]) || likelihood.parameters()[i].regular)) ++i;
  return i;
}

}  // namespace

bool has_free_kinks(const LogLikelihood& likelihood, const Fixed& fixed) {
  return first_with_kinks(likelihood, fixed) < fixed.size();
}

Optimum optimise_over_kinks(const LogLikelihood& likelihood, Point start, const Fixed& fixed,
                            double asymptote) {
  const std::size_t i = first_with_kinks(likelihood, fixed);
  if (i < fixed.size()) return KinkSearch(likelihood, std::move(start), fixed, i).run();
  if (has_free_threshold(likelihood, fixed))
    return optimise_with_threshold(likelihood, std::move(start), fixed, asymptote);
  return optimise(likelihood, std::move(start), fixed, asymptote);
}

}  // namespace yudo
