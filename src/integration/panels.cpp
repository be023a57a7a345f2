#include "integration/panels.h"

#include <algorithm>

namespace yudo::integration {
namespace {

double excess(const Panel& panel) { return std::max(panel.error - panel.noise, 0.0); }

}  // namespace

Panel::Panel(const TermFunction& f, double from, double to, double allowed)
    : lower(from), upper(to) {
  constexpr std::size_t kDegree = Chebyshev::kDegree;
  const double length = upper - lower;
  Chebyshev::Values values{};
  double errors = 0;
  for (const std::size_t stride : {std::size_t{2}, std::size_t{1}}) {
    for (std::size_t i = stride % 2; i <= kDegree; i += 2) {
      const Term term = f(i == 0 ? upper : lower + length * Chebyshev::node(i));
      values[i] = term.value;
      errors += term.error;
    }
    series = Chebyshev(values, stride);
    area = length * series.area();
    error = length * series.last_terms();
    noise = length * errors * static_cast<double>(stride) / kDegree;
    if (excess(*this) <= allowed) return;
  }
}

double Panel::area_up_to(double t) const {
  return (upper - lower) * series.area_up_to((t - lower) / (upper - lower));
}

std::vector<Panel> refine(const TermFunction& f, std::vector<Panel> panels, double allowed,
                          std::size_t most) {
  while (panels.size() < most) {
    double total = 0;
    auto worst = panels.begin();
    for (auto panel = panels.begin(); panel != panels.end(); ++panel) {
      total += excess(*panel);
      if (excess(*panel) > excess(*worst)) worst = panel;
    }
    if (!(total > allowed)) break;
    const double middle = (worst->lower + worst->upper) / 2;
    const Panel right(f, middle, worst->upper, allowed / 64);
    *worst = Panel(f, worst->lower, middle, allowed / 64);
    panels.insert(worst + 1, right);
  }
  return panels;
}

}  // namespace yudo::integration
