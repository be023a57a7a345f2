// The maximum of a regression's likelihood, or the reason that there is none.
#ifndef YUDO_REGRESSION_REGRESSION_FIT_H
#define YUDO_REGRESSION_REGRESSION_FIT_H

#include <string>
#include <vector>

#include "mle/fit.h"
#include "regression/regression_likelihood.h"

namespace yudo {

// The regression that a fit ends in. Away from a boundary it has only the coefficients.
struct LimitingModel {
  std::vector<std::string> submodels{};  // each one of the one before
  std::vector<Point> directions{};       // see Design
  Point coefficients{};                  // all finite
  Uncertainty uncertainty{};             // of those
};

// It has no `distribution`.
struct RegressionFit : Fit {
  LimitingModel limit;
};

// The aliased coefficients must be among the fixed ones. Throws NoMleError or NumericError.
RegressionFit maximise(const RegressionLikelihood& likelihood, const Fixed& fixed);

}  // namespace yudo

#endif
