#include "integration/integral.h"

#include "integration/convergence.h"
#include "integration/poles.h"
#include "integration/spikes.h"
#include "numerics/errors.h"

namespace yudo::integration {
namespace {

constexpr double kLargestError = 1e-6;  // relative; a result that is less certain is refused
constexpr double kRoundings = 64;  // that a log may have gathered: one of -1e12 is rounded by 1e-4
// A third variable multiplies the cost by some tens, of which two digits fewer save a part.
constexpr double kFineTolerance = 5e-10;
constexpr double kCoarseTolerance = 1e-7;

Estimate by_quadrature(Integrand& integrand, const Peaks& peaks) {
  Nested nested(integrand, integrand.nesting(), tolerance_for(integrand.size()));
  check_marginals(integrand, peaks, nested);
  const Area area = nested.integrate(0, kExact);
  if (area.rises) {
    throw Divergence{nested.variable(0), nested.domain(0).range.end[*area.rises]};
  }
  if (area.estimate.log_value == -kInf && !integrand.is_native()) {
    throw NumericError(
        "The integrand is 0 at every point tried. If it is positive only in a small region, give "
        "that region as `lower` and `upper`.");
  }
  return verified(area.estimate);
}

}  // namespace

double tolerance_for(std::size_t size) { return size < 3 ? kFineTolerance : kCoarseTolerance; }

Estimate verified(Estimate estimate) {
  if (std::isnan(estimate.log_value)) {
    throw NumericError(
        "The integral could not be computed: where it matters, the integrand is NaN, or overflows, "
        "or is narrower than the spacing of doubles, or has a tail whose convergence is undecided. "
        "Limit the range with `lower` and `upper`, or rescale the data.");
  }
  if (!(estimate.error <= kLargestError + kRoundings * kEpsilon * std::abs(estimate.log_value))) {
    throw NumericError(
        "The integral could be computed only to a relative error of " +
        to_text(std::pow(10, std::ceil(std::log10(estimate.error)))) +
        ": the integrand is noisy or rough, or has a pole or a tail that cannot be followed far "
        "enough. Limit the range with `lower` and `upper`, or give a proper `prior`.");
  }
  return estimate;
}

Integral integrate(Integrand& integrand, std::uint64_t seed) {
  const std::size_t size = integrand.size();
  if (size > kMostBySampling) {
    throw InputError("The integral is over " + std::to_string(size) + " variables, but at most " +
                     std::to_string(kMostBySampling) + " are allowed. Fix some with `fixed`.");
  }
  if (size == 0) return {verified(integrand({}))};
  for (std::size_t i = 0; i < size; ++i) {
    if (integrand.range(i).is_empty()) return {};
  }
  try {
    integrand(integrand.typical());  // a function that always fails is reported at a sensible point
    check_recession(integrand);
    const Peaks peaks = find_peaks(integrand);
    check_poles(integrand, peaks.centre);
    const Spikes spikes = find_spikes(integrand, peaks);
    check_slices(integrand, peaks);
    Integral integral;
    if (size <= kMostByQuadrature) {
      integral.estimate = by_quadrature(integrand, peaks);
      spikes.unresolved.refuse_above(integral.estimate.log_value + std::log(kLargestError / 10));
    } else {
      integral.estimate = by_sampling(integrand, peaks, seed, integral.draws);
      spikes.separate.refuse_above(integral.estimate.log_value + std::log(kNegligiblePeak));
    }
    return integral;
  } catch (const Divergence& divergence) {
    return {{kInf, 0}, divergence};
  }
}

}  // namespace yudo::integration
