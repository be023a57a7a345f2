#include "numerics/quadrature.h"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <cstdint>

namespace yudo {
namespace {

double error_above_noise(const Panel& panel) { return std::max(panel.error - panel.noise, 0.0); }

}  // namespace

Panel::Panel(const TermFunction& f, double from, double to, double allowed) : Panel(from, to) {
  Chebyshev::Values values{};
  double errors = 0;
  for (const std::size_t stride : {std::size_t{2}, std::size_t{1}}) {
    for (std::size_t i = stride % 2; i < values.size(); i += 2) {
      const Term term = f(node(i));
      values[i] = term.value;
      errors += term.error;
    }
    interpolate(values, stride);
    noise = (upper - lower) * errors * static_cast<double>(stride) / Chebyshev::kDegree;
    if (error_above_noise(*this) <= allowed) return;
  }
}

double Panel::node(std::size_t i) const {
  return i == 0 ? upper : lower + (upper - lower) * Chebyshev::node(i);
}

void Panel::interpolate(const Chebyshev::Values& values, std::size_t stride) {
  series = Chebyshev(values, stride);
  area = (upper - lower) * series.area();
  error = (upper - lower) * series.last_terms();
}

double Panel::area_up_to(double t) const {
  return (upper - lower) * series.area_up_to((t - lower) / (upper - lower));
}

double Panel::point_at_area(double wanted) const {
  const auto excess = [&](double share) {
    return series.area_up_to(share) - wanted / (upper - lower);
  };
  if (!(excess(0) < 0)) return lower;
  if (!(excess(1) > 0)) return upper;
  constexpr int kBits = 45;  // a little short of the rounding error of the series
  std::uintmax_t iterations = 100;
  const auto [least, most] = boost::math::tools::toms748_solve(
      excess, 0.0, 1.0, boost::math::tools::eps_tolerance<double>(kBits), iterations);
  return lower + (upper - lower) * (least + most) / 2;
}

std::vector<Panel> refine(const TermFunction& f, std::vector<Panel> panels, double allowed,
                          std::size_t most) {
  const auto choose_worst = [allowed](const std::vector<Panel>& all) {
    double total = 0;
    std::size_t worst = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
      total += error_above_noise(all[i]);
      if (error_above_noise(all[i]) > error_above_noise(all[worst])) worst = i;
    }
    std::vector<bool> chosen(all.size());
    if (total > allowed) chosen[worst] = true;
    return chosen;
  };
  const double share = allowed / 64;  // few panels are this far from smooth, so their errors fit
  subdivide(panels, most, choose_worst, [&](const Panel& panel) {
    const double middle = (panel.lower + panel.upper) / 2;
    const Panel right(f, middle, panel.upper, share);
    return std::pair(Panel(f, panel.lower, middle, share), right);
  });
  return panels;
}

double halfway(double from, double to) {
  if (from < 0 && to > 0) return 0;
  const double near = std::max(std::min(std::abs(from), std::abs(to)), kSmallest);
  const double far = std::min(std::max(std::abs(from), std::abs(to)), kLargest);
  if (far <= 4 * near) return from / 2 + to / 2;
  return (to > 0 ? 1 : -1) * std::sqrt(near) * std::sqrt(far);
}

}  // namespace yudo
