// The Laplace distribution: f(x) = exp(-|z|) / (2 scale), with z = (x - location) / scale.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 24.
#ifndef YUDO_FAMILIES_FORMULAS_LAPLACE_H
#define YUDO_FAMILIES_FORMULAS_LAPLACE_H

#include "families/location_scale.h"

namespace yudo {

struct StandardLaplace {
  template <class Real>
  static Real log_density(const Real& z) {
    return -abs(z) - kLog2;
  }
  // The tail beyond z is the density there.
  template <class Real>
  static Real tail(const Real& z, Wanted wanted) {
    const Real log_beyond = log_density(z);
    if (rarely(value_of(log_beyond) < -100))
      return from_log_tail(wanted, log_beyond, value_of(z) > 0);
    return from_smaller_tail(wanted, exp(log_beyond), value_of(z) > 0);
  }
  template <class Real>
  static Real quantile(const Real& p, Tail tail) {
    return select(p < 0.5, -1, 1) * sign_of(tail) * log(2 * min(p, 1 - p));
  }
};

// The sum of the distances to the data is linear in the location between two values, so with its
// value and its right-hand slope stored at each of them, a likelihood costs log n.
inline std::function<double(Doubles)> sorted_laplace_likelihood(Doubles x, Doubles weights) {
  struct Knot {
    double x, distance, slope;
  };
  std::vector<Knot> knots(x.size());
  // Distances to the left build up rightwards, and the others leftwards, so that nothing cancels.
  for (const bool rightwards : {true, false}) {
    long double weight = 0;
    long double distance = 0;
    for (std::size_t step = 0; step < x.size(); ++step) {
      const std::size_t i = rightwards ? step : x.size() - 1 - step;
      if (step > 0) distance += weight * std::abs(x[i] - x[rightwards ? i - 1 : i + 1]);
      knots[i].x = x[i];
      knots[i].distance += static_cast<double>(distance);
      knots[i].slope += static_cast<double>(rightwards ? weight + weights[i] : -weight);
      weight += weights[i];
    }
  }
  return [knots = std::move(knots)](Doubles theta) {
    const double weight = knots.back().slope;
    const auto next = std::partition_point(knots.begin(), knots.end(),
                                           [&](const Knot& knot) { return knot.x <= theta[0]; });
    const double slope = next == knots.begin() ? -weight : next[-1].slope;
    const Knot& lowest = slope < 0 ? *next : next[-1];
    const double distance = lowest.distance + slope * (theta[0] - lowest.x);
    return -weight * (kLog2 + std::log(theta[1])) - distance / theta[1];
  };
}

template <class Real>
class Laplace : public LocationScale<Real, StandardLaplace> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"laplace", {},         {irregular(real("location")), positive("scale")},
                    kRealLine, "location", {"location", "scale"}};
    info.has_closed_form = true;
    info.sorted_likelihood = sorted_laplace_likelihood;
    return info;
  }

  static KnownMoments moments(double location, double scale) {
    return {location, kRoot2 * scale, 0, 3};
  }

  using LocationScale<Real, StandardLaplace>::LocationScale;

  // The median, and the mean distance from it.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const double location = is_free(fixed[0]) ? median(values) : fixed[0];
    return {{location, mean_distance(values, location)}};
  }
};

}  // namespace yudo

#endif
