#include "inference/rival_maxima.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mle/mixture_optimum.h"
#include "mle/mixture_search.h"

namespace yudo {

std::vector<Optimum> rival_maxima(const Region& region, double floor) {
  constexpr std::size_t kMostRivals = 6;
  const Mixture* mixture = region.mixture();
  if (mixture == nullptr || count_free(region.fixed()) == 0 || region.is_small()) return {};
  const auto& likelihood = dynamic_cast<const SampleLikelihood&>(region.likelihood());
  const MixtureSearch search(likelihood.sample(), region.fixed());
  const double limit = mixture->wrapping().max_ratio;
  const double own_ratio = mixture->spread_ratio(region.anchor().theta);
  const auto counts = [&](double value, double ratio) {
    return ratio <= limit && value > (ratio < own_ratio ? floor : region.cutoff());
  };
  std::vector<Optimum> rivals;
  for (const LocalMaximum& rough : search.whole().maxima()) {
    if (rivals.size() == kMostRivals) break;
    if (!rough.is_in_order || !counts(rough.value + search.error(), rough.ratio)) continue;
    Point start = search.whole().in_order(rough.theta);
    likelihood.move_to(region.fixed(), start);
    Optimum found = optimise_mixture(likelihood, std::move(start), region.fixed());
    const auto is_level = [&](double value) {
      return std::abs(value - found.value) < kSameMaximum;
    };
    const bool is_known = is_level(region.top()) ||
                          std::any_of(rivals.begin(), rivals.end(),
                                      [&](const Optimum& rival) { return is_level(rival.value); });
    if (found.is_maximum() && !is_known && mixture->disorder(found.theta, region.fixed()) <= 0 &&
        counts(found.value, mixture->spread_ratio(found.theta)))
      rivals.push_back(std::move(found));
  }
  return rivals;
}

}  // namespace yudo
