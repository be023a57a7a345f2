#include "families/from_tail.h"

#include <algorithm>
#include <cmath>

namespace yudo {
namespace {

// The search for one quantile, which lies in (low, high].
struct Bracket {
  std::size_t position;
  double target, low, high;
  double next = kNaN;
  double best = kNaN;  // the quantile as far as it is known
};

// Counts are searched outwards from the least, because a far tail may be a long sum.
double middle_of(const Bracket& bracket, bool discrete) {
  const double middle = halfway(bracket.low, bracket.high);
  if (!discrete) return middle;
  const double outwards = bracket.low + std::abs(bracket.low) + 16;
  return std::max(std::floor(std::fmin(middle, outwards)), bracket.low + 1);
}

// Narrows the bracket, given the log tail's excess over the target at `next` and, unless it is NaN,
// Newton's guess from there. Returns whether the search goes on.
bool narrow(Bracket& bracket, double excess, double newton, bool discrete) {
  if (std::isnan(excess)) {
    bracket.best = kNaN;
    return false;
  }
  (excess >= 0 ? bracket.high : bracket.low) = bracket.next;
  const bool trusted = std::abs(excess) < 0.5 * std::min(1.0, -bracket.target) &&
                       bracket.low <= newton && newton <= bracket.high;
  bracket.next = trusted ? newton : middle_of(bracket, discrete);
  bracket.best = trusted ? newton : bracket.high;
  const bool has_room = bracket.low < bracket.next && bracket.next < bracket.high;
  return has_room && !(trusted && std::abs(excess) < 1e-8);
}

}  // namespace

std::vector<double> quantiles_from_tail(const LogCurve& log_tail, const LogCurve& density,
                                        const Support& support, Tail tail, Doubles p,
                                        Doubles starts) {
  constexpr int kMostNewtonRounds = 100;
  const double rising = tail == Tail::kLower ? 1 : -1;
  // The slack lets a count's own rounded probability give that count back.
  const double slack = support.discrete ? 64 * kEpsilon : 0;
  std::vector<Bracket> open;
  for (std::size_t i = 0; i < p.size(); ++i) {
    open.push_back({i, std::log(p[i]) - rising * slack * (1 - std::log(p[i])),
                    support.range.lower - (support.discrete ? 1 : 0), support.range.upper});
    open.back().next =
        unless_missing(entry(starts, i, kNaN), middle_of(open.back(), support.discrete));
  }
  std::vector<double> quantiles(p.size());
  for (int round = 0; !open.empty(); ++round) {
    std::vector<double> x;
    x.reserve(open.size());
    for (const Bracket& bracket : open) x.push_back(bracket.next);
    const std::vector<double> tails = log_tail(x);
    const std::vector<double> heights = support.discrete ? tails : density(x);
    std::size_t kept = 0;
    for (std::size_t k = 0; k < x.size(); ++k) {
      Bracket bracket = open[k];
      const double excess = rising * (tails[k] - bracket.target);
      const bool by_newton = !support.discrete && round < kMostNewtonRounds;
      const double newton = by_newton ? x[k] - excess * std::exp(tails[k] - heights[k]) : kNaN;
      if (narrow(bracket, excess, newton, support.discrete)) open[kept++] = bracket;
      quantiles[bracket.position] = bracket.best;
    }
    open.resize(kept);
  }
  return quantiles;
}

}  // namespace yudo
