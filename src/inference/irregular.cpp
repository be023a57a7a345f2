#include "inference/irregular.h"

#include <algorithm>
#include <cmath>

#include "families/submodels.h"
#include "likelihood/sample_likelihood.h"
#include "mle/coordinates.h"
#include "numerics/normal_tail.h"

namespace yudo {
namespace {

// The step of a difference, in a parameter's unit or its standard error.
constexpr double kProbe = 1e-4;
// A part of the error that is this much smaller than the largest is left out. Two that are as close
// as this are set apart, since the partial fractions divide by their difference.
constexpr double kSlightPart = 1e-4;

Point probed(const LogLikelihood& likelihood, Point theta, std::size_t index, double move) {
  theta[index] = Axis(likelihood, index, theta).at(move).value;
  return theta;
}

// An end's fall is greater because the other parameters are estimated. This factor is exact for an
// end of a uniform, and for the minimum of a Pareto.
double inflation_of_end(const LogLikelihood& likelihood, const Fixed& fixed) {
  const double n = likelihood.weight();
  const auto others = static_cast<double>(count_free(fixed) - 1);
  return n > others ? n / (n - others) : 1;
}

// P(sd Z + mean E > x), for a standard normal Z and a standard exponential E.
double exgaussian_tail(double sd, double mean, double x) {
  const double sign = mean > 0 ? 1 : -1;
  const double ratio = sd / mean;
  return std::exp(log_normal_tail(x / sd)) +
         sign * std::exp(ratio * ratio / 2 - x / mean + log_normal_tail(sign * (ratio - x / sd)));
}

}  // namespace

int open_side(const LogLikelihood& likelihood, const Fixed& fixed, const Point& theta,
              std::size_t index) {
  const Interval feasible = likelihood.feasible(index, fixed);
  if (theta[index] == feasible.lower) return 1;
  return theta[index] == feasible.upper ? -1 : 0;
}

double move_per_fall(const LogLikelihood& likelihood, const Point& theta, std::size_t index,
                     int side) {
  const Point moved = probed(likelihood, theta, index, side * kProbe);
  return (moved[index] - theta[index]) / (likelihood.value(theta) - likelihood.value(moved));
}

bool gains_an_end(const LogLikelihood& likelihood, const Fixed& fixed, const Optimum& top) {
  const Sample* sample = built_in_sample(likelihood);
  if (top.is_maximum() || sample == nullptr || !sample->has_exact()) return false;
  const FamilyInfo& family = sample->family().info();
  return std::any_of(family.submodels.begin(), family.submodels.end(), [&](const Submodel& edge) {
    const FamilyInfo& smaller = family_of(edge).info();
    const std::optional<Fixed> carried = fixed_in(family, edge, fixed);
    if (!carried || !smaller.support.moves || !lies_at_edge(family, edge)) return false;
    const Point values = restricted_values(family, edge);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!std::isnan(values[i]) && values[i] != top.theta[i]) return false;
    }
    for (std::size_t k = 0; k < carried->size(); ++k) {
      if (is_free((*carried)[k]) && !smaller.parameters[k].regular) return true;
    }
    return false;
  });
}

double root_of_end(const LogLikelihood& likelihood, const Fixed& fixed, double miss) {
  return std::sqrt(-2 * inflation_of_end(likelihood, fixed) * std::log(miss));
}

EstimationError::EstimationError(const Region& region, const ParameterFunction& function) {
  const LogLikelihood& likelihood = region.likelihood();
  const Point& theta = region.anchor().theta;
  const double estimate = function(theta);
  normal_ = smooth_ = region.delta_method(function).se;
  std::vector<double> means;
  for (std::size_t i = 0; i < theta.size(); ++i) {
    if (!is_free(region.fixed()[i]) || likelihood.parameters()[i].regular) continue;
    const int side = open_side(likelihood, region.fixed(), theta, i);
    const Point moved = probed(likelihood, theta, i, side < 0 ? -kProbe : kProbe);
    const double slope = (function(moved) - estimate) / (moved[i] - theta[i]);
    if (side == 0) {
      normal_ =
          std::hypot(normal_, slope * likelihood.unit(i, theta) / std::sqrt(likelihood.weight()));
    } else {
      means.push_back(slope * move_per_fall(likelihood, theta, i, side));
    }
  }
  double largest = normal_;
  for (const double mean : means) largest = std::max(largest, std::abs(mean));
  smooth_ /= largest;
  normal_ = std::max(normal_ / largest, kSlightPart * kSlightPart);
  for (double mean : means) {
    mean /= largest;
    for (const double other : ends_) {
      if (std::abs(mean - other) < kSlightPart) mean = other * (1 - kSlightPart);
    }
    if (std::abs(mean) > kSlightPart) ends_.push_back(mean);
  }
  inflation_ = inflation_of_end(likelihood, region.fixed());
}

// A sum of exponential variables is a mixture of them, with the weights of partial fractions.
double EstimationError::tail(int side, double distance) const {
  if (ends_.empty()) return std::exp(log_normal_tail(distance / normal_));
  double sum = 0;
  for (const double mean : ends_) {
    double weight = 1;
    for (const double other : ends_) weight *= other == mean ? 1 : mean / (mean - other);
    sum += weight * exgaussian_tail(normal_, side * mean, distance);
  }
  return sum;
}

// The profile is quadratic until it is as steep as the cheapest move of an end, and then straight.
double EstimationError::fall(int side, double distance) const {
  double reach = 0;
  for (const double mean : ends_) reach = std::max(reach, side * mean);
  const double curved = reach > 0 ? std::min(distance, normal_ * normal_ / reach) : distance;
  const double straight = distance > curved ? (distance - curved) / reach : 0;
  return std::pow(curved / normal_, 2) / 2 + inflation_ * straight;
}

double EstimationError::root(int side, double miss, double shift) const {
  if (ends_.empty()) return normal_quantile(miss, Tail::kUpper) + shift * smooth_ / normal_;
  constexpr double kFurthest = 100;  // the tail beyond is less than any `miss`
  constexpr int kHalvings = 50;
  Interval bracket{-kFurthest, kFurthest};
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = (bracket.lower + bracket.upper) / 2;
    (tail(side, middle) > miss ? bracket.lower : bracket.upper) = middle;
  }
  const double distance = bracket.lower + shift * smooth_;
  return distance > 0 ? std::sqrt(2 * fall(side, distance))
                      : -std::sqrt(2 * fall(-side, -distance));
}

}  // namespace yudo
