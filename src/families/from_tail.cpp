#include "families/from_tail.h"

#include <algorithm>
#include <cmath>

namespace yudo {
namespace {

// The search for one quantile, which lies in (low, high]: Newton's method on the log of the tail,
// safeguarded by bisection.
struct Bracket {
  // What is known at an end. A formula can fail far out, by overflow, or past its own support.
  enum class End { kNotTried, kKnown, kFailed };

  std::size_t position;
  double target, low, high;
  double next = kNaN;
  double best = kNaN;  // the quantile as far as it is known
  End at_low = End::kNotTried, at_high = End::kNotTried;
  bool level_at_low = false;  // whether the tail has stopped changing there

  // Counts are searched outwards from the least, because a far tail may be a long sum.
  double middle(bool discrete) const {
    if (!discrete) return halfway(low, high);
    if (low >= kLargestCount) return high;
    return std::max(std::floor(std::fmin(halfway(low, high), low + std::abs(low) + 16)), low + 1);
  }

  // Given the log tail's excess over the target at `next` and, unless it is NaN, Newton's guess
  // from there. Returns whether the search goes on.
  bool narrow(double excess, double newton, bool discrete) {
    constexpr double kLastStep = 1e-8;  // which leaves an error of about its square
    constexpr double kLevel = 1e6;      // times the distance from 0, for Newton's step
    const bool failed = std::isnan(excess);
    if (failed && (discrete || (at_low == End::kKnown) == (at_high == End::kKnown))) {
      best = kNaN;
      return false;
    }
    const bool above = failed ? at_low == End::kKnown : excess >= 0;
    (above ? high : low) = next;
    (above ? at_high : at_low) = failed ? End::kFailed : End::kKnown;
    if (!above) level_at_low = !failed && !(newton - low < kLevel * std::abs(low));
    // Between two modes the density is tiny, and Newton's step can land on the bracket's far end.
    const bool is_inside = (low < newton && newton < high) || newton == next;
    const bool trusted = std::abs(excess) < 0.5 * std::min(1.0, -target) && is_inside;
    next = trusted ? newton : middle(discrete);
    best = at_low == End::kFailed ? kNaN : high;
    if (at_high == End::kFailed) best = level_at_low ? kInf : kNaN;
    if (trusted) best = newton;
    return low < next && next < high && !(trusted && std::abs(excess) < kLastStep);
  }
};

}  // namespace

std::vector<double> quantiles_from_tail(const LogCurve& log_tail, const LogCurve& density,
                                        const Support& support, Tail tail, Doubles p,
                                        Doubles starts) {
  constexpr int kMostNewtonRounds = 100;
  const double rising = tail == Tail::kLower ? 1 : -1;
  // The slack lets a count's own rounded probability give that count back.
  const double slack = support.discrete ? 64 * kEpsilon : 0;
  const double least = support.range.lower;
  const bool may_have_atom = !support.discrete && least > -kInf;
  const double at_least = may_have_atom ? log_tail({&least, 1})[0] : kNaN;
  std::vector<double> quantiles(p.size(), least);
  std::vector<Bracket> open;
  for (std::size_t i = 0; i < p.size(); ++i) {
    const double target = std::log(p[i]) - rising * slack * (1 - std::log(p[i]));
    if (rising * (at_least - target) >= 0) continue;
    open.push_back({i, target, least - (support.discrete ? 1 : 0), support.range.upper});
    open.back().next = unless_missing(entry(starts, i, kNaN), open.back().middle(support.discrete));
  }
  for (int round = 0; !open.empty(); ++round) {
    std::vector<double> x;
    x.reserve(open.size());
    for (const Bracket& bracket : open) x.push_back(bracket.next);
    const std::vector<double> tails = log_tail(x);
    const bool by_newton = density && !support.discrete && round < kMostNewtonRounds;
    const std::vector<double> heights = by_newton ? density(x) : tails;
    std::size_t kept = 0;
    for (std::size_t k = 0; k < x.size(); ++k) {
      Bracket bracket = open[k];
      const double excess = rising * (tails[k] - bracket.target);
      const double newton = by_newton ? x[k] - excess * std::exp(tails[k] - heights[k]) : kNaN;
      if (bracket.narrow(excess, newton, support.discrete)) open[kept++] = bracket;
      quantiles[bracket.position] = bracket.best;
    }
    open.resize(kept);
  }
  return quantiles;
}

}  // namespace yudo
