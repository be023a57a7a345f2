#include "families/from_density.h"

#include <algorithm>
#include <cmath>

#include "numerics/logarithms.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr std::size_t kNodes = Panel::kDegree + 1;

void interpolate_logs(DensityPanel& panel, Doubles logs) {
  // The last terms of the series overstate the error of its integral about a thousand times.
  constexpr double kConverged = 2e-9;
  double top = -kInf;
  for (const double log : logs) top = std::isfinite(log) ? std::max(top, log) : top;
  panel.log_mass = -kInf;
  if (top == -kInf) return;
  Panel::Nodes heights{};
  for (std::size_t k = 0; k < kNodes; ++k)
    heights[k] = std::isfinite(logs[k]) ? std::exp(logs[k] - top) : 0;
  panel.interpolate(heights);
  // Both the logs and the nodes are rounded.
  const double rounding =
      16 * kEpsilon * (std::abs(top) + std::abs(panel.upper) / (panel.upper - panel.lower));
  panel.log_mass = top + std::log(panel.area);
  if (panel.error > (kConverged + rounding) * panel.area)
    panel.log_error = top + std::log(panel.error);
}

// Measured panels over a range, with the log of the mass up to the end of each.
class CumulativeMass {
 public:
  CumulativeMass(const LogCurve& density, Interval range, Doubles x)
      : density_(density), queries_(x.begin(), x.end()), panels_(panels_over(range, queries_)) {
    std::sort(queries_.begin(), queries_.end());
    converge();
  }

  // A narrow density that is not given in logs can be 0 at every point tried. While the total is
  // short of 1, this halves the panels of ordinary magnitude, in one of which the rest should lie.
  bool reaches_one() {
    constexpr std::size_t kMostToSearch = 5000;
    for (int round = 0; round < 8 && log_total() < -kTotalTolerance; ++round) {
      if (!converged_ || panels_.size() > kMostToSearch) break;
      for (DensityPanel& panel : panels_) {
        const double magnitude = std::abs(halfway(panel.lower, panel.upper));
        if (magnitude > 0x1p-64 && magnitude < 0x1p64) panel.log_error = kInf;
      }
      converge();
    }
    return converged_ && std::abs(log_total()) < kTotalTolerance;
  }

  double log_total() const { return running_.empty() ? -kInf : running_.back(); }

  // At one of the points given.
  double log_mass_below(double x) const {
    const auto above = std::partition_point(panels_.begin(), panels_.end(),
                                            [x](const Panel& panel) { return panel.upper <= x; });
    return converged_ ? before(static_cast<std::size_t>(above - panels_.begin())) : kNaN;
  }

  double point_at(double log_mass) const {
    const auto k = static_cast<std::size_t>(
        std::lower_bound(running_.begin(), running_.end() - 1, log_mass) - running_.begin());
    const DensityPanel& panel = panels_[k];
    const double share = (std::exp(log_mass) - std::exp(before(k))) / std::exp(panel.log_mass);
    return share > 0 && share < 1 ? panel.point_at_area(share * panel.area) : kNaN;
  }

 private:
  double before(std::size_t k) const { return k == 0 ? -kInf : running_[k - 1]; }

  // Halves each panel whose error matters to the least of the tails that contain it.
  void converge() {
    constexpr double kLogNegligible = -32;  // about 1e-14
    // A jump or a pole takes about 100 panels, and each point asked about may lie at one.
    const std::size_t most = 20000 + 100 * queries_.size();
    const auto choose = [this](DensityPanels& panels) {
      measure(panels, density_);
      running_.clear();
      for (const DensityPanel& panel : panels)
        running_.push_back(log_add_exp(log_total(), panel.log_mass));
      std::vector<bool> chosen(panels.size());
      double least_tail = log_total();
      auto query = queries_.rbegin();
      for (std::size_t i = panels.size(); i-- > 0;) {
        for (; query != queries_.rend() && *query >= panels[i].upper; ++query)
          least_tail = running_[i];
        chosen[i] = panels[i].log_error > least_tail + kLogNegligible && panels[i].can_be_halved();
      }
      return chosen;
    };
    subdivide(panels_, most, choose, DensityPanel::halves);
    converged_ = panels_.size() < most;
  }

  const LogCurve& density_;
  std::vector<double> queries_;
  DensityPanels panels_;
  std::vector<double> running_;
  bool converged_ = false;
};

std::vector<double> negated(Doubles x) {
  std::vector<double> mirrored(x.size());
  std::transform(x.begin(), x.end(), mirrored.begin(), std::negate());
  return mirrored;
}

// An upper tail is the lower tail of the mirror image. log_unit(masses) is taken off each.
template <class Unit>
std::vector<double> log_integrals(const LogCurve& density, Interval range, Tail tail, Doubles x,
                                  Unit log_unit) {
  const bool lower = tail == Tail::kLower;
  const LogCurve curve = lower ? density : [&](Doubles y) { return density(negated(y)); };
  std::vector<double> logs = lower ? std::vector<double>(x.begin(), x.end()) : negated(x);
  CumulativeMass masses(curve, lower ? range : Interval{-range.upper, -range.lower}, logs);
  const double unit = log_unit(masses);
  for (double& each : logs) each = masses.log_mass_below(each) - unit;
  return logs;
}

}  // namespace

bool DensityPanel::can_be_halved() const {
  const double middle = halfway(lower, upper);
  return lower < middle && middle < upper && upper - lower > kSmallest;
}

std::pair<DensityPanel, DensityPanel> DensityPanel::halves(const DensityPanel& panel) {
  const double middle = halfway(panel.lower, panel.upper);
  return {{panel.lower, middle}, {middle, panel.upper}};
}

DensityPanels panels_over(Interval range, std::vector<double> points) {
  constexpr double kFarthest = 0x1p1000;  // so that no width overflows
  points.insert(points.end(), {range.lower, 0, range.upper});
  for (const int power : {1, 4, 16, 64, 256, 1000}) {
    for (const double sign : {-1, 1})
      points.insert(points.end(), {std::ldexp(sign, power), std::ldexp(sign, -power)});
  }
  for (double& x : points)
    x = std::clamp(std::clamp(x, range.lower, range.upper), -kFarthest, kFarthest);
  std::sort(points.begin(), points.end());
  DensityPanels panels;
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (points[i - 1] < points[i]) panels.emplace_back(points[i - 1], points[i]);
  }
  return panels;
}

void measure(DensityPanels& panels, const LogCurve& density) {
  check_interrupt();
  std::vector<double> x;
  for (const DensityPanel& panel : panels) {
    if (!std::isnan(panel.log_mass)) continue;
    for (std::size_t k = 0; k < kNodes; ++k) x.push_back(panel.node(k));
  }
  if (x.empty()) return;
  const std::vector<double> logs = density(x);
  std::size_t first = 0;
  for (DensityPanel& panel : panels) {
    if (!std::isnan(panel.log_mass)) continue;
    interpolate_logs(panel, Doubles(logs).subspan(first, kNodes));
    first += kNodes;
  }
}

std::vector<double> integrals_of_density(const LogCurve& density, Interval range, Tail tail,
                                         Doubles x) {
  return log_integrals(density, range, tail, x, [](const CumulativeMass&) { return 0.0; });
}

std::vector<double> tails_from_density(const LogCurve& density, Interval range, Tail tail,
                                       Doubles x) {
  return log_integrals(density, range, tail, x, [](CumulativeMass& masses) {
    return masses.reaches_one() ? masses.log_total() : kNaN;
  });
}

std::vector<double> rough_quantiles(const LogCurve& density, Interval range, Tail tail, Doubles p) {
  std::vector<double> x(p.size(), kNaN);
  CumulativeMass masses(density, range, {});
  if (!masses.reaches_one()) return x;
  for (std::size_t i = 0; i < p.size(); ++i) {
    const double log_below = tail == Tail::kLower ? std::log(p[i]) : std::log1p(-p[i]);
    x[i] = masses.point_at(log_below + masses.log_total());
  }
  return x;
}

}  // namespace yudo
