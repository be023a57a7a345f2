#include "integration/other_peaks.h"

#include <algorithm>
#include <map>

#include "integration/chart.h"
#include "numerics/random.h"
#include "numerics/threads.h"

namespace yudo::integration {
namespace {

constexpr int kStarts = 16;  // climbed as they come, and as many again that the probes single out
constexpr int kProbes = 2000;
constexpr double kFlank = 7;  // in standard errors

// Far enough to exchange signs or labels, and further for a larger `reach`.
Point scattered(const LogLikelihood& likelihood, const Fixed& fixed, Point theta, double reach,
                Random& random) {
  for (std::size_t k = 0; k < theta.size(); ++k) {
    if (!is_free(fixed[k])) continue;
    const Interval limits = likelihood.parameters()[k].range;
    const Range range = {{limits.lower, limits.upper}};
    const Peak centre = move_inside(range, {theta[k], likelihood.unit(k, theta)});
    const double step =
        range.is_whole_line() ? reach * (std::abs(centre.x) + centre.width) : std::log(reach);
    theta[k] = Chart(range, centre.x).x(step * random.normal());
  }
  return theta;
}

// Whether the likelihood falls at first on the way to every known peak. That takes two or three
// values where a climb takes a hundred, so many more points can be tried.
bool lies_beyond_valley(const LogLikelihood& likelihood, const Point& theta,
                        const std::vector<Optimum>& peaks) {
  check_interrupt();
  const double here = likelihood.value(theta);
  return std::isfinite(here) && std::all_of(peaks.begin(), peaks.end(), [&](const Optimum& peak) {
           Point nearer = theta;
           for (std::size_t k = 0; k < theta.size(); ++k)
             nearer[k] += 1e-3 * (peak.theta[k] - theta[k]);
           return likelihood.value(nearer) < here - 1e-9 * (1 + std::abs(here));
         });
}

bool is_same_peak(const Optimum& peak, const Point& theta) {
  for (std::size_t k = 0; k < theta.size(); ++k) {
    if (std::abs(theta[k] - peak.theta[k]) > peak.uncertainty.se[k] / 2) return false;
  }
  return true;
}

std::vector<Point> with_flanks(const std::vector<Optimum>& peaks) {
  std::vector<Point> points;
  for (const Optimum& peak : peaks) {
    if (peak.termination != Termination::kMaximum) continue;
    for (const double steps : {-kFlank, 0.0, kFlank}) {
      Point& point = points.emplace_back(peak.theta);
      for (std::size_t k = 0; k < point.size(); ++k) point[k] += steps * peak.uncertainty.se[k];
    }
  }
  return points;
}

}  // namespace

std::vector<Point> mirror_images(const Point& peak, const std::vector<double>& widths,
                                 const std::function<double(const Point&)>& log_height) {
  constexpr std::size_t kMostImages = 4;
  std::multimap<double, Point> by_depth;
  for (std::size_t i = 0; i < peak.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      Point image = peak;
      image[j] = peak[i];
      image[i] = i == j ? -peak[i] : peak[j];
      if (!(std::abs(image[i] - peak[i]) > 2 * (widths[i] + widths[j]))) continue;
      const double height = log_height(image);
      if (std::isfinite(height)) by_depth.emplace(-height, std::move(image));
    }
  }
  std::vector<Point> images;
  for (auto next = by_depth.begin(); next != by_depth.end() && images.size() < kMostImages; ++next)
    images.push_back(std::move(next->second));
  return images;
}

std::vector<Point> other_peaks(const LogLikelihood& likelihood, const Fixed& fixed,
                               const Point& start, const Optimum& first) {
  std::vector<Optimum> peaks = {first};
  const auto optimise_from = [&](const Point& from) {
    const Optimum peak = optimise(likelihood, from, fixed);
    if (peak.termination != Termination::kMaximum || peak.value < first.value - kIrrelevant) return;
    const auto is_known = [&](const Optimum& known) { return is_same_peak(peak, known.theta); };
    if (std::none_of(peaks.begin(), peaks.end(), is_known)) peaks.push_back(peak);
  };
  Random random(1);
  for (int i = 0; i < kStarts; ++i)
    optimise_from(scattered(likelihood, fixed, first.theta, 2 + i / 2.0, random));
  for (int i = 0, optima = 0; i < kProbes && optima < kStarts; ++i) {
    const double reach = std::pow(16, random.uniform());
    const Point probe =
        scattered(likelihood, fixed, i % 2 == 0 ? first.theta : start, reach, random);
    if (!lies_beyond_valley(likelihood, probe, peaks)) continue;
    optimise_from(probe);
    ++optima;
  }
  const auto log_height = [&](const Point& theta) {
    return likelihood.admits(theta) ? likelihood.value(theta) : -kInf;
  };
  for (const Optimum& peak : std::vector<Optimum>(peaks)) {
    if (peak.termination != Termination::kMaximum) continue;
    for (const Point& image : mirror_images(peak.theta, peak.uncertainty.se, log_height))
      optimise_from(image);
  }
  return peaks.size() == 1 ? std::vector<Point>() : with_flanks(peaks);
}

}  // namespace yudo::integration
