#include "integration/univariate.h"

#include <algorithm>

namespace yudo::integration {
namespace {

constexpr std::size_t kMostFollowed = 4;  // lesser peaks that are handed on to the next integral
// One panel aims at this share of the tolerance, and is never trusted past this relative error.
constexpr double kOnePanelShare = 0.1;
constexpr double kRoughestPanel = 1e-3;

struct Section {
  Range range;
  ScanPoint top;
  bool between_kinks;  // with no point inside
};

std::vector<Section> divide(const Range& range, const std::vector<ScanPoint>& points) {
  std::vector<Section> sections = {{range, points.front(), false}};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const ScanPoint& point = points[i];
    Section& section = sections.back();
    if (point.height > section.top.height) section.top = point;
    if (!point.is_kink && !(i + 1 < points.size() && is_valley(section.top, point, points[i + 1])))
      continue;
    section.range.cut({-kInf, point.x}, false);
    section.between_kinks = point.is_kink && i > 0 && points[i - 1].is_kink;
    sections.push_back({range, point, false});
    sections.back().range.cut({point.x, kInf}, false);
  }
  std::stable_sort(sections.begin(), sections.end(),
                   [](const Section& a, const Section& b) { return a.top.height > b.top.height; });
  return sections;
}

// Between neighbouring kinks an integrand is usually so gentle that one panel will do.
std::optional<Estimate> by_one_panel(const LogFunction& f, const Section& section, Goal goal) {
  const auto [lower, upper] = section.range.end;
  const double log_top = section.top.value.log_value;
  const double length = upper - lower;
  const double allowed = std::min(
      std::max(goal.tolerance * length * kOnePanelShare, std::exp(goal.log_floor - log_top)),
      length * kRoughestPanel);
  const double log_floor = goal.log_floor - std::log(4 * length);
  const TermFunction curve = [&](double x) {
    const Estimate found = f(x, log_floor);
    const double value = std::exp(found.log_value - log_top);
    return Term{value, value * found.error};
  };
  const Panel panel(curve, lower, upper, allowed);
  if (!(panel.error <= allowed + panel.noise && panel.area > 0)) return std::nullopt;
  return Estimate{log_top + std::log(panel.area), (panel.error + panel.noise) / panel.area};
}

}  // namespace

Area integrate_univariate(const LogFunction& f, const Domain& domain, Goal goal,
                          std::vector<DensityTable>* tables) {
  if (domain.range.is_empty()) return {{}, domain.guess};
  const Peak guess = move_inside(domain.range, domain.guess);
  const std::vector<ScanPoint> points = scan_for_modes(f, domain, guess);
  if (points.empty()) return {kUnknown, guess};
  const std::vector<Section> sections = divide(domain.range, points);
  const double log_share = -std::log(static_cast<double>(sections.size()));
  Area total = {{}, {sections.front().top.x, guess.width}};
  for (const Section& section : sections) {
    const double so_far = tables ? -kInf : total.estimate.log_value + std::log(goal.tolerance);
    const Goal share = {goal.tolerance, std::max(goal.log_floor, so_far) + log_share};
    const auto quick =
        section.between_kinks && !tables ? by_one_panel(f, section, share) : std::nullopt;
    Area area =
        quick ? Area{*quick, total.peak}
              : integrate_unimodal(f, section.range, {section.top.x, guess.width}, share, tables);
    if (area.rises) {
      if (section.range.end[*area.rises] == domain.range.end[*area.rises]) return area;
      return {kUnknown, guess};
    }
    // A peak too narrow for doubles is harmless if it could not matter at any width.
    const double bound =
        section.top.value.log_value + std::log(std::abs(section.top.x) + guess.width);
    if (std::isnan(area.estimate.log_value) && bound < so_far - kIrrelevant) continue;
    if (&section == &sections.front()) {
      total.peak = area.peak;
    } else if (domain.search != Search::kNone && domain.kinks.empty() &&
               total.lesser_peaks.size() < kMostFollowed) {
      total.lesser_peaks.push_back(area.peak.x);
    }
    total.estimate = total.estimate + area.estimate;
  }
  return total;
}

}  // namespace yudo::integration
