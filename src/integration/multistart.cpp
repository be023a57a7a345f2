#include "integration/multistart.h"

#include <algorithm>

#include "numerics/random.h"

namespace yudo::integration {
namespace {

constexpr int kStarts = 16;  // taken as they come, and as many again that the probes single out
constexpr int kProbes = 2000;
constexpr double kWidestScatter = 16;  // in multiples of a coordinate's own size
constexpr std::size_t kMostImages = 4;
constexpr double kFlank = 7;         // in standard errors: far enough to lie in a valley
constexpr double kFirstStep = 1e-3;  // as a share of the way to a peak
constexpr double kLeastFall = 1e-9;  // relative; less may be rounding

// The integrand as the solver sees a model. With the Jacobians, neither a pole nor the side of a
// box is a maximum.
class Posterior final : public LogLikelihood {
 public:
  explicit Posterior(Integrand& integrand) : integrand_(integrand) {
    for (std::size_t i = 0; i < integrand.size(); ++i) {
      const Range& range = integrand.range(i);
      parameters_.push_back({integrand.name(i), {range.end[kLeft], range.end[kRight]}});
      links_.emplace_back(range, integrand.guess(i).x);
    }
  }

  const std::vector<Parameter>& parameters() const override { return parameters_; }
  std::vector<Point> starts(const Fixed& /*fixed*/) const override {
    return {integrand_.typical()};
  }
  double weight() const override { return integrand_.problem().likelihood->weight(); }
  double unit(std::size_t i, Doubles /*x*/) const override {
    return integrand_.guess(i).width * std::sqrt(1 + weight());
  }
  double value(Doubles x) const override {
    if (!admits(x)) return -kInf;
    double sum = integrand_(x).log_value;
    for (std::size_t i = 0; i < x.size(); ++i) sum += links_[i].log_jacobian(x[i]);
    return sum;
  }

  // Far enough to exchange signs or labels, and further for a larger `reach`.
  Point scattered(Point x, double reach, Random& random) const {
    for (std::size_t i = 0; i < x.size(); ++i) {
      const Range& range = integrand_.range(i);
      const Peak centre = move_inside(range, {x[i], unit(i, x)});
      const RangeLink link(range, centre.x);
      const double step = reach * (std::abs(centre.x) + centre.width) / link.unit();
      x[i] = link.x(random.normal() *
                    (range.is_whole_line() ? step : std::min(step, std::log(reach))));
    }
    return x;
  }

 private:
  Integrand& integrand_;
  std::vector<Parameter> parameters_;
  std::vector<RangeLink> links_;
};

// Whether the function falls at first on the way to every known peak. That takes two or three
// values where an optimisation takes a hundred, so many more points can be tried. The idea is that
// of multi-level single linkage (Rinnooy Kan and Timmer 1987).
bool lies_beyond_valley(const Posterior& f, const Point& x, const std::vector<Optimum>& peaks) {
  const double here = f.value(x);
  return std::isfinite(here) && std::all_of(peaks.begin(), peaks.end(), [&](const Optimum& peak) {
           Point nearer = x;
           for (std::size_t i = 0; i < x.size(); ++i)
             nearer[i] += kFirstStep * (peak.theta[i] - x[i]);
           return f.value(nearer) < here - kLeastFall * (1 + std::abs(here));
         });
}

bool is_same_peak(const Optimum& peak, const Point& x) {
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (std::abs(x[i] - peak.theta[i]) > peak.uncertainty.se[i] / 2) return false;
  }
  return true;
}

// Where symmetry would put a twin of a peak, as between the labels of a mixture: the few highest of
// the distant points that exchange two of its coordinates or change the sign of one.
Highest<Point> mirror_images(const Posterior& f, const Optimum& peak) {
  const std::vector<double>& se = peak.uncertainty.se;
  Highest<Point> images{kMostImages};
  for (std::size_t i = 0; i < se.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      Point image = peak.theta;
      std::swap(image[i], image[j]);
      if (i == j) image[i] = -image[i];
      if (std::abs(image[i] - peak.theta[i]) > 2 * (se[i] + se[j]))
        images.add(f.value(image), image);
    }
  }
  return images;
}

std::vector<Optimum> multistart(const Posterior& f, const std::vector<Point>& starts) {
  const Fixed none(starts.front().size(), kNaN);
  const Optimum first = optimise(f, starts.front(), none);
  std::vector<Optimum> peaks = {first};
  const auto optimise_from = [&](const Point& from) {
    const Optimum peak = optimise(f, from, none);
    if (!peak.is_maximum() || peak.value < first.value - kIrrelevant) return;
    const auto is_known = [&](const Optimum& known) {
      return known.is_maximum() && is_same_peak(known, peak.theta);
    };
    if (std::none_of(peaks.begin(), peaks.end(), is_known)) peaks.push_back(peak);
  };
  std::for_each(starts.begin() + 1, starts.end(), optimise_from);
  Random random(1);
  for (int i = 0; i < kStarts; ++i) optimise_from(f.scattered(first.theta, 2 + i / 2.0, random));
  for (int i = 0, optimised = 0; i < kProbes && optimised < kStarts; ++i) {
    const double reach = std::pow(kWidestScatter, random.uniform());
    const Point probe = f.scattered(i % 2 == 0 ? first.theta : starts.back(), reach, random);
    if (!lies_beyond_valley(f, probe, peaks)) continue;
    optimise_from(probe);
    ++optimised;
  }
  for (const Optimum& peak : std::vector<Optimum>(peaks)) {
    if (!peak.is_maximum()) continue;
    for (const auto& image : mirror_images(f, peak).items) optimise_from(image.second);
  }
  return peaks;
}

}  // namespace

Peaks find_peaks(Integrand& integrand) {
  const std::size_t size = integrand.size();
  Peaks found = {integrand.typical(), {}, {}};
  if (size < 2 || (integrand.is_native() && size <= kMostByQuadrature)) return found;
  const Problem& problem = integrand.problem();
  const Posterior posterior(integrand);
  std::vector<Point> starts;
  const auto add_start = [&](const Point& x) {
    for (std::size_t i = 0; i < size; ++i) integrand.add_candidate(i, x[i]);
    if (posterior.admits(x)) starts.push_back(x);
  };
  if (!problem.likelihood->is_native()) {
    found.from_start = optimise(*problem.likelihood, integrand.start(), problem.fixed);
    add_start(integrand.variables_at(found.from_start->theta));
    if (!problem.estimate.empty()) add_start(integrand.variables_at(problem.estimate));
    add_start(integrand.variables_at(integrand.start()));
  }
  if (starts.empty()) starts = posterior.starts({});
  const std::vector<Optimum> peaks = multistart(posterior, starts);
  if (!(integrand.log_prior(found.centre) > -kInf) && posterior.admits(peaks.front().theta))
    found.centre = peaks.front().theta;
  for (const Optimum& peak : peaks) {
    if (!peak.is_maximum()) continue;
    if (found.maxima.empty()) found.centre = peak.theta;
    found.maxima.push_back(peak.theta);
    // A point on either flank sets a peak off from the slope of another.
    for (const double steps : {0.0, -kFlank, kFlank}) {
      for (std::size_t i = 0; i < size && (steps == 0 || peaks.size() > 1); ++i)
        integrand.add_candidate(i, peak.theta[i] + steps * peak.uncertainty.se[i]);
    }
  }
  return found;
}

}  // namespace yudo::integration
