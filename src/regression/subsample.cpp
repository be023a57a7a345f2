#include "regression/subsample.h"

#include <algorithm>
#include <cmath>

#include "kernels/order.h"
#include "mle/corrected.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

constexpr std::size_t kLeastSubsample = 2500;
constexpr std::size_t kRowsForEachCoefficient = 100;
constexpr double kRootsOfRows = 16;  // enough that three passes over all the rows finish the fit
constexpr std::size_t kLeastThinning = 6;
// A start that is this far below a known maximum, for each row, is not near a higher one.
constexpr double kHopelessStart = 0.02;

// From the fit of a part of the rows.
std::vector<Point> starts_from(const RegressionLikelihood& part, const LogLikelihood& whole,
                               const Fixed& fixed) {
  const Fixed identified = part.with_aliased(fixed);
  Optimum best;
  for (const Point& start : part.starts(identified)) {
    if (best.value > -kInf && !(part.value(start) > best.value - kHopelessStart * part.weight()))
      continue;
    const Optimum rough = improve(part, start, identified);
    if (rough.value > best.value) best = rough;
  }
  if (!(best.value > -kInf)) return {};
  return {corrected_start(whole, part, fixed, best.theta)};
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
