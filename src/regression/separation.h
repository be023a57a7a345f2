// Coefficients whose maximum is at infinity: a level with only zeros or no failures, or separated
// outcomes (Albert and Anderson 1984). As in Geyer (2009), "Likelihood inference in exponential
// families and directions of recession", the estimate is that of a limiting model.
#ifndef YUDO_REGRESSION_SEPARATION_H
#define YUDO_REGRESSION_SEPARATION_H

#include <optional>
#include <vector>

#include "regression/regression_likelihood.h"

namespace yudo {

struct Separation {
  Point direction;              // of the coefficients, within one predictor
  std::vector<double> weights;  // of the rows, with 0 for those that are certain in the limit
  bool is_certain = true;       // whether all that it moves are
};

// A direction that takes some rows' predictor to infinity, where they are as likely as at `theta`
// or are certain, and moves no other row. Empty if there is none.
std::optional<Separation> find_separation(const RegressionLikelihood& likelihood,
                                          const Fixed& fixed, const Point& theta);

}  // namespace yudo

#endif
