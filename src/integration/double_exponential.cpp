#include "integration/double_exponential.h"

#include <algorithm>

#include "integration/peak.h"
#include "integration/support_end.h"
#include "integration/tail.h"

namespace yudo::integration {
namespace {

// In widths of the peak. One halving of the first step then settles a nearly normal peak.
constexpr double kSpread = 6;
constexpr double kLinearWidths = 8;
constexpr double kStep = 0.1;
constexpr int kMaxHalvings = 4;  // an integrand that needs more is not smooth, and goes to panels
constexpr int kStepsPerPanel = 5;
constexpr int kMaxSteps = 1500;  // sinh() of so many spans the doubles from the narrowest peak
constexpr int kZerosAtEnd = 6;   // fewer in a row may be a hole in the support
constexpr std::size_t kMaxPanels = 400;
constexpr double kTailFrom = 40;       // |u| beyond which a straight line may stand in for the tail
constexpr double kTableDepth = 1e-24;  // tables leave out less than this share of the area
constexpr double kSumDepth = 1e-3;     // and sums, less than this share of their allowed error
// In logs below what matters: a peak whose shape is irrelevant, and a point where a range may end.
constexpr double kTinyPeak = 30;
constexpr double kNegligibleEnd = 50;
constexpr double kLargestLoss = 1e-3;  // of area at an uncertain end, before the result is unknown
constexpr double kCoarseEnd = 1e4;     // in widths from 0: beyond it, few doubles lie under a tail
constexpr double kTailShare = 0.01;  // of the allowed error, at most this, for an extrapolated tail
constexpr double kPanelShare = 1.0 / 64;  // and for each first panel, since few are far from smooth
constexpr double kPoleMargin = 4;  // in logs, above what a bounded integrand leaves near an end
constexpr std::size_t kMostTableSplits = 50;  // of each first panel
constexpr int kMostTrims = 4;     // of a range, at ends of the support that nobody declared
constexpr double kShapeless = 3;  // a relative error at a peak that hides its shape

class DoubleExponential {
 public:
  DoubleExponential(const LogFunction& f, const Range& range, const Mode& mode, Goal goal)
      : f_(f),
        link_(range, mode.peak.x, kLinearWidths * mode.peak.width),
        width_(std::min(mode.peak.width / link_.unit(), 0.5)),
        spread_(kSpread * width_),
        log_top_(mode.value.log_value + std::log(link_.unit())),
        tolerance_(goal.tolerance),
        floor_(std::exp(goal.log_floor - log_top_) / spread_),
        node_floor_(log_top_ + std::log(allowed(2.5 / kSpread) / 4)) {
    if (std::isinf(floor_) && goal.log_floor != kRough) node_floor_ = goal.log_floor;
  }

  const RangeLink& link() const { return link_; }
  double log_top() const { return log_top_; }
  std::optional<Side> rises() const { return rises_; }

  // The first trapezoid sum, out to where the terms are below `depth` times the allowed error.
  std::optional<EndBracket> walk(double depth) {
    add(0, term(0));
    for (const Side side : kSides) {
      if (const auto bracket = walk(side, depth)) return bracket;
    }
    return std::nullopt;
  }

  Estimate integrate() {
    double step = kStep;
    double area = sum_.value * step;
    double change = std::abs(area - even_sum_ * 2 * step);
    // A sum of two levels can agree by chance, so the level before must be close too.
    double error = change;
    for (int halvings = 0; error > allowed(area) + 2 * sum_.error * step; ++halvings) {
      if (halvings == kMaxHalvings) return total(adapt());
      const int count = (steps_[kLeft] + steps_[kRight]) << halvings;
      for (int i = 0; i < count; ++i) add(1, term((i + 0.5) * step - steps_[kLeft] * kStep));
      step /= 2;
      const double by_chance = area * std::pow(change / area, 3);
      change = std::abs(sum_.value * step - area);
      area = sum_.value * step;
      error = std::max(change, by_chance);
    }
    return total({area, error / 2 + sum_.error * step});
  }

  // Each panel is refined against its own area, which keeps the digits of small tail areas.
  Estimate tabulate(std::vector<DensityTable>& tables) {
    node_floor_ = log_top_ + std::log(kEpsilon);  // users' functions are often noisy below this
    const TermFunction curve = [this](double t) { return term(t); };
    DensityTable table = {link_, spread_, log_top_ + std::log(spread_), {}};
    for (const Panel& first : first_panels(curve, 0)) {
      const double error = std::max(tolerance_ * first.area, kTableDepth * sum_.value);
      for (const Panel& panel : refine(curve, {first}, error, kMostTableSplits))
        table.panels.push_back(panel);
    }
    tables.push_back(table);
    return total(sum(table.panels));
  }

 private:
  double allowed(double area) const { return std::max(tolerance_ * area, floor_); }

  Estimate height(double u, double log_floor) {
    const Side side = u < 0 ? kLeft : kRight;
    const double distance = std::abs(u);
    if (distance > 1 && link_.range().open[side]) {
      if (reach_[side] == 0) reach_[side] = link_.reach(side);
      std::optional<FarTail>& tail = tails_[side];
      if (!tail && distance > std::min(kTailFrom, reach_[side] - kRoundingZone)) {
        const double floor =
            log_top_ + std::log(spread_ * std::min(allowed(1), kTailShare) * kTailShare);
        if (distance > std::min(kTailFrom, reach_[side]) || is_pole(u)) {
          tail = follow_tail(f_, link_, side, {kTailFrom, kInf}, floor);
          if (tail->trend == Trend::kRises) rises_ = side;
        }
      }
      if (tail && tail->trend != Trend::kFalls) undecided_ = true;
      if (tail && distance > tail->distance) return undecided_ ? Estimate{} : tail->at(distance);
    }
    return link_.height(f_, u, width_, log_floor);
  }

  // Whether the integrand is still far above what a bounded one would leave so near an end.
  bool is_pole(double u) const { return last_value_ > std::exp(kPoleMargin - std::abs(u)); }

  // The integrand in t, as a share of its value at the peak. An unknown value counts as an error
  // the size of its neighbour.
  Term term(double t) {
    const double half = std::exp(t) / 2;
    const Estimate found = height(spread_ * (half - 0.25 / half), node_floor_ - std::abs(t));
    vanished_ = !std::isfinite(found.log_value);
    if (vanished_) return {0, std::isnan(found.log_value) ? last_value_ : 0};
    last_value_ = std::exp(found.log_value - log_top_) * (half + 0.25 / half);
    return {last_value_, last_value_ * found.error};
  }

  void add(int index, Term found) {
    sum_.value += found.value;
    sum_.error += found.error;
    if (index % 2 == 0) even_sum_ += found.value;
  }

  std::optional<EndBracket> walk(Side side, double depth) {
    last_value_ = 1;
    int zeros = 0;
    int& i = steps_[side];
    for (i = 1; i < kMaxSteps && !undecided_; ++i) {
      const Term found = term(sign(side) * i * kStep);
      add(i, found);
      const double negligible =
          std::min(allowed(sum_.value * kStep) / kStep, kSumDepth * sum_.value);
      zeros = vanished_ ? zeros + 1 : 0;
      if (vanished_ ? last_value_ < negligible : found.value < depth * negligible) return {};
      if (zeros == kZerosAtEnd) return EndBracket{side, x(side, i - zeros), x(side, i - zeros + 1)};
    }
    undecided_ = true;
    return std::nullopt;
  }

  double x(Side side, int step) const {
    return link_.x(sign(side) * spread_ * std::sinh(step * kStep));
  }

  std::vector<Panel> first_panels(const TermFunction& curve, double error) const {
    std::vector<Panel> panels;
    for (int i = -steps_[kLeft]; i < steps_[kRight]; i += kStepsPerPanel) {
      const int next = std::min(i + kStepsPerPanel, steps_[kRight]);
      panels.emplace_back(curve, i * kStep, next * kStep, error);
    }
    return panels;
  }

  Term adapt() {
    const TermFunction curve = [this](double t) { return term(t); };
    const double error = allowed(sum_.value * kStep / (1 << kMaxHalvings));
    return sum(refine(curve, first_panels(curve, error * kPanelShare), error, kMaxPanels));
  }

  static Term sum(const std::vector<Panel>& panels) {
    Term all;
    for (const Panel& panel : panels) {
      all.value += panel.area;
      all.error += panel.error + panel.noise;
    }
    return all;
  }

  Estimate total(Term area) const {
    if (undecided_ || !(area.value > 0 && area.value < kInf)) return kUnknown;
    return {log_top_ + std::log(spread_ * area.value), area.error / area.value};
  }

  const LogFunction& f_;
  RangeLink link_;
  double width_, spread_;  // in u
  double log_top_;
  double tolerance_, floor_;  // for the area in t
  double node_floor_;
  std::array<double, 2> reach_{};  // 0 until needed
  std::array<std::optional<FarTail>, 2> tails_;
  std::array<int, 2> steps_{};
  Term sum_;
  double even_sum_ = 0;
  double last_value_ = 1;
  bool vanished_ = false;
  bool undecided_ = false;
  std::optional<Side> rises_;
};

// Where doubles are coarse, as at 1e9, a tail cannot be followed far. It need not be, if the
// integrand has a value at the end itself and is continuous there.
void close_regular_ends(const LogFunction& f, Range& range, double width) {
  for (const Side side : kSides) {
    const double end = range.end[side];
    if (!range.open[side] || std::isinf(end) || std::abs(end) < kCoarseEnd * width) continue;
    const double step = f(end, kRough).log_value - f(last_usable(range, side), kRough).log_value;
    if (std::abs(step) < kLeastChange) range.open[side] = false;
  }
}

// The search for a peak ends at a pole, if the support ends there undeclared. True if so.
bool cut_at_pole(const LogFunction& f, Range& range, double x) {
  for (const Side side : kSides) {
    const double beyond = x + sign(side) * kResolution * std::abs(x);
    if (!range.contains(beyond) || f(beyond, kRough).log_value != -kInf) continue;
    range.end[side] = locate_end(f, RangeLink(range, x), {side, x, beyond}, -kInf).x;
    return range.open[side] = true;
  }
  return false;
}

}  // namespace

Area integrate_unimodal(const LogFunction& f, Range range, Peak guess, Goal goal,
                        std::vector<DensityTable>* tables) {
  const double depth = tables != nullptr ? kTableDepth / goal.tolerance : kSumDepth;
  Estimate lost;
  std::optional<Peak> inside;  // a point of the support, once the range has been cut
  for (int trims = 0; trims < kMostTrims; ++trims) {
    Mode mode = find_peak(f, range, guess);
    // A guess that moves away from one end of a narrow support can pass the other.
    if (inside && mode.value.log_value == -kInf) mode = find_peak(f, range, *inside);
    if (inside && mode.value.log_value == -kInf) break;
    guess = mode.peak;
    if (mode.is_too_narrow && cut_at_pole(f, range, guess.x)) continue;
    // The peak's height and width say all there is if rounding hides its shape, or it is tiny.
    const Estimate crude = {mode.value.log_value + std::log(guess.width), mode.value.error + 1};
    const bool tiny = goal.log_floor != kRough && crude.log_value < goal.log_floor - kTinyPeak;
    if (!std::isfinite(crude.log_value) || crude.error > kShapeless || tiny) return {crude, guess};

    close_regular_ends(f, range, guess.width);
    DoubleExponential rule(f, range, mode, goal);
    const std::optional<EndBracket> bracket = rule.walk(depth);
    if (rule.rises()) return {kUnknown, guess, rule.rises()};
    if (!bracket) {
      const Estimate area = tables != nullptr ? rule.tabulate(*tables) : rule.integrate();
      return {lost.log_value > area.log_value + std::log(kLargestLoss) ? kUnknown : area + lost,
              guess};
    }
    const SupportEnd end = locate_end(f, rule.link(), *bracket, rule.log_top() - kNegligibleEnd);
    inside = {bracket->inside, std::abs(end.x - bracket->inside)};
    lost = lost + end.lost;
    range.end[bracket->side] = end.x;
    range.open[bracket->side] = true;
  }
  return {kUnknown, guess};
}

}  // namespace yudo::integration
