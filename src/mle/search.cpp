#include "mle/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/order.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// Larger samples start from the fit of a subsample, so that few passes read all the data.
constexpr std::size_t kLargeSample = 20000;
constexpr std::size_t kSubsample = 4096;

bool is_maximum(const Optimum& optimum) { return optimum.termination == Termination::kMaximum; }

// A window can hide so much of the law that a higher hill, or edge, lies far from every guess. So
// before a limiting family is accepted, this climbs from far to either side of the first.
void optimise_from_afar(const SampleLikelihood& likelihood, const Fixed& fixed, double at_limit,
                        std::vector<Optimum>& optima) {
  const Point guess = likelihood.starts(fixed)[0];
  for (const double factor : {0.01, 100.0}) {
    Point start = guess;
    for (std::size_t i = 0; i < fixed.size(); ++i) {
      const Interval range = likelihood.parameters()[i].range;
      if (is_free(fixed[i]) && range.lower == 0 && range.upper == kInf) start[i] *= factor;
    }
    Optimum far = optimise(likelihood, std::move(start), fixed, at_limit);
    const bool settled = is_maximum(far) || far.termination == Termination::kLevelsOff;
    if (settled && far.value > at_limit + 100 * tolerance(likelihood, at_limit))
      optima.push_back(std::move(far));
  }
}

// Extra zeros look more common when a window hides the other counts, which can make a second mode.
std::vector<Point> starts_of(const SampleLikelihood& likelihood, const Fixed& fixed) {
  std::vector<Point> starts = likelihood.starts(fixed);
  const Sample& sample = likelihood.sample();
  if (!sample.family().info().inflates_zero || sample.windows().empty()) return starts;
  for (std::size_t i = 0; i + 1 < fixed.size(); ++i) {
    if (!is_free(fixed[i])) continue;
    for (const double factor : {0.003, 0.1, 5.0, 30.0}) {
      Point start = starts[0];
      start[i] *= factor;
      starts.push_back(std::move(start));
    }
  }
  return starts;
}

// The guesses know little of censoring and nothing of truncation, so under those none can be
// dismissed by its height.
std::vector<Optimum> optimise_from_guesses(const SampleLikelihood& likelihood, const Fixed& fixed,
                                           double at_limit) {
  const Sample& sample = likelihood.sample();
  std::vector<Optimum> optima =
      optimise_from_each(likelihood, starts_of(likelihood, fixed), fixed,
                         sample.is_complete() ? sample.weight() : kInf, at_limit);
  if (!sample.windows().empty() && !std::isnan(at_limit) &&
      std::none_of(optima.begin(), optima.end(), is_maximum))
    optimise_from_afar(likelihood, fixed, at_limit, optima);
  return optima;
}

// The distinct maxima of a subsample, or nothing if it has none.
std::vector<Point> subsample_maxima(const Sample& sample, const Fixed& fixed) {
  const std::size_t count = sample.observations().x.size();
  const Selection rows(sample.observations(),
                       spread_positions(count, std::max(kSubsample, count / 100)));
  std::vector<Point> maxima;
  std::vector<double> values;
  try {
    const Sample part(sample.family(), rows.view());
    const SampleLikelihood likelihood(part);
    for (Optimum& optimum : optimise_from_guesses(likelihood, fixed, kNaN)) {
      const bool is_new = std::none_of(values.begin(), values.end(), [&](double value) {
        return std::abs(value - optimum.value) <= tolerance(likelihood, value);
      });
      if (!is_maximum(optimum) || !is_new) continue;
      values.push_back(optimum.value);
      maxima.push_back(std::move(optimum.theta));
    }
  } catch (const InputError&) {
    return {};  // every chosen row was missing, or had weight 0
  }
  return maxima;
}

}  // namespace

double tolerance(const LogLikelihood& likelihood, double value) {
  return std::isfinite(value) ? 1e-10 * (std::abs(value) + likelihood.weight()) : 0;
}

std::vector<Optimum> search(const SampleLikelihood& likelihood, const Fixed& fixed,
                            double at_limit) {
  const Sample& sample = likelihood.sample();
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
  // Sufficient statistics and tables of counts are small already.
  const Summary& exact = sample.exact().summary;
  const bool tabulated =
      sample.family().info().support.discrete && exact.max - exact.min < kSubsample;
  const bool costly = !tabulated && !(sample.has_sufficient_statistics() && sample.is_complete());
  if (costly && sample.observations().x.size() > kLargeSample && !sample.sufficient_summary()) {
    std::vector<Optimum> optima = optimise_from_each(likelihood, subsample_maxima(sample, fixed),
                                                     fixed, sample.weight(), at_limit);
    if (std::any_of(optima.begin(), optima.end(), is_maximum)) return optima;
  }
  return optimise_from_guesses(likelihood, fixed, at_limit);
}

}  // namespace yudo
