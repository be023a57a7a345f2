#include "mle/search.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "families/submodels.h"
#include "kernels/order.h"
#include "mle/exploration.h"
#include "mle/threshold.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// Larger samples start from the fit of a subsample, so that few passes read all the data.
constexpr std::size_t kLargeSample = 20000;
constexpr std::size_t kSubsample = 4096;
// An exploration takes hundreds of passes, so a sample of over four times this size is thinned.
constexpr std::size_t kExploredRows = 80;

// Far outside a truncation window, the log-likelihood is the difference of two huge numbers. This
// bounds its error by how it changes over the last bits of the parameters.
double rounding_error(const SampleLikelihood& likelihood, const Optimum& found) {
  constexpr double kSafety = 10;
  double error = 0;
  if (likelihood.sample().windows().empty() || found.is_maximum()) return error;
  const double value = likelihood.value(found.theta);
  for (std::size_t i = 0; i < found.theta.size(); ++i) {
    for (const double bits : {-8, 8}) {
      Point moved = found.theta;
      moved[i] *= 1 + bits * kEpsilon;
      const double change = likelihood.admits(moved) ? likelihood.value(moved) - value : 0;
      if (std::isfinite(change)) error = std::max(error, std::abs(change));
    }
  }
  return kSafety * error;
}

// Adds what an exploration finds that is higher than all that is known.
void explore(const SampleLikelihood& likelihood, const Fixed& fixed, double at_limit,
             std::vector<Optimum>& optima) {
  const Optimum* top = highest_of(likelihood, optima, &Optimum::is_maximum);
  const Optimum centre =
      top != nullptr ? *top : improve(likelihood, likelihood.starts(fixed)[0], fixed);
  if (!std::isfinite(centre.value)) return;
  const double known = std::fmax(centre.value, at_limit);
  const Exploration exploration(likelihood, fixed, centre, centre.value - 1,
                                valley_depth(likelihood), at_limit);
  for (const Optimum& found : exploration.maxima()) {
    // However it ended, a search that passes a maximum shows that it is not the estimate.
    const bool tells = found.is_maximum() || found.levels_off() ||
                       (centre.is_maximum() && !is_unbounded(likelihood.sample()));
    const double lead = found.value - known - tolerance(likelihood, known, kLevelLimits);
    if (tells && lead > 0 && lead > rounding_error(likelihood, found)) optima.push_back(found);
  }
}

std::vector<Point> subsample_maxima(const Sample& sample, const Fixed& fixed, std::size_t size);

// The guesses know little of censoring and nothing of truncation. So under those none can be
// dismissed by its height, and the highest maximum may be far from them all.
std::vector<Optimum> optimise_from_guesses(const SampleLikelihood& likelihood, const Fixed& fixed,
                                           double at_limit) {
  const Sample& sample = likelihood.sample();
  std::vector<Point> starts = likelihood.starts(fixed);
  const bool is_suspect = (!sample.is_complete() ||
                           (sample.family().info().unbounded && sample.weight() <= kTinySample)) &&
                          likelihood.is_native() && may_have_several_maxima(sample);
  const bool is_small = sample.observations().x.size() <= 4 * kExploredRows;
  if (is_suspect && !is_small) {
    const std::vector<Point> maxima = subsample_maxima(sample, fixed, kExploredRows);
    if (maxima.size() > 1) starts.insert(starts.end(), maxima.begin(), maxima.end());
  }
  std::vector<Optimum> optima =
      optimise_from_each(likelihood, std::move(starts), fixed,
                         sample.is_complete() ? sample.weight() : kInf, at_limit);
  if (is_suspect && is_small) explore(likelihood, fixed, at_limit, optima);
  return optima;
}

std::vector<Point> distinct_maxima(const LogLikelihood& likelihood,
                                   const std::vector<Optimum>& optima) {
  std::vector<Point> maxima;
  std::vector<double> values;
  for (const Optimum& optimum : optima) {
    const bool is_new = std::none_of(values.begin(), values.end(), [&](double value) {
      return std::abs(value - optimum.value) <= tolerance(likelihood, value);
    });
    if (!optimum.is_maximum() || !is_new) continue;
    values.push_back(optimum.value);
    maxima.push_back(optimum.theta);
  }
  return maxima;
}

// The distinct maxima of a subsample, or nothing if it has none.
std::vector<Point> subsample_maxima(const Sample& sample, const Fixed& fixed, std::size_t size) {
  const OwnedObservations rows =
      select_rows(sample.observations(), spread_positions(sample.observations().x.size(), size));
  try {
    const Sample part(sample.family(), rows.view());
    const SampleLikelihood likelihood(part);
    return distinct_maxima(likelihood, optimise_from_guesses(likelihood, fixed, kNaN));
  } catch (const InputError&) {
    return {};  // every chosen row was missing, or had weight 0
  }
}

// The same for the condensed sample, or nothing if a search there ends higher than they are.
std::vector<Point> condensed_maxima(const Sample& sample, const Fixed& fixed, double at_limit) {
  const Sample part(sample, Sample::Condensed());
  const SampleLikelihood likelihood(part);
  const std::vector<Optimum> optima = optimise_from_guesses(likelihood, fixed, at_limit);
  const auto is_lower = [](const Optimum& a, const Optimum& b) { return a.value < b.value; };
  if (!std::max_element(optima.begin(), optima.end(), is_lower)->is_maximum()) return {};
  return distinct_maxima(likelihood, optima);
}

// Starts for a large sample, from the fit of a small one that stands for it. Otherwise nothing.
std::vector<Point> close_starts(const Sample& sample, const Fixed& fixed, double at_limit) {
  const Family& family = sample.family();
  const bool discrete = family.info().support.discrete;
  if (starts_from_condensed(sample)) return condensed_maxima(sample, fixed, at_limit);
  if (can_be_condensed(family)) return {};
  // Sufficient statistics and tables of counts are small already.
  const Summary& exact = sample.exact().summary;
  const std::size_t count = sample.observations().x.size();
  if (count <= kLargeSample || (discrete && exact.max - exact.min < kSubsample) ||
      (sample.has_sufficient_statistics() && sample.is_complete()) || sample.sufficient_summary())
    return {};
  return subsample_maxima(sample, fixed, std::max(kSubsample, count / 100));
}

}  // namespace

// Probabilities are at most 1, so a spike needs an exact value to sit on. Where the support moves,
// the density's spikes are at its ends, which censored rows can keep from every exact value.
bool is_unbounded(const Sample& sample) {
  const FamilyInfo& family = sample.family().info();
  if (!family.unbounded || !sample.has_exact()) return false;
  const Summary& exact = sample.exact().summary;
  const double least = family.support.range.lower;
  return !family.support.moves || exact.max >= sample.covered().upper ||
         exact.min <= (least > -kInf && !family.threshold ? least : sample.covered().lower);
}

bool has_spikes_or_modes(const FamilyInfo& family) {
  const auto is_multimodal = [](const Parameter& parameter) { return parameter.multimodal; };
  return family.unbounded ||
         std::any_of(family.parameters.begin(), family.parameters.end(), is_multimodal);
}

bool may_have_several_maxima(const Sample& sample) {
  const FamilyInfo& family = sample.family().info();
  const auto is_limit = [&](const Submodel& submodel) { return lies_at_edge(family, submodel); };
  return has_spikes_or_modes(family) ||
         std::any_of(family.submodels.begin(), family.submodels.end(), is_limit);
}

bool starts_from_condensed(const Sample& sample) {
  if (!can_be_condensed(sample.family())) return false;
  const bool is_easy = sample.is_complete() && !may_have_several_maxima(sample);
  return sample.rows_to_evaluate() > (is_easy ? kLargeSample : kSubsample);
}

std::vector<Optimum> search(const SampleLikelihood& likelihood, const Fixed& fixed,
                            double at_limit) {
  const Sample& sample = likelihood.sample();
  if (has_free_threshold(sample, fixed)) return search_threshold(likelihood, fixed, at_limit);
  if (has_free_kinks(likelihood, fixed)) {
    if (!sample.is_complete())
      return {optimise_over_kinks(likelihood, likelihood.starts(fixed)[0], fixed)};
    Point start = std::move(likelihood.starts(fixed)[0]);
    Fixed with_kinks = fixed;
    for (std::size_t i = 0; i < fixed.size(); ++i) {
      if (!likelihood.parameters()[i].regular) with_kinks[i] = start[i];
    }
    return {optimise(likelihood, std::move(start), with_kinks)};
  }
  if (std::vector<Point> starts = close_starts(sample, fixed, at_limit); !starts.empty()) {
    std::vector<Optimum> optima =
        optimise_from_each(likelihood, std::move(starts), fixed, sample.weight(), at_limit);
    if (std::any_of(optima.begin(), optima.end(), std::mem_fn(&Optimum::is_maximum))) return optima;
  }
  return optimise_from_guesses(likelihood, fixed, at_limit);
}

}  // namespace yudo
