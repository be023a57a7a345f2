#include "mle/boundary.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "families/registry.h"
#include "families/submodels.h"
#include "mle/failure.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// The fit of a submodel at an edge, in this family's parameters. Empty if the fixed ones rule the
// edge out, or that family has no maximum either.
std::optional<Fit> fit_at_limit(const Sample& sample, const Fixed& fixed,
                                const Submodel& submodel) {
  const FamilyInfo& family = sample.family().info();
  const Family& other = built_in_family(submodel.family);
  const std::size_t count = fixed.size();
  const std::size_t fewer = other.info().parameters.size();
  const std::vector<std::size_t> sources = sources_in(family, submodel);
  Fit fit{restricted_values(family, submodel), kNaN, Uncertainty::unknown(count)};
  Fixed carried(fewer, kNaN);
  for (std::size_t i = 0; i < count; ++i) {
    if (sources[i] < fewer) {
      carried[sources[i]] = fixed[i];
    } else if (!is_free(fixed[i])) {
      return {};
    }
  }
  Fit reduced;
  try {
    reduced = maximise(Sample(other, sample), carried);
  } catch (const NoMleError&) {
    return {};
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (sources[i] == fewer) continue;
    fit.estimate[i] = reduced.estimate[sources[i]];
    fit.uncertainty.se[i] = reduced.uncertainty.se[sources[i]];
    for (std::size_t j = 0; j < count; ++j) {
      if (sources[j] < fewer)
        fit.uncertainty.correlation[i * count + j] =
            reduced.uncertainty.correlation[sources[i] * fewer + sources[j]];
    }
  }
  fit.log_likelihood = reduced.log_likelihood;
  fit.edge = describe_ends(family.parameters, fit.estimate, fixed);
  fit.distribution = std::move(reduced.distribution);
  return fit;
}

}  // namespace

std::optional<Fit> best_limit(const SampleLikelihood& likelihood, const Fixed& fixed) {
  std::optional<Fit> best;
  const FamilyInfo& family = likelihood.sample().family().info();
  for (const Submodel& submodel : family.submodels) {
    if (!lies_at_edge(family, submodel)) continue;
    std::optional<Fit> fit = fit_at_limit(likelihood.sample(), fixed, submodel);
    if (fit && (!best || fit->log_likelihood > best->log_likelihood)) best = std::move(fit);
  }
  return best;
}

std::optional<Fit> fit_at_point_mass(const SampleLikelihood& likelihood, const Fixed& fixed,
                                     const Optimum& optimum) {
  const Sample& sample = likelihood.sample();
  const Support& support = sample.family().info().support;
  constexpr double kLogCertain = -1e-7;  // for each row; a search stops just short of the edge
  const bool certain = optimum.termination == Termination::kLevelsOff &&
                       optimum.value > kLogCertain * likelihood.weight();
  if (!support.discrete || !certain) return {};

  const std::size_t count = fixed.size();
  Fit fit{fixed, 0, Uncertainty::unknown(count), describe_edge(likelihood, optimum)};
  for (std::size_t i = 0; i < count; ++i) {
    if (optimum.heading[i] != 0) fit.estimate[i] = edge_value(likelihood, i, optimum.heading[i]);
  }
  // The mass has gone to one end or the other of what the rows allow.
  const Interval allowed =
      intersect({sample.covered().upper, sample.covered().lower}, support.range);
  const double lowest = std::min(allowed.lower, allowed.upper);
  double size = 0;
  for (const double each : sample.observations().size)
    size = std::max(size, unless_missing(each, 0));
  double log_below = 0;
  sample.family().evaluate(Part::kLowerTail, optimum.theta, {&lowest, 1}, {&size, 1},
                           {&log_below, 1});
  const bool goes_up = allowed.lower != allowed.upper && log_below < -kLog2;
  const bool to_size =
      support.sized && goes_up && (allowed.lower > allowed.upper || allowed.upper == kInf);
  if (to_size) {
    fit.distribution = {&built_in_family("binomial"), {1}};
    return fit;
  }
  const double value = goes_up ? allowed.upper : allowed.lower;
  if (allowed.lower > allowed.upper || std::isinf(value)) return {};
  fit.distribution = {&built_in_family("point_mass"), {value}};
  return fit;
}

}  // namespace yudo
