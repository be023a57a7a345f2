#include "inference/confidence.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "families/submodels.h"
#include "inference/irregular.h"
#include "inference/limits.h"
#include "inference/modified_root.h"
#include "inference/no_events.h"
#include "inference/quantile_limits.h"
#include "inference/rival_maxima.h"
#include "inference/stand_ins.h"
#include "likelihood/sample_likelihood.h"
#include "numerics/errors.h"
#include "numerics/normal_tail.h"

namespace yudo {
namespace {

// A region with a smaller root than this is the estimate, but for rounding error.
constexpr double kLeastRoot = 1e-3;
// A log-likelihood this near to the cutoff is on it, and one this near to 0 is that of a certainty.
constexpr double kOnCutoff = 1e-4;
constexpr double kCertain = 1e-8;

// An estimand, and how its limits are found.
struct Target : Estimand {
  const QuantileFunction* by_tails = nullptr;
  ValuesOnSpike on_spike{};
};

struct Bound {
  double value;
  Method method;
};

// A limit near 0, such as that of a small probability, has its digits on the log scale.
std::optional<Interval> range_of_one_sign(Interval range, double estimate, double limit,
                                          double share) {
  const bool is_line = range.lower == -kInf && range.upper == kInf;
  if (!(is_line && limit / estimate >= 0 && limit / estimate < share)) return {};
  return estimate > 0 ? Interval{0, kInf} : Interval{-kInf, 0};
}

// The point behind it is left empty where the search does not give one.
ProfileLimit profile_limit(const ProfileLimits& limits, const Target& target, int side) {
  if (target.index) return limits.limit_of(*target.index, side);
  if (target.by_tails != nullptr) return {target.by_tails->limit_by_tails(limits, side), {}};
  ProfileLimit found =
      limits.of_function(target.function, target.range, side, kNaN, target.on_spike);
  const double estimate = target.function(limits.region().anchor().theta);
  if (const auto range = range_of_one_sign(target.range, estimate, found.quantity, 1e-3))
    return limits.of_function(target.function, *range, side, kNaN, target.on_spike);
  return found;
}

// Where the profile of a parameter meets the cutoff. Empty if the others have no maximum there.
Point point_at_limit(const Region& region, std::size_t index, const ProfileLimit& limit) {
  const ParameterProfile profile(region, index);
  Visit from = profile.origin();
  if (!limit.theta.empty()) from.best.theta = limit.theta;
  for (const bool thorough : {false, true}) {
    Optimum best = profile.visit(profile.scale().position(limit.quantity), from, thorough).best;
    if (!(std::abs(best.value - region.cutoff()) < kOnCutoff)) continue;
    if (best.is_maximum()) return std::move(best.theta);
    break;
  }
  return {};
}

}  // namespace

class Intervals::Work {
 public:
  Work(const LogLikelihood& likelihood, Fixed fixed, Optimum top, Confidence confidence,
       bool expects_other_modes, double shortfall = 0)
      : top_(std::move(top)),
        confidence_(confidence),
        miss_((1 - confidence.level) / (confidence.side == Side::kBoth ? 2 : 1)),
        expects_other_modes_(expects_other_modes),
        // Where the supremum is 1, the likelihood is the chance of data as extreme as these.
        is_extreme_(confidence.method == Method::kAdjusted && !top_.is_maximum() &&
                    std::abs(top_.value) < kCertain),
        has_new_end_(confidence.method == Method::kAdjusted &&
                     gains_an_end(likelihood, fixed, top_)),
        root_(first_root(likelihood, fixed, shortfall)),
        region_(region_at(likelihood, std::move(fixed), root_)) {}

  // A plain interval spans the region about each rival, down to the same cutoff. An adjusted one
  // spans the interval that each would have as the estimate.
  void add_rivals() {
    if (confidence_.method == Method::kWald || !(root_ > 0)) return;
    const bool is_plain = confidence_.method == Method::kProfile;
    // What a narrow component gains by chance is about a standard exponential variable, or more.
    const double floor = region_.cutoff() + (is_plain ? 0 : std::log(miss_));
    for (Optimum& rival : rival_maxima(region_, floor)) {
      const double shortfall = is_plain ? top_.value - rival.value : 0;
      rivals_.push_back(std::make_unique<Work>(region_.likelihood(), region_.fixed(),
                                               std::move(rival), confidence_, false, shortfall));
    }
  }

  const Region& region() const { return region_; }
  const Confidence& confidence() const { return confidence_; }

  Limits limits(const Target& target, Side wanted = Side::kBoth) {
    Limits result{target.range.lower, target.range.upper, confidence_.method};
    for (const int side : {-1, 1}) {
      const Side other = side < 0 ? Side::kUpper : Side::kLower;
      if (confidence_.side == other || wanted == other) continue;
      const Bound found = furthest_bound(target, side);
      (side < 0 ? result.lower : result.upper) = found.value;
      if (found.method != confidence_.method) result.method = found.method;
    }
    return result;
  }

 private:
  // `shortfall` is how far the top lies below the fit, from which the cutoff is measured.
  double first_root(const LogLikelihood& likelihood, const Fixed& fixed, double shortfall) const {
    if (is_extreme_) return exact_root();
    // The misses of such fits come on top of those of regular ones, so they get half a share.
    if (has_new_end_) return root_of_end(likelihood, fixed, miss_ / 2);
    const double z = normal_quantile(miss_, Tail::kUpper);
    return shortfall == 0 ? z : std::sqrt(z * z - 2 * shortfall);
  }

  // At which the likelihood ratio is the chance of a miss.
  double exact_root() const { return std::sqrt(-2 * std::log(miss_)); }

  Region region_at(const LogLikelihood& likelihood, Fixed fixed, double root) const {
    const double fall = std::pow(std::max(std::abs(root), kLeastRoot), 2) / 2;
    Region region(likelihood, std::move(fixed), top_, top_.value - fall);
    if (expects_other_modes_) region.expect_other_modes();
    return region;
  }

  // Where a rival's profile cannot be followed, its own estimate still counts.
  Bound furthest_bound(const Target& target, int side) {
    Bound found = bound(target, side);
    for (const std::unique_ptr<Work>& rival : rivals_) {
      Bound other{target.function(rival->top_.theta), Method::kProfile};
      if (is_inside(other.value, target.range) || target.by_tails != nullptr)
        unless_failed([&] { return (other = rival->bound(target, side)).value; });
      if (side * (other.value - found.value) > 0) found = other;
    }
    return found;
  }

  Bound bound(const Target& target, int side) {
    if (confidence_.method == Method::kWald) return {wald(target, side), Method::kWald};
    if (confidence_.method == Method::kProfile || is_extreme_ || has_new_end_)
      return {plain(target, side, root_).quantity, confidence_.method};
    const bool has_kinks = has_free_kinks(region_.likelihood(), region_.fixed());
    if (has_kinks && top_.is_maximum()) return irregular(target, side);
    const ProfileLimit limit = plain(target, side, root_);
    const bool is_open = !is_inside(limit.quantity, target.range);
    if (has_kinks || (top_.is_maximum() && is_at_kink())) return {limit.quantity, Method::kProfile};
    // A profile that never meets the plain cutoff keeps its open end.
    if (is_open || (top_.is_maximum() && ModifiedRoot::is_negligible(region_)))
      return {limit.quantity, Method::kAdjusted};
    const double value = unless_failed([&] {
      return lacks_events(limit) ? plain(target, side, exact_root()).quantity
                                 : adjusted(target, side, limit);
    });
    if (std::isnan(value)) return {limit.quantity, Method::kProfile};
    const bool narrows = side * (value - limit.quantity) < 0;
    return {narrows && can_be_singular() ? limit.quantity : value, Method::kAdjusted};
  }

  bool lacks_events(const ProfileLimit& limit) const {
    return !top_.is_maximum() && root_ > 0 && !limit.theta.empty() &&
           falls_for_want_of_events(region_.likelihood(), region_.anchor().theta, limit.theta);
  }

  // r* takes the information to be of full rank all over the region. Where it may not be, as at a
  // skew normal's shape of 0, r* is trusted only to widen an interval.
  bool can_be_singular() const {
    const Sample* sample = built_in_sample(region_.likelihood());
    const Fixed& fixed = region_.fixed();
    return sample != nullptr && has_singular_submodel(sample->family().info()) &&
           std::all_of(fixed.begin(), fixed.end(), is_free);
  }

  // There the score is not 0, and some free parameter has no standard error.
  bool is_at_kink() const {
    const std::vector<double>& se = top_.uncertainty.se;
    const auto is_known = [](double x) { return !std::isnan(x); };
    return std::count_if(se.begin(), se.end(), is_known) < count_free(region_.fixed());
  }

  // An adjustment looks beyond the plain region, where a spike may lie.
  template <class Compute>
  static double unless_failed(Compute compute) {
    try {
      return compute();
    } catch (const NumericError&) {
      return kNaN;
    }
  }

  double wald(const Target& target, int side) const {
    if (!top_.is_maximum() || (target.by_tails != nullptr && target.by_tails->is_discrete()))
      return kNaN;
    const DeltaMethod found = region_.delta_method(target.function);
    return found.rest > 0 ? kNaN : target.function(top_.theta) + side * root_ * found.se;
  }

  const ProfileLimits& explored(const Target& target, double root) {
    const auto of = target.index ? ProfileLimits::Of::kParameters : ProfileLimits::Of::kFunctions;
    if (root == root_) {
      std::optional<ProfileLimits>& kept = target.index ? of_parameters_ : of_functions_;
      return kept ? *kept : kept.emplace(region_, of);
    }
    return recalibrated_.emplace(region_at(region_.likelihood(), region_.fixed(), root), of);
  }

  // Where the signed root of the likelihood-ratio statistic, outwards to that side, is `root`.
  ProfileLimit plain(const Target& target, int side, double root) {
    const Point& anchor = region_.anchor().theta;
    if (std::abs(root) < kLeastRoot && top_.is_maximum()) return {target.function(anchor), anchor};
    return profile_limit(explored(target, root), target, root > 0 ? side : -side);
  }

  const ModifiedRoot& modified() { return modified_ ? *modified_ : modified_.emplace(region_); }

  // NaN where r* has no basis.
  double adjusted(const Target& target, int side, ProfileLimit limit) {
    if (target.index) limit.theta = point_at_limit(region_, *target.index, limit);
    RootSearch found;
    if (top_.is_maximum()) {
      found = target.by_tails != nullptr ? search_by_tails(*target.by_tails, side, limit.quantity)
                                         : search(target, side, limit);
    }
    if (found.has_converged()) return found.quantity;
    // The profile may level off, or meet an edge, on the way. An adjustment from nearby then sets
    // the cutoff, and is trusted only to widen the interval.
    const double root = std::isnan(found.root) ? root_ + shift_nearby(target, side, limit.theta)
                                               : side * found.root;
    if (std::abs(root - root_) < kNegligibleAdjustment) return limit.quantity;
    if (!(root > root_ && root_ > 0)) return kNaN;
    const ProfileLimits wider(region_at(region_.likelihood(), region_.fixed(), root),
                              ProfileLimits::Of::kEllipsoid);
    const double further = profile_limit(wider, target, side).quantity;
    return side * (further - limit.quantity) > 0 ? further : kNaN;
  }

  // To first order r* - r depends on the parameters, and not on the data. So it can be taken nearer
  // to the estimate or, if that is at a boundary, from values typical of the point at the limit.
  // Where that point is at the boundary too, it is the adjustment of the smaller model there.
  double shift_nearby(const Target& target, int side, const Point& at_limit) {
    if (target.by_tails != nullptr) return kNaN;
    if (top_.is_maximum()) return shift_at(root_ / 3, modified(), target, side);
    const double typical = unless_failed([&] { return typical_shift(target, side, at_limit); });
    if (!std::isnan(typical)) return typical;
    if (target.index && is_at_edge(*target.index)) return kNaN;
    const std::optional<ModifiedRoot>& smaller = along_edge();
    return smaller ? shift_at(root_, *smaller, target, side) : kNaN;
  }

  // How much further out than `goal` r is, where r* is that.
  static double shift_at(double goal, const ModifiedRoot& root, const Target& target, int side) {
    return side * root.solve(target, side * goal, {}).root - goal;
  }

  bool is_at_edge(std::size_t index) const {
    return !is_inside(top_.theta[index], region_.likelihood().parameters()[index].range);
  }

  // Parameters that are at the edge are held just inside it, until the rest have a maximum.
  const std::optional<ModifiedRoot>& along_edge() {
    if (std::exchange(has_sought_edge_, true)) return modified_;
    const Point& anchor = region_.anchor().theta;
    Fixed held = region_.fixed();
    for (std::size_t i = 0; i < held.size() && !modified_; ++i) {
      if (!is_free(held[i]) || !is_at_edge(i)) continue;
      held[i] = anchor[i];
      const Optimum top = optimise(region_.likelihood(), anchor, held);
      if (top.is_maximum())
        modified_.emplace(Region(region_.likelihood(), held, top, top.value - 1));
    }
    return modified_;
  }

  double typical_shift(const Target& target, int side, const Point& at_limit) const {
    const Sample* sample = built_in_sample(region_.likelihood());
    if (sample == nullptr || at_limit.empty()) return kNaN;
    const OwnedObservations values = typical_values(*sample, at_limit);
    if (values.x.empty()) return kNaN;
    const Sample typical(sample->family(), values.view());
    const SampleLikelihood likelihood(typical);
    const Optimum top = optimise(likelihood, at_limit, region_.fixed());
    if (!top.is_maximum()) return kNaN;
    const ModifiedRoot root({likelihood, region_.fixed(), top, top.value - 1});
    return shift_at(root_ / 3, root, target, side);
  }

  RootSearch search(const Target& target, int side, const ProfileLimit& limit) {
    const double goal = side * root_;
    if (limit.theta.empty()) return {};
    if (target.index) return modified().solve(target, goal, limit.theta);
    const double estimate = target.function(top_.theta);
    if (const auto range = range_of_one_sign(target.range, estimate, limit.quantity, 0.1)) {
      RootSearch found = modified().solve({target.function, *range}, goal, limit.theta);
      if (found.has_converged()) return found;
    }
    return modified().solve(target, goal, limit.theta);
  }

  // The same steps as QuantileFunction::limit_by_tails(), with r* in the place of r.
  RootSearch search_by_tails(const QuantileFunction& quantile, int side, double x) {
    constexpr int kMostRounds = 20;
    const double estimate = quantile(top_.theta);
    RootSearch found;
    for (int round = 0; round < kMostRounds; ++round) {
      const ParameterFunction log_odds = quantile.log_odds_at(x, side);
      if (std::isinf(log_odds(top_.theta))) return {kNaN, x};
      found = modified().solve({log_odds}, side * root_, {});
      if (!found.has_converged()) return found;
      found.quantity = quantile(found.theta);
      // After the first round x is within reach, so that a step back finds nothing new.
      if (round > 0 && side * (found.quantity - x) < 0 && quantile.is_discrete()) return {kNaN, x};
      if (std::isinf(found.quantity) || quantile.is_last_step(estimate, x, found.quantity))
        return found;
      x = found.quantity;
    }
    return {found.root};
  }

  // A side that cannot miss its share, as the inner side of an end cannot, leaves it to the other.
  Bound irregular(const Target& target, int side) {
    const EstimationError error(region_, target.function);
    double shift = 0;
    if (error.has_smooth_part() && !ModifiedRoot::is_negligible(region_)) {
      const auto root = [&] { return modified().solve(target, side * root_, {}).root; };
      shift = side * unless_failed(root) - root_;
    }
    if (!error.has_ends() && (!error.has_smooth_part() || std::isnan(shift)))
      return {plain(target, side, root_).quantity, Method::kProfile};
    const double spare = confidence_.side == Side::kBoth ? miss_ - error.chance_beyond(-side) : 0;
    double root = error.root(side, miss_ + std::max(spare, 0.0), unless_missing(shift, 0));
    if (error.has_ends() && root_ > 0) root = std::max(root, 0.0);
    return {plain(target, side, root).quantity, Method::kAdjusted};
  }

  Optimum top_;
  Confidence confidence_;
  double miss_;  // the chance of it, on each side that has a bound
  bool expects_other_modes_, is_extreme_, has_new_end_;
  double root_;  // r at the region's cutoff. It is negative for a bound that misses more than half.
  Region region_;
  std::optional<ProfileLimits> of_parameters_, of_functions_, recalibrated_;
  std::optional<ModifiedRoot> modified_;  // of the smaller model, if the top is at an edge
  bool has_sought_edge_ = false;
  std::vector<std::unique_ptr<Work>> rivals_;
};

Intervals::Intervals(const LogLikelihood& likelihood, Fixed fixed, Optimum top,
                     Confidence confidence, bool expects_other_modes)
    : work_(std::make_unique<Work>(likelihood, std::move(fixed), std::move(top), confidence,
                                   expects_other_modes)) {
  work_->add_rivals();
}

Intervals::~Intervals() = default;

const Point& Intervals::anchor() const { return work_->region().anchor().theta; }

const Confidence& Intervals::confidence() const { return work_->confidence(); }

Limits Intervals::of_parameter(std::size_t index) const {
  const Interval range = work_->region().likelihood().parameters()[index].range;
  return work_->limits({{[index](Doubles theta) { return theta[index]; }, range, index}});
}

Limits Intervals::of_function(const ParameterFunction& function, Interval range, Side wanted,
                              const ValuesOnSpike& on_spike) const {
  if (const double estimate = function(anchor()); !std::isfinite(estimate)) {
    throw InputError("`fun` gives " + to_text(estimate) +
                     " at the estimate, but must be finite there.");
  }
  return work_->limits({{function, range}, nullptr, on_spike}, wanted);
}

Limits Intervals::of_quantile(const Family& family, double p, Doubles size,
                              const FamilyParameters& at) const {
  const QuantileFunction quantile(family, p, size, at);
  Interval range = family.info().support.range;
  if (!size.empty()) range.upper = size[0];
  const double estimate = quantile(anchor());
  const bool is_regular = quantile.is_regular(anchor());
  if (is_regular ? !is_inside(estimate, range) : std::isnan(estimate)) {
    throw NumericError("The quantile for " + to_text(p) + " comes out as " + to_text(estimate) +
                       ", so its interval cannot be computed.");
  }
  return work_->limits({{quantile, range}, is_regular ? nullptr : &quantile});
}

std::optional<Optimum> supremum(const LogLikelihood& likelihood, const Fixed& fixed) {
  const std::vector<Optimum> optima =
      optimise_from_each(likelihood, likelihood.starts(fixed), fixed, kInf);
  const auto lower = [](const Optimum& a, const Optimum& b) { return a.value < b.value; };
  Optimum top = *std::max_element(optima.begin(), optima.end(), lower);
  if (std::abs(top.value) < kCertain) {
    top.value = 0;
  } else if (top.termination != Termination::kLevelsOff && top.termination != Termination::kFlat) {
    return {};
  }
  top.termination = Termination::kLevelsOff;
  return top;
}

}  // namespace yudo
