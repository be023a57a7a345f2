#include "mle/mixture_fit.h"

#include <algorithm>
#include <cmath>
#include <exception>
#include <optional>
#include <utility>

#include "mle/failure.h"
#include "mle/mixture_edges.h"
#include "mle/mixture_search.h"
#include "mle/search.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// On a flat ridge, a rough search can stop this far below its maximum.
constexpr double kRoughShortfall = 0.5;
// Its ratio of spreads can be too high by this factor.
constexpr double kRoughRatio = 1.2;
// How many rough maxima are verified at most, within the limit on the spreads and beyond it.
constexpr std::size_t kMostVerified = 12;
constexpr std::size_t kMostVerifiedBeyondLimit = 4;

struct Finalist {
  Fit fit;        // in the parameters of its submixture
  double binned;  // the log-likelihood that the search saw there
};

double binned_value(const std::optional<Finalist>& finalist) {
  return finalist ? finalist->binned : -kInf;
}

// Takes the search's rough maxima to the whole sample, the highest first.
class Verification {
 public:
  Verification(const SampleLikelihood& likelihood, const MixtureSearch& search, bool needs_order)
      : likelihood_(likelihood),
        search_(search),
        limit_(search.model().mixture.wrapping().max_ratio),
        margin_(kRoughShortfall + search.error()),
        needs_order_(needs_order) {}

  std::optional<Fit> fit() {
    std::optional<Finalist> best = best_of(search_.whole());
    if (!best) return {};
    Fit fit = std::move(best->fit);
    const MixtureModel& model = search_.model();
    likelihood_.move_to(model.fixed, fit.estimate);
    fit.edge = describe_mixture_edge(model.family, fit.estimate, model.fixed);
    const double higher = fit.log_likelihood + 100 * tolerance(likelihood_, fit.log_likelihood);
    if (set_aside_.log_likelihood > higher) fit.set_aside = set_aside_;
    if (unfinished_.value > higher) {
      if (unfinished_.termination == Termination::kStalled || has_fewer_components(fit))
        throw_no_maximum(likelihood_, unfinished_);
      if (unfinished_.termination == Termination::kLevelsOff)
        fit.higher_edge = describe_edge(likelihood_, unfinished_);
    } else {
      weigh_higher_points(fit, best->binned + search_.error());
    }
    return fit;
  }

  [[noreturn]] void throw_failure() const {
    if (set_aside_.log_likelihood > -kInf) {
      throw NoMleError(
          "at each local maximum one component is over `max_ratio` times narrower than "
          "another, and at the highest it is " +
          to_text(std::round(set_aside_.ratio)) + " times");
    }
    if (failure_) std::rethrow_exception(failure_);
    if (unfinished_.value > -kInf) throw_no_maximum(likelihood_, unfinished_);
    if (search_.whole().highest_spike() > -kInf)
      throw NoMleError("it rises without bound as a component narrows onto one value");
    throw_no_maximum(
        likelihood_,
        optimise(likelihood_, likelihood_.starts(search_.model().fixed)[0], search_.model().fixed));
  }

 private:
  const Observations& data() const { return likelihood_.sample().observations(); }

  // Searches may have passed points above the fit on their way to no maximum that counts. `level`
  // is the fit's log-likelihood as they would see it.
  void weigh_higher_points(Fit& fit, double level) const {
    const Sample& sample = likelihood_.sample();
    const bool is_smaller = has_fewer_components(fit);
    const bool has_set_aside = fit.set_aside.log_likelihood > -kInf;
    const double lead = search_.whole().highest_within_limit() - level;
    // They lead to the maximum that was set aside if it is higher still.
    const bool is_outclassed =
        lead > price_of_component() && fit.log_likelihood + lead > fit.set_aside.log_likelihood;
    const bool is_passed =
        is_smaller && !has_set_aside && highest_seen() > level + 10 * kSameMaximum;
    if (!is_outclassed && !is_passed) return;
    // Only a likelihood that is unbounded for any data has its estimate at a lower maximum.
    if (!sample.has_exact() || sample.family().info().support.discrete)
      throw NoMleError("it keeps rising as a component narrows, or moves away from the data");
    if (is_smaller && is_outclassed) {
      throw NoMleError(
          "fewer components fit far worse, but with this many it rises without bound as one "
          "narrows onto a value that lies apart. Look for outliers, or give the components one "
          "spread with `common`");
    }
    fit.higher_edge = "a component narrows onto one value";
  }

  // A narrow component gains a little from any extreme value. The data call for one that gains more
  // than the BIC charges for its parameters (Schwarz 1978).
  double price_of_component() const {
    const MixtureModel& model = search_.model();
    const double parameters = static_cast<double>(model.mixture.layout().count + 1) /
                              static_cast<double>(model.mixture.size());
    return parameters / 2 * std::log(std::max(likelihood_.sample().weight(), 2.0));
  }

  double highest_seen() const {
    const Submixture& whole = search_.whole();
    double highest = std::max(whole.highest_spike(), whole.highest_within_limit());
    for (const LocalMaximum& maximum : whole.maxima()) {
      if (has_needed_order(maximum)) highest = std::max(highest, maximum.value);
    }
    return highest;
  }

  bool has_fewer_components(const Fit& fit) const {
    const Mixture* mixture = mixture_within(*fit.distribution.family);
    return mixture == nullptr || mixture->size() < search_.model().mixture.size();
  }

  bool has_needed_order(const LocalMaximum& maximum) const {
    return maximum.is_in_order || !needs_order_;
  }

  bool may_count(const LocalMaximum& maximum) const {
    return maximum.ratio <= kRoughRatio * limit_ && has_needed_order(maximum);
  }

  std::vector<const Submixture*> smaller_than(const Submixture& larger) const {
    if (search_.model().has_fixed_weights()) return {};
    return search_.smaller_than(larger);
  }

  // The most that the smaller mixtures were seen to reach.
  double reach_below(const Submixture& larger) const {
    double reach = -kInf;
    for (const Submixture* smaller : smaller_than(larger)) {
      reach = std::max(reach, reach_below(*smaller));
      for (const LocalMaximum& maximum : smaller->maxima()) {
        if (may_count(maximum)) reach = std::max(reach, maximum.value);
      }
    }
    return reach;
  }

  std::optional<Finalist> only_component(const Submixture& single) {
    try {
      Fit fit = fit_only_component(*single.family(), data(), single.fixed());
      const bool is_same = search_.error() == 0 || single.maxima().empty();
      const double binned =
          is_same ? fit.log_likelihood : single.verify(single.maxima()[0].theta).value;
      return Finalist{std::move(fit), binned};
    } catch (const Error&) {
      failure_ = std::current_exception();
      return {};
    }
  }

  std::optional<Finalist> best_below(const Submixture& larger) {
    std::optional<Finalist> best;
    for (const Submixture* smaller : smaller_than(larger)) {
      std::optional<Finalist> found = best_of(*smaller);
      if (!found || !beats(*found, best)) continue;
      std::vector<std::size_t> places;
      for (const std::size_t place : smaller->places()) {
        const auto at = std::find(larger.places().begin(), larger.places().end(), place);
        places.push_back(static_cast<std::size_t>(at - larger.places().begin()));
      }
      best = {in_larger_mixture(std::move(found->fit), smaller->mixture().layout(),
                                larger.mixture().layout(), places),
              found->binned};
    }
    return best;
  }

  bool beats(const Finalist& found, const std::optional<Finalist>& best) const {
    if (!best) return true;
    const double value = best->fit.log_likelihood;
    return found.fit.log_likelihood > value + tolerance(likelihood_, value) / 10;
  }

  void keep_higher(std::optional<Finalist>& best, std::optional<Finalist> found) const {
    if (found && beats(*found, best)) best = std::move(found);
  }

  // Where the two are level, the mixture with fewer components is the fit.
  std::optional<Finalist> best_of(const Submixture& submixture) {
    if (submixture.places().size() == 1) return only_component(submixture);
    std::optional<Finalist> best;
    std::optional<Finalist> below;
    std::vector<double> seen;
    const double reach = reach_below(submixture);
    bool has_looked_below = false;
    const auto look_below = [&] {
      if (std::exchange(has_looked_below, true)) return;
      below = best_below(submixture);
      if (below) seen.push_back(below->binned);
    };
    std::size_t within = 0;
    std::size_t beyond = 0;
    for (const LocalMaximum& maximum : submixture.maxima()) {
      if (maximum.value < reach + margin_) look_below();
      const double known = std::max(binned_value(best), binned_value(below));
      if (maximum.value < known - margin_ || within == kMostVerified) break;
      if (!has_needed_order(maximum)) continue;
      const bool is_of_note = maximum.value > known && beyond < kMostVerifiedBeyondLimit &&
                              !(set_aside_.log_likelihood > maximum.value - margin_);
      if (!may_count(maximum) && !is_of_note) continue;
      ++(may_count(maximum) ? within : beyond);
      keep_higher(best, verified(submixture, maximum, seen));
    }
    if (!best || best->binned < reach + margin_) look_below();
    return best && beats(*best, below) ? best : below;
  }

  // Empty if it is no maximum, is one that has been `seen`, or does not count.
  std::optional<Finalist> verified(const Submixture& submixture, const LocalMaximum& rough,
                                   std::vector<double>& seen) {
    const Optimum top = submixture.verify(rough.theta);
    const auto is_level = [&](double value) {
      return std::abs(value - top.value) <= 10 * tolerance(likelihood_, value);
    };
    const bool is_spike = top.termination == Termination::kUnbounded ||
                          submixture.mixture().spread_ratio(top.theta) > kSpikeRatio;
    if (is_spike || std::any_of(seen.begin(), seen.end(), is_level)) return {};
    if (!top.is_maximum() && !may_count(rough)) return {};
    seen.push_back(top.value);

    Optimum ended;
    const auto fit_near = [&](const Point& start) {
      return fit_mixture_near(submixture.family(), data(), submixture.fixed(),
                              submixture.in_order(start), ended);
    };
    const auto is_out_of_order = [&](const Fit& fit) {
      return fit.distribution.family == submixture.family().get() &&
             submixture.mixture().disorder(fit.estimate, submixture.fixed()) > 0;
    };
    std::optional<Fit> fit = fit_near(top.is_maximum() ? top.theta : rough.theta);
    if (fit && is_out_of_order(*fit)) fit = fit_near(fit->estimate);
    if (!fit) note_unfinished(submixture, std::move(ended));
    if (!fit || (needs_order_ && is_out_of_order(*fit))) return {};
    const Distribution& fitted = fit->distribution;
    const double ratio = mixture_within(*fitted.family)->spread_ratio(fitted.theta);
    if (ratio <= limit_) return Finalist{*std::move(fit), top.value};
    if (fit->log_likelihood > set_aside_.log_likelihood) set_aside_ = {fit->log_likelihood, ratio};
    return {};
  }

  void note_unfinished(const Submixture& submixture, Optimum ended) {
    if (&submixture != &search_.whole() || ended.value <= unfinished_.value) return;
    if (submixture.mixture().spread_ratio(ended.theta) <= limit_) unfinished_ = std::move(ended);
  }

  const SampleLikelihood& likelihood_;
  const MixtureSearch& search_;
  double limit_, margin_;
  bool needs_order_;
  SetAside set_aside_;
  Optimum unfinished_;  // the highest search within the limit that found no maximum
  std::exception_ptr failure_;
};

void check_fixed_weights(const Mixture& mixture, const Fixed& fixed) {
  const std::vector<std::size_t>& weights = mixture.layout().weights;
  double total = 0;
  for (const std::size_t i : weights) total += unless_missing(fixed[i], 0);
  const auto is_zero = [&](std::size_t i) { return fixed[i] == 0; };
  if (total >= 1 || std::any_of(weights.begin(), weights.end(), is_zero)) {
    throw InputError(
        "The weights in `fixed` must each be above 0 and add up to less than 1, so that every "
        "component has some. Otherwise fit fewer components.");
  }
}

}  // namespace

Fit maximise_mixture(const SampleLikelihood& likelihood, const Fixed& fixed) {
  check_fixed_weights(*mixture_within(likelihood.sample().family()), fixed);
  const MixtureSearch search(likelihood.sample(), fixed);
  Verification in_order(likelihood, search, true);
  if (std::optional<Fit> fit = in_order.fit()) return *std::move(fit);
  // What is fixed may leave no maximum in the order of the medians.
  if (std::optional<Fit> fit = Verification(likelihood, search, false).fit())
    return *std::move(fit);
  in_order.throw_failure();
}

}  // namespace yudo
