#include "families/newton_quantile.h"

#include "numerics/quadrature.h"

namespace yudo {

double newton_quantile(const std::function<TailAndDensity(double)>& at, const Target& target,
                       double start, Interval bracket) {
  constexpr int kMostSteps = 200;
  constexpr double kLastMiss = 1e-8;  // in the log tail; a step from there leaves about its square
  const double rising = -sign_of(target.tail);
  double x = std::min(std::max(start, bracket.lower), bracket.upper);
  for (int i = 0; i < kMostSteps; ++i) {
    const TailAndDensity here = at(x);
    const double miss = rising * (target.log_p - here.log_tail);
    const double next = x + miss * exp(here.log_tail - here.log_density);
    if (std::abs(miss) < kLastMiss || next == x) return std::isfinite(next) ? next : x;
    (miss > 0 ? bracket.lower : bracket.upper) = x;
    x = bracket.lower < next && next < bracket.upper ? next : halfway(bracket.lower, bracket.upper);
    if (x <= bracket.lower || x >= bracket.upper) break;
  }
  return x;
}

}  // namespace yudo
