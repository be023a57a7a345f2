#include "families/from_density.h"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "numerics/chebyshev.h"
#include "numerics/special.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr double kFarthest = 0x1p1000;

// The rule reads the ends, so no mass hides between two panels.
constexpr std::size_t kNodes = Chebyshev::kDegree + 1;

struct Panel {
  double from, to;
  bool ends_at_query;
  double log_mass = kNaN;    // until it is measured
  double log_error = -kInf;  // if the rule has not settled
  Chebyshev shape{};         // of the density, in any unit
};

void measure(Panel& panel, Doubles logs) {
  // A pole, or a formula that overflows far out, counts for nothing. The total shows if it
  // mattered.
  double top = -kInf;
  for (const double log : logs) top = std::isfinite(log) ? std::max(top, log) : top;
  panel.log_mass = -kInf;
  if (top == -kInf) return;
  Chebyshev::Values heights{};
  for (std::size_t k = 0; k < kNodes; ++k)
    heights[k] = std::isfinite(logs[k]) ? std::exp(logs[k] - top) : 0;
  panel.shape = Chebyshev(heights, 1);
  const double mass = panel.shape.area();
  const double error = mass - Chebyshev(heights, 2).area();
  const double width = panel.to - panel.from;
  const double log_area = top + std::log(width);
  const double rounding = 16 * kEpsilon * (std::abs(top) + std::abs(panel.to) / width);
  panel.log_mass = log_area + std::log(mass);
  if (std::abs(error) > (1e-9 + rounding) * mass)
    panel.log_error = log_area + std::log(std::abs(error));
}

void measure_new(std::vector<Panel>& panels, const LogCurve& density) {
  std::vector<double> x;
  for (const Panel& panel : panels) {
    if (!std::isnan(panel.log_mass)) continue;
    for (std::size_t k = 0; k < kNodes; ++k) {
      const double share = Chebyshev::node(k);
      x.push_back(panel.from * (1 - share) + panel.to * share);
    }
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
      const double middle = halfway(panel.from, panel.to);
      finer.insert(finer.end(),
                   {{middle, panel.to, panel.ends_at_query}, {panel.from, middle, false}});
    } else {
      finer.push_back(panel);
    }
  }
  std::reverse(finer.begin(), finer.end());
  return finer;
}

// A narrow density that is not given in logs can be 0 at every point tried. This marks for
// splitting the panels of ordinary magnitude, in one of which the missing mass should lie.
void look_closer(std::vector<Panel>& panels) {
  for (Panel& panel : panels) {
    const double magnitude = std::abs(halfway(panel.from, panel.to));
    if (magnitude > 0x1p-64 && magnitude < 0x1p64) panel.log_error = kInf;
  }
}

// Measured panels over the whole range, with the log of the mass up to the end of each.
struct Masses {
  std::vector<Panel> panels;
  std::vector<double> running;
};

// Empty if the total is not 1.
std::optional<Masses> measure_all(const LogCurve& density, Interval range, Doubles x) {
  std::vector<double> queries(x.begin(), x.end());
  std::sort(queries.begin(), queries.end());
  std::vector<Panel> panels = first_panels(range, queries);
  for (int closer_looks = 0; panels.size() <= 20000 + 100 * x.size();) {
    check_interrupt();
    measure_new(panels, density);
    std::vector<double> running = running_masses(panels);
    std::vector<Panel> finer = refined(panels, running);
    if (finer.size() == panels.size()) {
      if (std::abs(running.back()) < kTotalTolerance)
        return Masses{std::move(panels), std::move(running)};
      if (running.back() > 0 || panels.size() > 5000 || ++closer_looks > 8) break;
      look_closer(panels);
      finer = refined(panels, running);
    }
    panels = std::move(finer);
  }
  return {};
}

std::vector<double> integrate_below(const LogCurve& density, Interval range, Doubles x) {
  std::vector<double> tails(x.size(), kNaN);
  const std::optional<Masses> found = measure_all(density, range, x);
  if (!found) return tails;
  const auto& [panels, running] = *found;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto below = std::partition_point(panels.begin(), panels.end(),
                                            [&](const Panel& panel) { return panel.to <= x[i]; });
    const auto count = static_cast<std::size_t>(below - panels.begin());
    tails[i] = count == 0 ? -kInf : running[count - 1] - running.back();
  }
  return tails;
}

// Where the area under the panel's series reaches this share of the whole.
double point_at_share(const Panel& panel, double share) {
  const double wanted = share * panel.shape.area();
  const auto excess = [&](double along) { return panel.shape.area_up_to(along) - wanted; };
  if (!(excess(0) < 0 && excess(1) > 0)) return kNaN;
  std::uintmax_t iterations = 50;
  const double along =
      boost::math::tools::toms748_solve(excess, 0.0, 1.0,
                                        boost::math::tools::eps_tolerance<double>(45), iterations)
          .first;
  return panel.from * (1 - along) + panel.to * along;
}

std::vector<double> negated(Doubles x) {
  std::vector<double> mirrored(x.size());
  std::transform(x.begin(), x.end(), mirrored.begin(), std::negate());
  return mirrored;
}

}  // namespace

std::vector<double> rough_quantiles(const LogCurve& density, Interval range, Tail tail, Doubles p) {
  std::vector<double> x(p.size(), kNaN);
  const std::optional<Masses> found = measure_all(density, range, {});
  if (!found) return x;
  const std::vector<double>& running = found->running;
  for (std::size_t i = 0; i < p.size(); ++i) {
    const double target =
        (tail == Tail::kLower ? std::log(p[i]) : std::log1p(-p[i])) + running.back();
    const auto k = static_cast<std::size_t>(
        std::lower_bound(running.begin(), running.end() - 1, target) - running.begin());
    const double before = k == 0 ? 0 : std::exp(running[k - 1]);
    x[i] = point_at_share(found->panels[k],
                          (std::exp(target) - before) / std::exp(found->panels[k].log_mass));
  }
  return x;
}

double halfway(double from, double to) {
  if (from < 0 && to > 0) return 0;
  const double near = std::max(std::min(std::abs(from), std::abs(to)), kSmallest);
  const double far = std::min(std::max(std::abs(from), std::abs(to)), kLargest);
  if (far <= 4 * near) return from / 2 + to / 2;
  return (to > 0 ? 1 : -1) * std::sqrt(near) * std::sqrt(far);
}

std::vector<double> tails_from_density(const LogCurve& density, Interval range, Tail tail,
                                       Doubles x) {
  if (tail == Tail::kLower) return integrate_below(density, range, x);
  return integrate_below([&](Doubles y) { return density(negated(y)); },
                         {-range.upper, -range.lower}, negated(x));
}

}  // namespace yudo
