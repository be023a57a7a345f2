#include "families/from_density.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "numerics/errors.h"
#include "numerics/special.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr double kFarthest = 0x1p1000;
constexpr double kTotalTolerance = 1e-6;

// Halves a range, by ratio if it spans orders of magnitude.
double split(double from, double to) {
  if (from < 0 && to > 0) return 0;
  const double near = std::max(std::min(std::abs(from), std::abs(to)), kSmallest);
  const double far = std::min(std::max(std::abs(from), std::abs(to)), kLargest);
  if (far <= 4 * near) return from / 2 + to / 2;
  return (to > 0 ? 1 : -1) * std::sqrt(near) * std::sqrt(far);
}

// Clenshaw and Curtis's rule on [0, 1]. It reads the ends, so no mass hides between two panels.
constexpr std::size_t kNodes = 17;
using Nodes = std::array<double, kNodes>;

// The weights of the rule that uses every `stride`th node.
Nodes rule_weights(std::size_t stride) {
  const std::size_t order = (kNodes - 1) / stride;
  Nodes weights{};
  for (std::size_t k = 0; k <= order; ++k) {
    double sum = 1;
    for (std::size_t j = 2; j <= order; j += 2) {
      const double wave = std::cos(kPi * static_cast<double>(j * k) / static_cast<double>(order));
      sum -= (j == order ? 1 : 2) * wave / static_cast<double>(j * j - 1);
    }
    weights[k * stride] = (k % order == 0 ? 0.5 : 1) * sum / static_cast<double>(order);
  }
  return weights;
}

struct Panel {
  double from, to;
  bool ends_at_query;
  double log_mass = kNaN;    // until it is measured
  double log_error = -kInf;  // if the rule has not settled
};

void measure(Panel& panel, Doubles logs) {
  static const Nodes fine = rule_weights(1);
  static const Nodes coarse = rule_weights(2);
  // A pole, or a formula that overflows far out, counts for nothing. The total shows if it
  // mattered.
  double top = -kInf;
  for (const double log : logs) top = std::isfinite(log) ? std::max(top, log) : top;
  panel.log_mass = -kInf;
  if (top == -kInf) return;
  double mass = 0;
  double error = 0;
  for (std::size_t k = 0; k < kNodes; ++k) {
    const double height = std::isfinite(logs[k]) ? std::exp(logs[k] - top) : 0;
    mass += fine[k] * height;
    error += (fine[k] - coarse[k]) * height;
  }
  const double width = panel.to - panel.from;
  const double log_area = top + std::log(width);
  const double rounding = 16 * kEpsilon * (std::abs(top) + std::abs(panel.to) / width);
  panel.log_mass = log_area + std::log(mass);
  if (std::abs(error) > (1e-9 + rounding) * mass)
    panel.log_error = log_area + std::log(std::abs(error));
}

void measure_new(std::vector<Panel>& panels, const LogCurve& density) {
  Nodes shares{};
  for (std::size_t k = 0; k < kNodes; ++k)
    shares[k] = (1 - std::cos(kPi * static_cast<double>(k) / (kNodes - 1))) / 2;
  std::vector<double> x;
  for (const Panel& panel : panels) {
    if (!std::isnan(panel.log_mass)) continue;
    for (const double share : shares) x.push_back(panel.from * (1 - share) + panel.to * share);
  }
  const std::vector<double> logs = density(x);
  std::size_t first = 0;
  for (Panel& panel : panels) {
    if (!std::isnan(panel.log_mass)) continue;
    measure(panel, Doubles(logs).subspan(first, kNodes));
    first += kNodes;
  }
}

// Between the sorted queries and numbers of every magnitude.
std::vector<Panel> first_panels(Interval range, const std::vector<double>& queries) {
  range = intersect(range, {-kFarthest, kFarthest});
  std::vector<double> edges = queries;
  edges.insert(edges.end(), {range.lower, 0, range.upper});
  for (const int power : {1, 4, 16, 64, 256, 1000}) {
    for (const double sign : {-1, 1})
      edges.insert(edges.end(), {std::ldexp(sign, power), std::ldexp(sign, -power)});
  }
  for (double& edge : edges) edge = std::clamp(edge, range.lower, range.upper);
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  std::vector<Panel> panels;
  for (std::size_t i = 1; i < edges.size(); ++i) {
    panels.push_back(
        {edges[i - 1], edges[i], std::binary_search(queries.begin(), queries.end(), edges[i])});
  }
  return panels;
}

std::vector<double> running_masses(const std::vector<Panel>& panels) {
  std::vector<double> running;
  running.reserve(panels.size());
  double sum = -kInf;
  for (const Panel& panel : panels) running.push_back(sum = log_add_exp(sum, panel.log_mass));
  return running;
}

// Splits each panel whose error matters to the least of the tails that contain it.
std::vector<Panel> refined(const std::vector<Panel>& panels, const std::vector<double>& running) {
  constexpr double kLogNegligible = -32;
  std::vector<Panel> finer;
  double least_tail = running.back();
  for (std::size_t i = panels.size(); i-- > 0;) {
    const Panel& panel = panels[i];
    if (panel.ends_at_query) least_tail = running[i];
    if (panel.log_error > least_tail + kLogNegligible) {
      const double middle = split(panel.from, panel.to);
      finer.insert(finer.end(),
                   {{middle, panel.to, panel.ends_at_query}, {panel.from, middle, false}});
    } else {
      finer.push_back(panel);
    }
  }
  std::reverse(finer.begin(), finer.end());
  return finer;
}

std::vector<double> integrate_below(const LogCurve& density, Interval range, Doubles x) {
  std::vector<double> queries(x.begin(), x.end());
  std::sort(queries.begin(), queries.end());
  std::vector<Panel> panels = first_panels(range, queries);
  std::vector<double> running;
  std::vector<double> tails(x.size(), kNaN);
  for (std::size_t measured = 0; measured < panels.size(); panels = refined(panels, running)) {
    if (panels.size() > 20000 + 100 * x.size()) return tails;
    check_interrupt();
    measure_new(panels, density);
    measured = panels.size();
    running = running_masses(panels);
  }
  if (!(std::abs(running.back()) < kTotalTolerance)) return tails;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto below = std::partition_point(panels.begin(), panels.end(),
                                            [&](const Panel& panel) { return panel.to <= x[i]; });
    const auto count = static_cast<std::size_t>(below - panels.begin());
    tails[i] = count == 0 ? -kInf : running[count - 1] - running.back();
  }
  return tails;
}

std::vector<double> negated(Doubles x) {
  std::vector<double> mirrored(x.size());
  std::transform(x.begin(), x.end(), mirrored.begin(), std::negate());
  return mirrored;
}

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

std::vector<double> sum_counts(const LogCurve& density, Interval range, Tail tail, Doubles x) {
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
  // One minus the lower tail would lose digits from here on.
  const bool far_out = tail == Tail::kUpper && sums.back() > -1e-3;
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

// The search for one quantile, which lies in (low, high].
struct Bracket {
  std::size_t position;
  double target, low, high;
  double next = kNaN;
  double best = kNaN;  // the quantile as far as it is known
};

// Counts are searched outwards from the least, because a far tail may be a long sum.
double middle_of(const Bracket& bracket, bool discrete) {
  const double middle = split(bracket.low, bracket.high);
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

std::vector<double> tails_from_density(const LogCurve& density, const Support& support, Tail tail,
                                       Doubles x) {
  if (support.discrete) return sum_counts(density, support.range, tail, x);
  if (tail == Tail::kLower) return integrate_below(density, support.range, x);
  return integrate_below([&](Doubles y) { return density(negated(y)); },
                         {-support.range.upper, -support.range.lower}, negated(x));
}

std::vector<double> quantiles_from_tail(const LogCurve& log_tail, const LogCurve& density,
                                        const Support& support, Tail tail, Doubles p) {
  constexpr int kMostNewtonRounds = 100;
  const double rising = tail == Tail::kLower ? 1 : -1;
  // The slack lets a count's own rounded probability give that count back.
  const double slack = support.discrete ? 64 * kEpsilon : 0;
  std::vector<Bracket> open;
  for (std::size_t i = 0; i < p.size(); ++i) {
    open.push_back({i, std::log(p[i]) - rising * slack * (1 - std::log(p[i])),
                    support.range.lower - (support.discrete ? 1 : 0), support.range.upper});
    open.back().next = middle_of(open.back(), support.discrete);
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
