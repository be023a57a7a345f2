#include "mle/fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "families/registry.h"
#include "kernels/order.h"
#include "mle/verdict.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// Larger samples start from the fit of a subsample, so that few passes read all the data.
constexpr std::size_t kLargeSample = 20000;
constexpr std::size_t kSubsample = 4096;

// Log-likelihoods closer than this are level.
double tolerance(const LogLikelihood& likelihood, double value) {
  return std::isfinite(value) ? 1e-10 * (std::abs(value) + likelihood.weight()) : 0;
}

// The highest maximum, and the highest of the climbs that ended otherwise.
struct Leaders {
  Climb* maximum = nullptr;
  Climb* other = nullptr;

  explicit Leaders(std::vector<Climb>& climbs) {
    for (Climb& climb : climbs) {
      Climb*& leader = climb.ending == Ending::kMaximum ? maximum : other;
      if (leader == nullptr || climb.value > leader->value) leader = &climb;
    }
  }

  bool maximum_is_highest(const LogLikelihood& likelihood) const {
    if (maximum == nullptr) return false;
    return other == nullptr || other->value <= maximum->value + tolerance(likelihood, other->value);
  }
};

Fit interior_fit(Climb& top, const Family* family) {
  Distribution law{family, top.theta};
  return {std::move(top.theta), top.value, std::move(top.uncertainty), {}, std::move(law)};
}

bool has_free_kinks(const LogLikelihood& likelihood, const Held& held) {
  for (std::size_t i = 0; i < held.size(); ++i) {
    if (is_free(held[i]) && !likelihood.parameters()[i].regular) return true;
  }
  return false;
}

// The guesses know nothing of truncation, so under it none can be dismissed by its height.
std::vector<Climb> climb_from_guesses(const SampleLikelihood& likelihood, const Held& held,
                                      double at_limit) {
  const Sample& sample = likelihood.sample();
  return climb_from_each(likelihood, likelihood.starts(held), held,
                         sample.windows().empty() ? sample.weight() : kInf, at_limit);
}

// The distinct maxima of a subsample, or nothing if it has none.
std::vector<Point> subsample_maxima(const Sample& sample, const Held& held) {
  const std::size_t count = sample.observations().x.size();
  const Selection rows(sample.observations(),
                       spread_positions(count, std::max(kSubsample, count / 100)));
  std::vector<Point> maxima;
  std::vector<double> values;
  try {
    const Sample part(sample.family(), rows.view());
    const SampleLikelihood likelihood(part);
    for (Climb& climb : climb_from_guesses(likelihood, held, kNaN)) {
      const bool is_new = std::none_of(values.begin(), values.end(), [&](double value) {
        return std::abs(value - climb.value) <= tolerance(likelihood, value);
      });
      if (climb.ending != Ending::kMaximum || !is_new) continue;
      values.push_back(climb.value);
      maxima.push_back(std::move(climb.theta));
    }
  } catch (const InputError&) {
    return {};  // every chosen row was missing, or had weight 0
  }
  return maxima;
}

std::vector<Climb> search(const SampleLikelihood& likelihood, const Held& held, double at_limit) {
  const Sample& sample = likelihood.sample();
  if (has_free_kinks(likelihood, held)) {
    if (!sample.is_complete())
      return {climb_over_kinks(likelihood, likelihood.starts(held)[0], held)};
    Point start = std::move(likelihood.starts(held)[0]);
    Held with_kinks = held;
    for (std::size_t i = 0; i < held.size(); ++i) {
      if (!likelihood.parameters()[i].regular) with_kinks[i] = start[i];
    }
    return {climb(likelihood, std::move(start), with_kinks)};
  }
  // Sufficient statistics and tables of counts are small already.
  const Summary& exact = sample.exact().summary;
  const bool tabulated =
      sample.family().info().support.discrete && exact.max - exact.min < kSubsample;
  const bool costly = !tabulated && !(sample.has_sufficient_statistics() && sample.is_complete());
  if (costly && sample.observations().x.size() > kLargeSample && !sample.sufficient_summary()) {
    std::vector<Climb> climbs = climb_from_each(likelihood, subsample_maxima(sample, held), held,
                                                sample.weight(), at_limit);
    if (Leaders(climbs).maximum != nullptr) return climbs;
  }
  return climb_from_guesses(likelihood, held, at_limit);
}

// The fit of the limiting family, in this family's parameters. Empty if the held ones rule the
// edge out, or that family has no maximum either.
std::optional<Fit> fit_at_limit(const Sample& sample, const Held& held, const Limit& limit) {
  const std::size_t count = held.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (!std::isnan(limit.at_edge[i]) && !is_free(held[i])) return {};
  }
  Held carried;
  for (const int from : limit.source)
    carried.push_back(from < 0 ? kNaN : held[static_cast<std::size_t>(from)]);
  Fit reduced;
  try {
    reduced = maximise(Sample(built_in_family(limit.family), sample), carried);
  } catch (const NoMleError&) {
    return {};
  }
  Fit fit{limit.at_edge, reduced.log_likelihood, Uncertainty::unknown(count),
          reduced.edge.empty() ? limit.edge : limit.edge + ", " + reduced.edge,
          std::move(reduced.law)};
  for (std::size_t k = 0; k < carried.size(); ++k) {
    if (limit.source[k] < 0) continue;
    const auto i = static_cast<std::size_t>(limit.source[k]);
    fit.estimate[i] = reduced.estimate[k];
    fit.uncertainty.se[i] = reduced.uncertainty.se[k];
    for (std::size_t m = 0; m < carried.size(); ++m) {
      fit.uncertainty.correlation[i * count + static_cast<std::size_t>(limit.source[m])] =
          reduced.uncertainty.correlation[k * carried.size() + m];
    }
  }
  return fit;
}

std::optional<Fit> best_limit(const SampleLikelihood& likelihood, const Held& held) {
  std::optional<Fit> best;
  for (const Limit& limit : likelihood.sample().family().info().limits) {
    std::optional<Fit> fit = fit_at_limit(likelihood.sample(), held, limit);
    if (fit && (!best || fit->log_likelihood > best->log_likelihood)) best = std::move(fit);
  }
  return best;
}

// Counts whose probability rises to 1 at an edge have all the mass on one value, or on `size`.
std::optional<Fit> fit_at_point_mass(const SampleLikelihood& likelihood, const Held& held,
                                     const Climb& climb) {
  const Sample& sample = likelihood.sample();
  const Support& support = sample.family().info().support;
  const bool certain =
      climb.ending == Ending::kLevelsOff && climb.value > -1e-7 * likelihood.weight();
  if (!support.discrete || !certain) return {};

  const std::size_t count = held.size();
  Fit fit{held, 0, Uncertainty::unknown(count), describe_edge(likelihood.parameters(), climb)};
  for (std::size_t i = 0; i < count; ++i) {
    if (climb.heading[i] != 0)
      fit.estimate[i] = edge_value(likelihood.parameters()[i], climb.heading[i]);
  }
  // The mass has gone to one end or the other of what the rows allow.
  const Interval allowed =
      intersect({sample.covered().upper, sample.covered().lower}, support.range);
  std::array<double, 1> log_below{};
  const std::array<double, 1> lowest = {std::min(allowed.lower, allowed.upper)};
  const Doubles sizes = sample.observations().size;
  const std::array<double, 1> size = {std::accumulate(
      sizes.begin(), sizes.end(), 0.0, [](double a, double b) { return std::fmax(a, b); })};
  sample.family().evaluate(Part::kLowerTail, climb.theta, lowest, size, log_below);
  const bool goes_up = allowed.lower != allowed.upper && log_below[0] < -kLog2;
  const bool to_size =
      support.sized && goes_up && (allowed.lower > allowed.upper || allowed.upper == kInf);
  if (to_size) {
    fit.law = {&built_in_family("binomial"), {1}};
    return fit;
  }
  const double value = goes_up ? allowed.upper : allowed.lower;
  if (allowed.lower > allowed.upper || std::isinf(value)) return {};
  fit.law = {&built_in_family("point_mass"), {value}};
  return fit;
}

}  // namespace

Fit maximise(const LogLikelihood& likelihood, const Held& held) {
  std::vector<Climb> climbs =
      climb_from_each(likelihood, likelihood.starts(held), held, likelihood.weight());
  const Leaders leaders(climbs);
  if (!leaders.maximum_is_highest(likelihood)) throw_no_maximum(likelihood, *leaders.other);
  return interior_fit(*leaders.maximum, nullptr);
}

Fit maximise(const SampleLikelihood& likelihood, const Held& held) {
  const Family& family = likelihood.sample().family();
  check_not_degenerate(likelihood.sample(), held);
  std::optional<Fit> limit = best_limit(likelihood, held);
  std::vector<Climb> climbs = search(likelihood, held, limit ? limit->log_likelihood : kNaN);
  const auto level_with_limit = [&](const Climb& climb) {
    return limit && std::abs(climb.value - limit->log_likelihood) <=
                        100 * tolerance(likelihood, climb.value);
  };

  // Where the likelihood is unbounded, the estimate is the highest regular maximum, if there is
  // one.
  const auto is_regular = [&](const Climb& climb) {
    return climb.ending == Ending::kMaximum || level_with_limit(climb);
  };
  if (std::any_of(climbs.begin(), climbs.end(), is_regular)) {
    const auto is_spurious = [&](const Climb& climb) {
      if (is_regular(climb)) return false;
      // Only truncation gives these families a higher edge at which the likelihood is bounded.
      const bool bounded = climb.ending == Ending::kLevelsOff &&
                           !likelihood.sample().windows().empty() &&
                           !heads_for_search_floor(likelihood, climb);
      return climb.ending == Ending::kUnbounded || (family.info().unbounded && !bounded);
    };
    climbs.erase(std::remove_if(climbs.begin(), climbs.end(), is_spurious), climbs.end());
  }

  const Leaders leaders(climbs);
  const bool interior = leaders.maximum_is_highest(likelihood);
  Climb& top = interior ? *leaders.maximum : *leaders.other;
  if (limit) {
    const double slack = tolerance(likelihood, top.value);
    const bool unidentified =
        top.ending == Ending::kFlat && level_with_limit(top) && top.value < -slack;
    if (!unidentified && limit->log_likelihood >= top.value - (interior ? slack / 1000 : slack))
      return *std::move(limit);
  }
  if (interior) return interior_fit(top, &family);
  if (std::optional<Fit> point = fit_at_point_mass(likelihood, held, top)) return *std::move(point);
  throw_no_maximum(likelihood, top);
}

Fit maximise(const Sample& sample, const Held& held) {
  return maximise(SampleLikelihood(sample), held);
}

}  // namespace yudo
