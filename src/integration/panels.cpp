#include "integration/panels.h"

#include <algorithm>
#include <cmath>

#include "numerics/constants.h"

namespace yudo::integration {
namespace {

constexpr std::size_t kDegree = Panel::kDegree;

// cos(pi * i / kDegree)
double cosine(std::size_t i) {
  static const auto table = [] {
    std::array<double, 2 * kDegree> values{};
    for (std::size_t k = 0; k < values.size(); ++k) {
      values[k] = std::cos(kPi * static_cast<double>(k) / kDegree);
    }
    return values;
  }();
  return table[i % table.size()];
}

// Fits the panel's series to every stride-th value.
void interpolate(Panel& panel, const std::array<Term, kDegree + 1>& values, std::size_t stride) {
  const std::size_t degree = kDegree / stride;
  const double length = panel.upper - panel.lower;
  panel.area = panel.noise = 0;
  for (std::size_t k = 0; k <= degree; ++k) {
    double sum = (values[0].value + values[kDegree].value * cosine(k * kDegree)) / 2;
    for (std::size_t i = stride; i < kDegree; i += stride) sum += values[i].value * cosine(k * i);
    panel.series[k] = sum * (k == 0 || k == degree ? 1 : 2) / static_cast<double>(degree);
    if (k % 2 == 0) panel.area += length * panel.series[k] / (1 - static_cast<double>(k * k));
    panel.noise += length * values[k * stride].error / static_cast<double>(degree);
  }
  panel.error = length * (std::abs(panel.series[degree]) + std::abs(panel.series[degree - 1]));
}

double excess(const Panel& panel) { return std::max(panel.error - panel.noise, 0.0); }

}  // namespace

Panel::Panel(const TermFunction& f, double from, double to, double allowed)
    : lower(from), upper(to) {
  std::array<Term, kDegree + 1> values;
  const auto fill = [&](std::size_t first) {
    for (std::size_t i = first; i <= kDegree; i += 2) {
      values[i] = f(i == 0 ? upper : lower + (upper - lower) * (1 + cosine(i)) / 2);
    }
  };
  fill(0);
  interpolate(*this, values, 2);
  if (excess(*this) <= allowed) return;
  fill(1);
  interpolate(*this, values, 1);
}

// With z = cos(angle), T_k(z) is cos(k angle) and integrates to
// T_(k+1) / (2 (k + 1)) - T_(k-1) / (2 (k - 1)).
double Panel::area_up_to(double t) const {
  const double z = std::clamp(2 * (t - lower) / (upper - lower) - 1, -1.0, 1.0);
  const auto coefficient = [&](std::size_t k) { return k <= kDegree ? series[k] : 0; };
  double previous = 1;
  double current = z;
  double sum = 0;
  for (std::size_t k = 1; k <= kDegree + 1; ++k) {
    const double weight = (k == 1 ? 2 : 1) * coefficient(k - 1) - coefficient(k + 1);
    sum += weight / static_cast<double>(2 * k) * (current - (k % 2 == 0 ? 1 : -1));
    const double next = 2 * z * current - previous;
    previous = current;
    current = next;
  }
  return sum * (upper - lower) / 2;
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
