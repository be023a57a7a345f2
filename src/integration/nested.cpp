#include "integration/nested.h"

namespace yudo::integration {
namespace {

constexpr double kSamePeak = 5;  // in widths

std::map<double, Area>::const_iterator nearest(const std::map<double, Area>& areas, double x) {
  const auto above = areas.lower_bound(x);
  if (above == areas.begin()) return above;
  const auto below = std::prev(above);
  return above == areas.end() || x - below->first < above->first - x ? below : above;
}

}  // namespace

Nested::Nested(Integrand& integrand, std::vector<std::size_t> order, double tolerance)
    : integrand_(integrand),
      order_(std::move(order)),
      tolerance_(tolerance),
      x_(order_.size(), kNaN),
      areas_(order_.size()),
      candidates_(order_.size()) {}

Domain Nested::domain(std::size_t level) {
  for (std::size_t inside = level; inside < depth(); ++inside) fix(inside, kNaN);
  Domain domain = integrand_.domain(order_[level], x_);
  const std::map<double, Area>& known = areas_[level];
  if (!known.empty()) domain.guess = nearest(known, x_[order_[level - 1]])->second.peak;
  if (integrand_.is_native()) return domain;
  domain.search = known.empty() ? Search::kThorough : Search::kBrief;
  if (depth() == 1) domain.search = Search::kDense;
  if (level + 2 < depth()) domain.search = Search::kModerate;  // each look is a double integral
  if (!known.empty()) follow_peaks(level, domain);
  return domain;
}

// A brief search could lose a peak that the integrals on either side have.
void Nested::follow_peaks(std::size_t level, Domain& domain) {
  const std::map<double, Area>& known = areas_[level];
  std::vector<double>& candidates = candidates_[level];
  candidates.assign(domain.candidates.begin(), domain.candidates.end());
  const auto add = [&](const Area& area) {
    if (std::abs(area.peak.x - domain.guess.x) > kSamePeak * domain.guess.width)
      candidates.push_back(area.peak.x);
    candidates.insert(candidates.end(), area.lesser_peaks.begin(), area.lesser_peaks.end());
  };
  const auto above = known.lower_bound(x_[order_[level - 1]]);
  if (above != known.end()) add(above->second);
  if (above != known.begin()) add(std::prev(above)->second);
  domain.candidates = candidates;
}

LogFunction Nested::marginal(std::size_t level) {
  if (level + 1 < depth()) {
    return [this, level](double x, double log_floor) { return inner(level, x, log_floor); };
  }
  return [this, level](double x, double /*log_floor*/) {
    fix(level, x);
    return integrand_(x_);
  };
}

Estimate Nested::inner(std::size_t level, double x, double log_floor) {
  fix(level, x);
  const Area area = integrate(level + 1, log_floor);
  // A rise is no evidence if the inner peak may lie where doubles cannot follow: at a probe far
  // out, or next to a rounded end.
  if (area.rises && std::isfinite(log_floor)) {
    const double end = domain(level + 1).range.end[*area.rises];
    if (!is_rounded(end)) throw Divergence{order_[level + 1], end};
  }
  if (std::isfinite(area.estimate.log_value)) areas_[level + 1][x] = area;
  return area.estimate;
}

Area Nested::integrate(std::size_t level, double log_floor, std::vector<DensityTable>* tables) {
  const Domain known = domain(level);
  // Of the inner peaks from the last integral at this level, one is enough to start from.
  if (level + 1 < depth() && !areas_[level + 1].empty()) {
    areas_[level + 1] = {*nearest(areas_[level + 1], known.guess.x)};
  }
  return integrate_univariate(marginal(level), known, {tolerance_, log_floor}, tables);
}

}  // namespace yudo::integration
