#include "regression/moving_support.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>

#include "mle/exploration.h"

namespace yudo {
namespace {

constexpr double kShapeStep = 0.07;  // beside a shape of 0, where the support has no moving end
constexpr double kFurthestShape = 4;
constexpr double kSlightShift = 1e-5;  // of the main predictor, in its unit

// Whether some exact value is impossible after a slight shift one way, and less likely after the
// same shift the other way.
bool has_row_on_pole(const RegressionLikelihood& likelihood, const Point& theta) {
  const Design& design = likelihood.design();
  const Predictor& main = design.predictors[0];
  const double unit =
      main.link == LinkKind::kIdentity
          ? design.family->unit(main.parameter, likelihood.typical_parameters(theta))
          : 1;
  const auto shifted = [&](int side) {
    return likelihood.row_values(theta, [&](PredictorValues& values) {
      for (double& value : values[0]) value += side * kSlightShift * unit;
    });
  };
  const std::vector<double> down = shifted(-1);
  const std::vector<double> now = shifted(0);
  const std::vector<double> up = shifted(1);
  const Observations& data = likelihood.response().data();
  for (std::size_t i = 0; i < now.size(); ++i) {
    const bool is_exact = data.right.empty() || data.right[i] == data.x[i];
    if (is_exact && std::min(down[i], up[i]) == -kInf && std::max(down[i], up[i]) < now[i])
      return true;
  }
  return false;
}

// At the shape where the pole first appears, rounding can make the corner pass for a maximum. The
// shape then seems to be known far better than any data could tell it.
bool is_cornered(const RegressionLikelihood& likelihood, const Optimum& optimum) {
  constexpr double kLeastSpread = 1e-4;  // of a shape's estimate from one row
  const Design& design = likelihood.design();
  const auto is_pinned = [&](const Predictor& predictor) {
    return design.parameter_of(predictor).is_shape && predictor.is_constant() &&
           optimum.uncertainty.se[predictor.first] * std::sqrt(likelihood.weight()) < kLeastSpread;
  };
  if (optimum.is_maximum())
    return std::any_of(design.predictors.begin(), design.predictors.end(), is_pinned);
  return optimum.is_stalled() && optimum.value > -kInf &&
         has_row_on_pole(likelihood, optimum.theta);
}

// The rough profile of one coefficient on both sides of 0, in order.
std::deque<Optimum> shape_profile(const RegressionLikelihood& likelihood, Fixed fixed,
                                  std::size_t index) {
  fixed[index] = 0;
  std::deque<Optimum> profile = {improve(likelihood, likelihood.starts(fixed)[0], fixed)};
  const double lowest = profile[0].value - valley_depth(likelihood);
  for (const int side : {-1, 1}) {
    for (;;) {
      const Optimum& last = side < 0 ? profile.front() : profile.back();
      Point start = last.theta;
      fixed[index] = start[index] += side * kShapeStep * (1 + std::abs(start[index]));
      if (!(last.value > lowest) || std::abs(fixed[index]) > kFurthestShape ||
          fixed[index] <= likelihood.search_floor(index))
        break;
      profile.insert(side < 0 ? profile.begin() : profile.end(), improve(likelihood, start, fixed));
    }
  }
  return profile;
}

void add_profile_peaks(const RegressionLikelihood& likelihood, const Fixed& fixed,
                       std::vector<Optimum>& optima) {
  for (const Predictor& shape : likelihood.design().predictors) {
    if (!likelihood.design().parameter_of(shape).is_shape || !shape.is_constant() ||
        shape.link != LinkKind::kIdentity || !is_free(fixed[shape.first]))
      continue;
    const std::deque<Optimum> profile = shape_profile(likelihood, fixed, shape.first);
    for (std::size_t i = 1; i + 1 < profile.size(); ++i) {
      if (!(profile[i].value > std::max(profile[i - 1].value, profile[i + 1].value))) continue;
      const Optimum top = optimise(likelihood, profile[i].theta, fixed);
      if (top.is_maximum() && !is_cornered(likelihood, top)) optima.push_back(top);
    }
  }
}

}  // namespace

void search_beside_poles(const RegressionLikelihood& likelihood, const Fixed& fixed,
                         std::vector<Optimum>& optima) {
  const FamilyInfo& family = likelihood.design().family->info();
  if (!family.support.moves || !family.unbounded || likelihood.design().predictors.empty()) return;
  for (Optimum& optimum : optima) {
    if (is_cornered(likelihood, optimum)) optimum.termination = Termination::kCornered;
  }
  // A window hides the tail that tells the shape's sign, so each sign can have a maximum.
  if (likelihood.is_truncated() ||
      std::none_of(optima.begin(), optima.end(), std::mem_fn(&Optimum::is_maximum)))
    add_profile_peaks(likelihood, fixed, optima);
}

}  // namespace yudo
