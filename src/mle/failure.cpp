#include "mle/failure.h"

#include <algorithm>
#include <cmath>

#include "numerics/errors.h"

namespace yudo {
namespace {

template <class Chosen, class Describe>
std::string joined(std::size_t count, Chosen chosen, const char* separator, Describe describe) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    if (chosen(i)) text += (text.empty() ? "" : separator) + describe(i);
  }
  return text;
}

auto moving_in(const Optimum& optimum) {
  return [&](std::size_t i) { return optimum.heading.empty() || optimum.heading[i] != 0; };
}

}  // namespace

std::string describe_point(const std::vector<Parameter>& parameters, const Point& theta,
                           const std::function<bool(std::size_t)>& chosen) {
  return joined(theta.size(), chosen, ", ",
                [&](std::size_t i) { return parameters[i].name + " = " + to_text(theta[i]); });
}

double edge_value(const LogLikelihood& likelihood, std::size_t index, int heading) {
  const Interval range = likelihood.parameters()[index].range;
  return heading > 0 ? range.upper : std::max(range.lower, likelihood.search_floor(index));
}

std::string describe_edge(const LogLikelihood& likelihood, const Optimum& optimum) {
  if (optimum.heading.empty() && optimum.termination == Termination::kCornered)
    return "end of the support -> an observation";
  return joined(optimum.theta.size(), moving_in(optimum), ", ", [&](std::size_t i) {
    return likelihood.parameters()[i].name + " -> " +
           to_text(edge_value(likelihood, i, optimum.heading[i]));
  });
}

std::string describe_ends(const std::vector<Parameter>& parameters, const Point& theta,
                          const Fixed& fixed) {
  const auto is_at_end = [&](std::size_t i) {
    return i < theta.size() && is_free(fixed[i]) &&
           (theta[i] == parameters[i].range.lower || theta[i] == parameters[i].range.upper);
  };
  std::string text;
  for (std::size_t i = 0; i < theta.size(); ++i) {
    if (!is_at_end(i)) continue;
    text += (text.empty() ? "" : ", ") + parameters[i].name;
    if (is_at_end(i + 1) && theta[i + 1] == theta[i]) continue;
    // A share of extra zeros can be 0. At any other end the family ceases to be itself.
    text += (parameters[i].is_shape && parameters[i].admits(theta[i]) ? " = " : " -> ") +
            to_text(theta[i]);
  }
  return text;
}

void throw_no_maximum(const LogLikelihood& likelihood, const Optimum& optimum) {
  const std::vector<Parameter>& parameters = likelihood.parameters();
  if (!likelihood.is_native() && !std::isfinite(optimum.value)) {
    throw InputError(
        "The log-likelihood is not finite at `start`, nor at any other point tried. Check that the "
        "data are possible under the model, and give a better `start`. A density with no `cdf` "
        "must integrate to 1.");
  }
  if (optimum.is_unbounded()) {
    throw NoMleError("it rises without bound as " + describe_edge(likelihood, optimum));
  }
  if (optimum.levels_off()) {
    throw NoMleError("it keeps rising as " + describe_edge(likelihood, optimum));
  }
  if (optimum.termination == Termination::kCornered) {
    throw NoMleError(
        "it keeps rising as an end of the support closes in on an observation. If the values were "
        "rounded, give the step as `resolution`, which makes the likelihood bounded");
  }
  if (optimum.termination == Termination::kFlat) {
    const auto names = joined(optimum.theta.size(), moving_in(optimum), " and ",
                              [&](std::size_t i) { return parameters[i].name; });
    const bool several = std::count(optimum.heading.begin(), optimum.heading.end(), 0) + 1 <
                         static_cast<std::ptrdiff_t>(parameters.size());
    throw NoMleError("the data cannot identify " + names + (several ? " separately" : "") +
                     ", as many values fit equally well. Fix " + (several ? "one" : "it") +
                     " with `fixed`");
  }
  if (optimum.value == -kInf) {
    throw NoMleError("it is 0 at every point tried, so the data are impossible under this model");
  }
  const std::string point = describe_point(parameters, optimum.theta, moving_in(optimum));
  throw NumericError(
      "No maximum could be verified. The search stopped at " + point + ", with log-likelihood " +
      to_text(optimum.value) + ", where the score is not zero or the likelihood is not smooth." +
      (likelihood.is_native()
           ? ""
           : " `start` may be to blame: try values nearer to what the data suggest."));
}

}  // namespace yudo
