#include "mle/fit.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "families/mixture.h"
#include "families/submodels.h"
#include "mle/boundary.h"
#include "mle/closed_form.h"
#include "mle/degenerate.h"
#include "mle/failure.h"
#include "mle/mixture_fit.h"
#include "mle/search.h"

namespace yudo {
namespace {

// The highest maximum, unless a search that ended otherwise is clearly higher.
Optimum& best_of(const LogLikelihood& likelihood, std::vector<Optimum>& optima) {
  Optimum& top = *highest_of(likelihood, optima, [](const Optimum&) { return true; });
  Optimum* maximum = highest_of(likelihood, optima, &Optimum::is_maximum);
  return maximum != nullptr && top.value <= maximum->value + tolerance(likelihood, top.value)
             ? *maximum
             : top;
}

Fit interior_fit(Optimum& top, const Family* family) {
  Distribution distribution{family, top.theta};
  return {std::move(top.theta), top.value, std::move(top.uncertainty), {}, std::move(distribution)};
}

// Where the likelihood is unbounded, the estimate is the highest regular maximum, if there is one.
// This removes the searches that then do not count, and returns the highest that ran to an edge.
template <class IsRegular>
Optimum set_aside_spurious(const SampleLikelihood& likelihood, std::vector<Optimum>& optima,
                           IsRegular is_regular) {
  Optimum highest;
  if (std::none_of(optima.begin(), optima.end(), is_regular)) return highest;
  const auto is_spurious = [&](const Optimum& optimum) {
    if (is_regular(optimum)) return false;
    // Only truncation gives these families a higher edge at which the likelihood is bounded.
    const bool bounded = optimum.levels_off() && !likelihood.sample().windows().empty() &&
                         !heads_for_search_floor(likelihood, optimum);
    return is_unbounded(likelihood.sample()) ? !bounded : optimum.is_unbounded();
  };
  for (const Optimum& optimum : optima) {
    const bool has_edge = !optimum.heading.empty() || optimum.termination == Termination::kCornered;
    if (is_spurious(optimum) && has_edge && optimum.value > highest.value) highest = optimum;
  }
  optima.erase(std::remove_if(optima.begin(), optima.end(), is_spurious), optima.end());
  return highest;
}

}  // namespace

Fit maximise(const LogLikelihood& likelihood, const Fixed& fixed) {
  std::vector<Optimum> optima =
      optimise_from_each(likelihood, likelihood.starts(fixed), fixed, likelihood.weight());
  Optimum& top = best_of(likelihood, optima);
  if (!top.is_maximum()) throw_no_maximum(likelihood, top);
  return interior_fit(top, nullptr);
}

Fit maximise(const SampleLikelihood& likelihood, const Fixed& fixed) {
  const Family& family = likelihood.sample().family();
  check_not_degenerate(likelihood.sample(), fixed);
  if (std::optional<Optimum> top = closed_form_maximum(likelihood, fixed))
    return interior_fit(*top, &family);
  if (mixture_within(family) != nullptr && count_free(fixed) > 0)
    return maximise_mixture(likelihood, fixed);
  std::vector<Optimum> edges;
  std::optional<Fit> limit =
      best_limit(likelihood, fixed, edges, screening_fitter(likelihood, fixed));
  std::vector<Optimum> optima = search(likelihood, fixed, limit ? limit->log_likelihood : kNaN);
  optima.insert(optima.end(), edges.begin(), edges.end());
  // A product of probabilities has a limit, however slowly a search was nearing it.
  for (Optimum& optimum : optima) {
    if (optimum.is_unbounded() && !likelihood.sample().has_exact())
      optimum.termination = Termination::kLevelsOff;
  }
  const auto level_with_limit = [&](const Optimum& optimum) {
    return limit && std::abs(optimum.value - limit->log_likelihood) <=
                        tolerance(likelihood, optimum.value, kLevelLimits);
  };

  const Optimum set_aside = set_aside_spurious(likelihood, optima, [&](const Optimum& optimum) {
    return optimum.is_maximum() || level_with_limit(optimum);
  });
  const auto noting_higher_edge = [&](Fit fit) {
    if (set_aside.value > fit.log_likelihood + tolerance(likelihood, fit.log_likelihood))
      fit.higher_edge = describe_edge(likelihood, set_aside);
    return fit;
  };

  Optimum& top = best_of(likelihood, optima);
  const bool interior = top.is_maximum();
  if (limit) {
    const double slack = tolerance(likelihood, top.value);
    // Which of several level searches is the highest is down to rounding, so any may show a ridge.
    const auto flat = std::find_if(optima.begin(), optima.end(), [&](const Optimum& optimum) {
      return optimum.termination == Termination::kFlat && level_with_limit(optimum);
    });
    const bool unidentified = flat != optima.end() && !has_singular_submodel(family.info()) &&
                              !interior && level_with_limit(top) && top.value < -slack;
    if (unidentified) top = *flat;
    if (!unidentified && limit->log_likelihood >= top.value - (interior ? slack / 1000 : slack))
      return noting_higher_edge(*std::move(limit));
  }
  if (interior) return noting_higher_edge(interior_fit(top, &family));
  if (std::optional<Fit> point = fit_at_point_mass(likelihood, fixed, top))
    return *std::move(point);
  if (top.value == -kInf) check_rows_possible(likelihood.sample(), fixed, top.theta);
  check_within_doubles(likelihood.sample(), top.theta);
  throw_no_maximum(likelihood, top);
}

Fit maximise(const Sample& sample, const Fixed& fixed) {
  return maximise(SampleLikelihood(sample), fixed);
}

}  // namespace yudo
