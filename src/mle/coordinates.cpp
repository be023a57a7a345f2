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
                         Along along)
    : likelihood_(likelihood), origin_(std::move(origin)) {
  axes_.reserve(fixed.size());
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (is_free(fixed[i])) axes_.emplace_back(likelihood, i, origin_);
  }
  if (along == Along::kBasis) basis_ = likelihood.basis(fixed);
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
  if (!basis_.empty()) root = basis().lazyProduct(root).eval();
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
  const std::size_t count = axes_.size();
  expansion.gradient.setZero(size());
  expansion.hessian.setZero(size(), size());
  expansion.value = -kInf;
  near_.theta = origin_;
  near_.basis = basis_;
  near_.free.resize(count);
  near_.links.resize(count);
  for (std::size_t k = 0; k < count; ++k) {
    near_.free[k] = axes_[k].index;
    near_.links[k] = axes_[k].at(distance(point, static_cast<Eigen::Index>(k)));
    near_.theta[axes_[k].index] = near_.links[k].value;
    if (!is_inside(near_.links[k].value, axes_[k].range())) return;
  }
  expansion.value = likelihood_.expand(near_, {expansion.gradient.data(), count},
                                       {expansion.hessian.data(), count * count});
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
