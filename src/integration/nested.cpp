#include "integration/nested.h"

namespace yudo::integration {
namespace {

std::map<double, Peak>::const_iterator nearest(const std::map<double, Peak>& peaks, double x) {
  const auto above = peaks.lower_bound(x);
  if (above == peaks.begin()) return above;
  const auto below = std::prev(above);
  return above == peaks.end() || x - below->first < above->first - x ? below : above;
}

}  // namespace

Nested::Nested(Integrand& integrand, std::vector<std::size_t> order, double tolerance)
    : integrand_(integrand),
      order_(std::move(order)),
      tolerance_(tolerance),
      x_(order_.size(), kNaN),
      peaks_(order_.size()) {
  integrand.ascent();
}

Line Nested::line(std::size_t level) {
  for (std::size_t inside = level; inside < depth(); ++inside) hold(inside, kNaN);
  Line line = integrand_.line(order_[level], x_);
  const std::map<double, Peak>& known = peaks_[level];
  if (!known.empty()) line.guess = nearest(known, x_[order_[level - 1]])->second;
  if (integrand_.is_native()) return line;
  line.search = known.empty() ? Search::kThorough : Search::kBrief;
  if (level + 2 < depth()) line.search = Search::kModerate;  // each look is a double integral
  return line;
}

LogFunction Nested::marginal(std::size_t level) {
  if (level + 1 < depth()) {
    return [this, level](double x, double log_floor) { return inner(level, x, log_floor); };
  }
  return [this, level](double x, double /*log_floor*/) {
    hold(level, x);
    return integrand_(x_);
  };
}

Estimate Nested::inner(std::size_t level, double x, double log_floor) {
  hold(level, x);
  const Area area = integrate(level + 1, log_floor);
  // A rise is no evidence if the inner peak may lie where doubles cannot follow: at a probe far
  // out, or next to a rounded end.
  if (area.rises && std::isfinite(log_floor)) {
    const double end = line(level + 1).range.end[*area.rises];
    if (!is_rounded(end)) throw Divergence{order_[level + 1], *area.rises, end};
  }
  if (std::isfinite(area.estimate.log_value)) peaks_[level + 1][x] = area.peak;
  return area.estimate;
}

Area Nested::integrate(std::size_t level, double log_floor, std::vector<PieceTable>* tables) {
  const Line known = line(level);
  // Of the inner peaks from the last integral at this level, one is enough to start from.
  if (level + 1 < depth() && !peaks_[level + 1].empty()) {
    peaks_[level + 1] = {*nearest(peaks_[level + 1], known.guess.x)};
  }
  return integrate_line(marginal(level), known, {tolerance_, log_floor}, tables);
}

}  // namespace yudo::integration
