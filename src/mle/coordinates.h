// A log-likelihood as an Objective: a function of standardised coordinates about an origin. A
// location moves in units of its scale, a positive parameter by factors and a probability by odds,
// so every point is inside the parameters' ranges and no result depends on the data's units.
#ifndef YUDO_MLE_COORDINATES_H
#define YUDO_MLE_COORDINATES_H

#include <vector>

#include "likelihood/log_likelihood.h"
#include "mle/newton.h"
#include "mle/optimum.h"
#include "numerics/link.h"

namespace yudo {

// The link of one free parameter, with its origin at `theta`.
struct Axis : Link {
  Axis(const LogLikelihood& likelihood, std::size_t i, Doubles theta)
      : Link(searched_range(likelihood, i, theta[i]), theta[i], likelihood.unit(i, theta)),
        index(i) {}

  std::size_t index;
};

class Coordinates final : public Objective {
 public:
  // Whether the coordinates run along the likelihood's own basis, or each along one axis.
  enum class Along { kBasis, kAxes };

  // The origin has every parameter, with the free ones strictly inside their ranges. Only which
  // entries of `fixed` are free is read. The likelihood must outlive this.
  Coordinates(const LogLikelihood& likelihood, Point origin, const Fixed& fixed,
              Along along = Along::kBasis);

  const std::vector<Axis>& axes() const { return axes_; }
  const Axis& axis(Eigen::Index k) const { return axes_[static_cast<std::size_t>(k)]; }
  Eigen::Index size() const { return static_cast<Eigen::Index>(axes_.size()); }

  Vector zero() const { return Vector::Zero(size()); }

  // How far along axis k a point, or a step, goes.
  double distance(const Vector& point, Eigen::Index k) const {
    return basis_.empty() ? point[k] : basis().row(k).dot(point);
  }
  Point parameters(const Vector& point) const;
  // From a matrix whose product with its transpose is the coordinates' covariance. It is
  // overwritten.
  Uncertainty uncertainty(const Vector& point, Eigen::Ref<Matrix> root) const;

  double value(const Vector& point) const override;
  void expand(const Vector& point, Expansion& expansion) const override;
  bool has_exact_derivatives() const override { return likelihood_.has_exact_derivatives(); }
  double weight() const override { return likelihood_.weight(); }
  double resolution(const Vector& point, Eigen::Index coordinate) const override;

 private:
  Eigen::Map<const Matrix> basis() const { return {basis_.data(), size(), size()}; }

  const LogLikelihood& likelihood_;
  Point origin_;
  std::vector<Axis> axes_;
  std::vector<double> basis_;
  mutable LocalCoordinates near_;  // kept so that expand() need not allocate
};

}  // namespace yudo

#endif
