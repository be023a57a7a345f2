#include "mle/coordinates.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace yudo {

Interval searched_range(const LogLikelihood& likelihood, std::size_t index, double value) {
  const double floor = likelihood.search_floor(index);
  return intersect(likelihood.parameters()[index].range, {value > floor ? floor : -kInf});
}

Coordinates::Coordinates(const LogLikelihood& likelihood, Point origin, const Fixed& fixed,
                         Ridge ridge)
    : likelihood_(likelihood), origin_(std::move(origin)) {
  axes_.reserve(fixed.size());
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (is_free(fixed[i])) axes_.emplace_back(likelihood, i, origin_);
  }
  on_ridge_ = ridge == Ridge::kFollow && axes_.size() == 2 && likelihood.has_ridge();
}

Point Coordinates::parameters(const Vector& point) const {
  Point theta = origin_;
  for (Eigen::Index k = 0; k < size(); ++k)
    theta[axis(k).index] = axis(k).at(distance(point, k)).value;
  return theta;
}

Uncertainty Coordinates::uncertainty(const Vector& point, Eigen::Ref<Matrix> root) const {
  const std::size_t count = origin_.size();
  Uncertainty result = Uncertainty::unknown(count);
  if (on_ridge_) root.row(1) += root.row(0);
  for (Eigen::Index k = 0; k < size(); ++k) {
    const double spread = root.row(k).norm();
    result.se[axis(k).index] = spread * axis(k).at(distance(point, k)).slope;
    root.row(k) /= spread;
    for (Eigen::Index j = 0; j <= k; ++j) {
      result.correlation[axis(k).index * count + axis(j).index] =
          result.correlation[axis(j).index * count + axis(k).index] =
              j == k ? 1 : root.row(k).dot(root.row(j));
    }
  }
  return result;
}

double Coordinates::value(const Vector& point) const {
  const Point theta = parameters(point);
  for (const Axis& free : axes_) {
    if (!is_inside(theta[free.index], free.range())) return -kInf;
  }
  return likelihood_.value(theta);
}

void Coordinates::expand(const Vector& point, Expansion& expansion) const {
  if (!has_exact_derivatives()) return Objective::expand(point, expansion);
  std::vector<Jet>& theta = jets_;
  theta.assign(origin_.begin(), origin_.end());
  bool inside = true;
  for (Eigen::Index k = 0; k < size(); ++k) {
    Jet travelled = Jet::variable(distance(point, k), static_cast<std::size_t>(k));
    if (on_ridge_ && k == 1) travelled.add(Jet::variable(0, 0));
    theta[axis(k).index] = chain(axis(k).at(travelled.value()), travelled);
    inside = inside && is_inside(theta[axis(k).index].value(), axis(k).range());
  }
  const Jet result = inside ? likelihood_.jet(theta) : -kInf;
  expansion.value = result.value();
  expansion.gradient.resize(size());
  expansion.hessian.resize(size(), size());
  for (Eigen::Index i = 0; i < size(); ++i) {
    expansion.gradient[i] = result.slope(static_cast<std::size_t>(i));
    for (Eigen::Index j = 0; j < size(); ++j) {
      expansion.hessian(i, j) =
          result.curvature(static_cast<std::size_t>(i), static_cast<std::size_t>(j));
    }
  }
}

double Coordinates::resolution(const Vector& point, Eigen::Index coordinate) const {
  const double travelled = distance(point, coordinate);
  const Axis& free = axis(coordinate);
  double ratio = 1;  // of the parameter to its slope
  if (free.range().lower != 0 || free.range().upper < kInf) {
    const Curve<double> curve = free.at(travelled);
    ratio = std::abs(curve.value) / curve.slope;
  }
  return kEpsilon * std::max(ratio, std::abs(travelled));
}

}  // namespace yudo
