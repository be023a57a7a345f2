#include "mle/verdict.h"

#include <algorithm>
#include <cmath>

#include "numerics/errors.h"

namespace yudo {
namespace {

template <class Describe>
std::string list_moving(const Climb& climb, const char* separator, Describe describe) {
  std::string text;
  for (std::size_t i = 0; i < climb.theta.size(); ++i) {
    if (!climb.heading.empty() && climb.heading[i] == 0) continue;
    text += (text.empty() ? "" : separator) + describe(i);
  }
  return text;
}

}  // namespace

double edge_value(const Parameter& parameter, int heading) {
  return heading > 0 ? parameter.range.upper
                     : std::max(parameter.range.lower, parameter.search_floor);
}

std::string describe_edge(const std::vector<Parameter>& parameters, const Climb& climb) {
  return list_moving(climb, ", ", [&](std::size_t i) {
    return parameters[i].name + " -> " + to_text(edge_value(parameters[i], climb.heading[i]));
  });
}

void throw_no_maximum(const LogLikelihood& likelihood, const Climb& climb) {
  const std::vector<Parameter>& parameters = likelihood.parameters();
  if (!likelihood.is_native() && !std::isfinite(climb.value)) {
    throw InputError(
        "The log-likelihood is not finite at `start`, nor at any other point tried. Check that the "
        "data are possible under the model, and give a better `start`. A density with no `cdf` "
        "must integrate to 1.");
  }
  if (climb.ending == Ending::kUnbounded) {
    throw NoMleError("it rises without bound as " + describe_edge(parameters, climb));
  }
  if (climb.ending == Ending::kLevelsOff) {
    throw NoMleError("it keeps rising as " + describe_edge(parameters, climb));
  }
  if (climb.ending == Ending::kCornered) {
    throw NoMleError("it keeps rising as an end of the law's support closes in on an observation");
  }
  if (climb.ending == Ending::kFlat) {
    const auto names =
        list_moving(climb, " and ", [&](std::size_t i) { return parameters[i].name; });
    const bool several = std::count(climb.heading.begin(), climb.heading.end(), 0) + 1 <
                         static_cast<std::ptrdiff_t>(parameters.size());
    throw NoMleError("the data cannot identify " + names + (several ? " separately" : "") +
                     ", as many values fit equally well. Hold " + (several ? "one" : "it") +
                     " with `fixed`");
  }
  if (climb.value == -kInf) {
    throw NoMleError("it is 0 at every point tried, so the data are impossible under this model");
  }
  const auto point = list_moving(climb, ", ", [&](std::size_t i) {
    return parameters[i].name + " = " + to_text(climb.theta[i]);
  });
  throw NumericError("No maximum could be verified. The search stopped at " + point +
                     ", with log-likelihood " + to_text(climb.value) +
                     ", where the score is not zero or the likelihood is not smooth.");
}

}  // namespace yudo
