#include "integration/piece.h"

#include <algorithm>

#include "integration/cliff.h"
#include "integration/peak.h"
#include "integration/tail.h"

namespace yudo::integration {
namespace {

// In widths of the peak. One halving of the first step then settles a nearly normal peak.
constexpr double kSpread = 6;
constexpr double kBend = 8;
constexpr double kStep = 0.1;
constexpr int kMaxHalvings = 4;
constexpr int kStepsPerPanel = 5;
constexpr int kMaxSteps = 1500;
constexpr std::size_t kMaxPanels = 400;
constexpr double kTailFrom = 40;       // |u| beyond which a straight line may stand in for the tail
constexpr double kTableDepth = 1e-24;  // tables leave out less than this share of the area

class Piece {
 public:
  Piece(const LogFunction& f, const Range& range, const Summit& summit, Goal goal)
      : f_(f),
        chart_(range, summit.peak.x, kBend * summit.peak.width),
        width_(std::min(summit.peak.width / chart_.central_stretch(), 0.5)),
        spread_(kSpread * width_),
        log_top_(summit.value.log_value + std::log(chart_.central_stretch())),
        tolerance_(goal.tolerance),
        floor_(std::exp(goal.log_floor - log_top_) / spread_),
        node_floor_(log_top_ + std::log(allowed(2.5 / kSpread) / 4)) {
    if (std::isinf(floor_) && goal.log_floor != kRough) node_floor_ = goal.log_floor;
  }

  const Chart& chart() const { return chart_; }
  double log_top() const { return log_top_; }
  std::optional<Side> rises() const { return rises_; }

  // The first trapezoid sum, out to where the terms are below `depth` times the allowed error.
  std::optional<Cliff> walk(double depth) {
    add(0, term(0));
    for (const Side side : kSides) {
      if (const auto cliff = walk(side, depth)) return cliff;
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
  Estimate tabulate(std::vector<PieceTable>& tables) {
    node_floor_ = log_top_ + std::log(kEpsilon);  // users' functions are often noisy below this
    const TermFunction curve = [this](double t) { return term(t); };
    PieceTable table = {chart_, spread_, log_top_ + std::log(spread_), {}};
    for (const Panel& first : first_panels(curve, 0)) {
      const double error = std::max(tolerance_ * first.area, kTableDepth * sum_.value);
      for (const Panel& panel : refine(curve, {first}, error, 50)) table.panels.push_back(panel);
    }
    tables.push_back(table);
    return total(sum(table.panels));
  }

 private:
  double allowed(double area) const { return std::max(tolerance_ * area, floor_); }

  Estimate height(double u, double log_floor) {
    const Side side = u < 0 ? kLeft : kRight;
    const double distance = std::abs(u);
    if (distance > 1 && chart_.range().open[side]) {
      if (reach_[side] == 0) reach_[side] = chart_.reach(side);
      std::optional<FarTail>& tail = tails_[side];
      if (!tail && distance > std::min(kTailFrom, reach_[side] - 12)) {
        const double floor = log_top_ + std::log(spread_ * std::min(allowed(1), 1e-2) / 100);
        if (distance > std::min(kTailFrom, reach_[side]) || is_pole(u)) {
          tail = follow_tail(f_, chart_, side, {kTailFrom, kInf}, floor);
          if (tail->trend == Trend::kRises) rises_ = side;
        }
      }
      if (tail && tail->trend != Trend::kFalls) undecided_ = true;
      if (tail && distance > tail->distance) return undecided_ ? Estimate{} : tail->at(distance);
    }
    return chart_.height(f_, u, width_, log_floor);
  }

  // Whether the integrand is still far above what a bounded one would leave so near an end.
  bool is_pole(double u) const { return last_value_ > std::exp(4 - std::abs(u)); }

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

  // Goes on for a few steps past a zero, in case it is a hole in the support and not its end.
  std::optional<Cliff> walk(Side side, double depth) {
    last_value_ = 1;
    int zeros = 0;
    int& i = steps_[side];
    for (i = 1; i < kMaxSteps && !undecided_; ++i) {
      const Term found = term(sign(side) * i * kStep);
      add(i, found);
      const double negligible = std::min(allowed(sum_.value * kStep) / kStep, 1e-3 * sum_.value);
      zeros = vanished_ ? zeros + 1 : 0;
      if (vanished_ ? last_value_ < negligible : found.value < depth * negligible) return {};
      if (zeros == 6) return Cliff{side, x(side, i - zeros), x(side, i - zeros + 1)};
    }
    undecided_ = true;
    return std::nullopt;
  }

  double x(Side side, int step) const {
    return chart_.x(sign(side) * spread_ * std::sinh(step * kStep));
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
    return sum(refine(curve, first_panels(curve, error / 64), error, kMaxPanels));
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
  Chart chart_;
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
    if (!range.open[side] || std::isinf(end) || std::abs(end) < 1e4 * width) continue;
    const double step = f(end, kRough).log_value - f(last_usable(range, side), kRough).log_value;
    if (std::abs(step) < 1e-3) range.open[side] = false;
  }
}

}  // namespace

Area integrate_piece(const LogFunction& f, Range range, Peak guess, Goal goal,
                     std::vector<PieceTable>* tables) {
  Estimate doubt;
  for (int trims = 0; trims < 4; ++trims) {
    const Summit summit = find_peak(f, range, guess);
    guess = summit.peak;
    // The peak's height and width say all there is if rounding hides its shape, or it is tiny.
    const Estimate crude = {summit.value.log_value + std::log(guess.width), summit.value.error + 1};
    const bool tiny = goal.log_floor != kRough && crude.log_value < goal.log_floor - 30;
    if (!std::isfinite(crude.log_value) || crude.error > 3 || tiny) return {crude, guess};

    close_regular_ends(f, range, guess.width);
    Piece piece(f, range, summit, goal);
    const std::optional<Cliff> cliff = piece.walk(tables ? kTableDepth / goal.tolerance : 1e-3);
    if (piece.rises()) return {kUnknown, guess, piece.rises()};
    if (!cliff) {
      const Estimate area = tables != nullptr ? piece.tabulate(*tables) : piece.integrate();
      return {doubt.log_value > area.log_value - 7 ? kUnknown : area + doubt, guess};
    }
    const Edge edge = locate(f, piece.chart(), *cliff, piece.log_top() - 50);
    doubt = doubt + edge.doubt;
    range.end[cliff->side] = edge.x;
    range.open[cliff->side] = true;
  }
  return {kUnknown, guess};
}

}  // namespace yudo::integration
