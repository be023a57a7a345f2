#include "inference/penalised.h"

#include <cmath>

namespace yudo {
namespace {

// The second difference of the measure, relative to 1 + its size, over which it is nearly
// quadratic.
constexpr double kMostSecondDifference = 1e-4;

// The measure's derivatives, by central differences. An error in its slope moves a profile's limit
// only by its square.
class MeasureDifferences {
 public:
  MeasureDifferences(const LogLikelihood& likelihood, const Penalty& penalty,
                     const LocalCoordinates& at, double centre)
      : likelihood_(likelihood), penalty_(penalty), at_(at), centre_(centre), moved_(at.theta) {
    for (std::size_t i = 0; i < at.free.size(); ++i) add_coordinate(i);
  }

  double slope(std::size_t i) const { return axes_[i].slope; }
  double curvature(std::size_t i, std::size_t j) {
    if (i == j) return axes_[i].second_difference / (axes_[i].step * axes_[i].step);
    return (change(i, j, 1) + change(i, j, -1) - axes_[i].second_difference -
            axes_[j].second_difference) /
           (2 * axes_[i].step * axes_[j].step);
  }

 private:
  struct Along {
    double step, slope, second_difference;
  };

  // Near a pole of the measure, or an end of a range, the step must be shorter.
  void add_coordinate(std::size_t i) {
    axes_.push_back({10 * std::sqrt(std::sqrt(penalty_.rounding)), 0, 0});
    for (int attempt = 0; attempt < 12; ++attempt) {
      axes_[i].step /= 10;
      const double up = change(i, i, 1);
      const double down = change(i, i, -1);
      axes_[i].second_difference = up + down;
      axes_[i].slope = (up - down) / (2 * axes_[i].step);
      if (std::abs(up + down) <=
          kMostSecondDifference * (1 + std::abs(centre_)) + 10 * penalty_.rounding)
        return;
    }
  }

  // After a step along coordinate i and, if it is another, along j.
  double change(std::size_t i, std::size_t j, double sign) {
    for (std::size_t k = 0; k < at_.free.size(); ++k) {
      const double move = sign * (at_.basis_at(k, i) * axes_[i].step +
                                  (j == i ? 0 : at_.basis_at(k, j) * axes_[j].step));
      const Curve<double>& link = at_.links[k];
      moved_[at_.free[k]] = link.value + move * (link.slope + move * link.curvature / 2);
    }
    return likelihood_.admits(moved_) ? penalty_.measure(moved_) - centre_ : kNaN;
  }

  const LogLikelihood& likelihood_;
  const Penalty& penalty_;
  const LocalCoordinates& at_;
  double centre_;
  Point moved_;
  std::vector<Along> axes_;
};

}  // namespace

double Penalised::value(Doubles theta) const {
  const double log_likelihood = LikelihoodView::value(theta);
  if (!(log_likelihood > -kInf)) return log_likelihood;
  return log_likelihood - penalty_.cost(penalty_.measure(theta)).value;
}

double Penalised::expand(const LocalCoordinates& at, Span<double> gradient,
                         Span<double> hessian) const {
  const double log_likelihood = LikelihoodView::expand(at, gradient, hessian);
  if (!(log_likelihood > -kInf)) return log_likelihood;
  const double centre = admits(at.theta) ? penalty_.measure(at.theta) : kNaN;
  const Curve<double> cost = penalty_.cost(centre);
  if (!std::isfinite(centre) || (cost.slope == 0 && cost.curvature == 0))
    return log_likelihood - cost.value;
  MeasureDifferences measure(*this, penalty_, at, centre);
  const std::size_t count = gradient.size();
  for (std::size_t i = 0; i < count; ++i) {
    gradient[i] -= cost.slope * measure.slope(i);
    for (std::size_t j = 0; j <= i; ++j) {
      hessian[j * count + i] = hessian[i * count + j] -=
          cost.slope * measure.curvature(i, j) +
          cost.curvature * measure.slope(i) * measure.slope(j);
    }
  }
  return log_likelihood - cost.value;
}

}  // namespace yudo
