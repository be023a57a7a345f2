#include "inference/quick_mean.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace yudo {
namespace {

constexpr int kNodesToASide = 64;
constexpr double kNodeSpacing = 1.0 / 16;
// Every other node gives a rule whose error is about the root of the whole rule's.
constexpr double kMostHalfRuleError = 3e-7;
constexpr double kMostLeftOut = 1e-12;  // of the mass, and of a mean in units of the spread

struct UnitNode {
  double distance, weight;
};

// For an integral from 0 to infinity, in the variable t, where the distance is exp(pi / 2 sinh t).
const std::vector<UnitNode>& unit_nodes() {
  static const std::vector<UnitNode> nodes = [] {
    std::vector<UnitNode> all;
    for (int k = -kNodesToASide; k <= kNodesToASide; ++k) {
      const double t = k * kNodeSpacing;
      const double distance = std::exp(kPi / 2 * std::sinh(t));
      all.push_back({distance, distance * kPi / 2 * std::cosh(t) * kNodeSpacing});
    }
    return all;
  }();
  return nodes;
}

struct FixedRule {
  std::vector<double> x, weights;

  // The nodes of one piece, outwards. A finite piece is closed by a further exponential.
  void add(double from, double to, double unit) {
    const double length = std::abs(to - from);
    const double side = to > from ? 1 : -1;
    for (const UnitNode& node : unit_nodes()) {
      const double distance = node.distance * std::min(unit, length);
      const double left = std::exp(-distance / length);
      const double moved = length == kInf ? distance : -length * std::expm1(-distance / length);
      x.push_back(left > 0.5 ? from + side * moved : to - side * length * left);
      weights.push_back(x.back() == to ? 0 : node.weight * std::min(unit, length) * left);
    }
  }

  // Adds the pieces between ends that are in order, each away from the centre, and gives them.
  std::vector<Interval> add_between(Doubles ends, double centre, double unit) {
    std::vector<Interval> pieces;
    for (std::size_t i = 1; i < ends.size(); ++i) {
      if (!(ends[i - 1] < ends[i])) continue;
      const bool is_below = ends[i] <= centre && ends[i] < kInf;
      add(ends[is_below ? i : i - 1], ends[is_below ? i - 1 : i], unit);
      pieces.push_back({ends[i - 1], ends[i]});
    }
    return pieces;
  }
};

// The `error` is a multiple of what is allowed, and counts the moment `per_spread` times.
struct PieceSums {
  double mass = 0, moment = 0, error = 0;
};

PieceSums sums_of_piece(const FixedRule& rule, Doubles log_densities, std::size_t piece,
                        double origin, double per_spread) {
  const std::size_t count = unit_nodes().size();
  PieceSums sums;
  double alternating = 0;
  double term = 0;
  for (std::size_t k = piece * count; k < (piece + 1) * count; ++k) {
    const double part = rule.weights[k] > 0 ? rule.weights[k] * std::exp(log_densities[k]) : 0;
    sums.mass += part;
    sums.moment += part * (rule.x[k] - origin);
    term = part * (1 + std::abs(rule.x[k] - origin) * per_spread);
    alternating = term - alternating;
  }
  sums.error = std::abs(alternating) / kMostHalfRuleError + term / kMostLeftOut;
  return sums;
}

}  // namespace

QuickMean::QuickMean(const Family& family, const Quantity& quantity, double at, Doubles typical)
    : family_(family), quantity_(quantity), at_(at) {
  if (family.info().support.discrete) return;
  std::array<double, 3> quartiles{};
  family.quantile(Tail::kLower, typical, std::array{0.25, 0.5, 0.75}, {}, quartiles);
  centre_ = quartiles[1];
  spread_ = quartiles[2] - quartiles[0];
  if (quantity.kind == Quantity::Kind::kTailMean)
    first_cut_ = Quantity{Quantity::Kind::kQuantile, quantity.given}(family, typical, at);
  if (std::isnan((*this)(typical))) spread_ = kNaN;
}

double QuickMean::operator()(Doubles theta) const {
  if (!(spread_ > 0 && spread_ < kInf)) return kNaN;
  return quantity_.kind == Quantity::Kind::kMean ? integrals(theta, at_).capped : tail_mean(theta);
}

QuickMean::AtCut QuickMean::integrals(Doubles theta, double cut) const {
  const Interval support = family_.support(theta, kNaN);
  const Interval window = quantity_.given;
  std::array ends = {support.lower, window.lower, centre_, cut, window.upper, support.upper};
  if (std::any_of(ends.begin(), ends.end(), [](double end) { return std::isnan(end); })) return {};
  for (double& end : ends) end = std::min(std::max(end, support.lower), support.upper);
  std::sort(ends.begin(), ends.end());
  FixedRule rule;
  const std::vector<Interval> pieces = rule.add_between(ends, centre_, spread_);
  rule.x.push_back(std::isfinite(cut) ? cut : centre_);
  std::vector<double> logs(rule.x.size());
  family_.evaluate(Part::kDensity, theta, rule.x, {}, logs);

  const bool is_tail_mean = quantity_.kind == Quantity::Kind::kTailMean;
  double total = 0;
  double mass = 0;
  double error = 0;
  AtCut sums{0, std::exp(logs.back()), 0, 0};
  for (std::size_t j = 0; j < pieces.size(); ++j) {
    const bool is_above = pieces[j].lower >= cut;
    const bool counts = pieces[j].lower >= window.lower && pieces[j].upper <= window.upper;
    const double origin = is_above ? cut : centre_;
    const double per_spread = is_above == is_tail_mean && counts ? 1 / spread_ : 0;
    const PieceSums own = sums_of_piece(rule, logs, j, origin, per_spread);
    total += own.mass;
    if (!counts) continue;
    mass += own.mass;
    error += own.error;
    sums.capped += is_above ? own.mass * (cut - centre_) : own.moment;
    if (!is_above) continue;
    sums.above += own.mass;
    sums.excess += own.moment;
  }
  if (!(std::abs(total - 1) < kMostLeftOut && error < (is_tail_mean ? sums.above : mass)))
    return {};
  return {sums.above / mass, sums.density / mass, sums.excess / mass, centre_ + sums.capped / mass};
}

// Newton's method finds the quantile. An error in that changes the tail mean only by its square.
double QuickMean::tail_mean(Doubles theta) const {
  constexpr int kMostCuts = 12;
  constexpr double kLastStep = 1e-5;  // in the log of the tail
  const double share = 1 - at_;
  double cut = first_cut_;
  for (int round = 0; round < kMostCuts; ++round) {
    const AtCut found = integrals(theta, cut);
    const double miss = std::log(found.above / share);
    const double step = miss * found.above / found.density;
    if (!std::isfinite(step)) break;
    if (std::abs(miss) < kLastStep) return cut + found.excess / share - step * miss / 2;
    cut += step;
  }
  return kNaN;
}

}  // namespace yudo
