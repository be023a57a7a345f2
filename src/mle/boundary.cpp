#include "mle/boundary.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "families/registry.h"
#include "families/submodels.h"
#include "mle/failure.h"
#include "mle/search.h"
#include "mle/threshold.h"
#include "numerics/errors.h"
#include "numerics/link.h"

namespace yudo {
namespace {

// Whether some rows need a mass at 0, or a high count, that a submodel of their family lacks.
bool has_rows_outside(const Sample& sample, const Support& smaller) {
  const Support& own = sample.family().info().support;
  if (own.discrete && sample.covered().upper > smaller.range.upper) return true;
  const bool lacks_zero = own.discrete ? own.range.lower == 0 && smaller.range.lower > 0
                                       : own.mass_at_zero && !smaller.mass_at_zero;
  return lacks_zero && sample.covered().lower <= 0;
}

// Under truncation a limit's own likelihood can rise to a bounded edge, as a half-normal's does to
// the uniform. That is an edge of the larger family too, which its searches seldom find.
void add_edge_of_limit(const Sample& sample, const Submodel& submodel, const Fixed& carried,
                       std::vector<Optimum>& edges) {
  const FamilyInfo& family = sample.family().info();
  if (sample.windows().empty() || family.support.discrete || family.unbounded) return;
  const Sample smaller(family_of(submodel), sample);
  const SampleLikelihood likelihood(smaller);
  const std::vector<Optimum> optima = search(likelihood, carried, kNaN);
  const Optimum* top = highest_of(likelihood, optima, &Optimum::levels_off);
  if (top == nullptr) return;
  const Point ends = restricted_values(family, submodel);
  const std::vector<std::size_t> sources = sources_in(family, submodel);
  Optimum edge{Termination::kLevelsOff, {}, top->value};
  const std::vector<Jet> own(top->theta.begin(), top->theta.end());
  for (const Jet& parameter : parameters_at(family, submodel, own)) {
    const std::size_t i = edge.theta.size();
    const Interval range = family.parameters[i].range;
    const int to_end =
        static_cast<int>(ends[i] == range.upper) - static_cast<int>(ends[i] == range.lower);
    const bool is_kept = sources[i] < carried.size() &&
                         likelihood.parameters()[sources[i]].name == family.parameters[i].name;
    edge.heading.push_back(is_kept ? top->heading[sources[i]] : to_end);
    edge.theta.push_back(parameter.value());
  }
  edges.push_back(std::move(edge));
}

// The fit of a submodel, in this family's parameters. Empty if the fixed ones rule it out, or it
// has no maximum either.
std::optional<Fit> fit_at_limit(const Sample& sample, const Fixed& fixed, const Submodel& submodel,
                                std::vector<Optimum>& edges, const SubmodelFitter& fitter) {
  const FamilyInfo& family = sample.family().info();
  const std::optional<Fixed> carried = fixed_in(family, submodel, fixed);
  if (!carried || has_rows_outside(sample, family_of(submodel).info().support)) return {};
  Fit fit;
  try {
    const Sample smaller(family_of(submodel), sample);
    fit = fitter ? fitter(smaller, *carried, submodel) : maximise(smaller, *carried);
  } catch (const NoMleError&) {
    if (lies_at_edge(family, submodel)) add_edge_of_limit(sample, submodel, *carried, edges);
    return {};
  } catch (const Error&) {
    return {};  // if the search leads there, it says how it ended
  }
  std::vector<Jet> reduced;
  for (std::size_t k = 0; k < carried->size(); ++k)
    reduced.push_back(Jet::variable(fit.estimate[k], k, unless_missing(fit.uncertainty.se[k], 0)));
  const std::vector<Jet> theta = parameters_at(family, submodel, reduced);
  fit.estimate.clear();
  for (const Jet& parameter : theta) fit.estimate.push_back(parameter.value());
  fit.edge = describe_ends(family.parameters, fit.estimate, fixed);
  fit.uncertainty = uncertainty_of(theta, fit.uncertainty);
  fit.higher_edge.clear();
  if (fit.edge.empty()) {  // a singular point inside the parameter space
    fit.uncertainty = Uncertainty::unknown(fixed.size());
    fit.distribution = {&sample.family(), fit.estimate};
  }
  return fit;
}

// Angles with no preferred direction are uniform: the concentration is 0, and the direction no
// longer matters.
std::optional<Fit> fit_at_uniform(const SampleLikelihood& likelihood, const Fixed& fixed,
                                  const Optimum& optimum) {
  const Family& family = likelihood.sample().family();
  const Point uniform = {optimum.theta[0], 0};
  if (fixed.size() != uniform.size()) return {};
  const double value = likelihood.value(uniform);
  const bool is_highest = value >= optimum.value - tolerance(likelihood, value);
  if (!is_free(fixed[1]) || !is_highest) return {};
  const Point estimate = {fixed[0], 0};
  return Fit{estimate,
             value,
             Uncertainty::unknown(2),
             describe_ends(family.info().parameters, estimate, fixed),
             {&family, uniform}};
}

}  // namespace

Uncertainty uncertainty_of(const std::vector<Jet>& theta, const Uncertainty& reduced) {
  const std::size_t count = theta.size();
  const std::size_t fewer = reduced.se.size();
  // With each parameter in a unit of its own, so that nothing overflows.
  const auto covariance = [&](std::size_t i, double unit_i, std::size_t j, double unit_j) {
    double sum = 0;
    for (std::size_t k = 0; k < fewer * fewer; ++k) {
      const double both = theta[i].slope(k / fewer) / unit_i * (theta[j].slope(k % fewer) / unit_j);
      if (both != 0) sum += both * reduced.correlation[k];
    }
    return sum;
  };
  Uncertainty result = Uncertainty::unknown(count);
  for (std::size_t i = 0; i < count; ++i) {
    double unit = 0;
    for (std::size_t k = 0; k < fewer; ++k) unit = std::max(unit, std::abs(theta[i].slope(k)));
    result.se[i] = unit * std::sqrt(covariance(i, unit, i, unit));
    for (std::size_t j = 0; j <= i; ++j) {
      result.correlation[i * count + j] = result.correlation[j * count + i] =
          covariance(i, result.se[i], j, result.se[j]);
    }
  }
  return result;
}

std::optional<Fit> best_limit(const SampleLikelihood& likelihood, const Fixed& fixed,
                              std::vector<Optimum>& edges, const SubmodelFitter& fitter) {
  std::optional<Fit> best;
  const FamilyInfo& family = likelihood.sample().family().info();
  const bool all_free = std::all_of(fixed.begin(), fixed.end(), is_free);
  for (const Submodel& submodel : family.submodels) {
    if (!lies_at_edge(family, submodel) && !(submodel.singular && all_free)) continue;
    std::optional<Fit> fit = fit_at_limit(likelihood.sample(), fixed, submodel, edges, fitter);
    // Of two that are level, the one declared first is the simpler.
    const double to_beat =
        best ? best->log_likelihood + tolerance(likelihood, best->log_likelihood) / 1000 : -kInf;
    if (fit && fit->log_likelihood > to_beat) best = std::move(fit);
  }
  return best;
}

SubmodelFitter screening_fitter(const SampleLikelihood& likelihood, const Fixed& fixed) {
  const Sample& sample = likelihood.sample();
  const FamilyInfo& family = sample.family().info();
  const auto is_limit = [&](const Submodel& submodel) { return lies_at_edge(family, submodel); };
  if (sample.is_complete() || !starts_from_condensed(sample) || has_free_threshold(sample, fixed) ||
      std::none_of(family.submodels.begin(), family.submodels.end(), is_limit))
    return {};
  const Sample part(sample, Sample::Condensed());
  const SampleLikelihood rough(part);
  const Optimum local = optimise_over_kinks(rough, rough.starts(fixed)[0], fixed);
  if (!local.is_maximum()) return {};
  // Far more than the error of the condensed rows.
  const double margin = 20 + sample.weight() / 1000;
  const double floor = likelihood.value(local.theta) - margin;
  return [floor](const Sample& smaller, const Fixed& carried, const Submodel& /*submodel*/) {
    try {
      Fit fit = maximise(Sample(smaller, Sample::Condensed()), carried);
      if (fit.log_likelihood < floor) {
        fit.log_likelihood = -kInf;
        return fit;
      }
    } catch (const Error&) {  // all the rows decide
    }
    return maximise(smaller, carried);
  };
}

std::optional<Optimum> point_near_edge(const LogLikelihood& likelihood, Fixed fixed,
                                       const Optimum& edge, double within) {
  constexpr int kMostSteps = 16;  // each of 1 on the link scale
  std::size_t index = fixed.size();
  Point theta = likelihood.starts(fixed)[0];
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (is_inside(edge.theta[i], likelihood.parameters()[i].range)) {
      theta[i] = edge.theta[i];
    } else if (is_free(fixed[i]) && !std::isnan(edge.theta[i]) &&
               (index == fixed.size() || std::isinf(edge.theta[i]))) {
      index = i;
    }
  }
  if (index == fixed.size()) return {};
  const Interval range = likelihood.parameters()[index].range;
  const Link link(range, std::isinf(range.lower) ? 0 : theta[index], 1, Link::Growth::kExponential);
  const auto is_near = [&](double value) {
    return value > edge.value - within &&
           value < edge.value + tolerance(likelihood, value, kLevelEdges);
  };
  for (int step = 3; step <= kMostSteps; ++step) {
    fixed[index] = theta[index] = link.at(edge.theta[index] == range.upper ? step : -step).value;
    if (!is_near(likelihood.value(theta))) {
      Optimum top = optimise_over_kinks(likelihood, theta, fixed);
      if (top.is_maximum()) theta = std::move(top.theta);
    }
    if (const double value = likelihood.value(theta); is_near(value))
      return Optimum{Termination::kStalled, std::move(theta), value};
  }
  return {};
}

std::optional<Fit> fit_at_point_mass(const SampleLikelihood& likelihood, const Fixed& fixed,
                                     const Optimum& optimum) {
  const Sample& sample = likelihood.sample();
  const Support& support = sample.family().info().support;
  if (support.circular) return fit_at_uniform(likelihood, fixed, optimum);
  constexpr double kLogCertain = -1e-7;  // for each row; a search stops just short of the edge
  const bool certain = optimum.termination == Termination::kLevelsOff &&
                       optimum.value > kLogCertain * likelihood.weight();
  // An exact value above a mass at zero has a density, which no certainty bounds.
  const bool has_only_masses =
      support.discrete ||
      (support.mass_at_zero && !(sample.has_exact() && sample.exact().summary.max > 0));
  if (!has_only_masses || !certain) return {};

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
