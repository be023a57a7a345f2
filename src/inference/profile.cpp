#include "inference/profile.h"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <cstdint>
#include <optional>

#include "inference/highest.h"
#include "mle/search.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

// A large sample's kinks in a location are too fine to hide a second mode in a small region, so
// three landmarks about the anchor serve in the place of one for each value.
class NearAnchor final : public LikelihoodView {
 public:
  explicit NearAnchor(const Region& region)
      : LikelihoodView(region.quick_likelihood()), region_(region) {}

  // Where a scale has gone to 0 at an edge, a location must still be able to move.
  double unit(std::size_t index, Doubles theta) const override {
    return std::max(LikelihoodView::unit(index, theta),
                    0.01 * LikelihoodView::unit(index, region_.anchor().theta));
  }

  std::vector<double> landmarks(std::size_t index) const override {
    const Interval range = feasible(index, region_.fixed());
    const bool is_location = std::isinf(range.lower) && std::isinf(range.upper);
    if (!is_location || weight() < 1000 || !region_.is_small())
      return LikelihoodView::landmarks(index);
    const Point& anchor = region_.anchor().theta;
    const double margin = 3 * unit(index, anchor) / std::sqrt(weight());
    return {anchor[index] - margin, anchor[index], anchor[index] + margin};
  }

 private:
  const Region& region_;
};

// Lengths are positions on the quantity's Scale, where 1 is a factor of e near an end of its range.
constexpr double kLongestMarch = 1.5;  // of one step, near the anchor
constexpr double kLostRidge = 7;       // a thousand standard errors out
// These are shares of a standard error.
constexpr double kRootTolerance = 1e-11;
constexpr double kLeastJump = 1e-7;  // across the root, that is more than the solver's error
// Beside an edge, searches differ by this in the log-likelihood, and then by this much in a root.
constexpr double kRoughRoot = 1e-5;
constexpr double kLeastRoughJump = 1e-4;
// A log-likelihood this far above the cutoff is not at a root.
constexpr double kClearOfCutoff = 1e-3;
constexpr double kLeap = 100;   // times as far as its target, a function moves only by a leap
constexpr int kMostModes = 20;  // of the other parameters, that one search moves between

bool is_at_edge(const Visit& visit) {
  return !visit.best.is_maximum() && !is_unfinished(visit.best);
}

// Marches out from the anchor until the profile is below the cutoff, then closes in on the root by
// TOMS 748 (Alefeld, Potra and Shi 1995).
class LimitSearch {
 public:
  LimitSearch(const Profile& profile, const Region& region, int side, Visit from, double enough)
      : profile_(profile),
        region_(region),
        scale_(profile.scale()),
        side_(side),
        enough_(enough),
        goal_(root_deviance(region.cutoff())),
        noise_(1e-10 + 4 * kEpsilon * std::abs(region.top())),
        inside_(std::move(from)),
        furthest_(inside_),
        warm_(inside_) {}

  ProfileLimit run() {
    for (int mode = 0; mode < kMostModes; ++mode) {
      if (std::optional<ProfileLimit> end = march()) return *std::move(end);
      close_in();
      if (is_above_cutoff() && (met_spike_ || is_at_foot_of_spike()))
        return {scale_.end(side_), inside_.best.theta, Stop::kSpike};
      Visit check = revisit_outside();
      const double error =
          std::max(1e3 * noise_ + 2 * edge_error(check), mode > 0 ? kRoughRoot : 0);
      if (check.best.value > region_.cutoff() + error && !is_on_spike(check)) {
        accept(std::move(check));
        has_modes_ = true;
        continue;
      }
      // The profile is higher than such a search shows, so it has not been seen to cross.
      if (runs_off(check.best) && lag() < scale_.step()) return at_end();
      if (is_unfinished(check.best)) break;
      if (has_lost_the_ridge()) return at_end();
      const double gap = std::abs(outside_.position - inside_.position);
      // Next to an end such as 1, rounding moves the position in leaps that change no digit of
      // note.
      const bool is_by_end =
          std::abs(inside_.quantity - scale_.end(side_)) < 1e-8 * std::abs(inside_.quantity);
      const double least =
          inside_.best.value < region_.cutoff() + kRoughRoot ? kLeastRoughJump : kLeastJump;
      const bool jumped = !is_by_end && gap > least * scale_.step() + 100 * scale_.rounding();
      return {inside_.quantity, inside_.best.theta, jumped ? Stop::kJump : Stop::kLimit};
    }
    return lost();
  }

 private:
  ProfileLimit here() const { return {inside_.quantity, inside_.best.theta}; }
  ProfileLimit at_end() const { return {scale_.end(side_), inside_.best.theta}; }
  ProfileLimit lost() const { return {furthest_.quantity, furthest_.best.theta, Stop::kLost}; }

  // Another mode of the other parameters may still be above the cutoff there.
  Visit revisit_outside() const {
    Visit check = profile_.visit(outside_.target, warm_, true);
    if (!at_edge_ || !inside_.best.is_maximum()) return check;
    Visit other = profile_.visit(outside_.target, *at_edge_, false);
    if (region_.contains(other.best.value) && other.best.value > check.best.value) return other;
    return check;
  }

  // Nearly linear in the position, which makes its root quick to find.
  double root_deviance(double value) const {
    return std::sqrt(2 * std::max(region_.top() - value, 0.0));
  }
  // A spike counts as outside, so that a crossing on the way to it is found.
  double excess(const Visit& visit) const {
    if (is_on_spike(visit)) return goal_;
    return std::min(root_deviance(visit.best.value), 10 * goal_) - goal_;
  }

  // At a search floor the likelihood is bounded, and the profile goes on.
  bool is_on_spike(const Visit& visit) const {
    return is_spike(region_, visit.best) &&
           !heads_for_search_floor(region_.likelihood(), visit.best);
  }

  bool is_above_cutoff() const { return inside_.best.value > region_.cutoff() + kClearOfCutoff; }

  // A search up a spike gives way to any lower maximum, so the profile can seem to jump there.
  bool is_at_foot_of_spike() const {
    const Sample* sample = built_in_sample(region_.likelihood());
    if (!is_at_edge(inside_) || sample == nullptr || !is_unbounded(*sample) ||
        region_.mixture() != nullptr)
      return false;
    Visit freed = inside_;
    freed.best = optimise_over_kinks(region_.likelihood(), inside_.best.theta, region_.fixed());
    return is_on_spike(freed);
  }

  Visit visit_at(double reach) {
    Visit visit = profile_.visit(side_ * reach, warm_, has_modes_);
    // From there a search can miss the edge along which the profile has been running.
    if (inside_.best.levels_off() && is_above_cutoff() && !region_.contains(visit.best.value)) {
      Visit along = profile_.visit(side_ * reach, inside_, false);
      if (region_.contains(along.best.value) && !is_on_spike(along)) visit = std::move(along);
    }
    met_spike_ = met_spike_ || is_on_spike(visit);
    return visit;
  }

  // A search to an edge stops when its rises are small beside the log-likelihood itself.
  double edge_error(const Visit& visit) const {
    if (visit.best.termination != Termination::kLevelsOff) return 0;
    return std::min(1e-11 * std::abs(region_.top()), 1e-5);
  }

  double lag() const { return side_ * (inside_.target - inside_.position); }

  void accept(Visit visit) {
    inside_ = std::move(visit);
    if (side_ * (inside_.position - furthest_.position) > 0) furthest_ = inside_;
    if (inside_.best.is_maximum()) warm_ = inside_;
    if (inside_.best.termination == Termination::kLevelsOff) at_edge_ = inside_;
  }

  // Leaves the cutoff between inside_ and outside_, or gives the limit if the profile ends first.
  std::optional<ProfileLimit> march() {
    double least_growth = 0.02;
    double last_drop = 0;
    int idle_steps = 0;
    for (;; least_growth = std::min(1.0, 2 * least_growth)) {
      const double reach = std::abs(inside_.target);
      // The target recedes, but the quantity can go no further.
      if (idle_steps == 2 || lag() > 1e9 * scale_.step()) {
        if (furthest_.best.termination == Termination::kStalled || runs_off(furthest_.best))
          return lost();
        return ProfileLimit{furthest_.quantity, furthest_.best.theta};
      }
      const double wanted = 1.02 * goal_ / root_deviance(inside_.best.value) - 1;
      double stride =
          reach == 0 ? goal_ * scale_.step() : reach * std::clamp(wanted, least_growth, 3.0);
      stride = std::min(stride, std::max({kLongestMarch, side_ * inside_.position / 3, 8 * lag()}));
      if (!scale_.resolves(inside_.position + side_ * std::min(stride, kLongestMarch)))
        return at_end();
      while (stride > kLongestMarch && lag() < 1 &&
             !scale_.resolves(inside_.position + side_ * stride))
        stride = std::max(kLongestMarch, stride / 2);

      outside_ = visit_at(reach + stride);
      if (excess(outside_) > 0) return {};
      const double drop = inside_.best.value - outside_.best.value;
      const bool is_idle = has_dropped_out(outside_);
      const double advance = side_ * (outside_.position - furthest_.position);
      accept(outside_);
      idle_steps = lag() > scale_.step() && advance < 1e-10 * scale_.step() ? idle_steps + 1 : 0;
      if (side_ * (inside_.quantity - enough_) > 0) return here();
      if (is_idle || has_levelled(drop, last_drop)) return at_end();
      last_drop = drop;
    }
  }

  // Far out, and falling by less and less, too slowly ever to reach the cutoff. A profile that has
  // been level from the start may only have a flat top, as a Laplace location's can.
  bool has_levelled(double drop, double last_drop) const {
    const bool on_target = std::abs(lag()) < 0.1 * scale_.step();
    const bool has_moved = std::abs(inside_.best.value - region_.anchor().value) > 1e3 * noise_;
    const double reach = std::abs(inside_.position);
    const double share = reach > 10 ? 1e-3 : 1e-6;
    return on_target && has_moved && reach > 4 && drop <= std::max(last_drop, 0.0) + noise_ &&
           (reach > 10 ? drop : std::abs(drop)) < share * (inside_.best.value - region_.cutoff());
  }

  // At an edge of the other parameters the quantity may cease to matter, as a truncated GEV's scale
  // does where the distribution is a generalised Pareto. Doubles could not follow that edge for
  // long.
  bool has_dropped_out(const Visit& next) const {
    return region_.likelihood().is_native() && is_at_edge(inside_) && is_at_edge(next) &&
           side_ * (next.position - inside_.position) > 0.25 &&
           std::abs(next.best.value - inside_.best.value) <
               1e-4 * (inside_.best.value - region_.cutoff());
  }

  // Thousands of errors out, a fall with no root is the solver's, on a ridge too fine for doubles.
  bool has_lost_the_ridge() const {
    return side_ * inside_.position > kLostRidge && region_.likelihood().is_native() &&
           lag() == 0 && is_above_cutoff();
  }

  void close_in() {
    constexpr int kMostSmoothVisits = 8;  // a root that takes more, at an edge, is lost in noise
    int visits = 0;
    const auto excess_at = [&](double reach) {
      Visit visit = visit_at(reach);
      const double off = excess(visit);
      const bool is_rough = ++visits > kMostSmoothVisits && !visit.best.is_maximum();
      const double error = is_rough ? kRoughRoot : noise_ + edge_error(visit);
      const bool is_root = std::abs(off) * goal_ <= error;
      if (off > 0 || is_root) outside_ = visit;
      if (off <= 0 || is_root) accept(std::move(visit));
      return is_root ? 0 : off;
    };
    const auto close = [&](double a, double b) {
      // A function that nears its own bound, as a probability does, hardly moves with the target.
      const double gap = std::abs(outside_.position - inside_.position);
      if (lag() > scale_.step() && gap < 1e-9 * scale_.step()) return true;
      // It has leapt over a stretch of the profile, which no target in between would reach.
      if (gap > kLeap * (b - a) + kClearOfCutoff * scale_.step() && is_above_cutoff()) return true;
      const double share =
          met_spike_ && is_above_cutoff() && is_on_spike(outside_) ? 1e-2 : kRootTolerance;
      return b - a <= share * scale_.step() + 4 * kEpsilon * b + scale_.rounding();
    };
    std::uintmax_t iterations = 300;
    boost::math::tools::toms748_solve(excess_at, std::abs(inside_.target),
                                      std::abs(outside_.target), std::min(excess(inside_), -1e-300),
                                      excess(outside_), close, iterations);
  }

  const Profile& profile_;
  const Region& region_;
  const Scale& scale_;
  int side_;
  double enough_;
  double goal_;   // the root deviance at the cutoff
  double noise_;  // in the log-likelihood
  bool has_modes_ = false;
  bool met_spike_ = false;
  Visit inside_, outside_, furthest_;
  std::optional<Visit> at_edge_;  // the last visit inside that was at an edge
  Visit warm_;  // the last visit inside that was not at an edge, where a search would find no slope
};

}  // namespace

ProfileLimit Profile::limit(int side, const Visit& from, double enough) const {
  return LimitSearch(*this, region_, side, from, enough).run();
}

ProfileLimit Profile::limit_beyond(const ProfileLimit& from, int side, double enough) const {
  const double position = scale_.position(from.quantity);
  if (!std::isfinite(position) || side * (from.quantity - enough) > 0) return from;
  const double height = region_.likelihood().value(from.theta);
  const Visit start{position, position, from.quantity, {Termination::kMaximum, from.theta, height}};
  ProfileLimit further = limit(side, start, enough);
  if (side * (further.quantity - from.quantity) > 0) return further;
  return {from.quantity, from.theta, further.stop};
}

Visit ParameterProfile::visit(double target, const Visit& from, bool thorough) const {
  Fixed fixed = region().fixed();
  Point start = from.best.theta;
  const double value = fixed[index_] = scale().quantity(target);
  region().likelihood().move_to(fixed, start);
  Optimum best = highest(region(), NearAnchor(region()), std::move(start), fixed, thorough);
  region().check_not_above_top(best);
  return {target, target, value, std::move(best)};
}

Visit FunctionProfile::visit(double target, const Visit& from, bool thorough) const {
  const double curvature = stiffness_ / (scale().step() * scale().step());
  const auto distance = [&](Doubles theta) { return scale().distance(function_(theta)); };
  // Less its value at the start, which a distant target would make large enough to swamp the rest.
  const auto cost = [&](double at) {
    const Curve<double> position = scale().position_at(at);
    const double miss = position.value - target;
    return Curve<double>{
        curvature * (position.value - from.position) * (miss + (from.position - target)) / 2,
        curvature * miss * position.slope,
        curvature * (position.slope * position.slope + miss * position.curvature)};
  };
  const NearAnchor likelihood(region());
  const Penalised penalised(likelihood, {distance, cost, scale().rounding()});
  Optimum best = highest(region(), penalised, from.best.theta, region().fixed(), thorough);
  best.value = likelihood.value(best.theta);
  region().check_not_above_top(best);
  const double quantity = function_(best.theta);
  return {target, scale().position(quantity), quantity, std::move(best)};
}

}  // namespace yudo
