#include "numerics/quadrature.h"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <cstdint>

namespace yudo {
namespace {

// cos(pi * i / kDegree), over one period.
const auto kCosines = []() noexcept {
  std::array<double, 2 * Panel::kDegree> values{};
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = std::cos(kPi * static_cast<double>(i) / Panel::kDegree);
  return values;
}();

double cosine(std::size_t i) { return kCosines[i % kCosines.size()]; }

// The area under a series over an interval of length 1, up to a share of the way. With
// z = cos(angle), T_k(z) is cos(k angle) and integrates to T_(k+1) / (2 (k + 1)) - T_(k-1) / (2 (k
// - 1)).
double partial_area(const Panel::Nodes& series, double share) {
  const double z = std::clamp(2 * share - 1, -1.0, 1.0);
  const auto coefficient = [&](std::size_t k) { return k < series.size() ? series[k] : 0; };
  double previous = 1;
  double current = z;
  double sum = 0;
  for (std::size_t k = 1; k <= series.size(); ++k) {
    const double weight = (k == 1 ? 2 : 1) * coefficient(k - 1) - coefficient(k + 1);
    sum += weight / static_cast<double>(2 * k) * (current - (k % 2 == 0 ? 1 : -1));
    previous = std::exchange(current, 2 * z * current - previous);
  }
  return sum / 2;
}

double error_above_noise(const Panel& panel) { return std::max(panel.error - panel.noise, 0.0); }

}  // namespace

Panel::Panel(const TermFunction& f, double from, double to, double allowed) : Panel(from, to) {
  Nodes values{};
  double errors = 0;
  for (const std::size_t stride : {std::size_t{2}, std::size_t{1}}) {
    for (std::size_t i = stride % 2; i < values.size(); i += 2) {
      const Term term = f(node(i));
      values[i] = term.value;
      errors += term.error;
    }
    interpolate(values, stride);
    noise = (upper - lower) * errors * static_cast<double>(stride) / kDegree;
    if (error_above_noise(*this) <= allowed) return;
  }
}

double Panel::node(std::size_t i) const {
  return i == 0 ? upper : lower + (upper - lower) * ((1 + cosine(i)) / 2);
}

void Panel::interpolate(const Nodes& values, std::size_t stride) {
  const std::size_t degree = kDegree / stride;
  double mean = 0;
  for (std::size_t k = 0; k <= degree; ++k) {
    double sum = (values[0] + values[kDegree] * cosine(k * kDegree)) / 2;
    for (std::size_t i = stride; i < kDegree; i += stride) sum += values[i] * cosine(k * i);
    series[k] = sum * (k == 0 || k == degree ? 1 : 2) / static_cast<double>(degree);
    if (k % 2 == 0) mean += series[k] / (1 - static_cast<double>(k * k));
  }
  area = (upper - lower) * mean;
  error = (upper - lower) * (std::abs(series[degree]) + std::abs(series[degree - 1]));
}

double Panel::area_up_to(double t) const {
  return (upper - lower) * partial_area(series, (t - lower) / (upper - lower));
}

double Panel::point_at_area(double wanted) const {
  const auto excess = [&](double share) {
    return partial_area(series, share) - wanted / (upper - lower);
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
