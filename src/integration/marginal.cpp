#include "integration/marginal.h"

#include <algorithm>

#include "integration/integral.h"
#include "integration/spikes.h"
#include "numerics/threads.h"

namespace yudo::integration {
namespace {

constexpr double kDensityError = 1e-6;  // relative; a density that is less certain is not given
constexpr double kTableError = 1e-4;    // and a table's total, whose tails add noise, may have this
// Joint draws: the tolerance of their tables, and the grid's step in normal scores for two
// variables and for more. These keep the interpolation within about 1% of a variable's spread.
constexpr double kDrawTolerance = 1e-6;
constexpr double kFineStep = 1.0 / 16;
constexpr double kCoarseStep = 1.0 / 5;

double quantile_at_score(const Marginal& distribution, double score) {
  const double p = std::erfc(std::abs(score) / std::sqrt(2.0)) / 2;
  return distribution.quantile(p, score < 0 ? Tail::kLower : Tail::kUpper);
}

bool is_outside(const Range& range, double x) {
  return x < range.end[kLeft] || x > range.end[kRight] || std::isinf(x) || range.is_empty();
}

double off_open_ends(const Range& range, double x) {
  for (const Side side : kSides) {
    if (x == range.end[side] && range.open[side]) return last_usable(range, side);
  }
  return x;
}

class JointDraws {
 public:
  JointDraws(Integrand& integrand, Doubles scores)
      : nested_(integrand, integrand.nesting(),
                integrand.size() == 1 ? tolerance_for(1) : kDrawTolerance),
        scores_(scores),
        count_(scores.size() / integrand.size()),
        step_(integrand.size() == 2 ? kFineStep : kCoarseStep),
        draws_(scores.size()) {}

  std::vector<double> run() && {
    std::vector<Share> all(count_);
    for (std::size_t i = 0; i < count_; ++i) all[i] = {i, 1};
    fill(0, all);
    return std::move(draws_);
  }

 private:
  // The weight that one draw gives to the grid point at which the outer variables are fixed.
  struct Share {
    std::size_t draw;
    double weight;
  };
  struct GridPoint {
    double x = kNaN;
    std::vector<Share> shares;
  };

  // The grid is evenly spaced in the score, and weights are linear in the variable itself, so that
  // draws stay on a straight ridge however narrow it is.
  void fill(std::size_t level, const std::vector<Share>& shares) {
    const Marginal distribution(nested_, level);
    std::map<double, GridPoint> grid;
    const auto grid_point = [&](double index) -> GridPoint& {
      GridPoint& point = grid[index];
      if (std::isnan(point.x)) point.x = quantile_at_score(distribution, index * step_);
      return point;
    };
    for (const Share& share : shares) {
      check_interrupt();
      const std::size_t at = nested_.variable(level) * count_ + share.draw;
      const double x = quantile_at_score(distribution, scores_[at]);
      draws_[at] += share.weight * x;
      if (level + 1 == nested_.depth()) continue;
      const double index = std::floor(scores_[at] / step_);
      GridPoint& left = grid_point(index);
      GridPoint& right = grid_point(index + 1);
      const double towards_right = right.x > left.x ? (x - left.x) / (right.x - left.x) : 0;
      left.shares.push_back({share.draw, share.weight * (1 - towards_right)});
      right.shares.push_back({share.draw, share.weight * towards_right});
    }
    for (const auto& [index, point] : grid) {
      nested_.fix(level, point.x);
      fill(level + 1, point.shares);
    }
  }

  Nested nested_;
  Doubles scores_;
  std::size_t count_;
  double step_;
  std::vector<double> draws_;
};

}  // namespace

Nested with_outermost(Integrand& integrand, std::size_t variable) {
  find_spikes(integrand, find_peaks(integrand));
  std::vector<std::size_t> order = integrand.nesting();
  const auto at = std::find(order.begin(), order.end(), variable);
  std::rotate(order.begin(), at, at + 1);
  return {integrand, order, tolerance_for(order.size())};
}

double log_anywhere(Integrand& integrand, Doubles point) {
  std::vector<double> x(point.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (std::isnan(point[i])) return kNaN;
    if (is_outside(integrand.range(i), point[i])) return -kInf;
    x[i] = off_open_ends(integrand.range(i), point[i]);
  }
  return integrand(x).log_value;
}

double log_anywhere(Nested& nested, double x) {
  const Range range = nested.domain(0).range;
  if (std::isnan(x)) return x;
  if (is_outside(range, x)) return -kInf;
  const auto at = [f = nested.marginal(0)](double y) {
    const Estimate found = f(y, kExact);
    return found.error < kDensityError * (1 + std::abs(found.log_value)) ? found.log_value : kNaN;
  };
  const double beside = off_open_ends(range, x);
  const double value = at(beside);
  if (beside == x) return value;
  // Any power of the distance to the end tends to 0 or to infinity.
  const double trend = value - at(x + 2 * (beside - x));
  return std::abs(trend) > kLeastChange ? trend * kInf : value;
}

Marginal::Marginal(Nested& nested, std::size_t level) {
  const Estimate total = nested.integrate(level, kExact, &tables_).estimate;
  if (!(total.error < kTableError)) verified(total);
  if (!std::isfinite(total.log_value)) verified(kUnknown);
  std::sort(tables_.begin(), tables_.end(), [](const DensityTable& a, const DensityTable& b) {
    return a.link.range().end[kLeft] < b.link.range().end[kLeft];
  });
  for (std::size_t i = 0; i < tables_.size(); ++i) {
    const DensityTable& table = tables_[i];
    const double scale = std::exp(table.log_scale - total.log_value);
    for (std::size_t k = 0; k < table.panels.size(); ++k) {
      cells_.push_back({i, k, table.x(table.panels[k].upper), scale});
    }
  }
  if (cells_.empty()) verified(kUnknown);
  const auto mass = [&](const Cell& cell) {
    return cell.scale * tables_[cell.table].panels[cell.panel].area;
  };
  for (std::size_t i = 1, j = cells_.size() - 1; i < cells_.size(); ++i, --j) {
    cells_[i].below = cells_[i - 1].below + mass(cells_[i - 1]);
    cells_[j - 1].above = cells_[j].above + mass(cells_[j]);
  }
}

double Marginal::cdf(const Cell& cell, double t, Tail tail) const {
  const Panel& panel = tables_[cell.table].panels[cell.panel];
  const double area = std::min(std::max(panel.area_up_to(t), 0.0), panel.area);
  return tail == Tail::kLower ? cell.below + cell.scale * area
                              : cell.above + cell.scale * (panel.area - area);
}

double Marginal::cdf(double x, Tail tail) const {
  if (std::isnan(x)) return x;
  const auto cell = std::partition_point(cells_.begin(), cells_.end() - 1,
                                         [&](const Cell& c) { return c.right_end < x; });
  const DensityTable& table = tables_[cell->table];
  const Range& range = table.link.range();
  const bool is_below = x <= range.end[kLeft];
  if (!range.contains(x) && (is_below ? cell == cells_.begin() : cell + 1 == cells_.end())) {
    return is_below == (tail == Tail::kLower) ? 0 : 1;
  }
  return std::min(cdf(*cell, is_below ? -kInf : table.t(x), tail), 1.0);
}

double Marginal::quantile(double p, Tail tail) const {
  if (std::isnan(p)) return p;
  if (p > 0.5) return quantile(1 - p, opposite(tail));
  const bool lower = tail == Tail::kLower;
  if (p == 0) return (lower ? tables_.front() : tables_.back()).link.range().end[lower ? 0 : 1];
  const auto after = std::partition_point(cells_.begin() + 1, cells_.end(), [&](const Cell& c) {
    return lower ? c.below <= p : (&c - 1)->above > p;
  });
  const Cell& cell = after[-1];
  const DensityTable& table = tables_[cell.table];
  const Panel& panel = table.panels[cell.panel];
  const double area = (p - (lower ? cell.below : cell.above)) / cell.scale;
  return table.x(panel.point_at_area(lower ? area : panel.area - area));
}

std::vector<double> draw_jointly(Integrand& integrand, Doubles scores) {
  find_spikes(integrand, find_peaks(integrand));
  return JointDraws(integrand, scores).run();
}

}  // namespace yudo::integration
