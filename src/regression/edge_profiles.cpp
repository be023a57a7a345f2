#include "regression/edge_profiles.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "families/submodels.h"

namespace yudo {
namespace {

constexpr double kEdgeStep = 0.6;  // in the log of the parameter's size
constexpr int kEdgeSteps = 16;
constexpr double kDeepestDip = 12;

// The coefficient that leads to a limit, and whether it falls (-1) or rises (1) on the way.
using WayToEdge = std::pair<std::size_t, int>;

std::set<WayToEdge> paths_to_edges(const Design& design, const Fixed& fixed) {
  const FamilyInfo& family = design.family->info();
  std::set<WayToEdge> paths;
  for (const Submodel& submodel : family.submodels) {
    const Point ends = restricted_values(family, submodel);
    const auto goes_to_end = [&](const Predictor& predictor) {
      const Parameter& parameter = design.parameter_of(predictor);
      const double end = ends[predictor.parameter];
      return (end == parameter.range.lower || end == parameter.range.upper) &&
             predictor.is_constant() && is_free(fixed[predictor.first]);
    };
    // Of the parameters that go to their ends together, a shape leads.
    const Predictor* leader = nullptr;
    for (const Predictor& each : design.predictors) {
      if (goes_to_end(each) && (leader == nullptr || (design.parameter_of(each).is_shape &&
                                                      !design.parameter_of(*leader).is_shape)))
        leader = &each;
    }
    if (leader == nullptr) continue;
    const bool rises = ends[leader->parameter] == design.parameter_of(*leader).range.upper;
    paths.emplace(leader->first, rises == (leader->power > 0) ? 1 : -1);
  }
  return paths;
}

// The highest point of the profile beyond `last`, or else that point.
Optimum highest_along(const RegressionLikelihood& likelihood, Fixed fixed, WayToEdge path,
                      Optimum last, double known) {
  const auto [index, side] = path;
  const bool is_log = likelihood.design().predictor_at(index)->link != LinkKind::kIdentity;
  Optimum highest = last;
  Point before = last.theta;
  for (int step = 0; step < kEdgeSteps; ++step) {
    const double at = last.theta[index];
    Point start = last.theta;
    Point ahead = last.theta;
    for (std::size_t i = 0; i < ahead.size(); ++i) ahead[i] += last.theta[i] - before[i];
    fixed[index] = start[index] = ahead[index] =
        is_log ? at + side * kEdgeStep : std::sinh(std::asinh(at) + side * kEdgeStep);
    if (likelihood.value(ahead) > likelihood.value(start)) start = std::move(ahead);
    Optimum next = improve(likelihood, std::move(start), fixed);
    if (!(next.value > std::min(known - kDeepestDip, last.value))) break;
    if (next.value > highest.value) highest = next;
    before = std::exchange(last, std::move(next)).theta;
  }
  return highest;
}

}  // namespace

void search_towards_edges(const RegressionLikelihood& likelihood, const Fixed& fixed,
                          double asymptote, std::vector<Optimum>& optima) {
  constexpr double kRoughness = 1e-3;
  const Design& design = likelihood.design();
  const FamilyInfo& family = design.family->info();
  if (family.support.discrete || family.unbounded || family.parameters.size() < 3 ||
      design.chunks != nullptr || has_free_kinks(likelihood, fixed))
    return;
  const Optimum* top = highest_of(likelihood, optima, &Optimum::is_maximum);
  const Optimum centre = top != nullptr ? *top : Optimum{{}, likelihood.starts(fixed)[0]};
  for (const WayToEdge& path : paths_to_edges(design, fixed)) {
    double known = std::fmax(asymptote, -kInf);
    for (const Optimum& each : optima) known = std::max(known, each.value);
    const Optimum highest = highest_along(likelihood, fixed, path, centre, known);
    if (highest.value > known + kRoughness)
      optima.push_back(optimise(likelihood, highest.theta, fixed, asymptote));
  }
}

}  // namespace yudo
