// Derivatives of an Objective that has only values. Differences are taken along directions that are
// conjugate under the curvature, with steps sized to it, so that neither the parameters' scales nor
// their correlation costs digits.
// Objective::expand() is the quick form: 8 digits in the gradient, which fixes a maximum, and 4 in
// the curvature. The functions below extrapolate, for standard errors.
#ifndef YUDO_MLE_DIFFERENCES_H
#define YUDO_MLE_DIFFERENCES_H

#include <cmath>

#include "mle/newton.h"

namespace yudo {

// The rise of a function from one point to others.
class Rise {
 public:
  Rise(const Objective& objective, const Vector& point)
      : objective_(objective), point_(point), centre_(objective.value(point)) {}

  double operator()(const Vector& step) const { return objective_.value(point_ + step) - centre_; }
  Eigen::Index size() const { return point_.size(); }
  double centre() const { return centre_; }
  // The size of the terms in the function's value, which sets its rounding error.
  double magnitude() const { return std::abs(centre_) + objective_.weight(); }
  // A change far above rounding error: that of a log-likelihood over a tenth of a standard error.
  double visible() const { return std::max(0.01 * std::min(magnitude(), 1.0), 1e-7 * magnitude()); }

 private:
  const Objective& objective_;
  const Vector& point_;
  double centre_;
};

// Combinations of the columns of `steps` that are conjugate under `hessian`, which is given in
// units of those columns and becomes diagonal. The least curved are formed last.
void make_conjugate(Matrix& steps, Matrix& hessian);

// The inverse of steps that were made so from ones along the coordinates.
Matrix invert_steps(Matrix steps);

// A function to second order, to about 8 digits, in units of the columns of `steps`.
struct Survey {
  Vector scales;  // the distance along each coordinate over which the function bends visibly
  Matrix steps;
  Expansion local;
  // The relative error of the curvature along each step.
  Vector error;

  // Whether there is curvature along a step, as opposed to noise, a kink or a higher power.
  bool is_curved(Eigen::Index k) const { return error[k] < 1e-4; }
};

// `hessian` is a rough one, or empty.
Survey survey(const Rise& rise, const Matrix& hessian);

// The same in the objective's own coordinates.
Expansion expand_carefully(const Objective& objective, const Vector& point);

}  // namespace yudo

#endif
