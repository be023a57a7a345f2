// Derivatives of an Objective that has only values. Differences are taken along directions that are
// conjugate under the curvature, with steps sized to it, so that neither the parameters' scales nor
// their correlation costs digits.
// Objective::expand() takes them once: 8 digits in the gradient, which fixes a maximum, and 4 in
// the curvature. For more, see extrapolation.h.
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
  double magnitude() const { return objective_.magnitude(centre_); }
  // A change far above rounding error: that of a log-likelihood over a tenth of a standard error.
  double visible() const { return std::max(0.01 * std::min(magnitude(), 1.0), 1e-7 * magnitude()); }

 private:
  const Objective& objective_;
  const Vector& point_;
  double centre_;
};

// The rises a step forwards and a step back.
struct Difference {
  double length, ahead, behind;

  double slope() const { return (ahead - behind) / 2; }
  double second_difference() const { return ahead + behind; }
};

Difference central_difference(const Rise& rise, const Vector& step, double length);

// The multiple of `step`, up to `longest`, whose second difference is `target`, within a
// factor of `slack`. Failing that, the longest that was found to give less, if there is one.
Difference sized_difference(const Rise& rise, const Vector& step, double target, double slack,
                            double longest);

// Steps along the coordinates, no longer than `limits`, for which `hessian` gives second
// differences of `target`.
Vector lengths_for(const Matrix& hessian, double target, Vector limits);

// Combinations of the steps along the coordinates that `hessian`, if there is one, finds conjugate.
Matrix conjugate_steps(const Vector& lengths, const Matrix& hessian, double target);

// Combinations of the columns of `steps` that are conjugate under `hessian`, which is given in
// units of those columns and becomes diagonal. The least curved are formed last.
void make_conjugate(Matrix& steps, Matrix& hessian);

// The inverse of steps that were made so from ones along the coordinates.
Matrix invert_steps(Matrix steps);

}  // namespace yudo

#endif
