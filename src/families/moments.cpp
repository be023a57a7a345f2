#include "families/moments.h"

#include <cmath>
#include <optional>

#include "families/partial_moments.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

constexpr std::size_t kOrders = 4;
using FourMoments = std::array<double, kOrders>;

// The logs of the partial moments of one order, below a centre and above it.
struct LogSides {
  double lower, upper;

  bool diverges() const { return lower == kInf || upper == kInf; }
  // E[((X - centre) / unit)^order].
  double moment(std::size_t order, double log_unit) const {
    const double shift = static_cast<double>(order) * log_unit;
    return std::exp(upper - shift) + (order % 2 == 0 ? 1 : -1) * std::exp(lower - shift);
  }
};

// Moments about the median, which is within one standard deviation of the mean, so little cancels.
// Those after the first that diverges are left as NaN.
FourMoments by_quadrature(const PartialMoments& partial, std::array<LogSides, kOrders>& sides) {
  const double centre = partial.quantile(Tail::kLower, 0.5);
  sides.fill({kNaN, kNaN});
  if (std::isinf(centre)) sides[0] = centre > 0 ? LogSides{0, kInf} : LogSides{kInf, 0};
  for (std::size_t k = 0; k < kOrders && std::isfinite(centre); ++k) {
    const auto order = static_cast<double>(k + 1);
    sides[k] = {partial.log_beyond(centre, Tail::kLower, order),
                partial.log_beyond(centre, Tail::kUpper, order)};
    if (sides[k].diverges()) break;
  }
  const double log_unit = std::max(sides[1].lower, sides[1].upper) / 2;
  if (log_unit == -kInf) return {centre, 0, kNaN, kNaN};
  FourMoments raw{};
  for (std::size_t k = 0; k < kOrders; ++k) raw[k] = sides[k].moment(k + 1, log_unit);
  const double shift = raw[0];
  const double variance = raw[1] - shift * shift;
  const double third = raw[2] - shift * (3 * raw[1] - 2 * shift * shift);
  const double fourth = raw[3] - shift * (4 * raw[2] - shift * (6 * raw[1] - 3 * shift * shift));
  return {centre + sides[0].moment(1, 0), std::exp(log_unit) * std::sqrt(variance),
          third / (variance * std::sqrt(variance)), fourth / (variance * variance) - 3};
}

// Sets the moment at position k, which diverges on at least one side, and those after it.
void mark_divergent(FourMoments& moments, std::size_t k, bool below, bool above) {
  const double odd = below && above ? kNaN : (above ? kInf : -kInf);
  std::fill(moments.begin() + static_cast<std::ptrdiff_t>(k), moments.end(), kNaN);
  moments[k] = k % 2 == 0 ? odd : kInf;
  if (k == 0 && !std::isnan(odd)) moments[1] = kInf;
  if (k == 2) moments[3] = kInf;
}

}  // namespace

std::array<double, 4> moments_of(const Family& family, Doubles theta, double size) {
  constexpr std::array<const char*, kOrders> kNames = {"mean", "standard deviation", "skewness",
                                                       "kurtosis"};
  const KnownMoments known = family.moments(theta, size);
  if (known.sd == 0) return {known.mean, 0, kNaN, kNaN};
  FourMoments moments = {known.mean, known.sd, known.skewness, known.excess_kurtosis};
  std::array<LogSides, kOrders> sides{};
  std::optional<FourMoments> computed;
  for (std::size_t k = 0; k < kOrders; ++k) {
    const auto order = static_cast<double>(k + 1);
    const bool is_excluded = std::fmin(known.lower_index, known.upper_index) <= order;
    if (std::isnan(moments[k]) && !is_excluded) {
      if (!computed) computed = by_quadrature({family, theta, size, known}, sides);
      if ((*computed)[1] == 0) return *computed;
      moments[k] = (*computed)[k];
    }
    if (is_excluded || sides[k].diverges()) {
      mark_divergent(moments, k, known.lower_index <= order || sides[k].lower == kInf,
                     known.upper_index <= order || sides[k].upper == kInf);
      break;
    }
    if (std::isnan(moments[k])) {
      throw NumericError("The " + std::string(kNames[k]) +
                         " of this distribution cannot be computed: its quadrature does not "
                         "converge.");
    }
  }
  return moments;
}

double limited_mean(const Family& family, Doubles theta, double size, double limit) {
  const KnownMoments known = family.moments(theta, size);
  const bool diverges_above = limit == kInf && known.upper_index <= 1;
  if (known.lower_index <= 1) return diverges_above ? kNaN : -kInf;
  if (diverges_above) return kInf;
  if (limit == kInf && !std::isnan(known.mean)) return known.mean;
  if (std::isnan(limit)) return limit;

  const PartialMoments partial(family, theta, size, known);
  double centre = std::min(partial.quantile(Tail::kLower, 0.5), limit);
  if (!std::isfinite(centre)) return centre;
  if (family.info().support.discrete) centre = std::floor(centre);
  return centre - std::exp(partial.log_beyond(centre, Tail::kLower, 1)) +
         std::exp(partial.log_beyond(centre, Tail::kUpper, 1, limit - centre));
}

// See Klugman, Panjer and Willmot, Loss Models, section 3.5: the tail value at risk.
double tail_mean(const Family& family, Doubles theta, double size, double p) {
  if (p == 0) return limited_mean(family, theta, size);
  const PartialMoments partial(family, theta, size, family.moments(theta, size));
  const double quantile = partial.quantile(Tail::kLower, p);
  if (p == 1 || !std::isfinite(quantile)) return quantile;
  return quantile + std::exp(partial.log_beyond(quantile, Tail::kUpper, 1)) / (1 - p);
}

}  // namespace yudo
