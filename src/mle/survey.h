// Derivatives of an Objective that has only values, extrapolated far enough for standard errors.
#ifndef YUDO_MLE_SURVEY_H
#define YUDO_MLE_SURVEY_H

#include "mle/differences.h"

namespace yudo {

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
