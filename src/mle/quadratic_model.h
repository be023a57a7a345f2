#ifndef YUDO_MLE_QUADRATIC_MODEL_H
#define YUDO_MLE_QUADRATIC_MODEL_H

#include <algorithm>
#include <cmath>

#include "mle/newton.h"

namespace yudo {

// The quadratic model of an Objective about a point, and the step that it suggests. Where the
// Hessian is not negative definite its eigenvalues are modified (Nocedal and Wright 2006,
// section 3.4).
class QuadraticModel {
 public:
  Vector step;
  double decrement = 0;  // the squared Newton decrement: twice the rise that the model predicts
  // The least Cholesky pivot of the scaled Hessian, which is how much of the least certain
  // coordinate's curvature the others leave unexplained: 1 if they are orthogonal, and 0 if the
  // curvature is singular, lost in noise or of the wrong sign.
  double least_pivot = 0;

  // `noise` is the relative error of the curvature.
  void fit(const Expansion& local, double magnitude, double noise, double radius) {
    const double least_curvature = noise * magnitude;
    scale_ =
        local.hessian.diagonal().cwiseAbs().cwiseMax(least_curvature).cwiseSqrt().cwiseInverse();
    scaled_.noalias() = scale_.asDiagonal() * -local.hessian * scale_.asDiagonal();
    cholesky_.compute(scaled_);
    least_pivot = 0;
    if (cholesky_.info() == Eigen::Success) {
      step = cholesky_.matrixLLT().diagonal().cwiseAbs2();
      const bool above_noise =
          (step.array() > (least_curvature * scale_.array().square()).max(noise)).all();
      if (above_noise) least_pivot = step.minCoeff();
      step = scale_.cwiseProduct(local.gradient);
      cholesky_.solveInPlace(step);
      step.array() *= scale_.array();
      decrement = step.dot(local.gradient);
    }
    if (least_pivot == 0 || !(step.lpNorm<Eigen::Infinity>() <= radius))
      step_by_axes(local, noise, radius);
  }

  // Newton's step for another gradient, leaving out the least curved direction.
  Vector step_across(const Vector& gradient) {
    axes_.compute(scaled_);
    Vector along = axes_.eigenvectors().transpose() * scale_.cwiseProduct(gradient);
    along.array() /= axes_.eigenvalues().array().abs().max(kEpsilon);
    along[least_curved()] = 0;
    return scale_.cwiseProduct(axes_.eigenvectors() * along);
  }

  Vector least_curved_direction() {
    axes_.compute(scaled_);
    return scale_.cwiseProduct(axes_.eigenvectors().col(least_curved())).normalized();
  }

 private:
  Eigen::Index least_curved() const {
    Eigen::Index index = 0;
    axes_.eigenvalues().cwiseAbs().minCoeff(&index);
    return index;
  }

  // Goes uphill along each principal axis, whatever the sign of its curvature, and no further than
  // the radius along any.
  void step_by_axes(const Expansion& local, double noise, double radius) {
    axes_.compute(scaled_);
    step.setZero(scale_.size());
    decrement = 0;
    for (Eigen::Index k = 0; k < scale_.size(); ++k) {
      const Vector axis = scale_.cwiseProduct(axes_.eigenvectors().col(k));
      const double curvature = axes_.eigenvalues()[k];
      const double slope = axis.dot(local.gradient);
      double distance = std::abs(slope) / std::max(std::abs(curvature), noise);
      // At a saddle or a minimum the slope is no guide to how far to go.
      const bool convex = curvature < -1e-3;
      if (convex) distance = std::max(distance, 1e-3 / axis.lpNorm<Eigen::Infinity>());
      distance = std::min(distance, radius / axis.lpNorm<Eigen::Infinity>());
      step += std::copysign(distance, slope) * axis;
      decrement += distance * (std::abs(slope) - (convex ? curvature * distance : 0));
    }
  }

  Vector scale_;
  Matrix scaled_;  // minus the Hessian, with a unit diagonal
  Eigen::LLT<Matrix> cholesky_;
  Eigen::SelfAdjointEigenSolver<Matrix> axes_;
};

}  // namespace yudo

#endif
