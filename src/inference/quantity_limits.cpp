#include "inference/quantity_limits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "families/conditional.h"
#include "families/custom_family.h"
#include "inference/quick_mean.h"
#include "numerics/errors.h"
#include "numerics/link.h"

namespace yudo {
namespace {

// A search takes a few hundred of Newton's steps, but on a region that runs out to the edges of a
// family it can take a million. With a quadrature at each point, that would be many minutes.
constexpr std::size_t kMostSteps = 8000;
constexpr std::size_t kMostStepsInR = 2000;  // for a family that is not native

class QuantityInterval {
 public:
  using Kind = Quantity::Kind;

  QuantityInterval(const Intervals& intervals, const Quantity& quantity, const Family& family,
                   double at, double size, const FamilyParameters& parameters)
      : intervals_(intervals),
        quantity_(quantity),
        family_(family),
        conditional_(family, quantity.given),
        at_(at),
        size_(size),
        parameters_(parameters),
        anchor_(point(intervals.anchor())),
        range_(quantity.range(family, at, size)),
        estimate_(quantity(family, anchor_, at, size)) {}

  Limits limits() const {
    switch (quantity_.kind) {
      case Kind::kMean:
      case Kind::kTailMean:
        return of_mean();
      case Kind::kQuantile:
      case Kind::kUpperQuantile:
        return of_quantile();
      case Kind::kCdf:
      case Kind::kSurvival:
      case Kind::kCumulativeHazard:
        return of_probability();
      case Kind::kHazard:
      case Kind::kDensity:
        break;
    }
    if (is_inside(estimate_, range_)) return directly();
    return can_change() ? unadjusted(kNaN, kNaN) : unadjusted(estimate_, estimate_);
  }

 private:
  Doubles sizes() const { return {&size_, std::isnan(size_) ? 0U : 1U}; }

  Point point(Doubles theta) const {
    return parameters_ ? parameters_(theta) : Point(theta.begin(), theta.end());
  }

  // sign times a quantity under the same condition, as a function of the likelihood's parameters.
  ParameterFunction function(Kind kind, double at, double sign = 1) const {
    return [this, other = Quantity{kind, quantity_.given}, at, sign](Doubles theta) {
      const Point own = point(theta);
      double value = kNaN;
      if (takes_quadrature(other.kind, at, own)) {
        count_quadrature(theta.size());
        if (!quick_mean_) quick_mean_.emplace(family_, quantity_, at_, anchor_);
        value = (*quick_mean_)(own);
      }
      return sign * (std::isnan(value) ? other(family_, own, at, size_) : value);
    };
  }

  bool takes_quadrature(Kind kind, double at, Doubles family_parameters) const {
    if (kind != Kind::kMean) return kind == Kind::kTailMean;
    return at < kInf || std::isnan(conditional_.moments(family_parameters, size_).mean);
  }

  // The central differences of one step take p^2 + p + 1 values, for p parameters.
  void count_quadrature(std::size_t p) const {
    const std::size_t steps = family_.is_native() ? kMostSteps : kMostStepsInR;
    if (++quadratures_ <= steps * (p * p + p + 1)) return;
    throw NumericError(
        "The search for the limits of this mean does not settle, as happens where the data are too "
        "few to determine every parameter. Fit a simpler family, or fix a parameter with `fixed`.");
  }

  double at_anchor(Kind kind, double at) const { return function(kind, at)(intervals_.anchor()); }

  Limits directly() const { return intervals_.of_function(function(quantity_.kind, at_), range_); }

  // Limits that needed no search, and so had no adjustment to fall back from.
  Limits unadjusted(double lower, double upper) const {
    return {lower, upper, intervals_.confidence().method};
  }

  // The range, less any side on which a bound is asked for: that is `lower` or `upper`.
  Limits on_sides_asked(double lower, double upper) const {
    const Side side = intervals_.confidence().side;
    return unadjusted(side == Side::kUpper ? range_.lower : lower,
                      side == Side::kLower ? range_.upper : upper);
  }

  bool is_wald() const { return intervals_.confidence().method == Method::kWald; }

  // Whether other parameters could give a value at `at_` another probability than 0 or 1.
  bool can_change() const {
    const Interval values = Quantity{Kind::kQuantile, quantity_.given}.range(family_, 0, size_);
    return family_.info().support.moves && is_inside(at_, values);
  }

  // An unbounded likelihood pays for any move of the mass, so on a spike a quantile can be anywhere
  // in the support. The exception is one that is the location, as a t's median is.
  ValuesOnSpike quantiles_on_spike() const {
    if (estimate_ == anchor_[0]) return {};
    return [this](Doubles theta) { return conditional_.support(point(theta), size_); };
  }

  Limits of_quantile() const {
    if (has_regular_quantiles(family_, anchor_) && is_inside(estimate_, range_)) {
      return intervals_.of_function(function(quantity_.kind, at_), range_, Side::kBoth,
                                    quantiles_on_spike());
    }
    const bool is_whole = quantity_.given.lower == -kInf && quantity_.given.upper == kInf;
    Limits found = intervals_.of_quantile(is_whole ? family_ : conditional_,
                                          quantity_.kind == Kind::kQuantile ? at_ : 1 - at_,
                                          sizes(), parameters_);
    if (is_wald()) return found;
    found.lower = std::clamp(found.lower, range_.lower, range_.upper);
    found.upper = std::clamp(found.upper, range_.lower, range_.upper);
    return found;
  }

  // The search follows the smaller tail, which has the digits of both, or its log if it is tiny.
  // Its sign makes it rise with the quantity.
  Limits of_probability() const {
    constexpr double kLogTiny = -30;
    const bool is_hazard = quantity_.kind == Kind::kCumulativeHazard;
    if (is_hazard && is_inside(estimate_, {std::exp(kLogTiny), kInf})) return directly();
    if (std::isnan(estimate_)) return unadjusted(kNaN, kNaN);
    const Tail tail = at_anchor(Kind::kCdf, at_) < 0.5 ? Tail::kLower : Tail::kUpper;
    const double sign = (quantity_.kind == Kind::kSurvival) == (tail == Tail::kUpper) ? 1 : -1;
    const double log_estimate = log_tail(tail, anchor_);
    Limits found{};
    if (log_estimate == -kInf) {
      found = sign > 0 ? unadjusted(0, greatest_tail(tail, sign))
                       : unadjusted(-greatest_tail(tail, sign), 0);
    } else if (log_estimate > kLogTiny || is_wald()) {
      found = intervals_.of_function(
          function(tail == Tail::kLower ? Kind::kCdf : Kind::kSurvival, at_, sign),
          {std::min(sign, 0.0), std::max(sign, 0.0)});
    } else {
      found = intervals_.of_function([&](Doubles t) { return sign * log_tail(tail, point(t)); },
                                     sign > 0 ? Interval{-kInf, 0} : Interval{0, kInf});
      for (double* limit : {&found.lower, &found.upper}) *limit = sign * std::exp(sign * *limit);
    }
    for (double* limit : {&found.lower, &found.upper}) {
      if (sign < 0) *limit = is_hazard ? -std::log(std::abs(*limit)) : 1 + *limit;
    }
    const Limits asked = on_sides_asked(found.lower, found.upper);
    return {asked.lower, asked.upper, found.method};
  }

  double log_tail(Tail tail, Doubles family_parameters) const {
    double log = kNaN;
    conditional_.evaluate(part_of(tail), family_parameters, {&at_, 1}, sizes(), {&log, 1});
    return log;
  }

  // The upper limit of a tail that is estimated as 0, past an end of the support. It is the
  // probability whose quantile has `at_` for its outer limit, and is found by bisection in its log.
  double greatest_tail(Tail tail, double sign) const {
    constexpr double kLeast = 1e-15;  // a limit below this is given as 0
    constexpr int kBisections = 26;
    const bool is_asked = intervals_.confidence().side != (sign > 0 ? Side::kLower : Side::kUpper);
    if (!is_asked || is_wald() || !can_change() || !has_regular_quantiles(family_, anchor_))
      return 0;
    const double outward = sign_of(tail);
    const auto reaches = [&](double p) {
      const Kind kind = tail == Tail::kLower ? Kind::kQuantile : Kind::kUpperQuantile;
      const Limits found = intervals_.of_function(function(kind, p, sign * outward));
      return (sign > 0 ? found.upper : -found.lower) >= outward * at_;
    };
    if (!reaches(kLeast)) return 0;
    Interval logs{std::log(kLeast), 0};
    for (int i = 0; i < kBisections; ++i) {
      const double middle = (logs.lower + logs.upper) / 2;
      (reaches(std::exp(middle)) ? logs.lower : logs.upper) = middle;
    }
    return std::exp(logs.upper);
  }

  double tail_index(Tail tail, Doubles family_parameters) const {
    const double known = conditional_.moments(family_parameters, size_).index(tail);
    return std::isnan(known) ? apparent_index(tail, family_parameters) : known;
  }

  // For a family that does not state it: from the density far out, if that falls there as a power.
  double apparent_index(Tail tail, Doubles family_parameters) const {
    constexpr double kRatio = 100;  // of each distance to the last
    constexpr double kSteady = 1e-3;
    if (!magnitude_) {
      std::array<double, 2> quartiles{};
      conditional_.quantile(Tail::kLower, anchor_, std::array{0.25, 0.75}, sizes(), quartiles);
      magnitude_ =
          std::max({-quartiles[0], quartiles[1], family_.info().support.discrete ? 1.0 : 0});
    }
    double x = sign_of(tail) * 1e5 * *magnitude_;
    if (family_.info().support.discrete) x = std::round(x);
    std::array<double, 3> logs{};
    conditional_.evaluate(Part::kDensity, family_parameters,
                          std::array{x, x * kRatio, x * kRatio * kRatio}, sizes(), logs);
    const double nearer = (logs[0] - logs[1]) / std::log(kRatio);
    const double further = (logs[1] - logs[2]) / std::log(kRatio);
    return std::abs(further - nearer) < kSteady && further > 1 ? further - 1 : kInf;
  }

  // Whether the mean reaches into that tail, and the family can make the tail too heavy for it.
  bool may_diverge(Tail tail) const {
    const bool is_tail_mean = quantity_.kind == Kind::kTailMean;
    if (tail == Tail::kLower) return !is_tail_mean && std::isfinite(tail_index(tail, anchor_));
    if (!is_tail_mean && at_ < kInf) return false;
    const double index = tail_index(tail, anchor_);
    // Where the parameters set the support, a bounded tail can become a heavy one.
    return std::isfinite(index) || (index == kInf && range_.upper == kInf &&
                                    family_.info().support.moves && !may_diverge(Tail::kLower));
  }

  Limits of_mean() const {
    if (range_.lower == range_.upper) return unadjusted(estimate_, estimate_);
    const bool below = may_diverge(Tail::kLower);
    const bool above = may_diverge(Tail::kUpper);
    if (is_wald()) return std::isfinite(estimate_) ? directly() : unadjusted(kNaN, kNaN);
    if (above && tail_index(Tail::kUpper, anchor_) == 0) return with_mass_at_infinity();
    if (!below && is_inside(estimate_, range_) && may_gain_mass_at_infinity())
      return intervals_.of_function(function(quantity_.kind, at_), range_, Side::kLower);
    if (!below && excess_at_top(anchor_) > 0) return down_from_top();
    if (below != above) return across_pole(above ? Tail::kUpper : Tail::kLower);
    if (!std::isfinite(estimate_) || (below && may_have_no_mean()))
      return unadjusted(range_.lower, range_.upper);
    return is_inside(estimate_, range_) ? directly() : on_sides_asked(estimate_, estimate_);
  }

  // The mean is infinite unless that mass may be 0. It is then at least that of the finite values.
  Limits with_mass_at_infinity() const {
    constexpr double kNoMass = 1e-10;
    if (intervals_.confidence().side == Side::kUpper) return unadjusted(range_.lower, kInf);
    const Limits mass =
        intervals_.of_function(function(Kind::kSurvival, kLargest), {0, 1}, Side::kLower);
    if (mass.lower > kNoMass) return unadjusted(kInf, kInf);
    const Quantity finite{quantity_.kind, {quantity_.given.lower, 1e300}};
    const QuantityInterval of_finite(intervals_, finite, family_, at_, size_, parameters_);
    if (!is_inside(of_finite.estimate_, range_)) return unadjusted(range_.lower, kInf);
    return intervals_.of_function(of_finite.function(finite.kind, at_), range_, Side::kLower);
  }

  // Whether a parameter may have the other sign, at which some mass is at infinity, as a Gompertz's
  // shape may. The mean leaps to infinity there, with no pole that a search could follow.
  bool may_gain_mass_at_infinity() const {
    if (range_.upper < kInf || !family_.is_native()) return false;
    for (std::size_t k = 0; k < anchor_.size(); ++k) {
      Point other = anchor_;
      other[k] = -other[k];
      if (!family_.info().parameters[k].admits(other[k]) || tail_index(Tail::kUpper, other) != 0)
        continue;
      const auto towards_other = [&](Doubles theta) { return point(theta)[k] / other[k]; };
      if (intervals_.of_function(towards_other, {}, Side::kUpper).upper > 0) return true;
    }
    return false;
  }

  // A mean stays at the top of its range while its limit is below the support, or while the
  // greatest count fills its tail. This is how far the parameters are within that plateau.
  double excess_at_top(Doubles family_parameters) const {
    if (range_.upper == kInf) return 0;
    const Support& support = family_.info().support;
    if (quantity_.kind == Kind::kMean) {
      if (!support.moves) return 0;
      return std::max(conditional_.support(family_parameters, size_).lower - range_.upper, 0.0);
    }
    if (!support.discrete) return 0;
    const Quantity mass{Kind::kDensity, quantity_.given};
    return std::max(mass(family_, family_parameters, range_.upper, size_) - (1 - at_), 0.0);
  }

  // The excess gives the search a slope to follow off the plateau.
  Limits down_from_top() const {
    const ParameterFunction mean = function(quantity_.kind, at_);
    Limits found = intervals_.of_function(
        [&](Doubles theta) { return mean(theta) + excess_at_top(point(theta)); });
    for (double* limit : {&found.lower, &found.upper})
      *limit = std::clamp(*limit, range_.lower, range_.upper);
    return found;
  }

  // For two heavy tails. A mean that does not exist could be anything.
  bool may_have_no_mean() const {
    const double sign = intervals_.confidence().side == Side::kLower ? -1 : 1;
    const Limits found = intervals_.of_function([&](Doubles theta) {
      const Point own = point(theta);
      return sign / std::min(tail_index(Tail::kLower, own), tail_index(Tail::kUpper, own));
    });
    return (sign > 0 ? found.upper : -found.lower) >= 1;
  }

  // A mean has a pole where its tail's index is 1, and is infinite beyond. With z the mean in units
  // of the distribution, z - sqrt(z^2 + 1) rises to 0 at the pole, and (1 - index) / 2 carries it
  // on at about the same slope. The interval of that function has no pole to meet.
  Limits across_pole(Tail tail) const {
    constexpr double kNearPole = 1e-3;  // the error of an apparent index
    const double sign = sign_of(tail);
    if (tail_index(tail, anchor_) == 0) return unadjusted(range_.lower, range_.upper);
    const Kind outer = tail == Tail::kUpper ? Kind::kUpperQuantile : Kind::kQuantile;
    const double share = quantity_.kind == Kind::kTailMean ? 1 - at_ : 0.75;
    const double centre = at_anchor(outer, share);
    double unit = std::abs(at_anchor(outer, share / 4) - centre);
    if (!(unit > 0)) unit = std::isfinite(estimate_) ? std::abs(estimate_ - centre) : 1;
    const ParameterFunction mean = function(quantity_.kind, at_);
    Limits found = intervals_.of_function([&](Doubles theta) {
      const double index = tail_index(tail, point(theta));
      const double value = index < 1 - kNearPole ? kNaN : mean(theta);
      if (index < 1 + kNearPole && !std::isfinite(value))
        return sign * std::max(1 - index, 0.0) / 2;
      return -sign * std::exp(-std::asinh(sign * (value - centre) / unit));
    });
    for (double* limit : {&found.lower, &found.upper}) {
      const double gap = -sign * *limit;
      *limit = gap <= 0 ? sign * kInf : centre + sign * unit * (1 / gap - gap) / 2;
      *limit = std::clamp(*limit, range_.lower, range_.upper);
    }
    return found;
  }

  const Intervals& intervals_;
  const Quantity& quantity_;
  const Family& family_;
  Conditional conditional_;
  double at_, size_;
  const FamilyParameters& parameters_;
  Point anchor_;  // the family's parameters at the estimate
  Interval range_;
  double estimate_;
  mutable std::optional<double> magnitude_;  // of the values at the estimate, once it is needed
  mutable std::optional<QuickMean> quick_mean_;
  mutable std::size_t quadratures_ = 0;
};

}  // namespace

Limits quantity_limits(const Intervals& intervals, const Quantity& quantity, const Family& family,
                       double at, double size, const FamilyParameters& parameters) {
  if (std::isnan(at)) return {kNaN, kNaN, intervals.confidence().method};
  return QuantityInterval(intervals, quantity, family, at, size, parameters).limits();
}

}  // namespace yudo
