#include "mle/boundary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "families/registry.h"
#include "mle/failure.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// The fit of the limiting family, in this family's parameters. Empty if the held ones rule the
// edge out, or that family has no maximum either.
std::optional<Fit> fit_at_limit(const Sample& sample, const Fixed& fixed, const Limit& limit) {
  const std::size_t count = fixed.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (!std::isnan(limit.at_edge[i]) && !is_free(fixed[i])) return {};
  }
  Fixed carried;
  for (const int from : limit.source)
    carried.push_back(from < 0 ? kNaN : fixed[static_cast<std::size_t>(from)]);
  const Family& other = built_in_family(limit.family);
  Fit reduced;
  try {
    reduced = maximise(Sample(other, sample), carried);
  } catch (const NoMleError&) {
    return {};
  }
  Fit fit{limit.at_edge, reduced.log_likelihood, Uncertainty::unknown(count),
          reduced.edge.empty() ? limit.edge : limit.edge + ", " + reduced.edge,
          std::move(reduced.law)};
  for (std::size_t k = 0; k < carried.size(); ++k) {
    if (limit.source[k] < 0) continue;
    const auto i = static_cast<std::size_t>(limit.source[k]);
    const std::string& their_name = other.info().parameters[k].name;
    if (const auto at = fit.edge.find(their_name, limit.edge.size()); at != std::string::npos)
      fit.edge.replace(at, their_name.size(), sample.family().info().parameters[i].name);
    fit.estimate[i] = reduced.estimate[k];
    fit.uncertainty.se[i] = reduced.uncertainty.se[k];
    for (std::size_t m = 0; m < carried.size(); ++m) {
      fit.uncertainty.correlation[i * count + static_cast<std::size_t>(limit.source[m])] =
          reduced.uncertainty.correlation[k * carried.size() + m];
    }
  }
  return fit;
}

}  // namespace

std::optional<Fit> best_limit(const SampleLikelihood& likelihood, const Fixed& fixed) {
  std::optional<Fit> best;
  for (const Limit& limit : likelihood.sample().family().info().limits) {
    std::optional<Fit> fit = fit_at_limit(likelihood.sample(), fixed, limit);
    if (fit && (!best || fit->log_likelihood > best->log_likelihood)) best = std::move(fit);
  }
  return best;
}

std::optional<Fit> fit_at_point_mass(const SampleLikelihood& likelihood, const Fixed& fixed,
                                     const Optimum& optimum) {
  const Sample& sample = likelihood.sample();
  const Support& support = sample.family().info().support;
  const bool certain =
      optimum.termination == Termination::kLevelsOff && optimum.value > -1e-7 * likelihood.weight();
  if (!support.discrete || !certain) return {};

  const std::size_t count = fixed.size();
  Fit fit{fixed, 0, Uncertainty::unknown(count), describe_edge(likelihood, optimum)};
  for (std::size_t i = 0; i < count; ++i) {
    if (optimum.heading[i] != 0) fit.estimate[i] = edge_value(likelihood, i, optimum.heading[i]);
  }
  // The mass has gone to one end or the other of what the rows allow.
  const Interval allowed =
      intersect({sample.covered().upper, sample.covered().lower}, support.range);
  std::array<double, 1> log_below{};
  const std::array<double, 1> lowest = {std::min(allowed.lower, allowed.upper)};
  const Doubles sizes = sample.observations().size;
  const std::array<double, 1> size = {
      std::accumulate(sizes.begin(), sizes.end(), 0.0,
                      [](double a, double b) { return std::max(a, unless_missing(b, 0)); })};
  sample.family().evaluate(Part::kLowerTail, optimum.theta, lowest, size, log_below);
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

}  // namespace yudo
