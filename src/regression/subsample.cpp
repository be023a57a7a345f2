#include "regression/subsample.h"

#include <algorithm>
#include <cmath>

#include "kernels/order.h"
#include "mle/corrected.h"
#include "mle/optimum.h"
#include "numerics/errors.h"
#include "regression/moving_support.h"
#include "regression/separation.h"

namespace yudo {
namespace {

constexpr std::size_t kLeastSubsample = 2500;
constexpr std::size_t kRowsForEachCoefficient = 100;
constexpr double kRootsOfRows = 16;  // enough that three passes over all the rows finish the fit
constexpr std::size_t kLeastThinning = 6;
// A start that is this far below a known maximum, for each row, is not near a higher one.
constexpr double kHopelessStart = 0.02;
// Rough searches that end this near in height have found the same maximum.
constexpr double kSameHeight = 0.05;

// The rough maxima that may be the highest for all the rows, from the highest down.
std::vector<Optimum> rough_maxima(const RegressionLikelihood& part, const Fixed& fixed) {
  const double margin = kHopelessStart * part.weight();
  std::vector<Optimum> found;
  double best = -kInf;
  for (const Point& start : part.starts(fixed)) {
    // Under truncation, no start can be dismissed by its height.
    if (best > -kInf && !part.is_truncated() && !(part.value(start) > best - margin)) continue;
    found.push_back(improve(part, start, fixed));
    best = std::max(best, found.back().value);
  }
  if (part.is_truncated()) search_beside_poles(part, fixed, found);
  std::stable_sort(found.begin(), found.end(),
                   [](const Optimum& a, const Optimum& b) { return a.value > b.value; });
  const auto is_same = [](const Optimum& a, const Optimum& b) {
    return a.value - b.value < kSameHeight;
  };
  found.erase(std::unique(found.begin(), found.end(), is_same), found.end());
  while (!found.empty() && !(found.back().value > found[0].value - margin)) found.pop_back();
  return found;
}

// From the fit of a part of the rows. None if that lies towards a submodel, since a search of all
// the rows finds such an edge far sooner once the submodel has been fitted. None either if only the
// part is separated, since its coefficients are then far too large.
std::vector<Point> starts_from(const RegressionLikelihood& part, const LogLikelihood& whole,
                               const Fixed& fixed) {
  const Fixed identified = part.with_aliased(fixed);
  const std::vector<Optimum> maxima = rough_maxima(part, identified);
  if (!maxima.empty() && !part.design().family->info().submodels.empty() &&
      optimise_over_kinks(part, maxima[0].theta, identified).levels_off())
    return {};
  if (!maxima.empty() && shows_separation(maxima[0].value) &&
      !shows_separation(whole.value(maxima[0].theta)))
    return {};
  std::vector<Point> starts;
  starts.reserve(maxima.size());
  for (const Optimum& rough : maxima)
    starts.push_back(corrected_start(whole, part, fixed, rough.theta));
  return starts;
}

}  // namespace

std::vector<Point> subsample_starts(const RegressionLikelihood& likelihood, const Fixed& fixed) {
  if (likelihood.design().chunks != nullptr) {
    return starts_from(
        {without_chunks(likelihood.design()), likelihood.response().data(), likelihood.names()},
        likelihood, fixed);
  }
  const std::size_t rows = likelihood.design().rows;
  const std::size_t size =
      std::max({kLeastSubsample, kRowsForEachCoefficient * fixed.size(),
                static_cast<std::size_t>(kRootsOfRows * std::sqrt(static_cast<double>(rows)))});
  if (rows < kLeastThinning * size) return {};
  const SelectedRows some(likelihood.design(), likelihood.response().data(),
                          spread_positions(rows, size));
  try {
    return starts_from({some.design(), some.data(), likelihood.names()}, likelihood, fixed);
  } catch (const InputError&) {  // every chosen row had weight 0
  }
  return {};
}

}  // namespace yudo
