// Derivatives of an Objective that has only values, accurate enough for standard errors: central
// differences with Richardson's extrapolation, and a step chosen by Ridders's (1982) error
// estimate.
#ifndef YUDO_MLE_EXTRAPOLATION_H
#define YUDO_MLE_EXTRAPOLATION_H

#include "mle/differences.h"

namespace yudo {

// Where extrapolation cannot bring the relative error of a curvature below this, there is none.
constexpr double kUsableError = 1e-4;

// A function to second order, to about 8 digits, in units of the columns of `steps`.
struct FiniteDifferences {
  Vector scales;  // the distance along each coordinate over which the function curves visibly
  Matrix steps;
  Expansion local;
  // The relative error of the curvature along each step.
  Vector error;

  // Whether there is curvature along a step, as opposed to noise, a kink or a higher power.
  bool is_curved(Eigen::Index k) const { return error[k] < kUsableError; }
};

// `hessian` is a rough one, or empty.
FiniteDifferences finite_differences(const Rise& rise, const Matrix& hessian);

// The same in the objective's own coordinates.
Expansion expand_carefully(const Objective& objective, const Vector& point);

}  // namespace yudo

#endif
