#include "families/from_masses.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numerics/errors.h"
#include "numerics/logarithms.h"

namespace yudo {
namespace {

std::vector<double> masses_from(const LogCurve& density, double first, double count) {
  std::vector<double> counts(static_cast<std::size_t>(count));
  std::iota(counts.begin(), counts.end(), first);
  return density(counts);
}

// log P(X > last), or NaN if the terms die away too slowly to be summed.
double sum_beyond(const LogCurve& density, double last, double end) {
  double sum = -kInf;
  for (int doubling = 6; doubling < 18 && last < end; ++doubling) {
    const double count = std::min(std::ldexp(1, doubling), end - last);
    const std::vector<double> terms = masses_from(density, last + 1, count);
    const double before = sum;
    sum = std::accumulate(terms.begin(), terms.end(), sum, log_add_exp<double>);
    if (sum == before) return sum;
    last += count;
  }
  return last == end ? sum : kNaN;
}

}  // namespace

std::vector<double> tails_from_masses(const LogCurve& density, Interval range, Tail tail,
                                      Doubles x) {
  const double last = *std::max_element(x.begin(), x.end());
  if (!(last - range.lower < kMostCountsAdded)) {
    throw InputError("The probabilities from " + to_text(range.lower) + " to " + to_text(last) +
                     " are too many to add up: the limit is 1e7. Give custom_family() a `cdf`.");
  }
  const std::vector<double> terms = masses_from(density, range.lower, last - range.lower + 1);
  std::vector<double> sums(terms.size());
  std::partial_sum(terms.begin(), terms.end(), sums.begin(), log_add_exp<double>);
  std::vector<double> tails(x.size(), kNaN);
  if (!(sums.back() < kTotalTolerance)) return tails;
  constexpr double kLogNearOne = -1e-3;  // one minus the lower tail would lose digits from here on
  const bool far_out = tail == Tail::kUpper && sums.back() > kLogNearOne;
  double above = far_out ? sum_beyond(density, last, range.upper) : kNaN;
  for (std::size_t i = sums.size(); i-- > 0;) {
    sums[i] = std::min(sums[i], 0.0);
    if (tail == Tail::kUpper) sums[i] = std::isnan(above) ? log1mexp(sums[i]) : above;
    if (!std::isnan(above)) above = log_add_exp(above, terms[i]);
  }
  for (std::size_t i = 0; i < x.size(); ++i)
    tails[i] = sums[static_cast<std::size_t>(x[i] - range.lower)];
  return tails;
}

}  // namespace yudo
