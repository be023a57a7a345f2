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

// A share of extra zeros or of cures can be 1 in the rows beyond some value of a covariate, and 0
// in all the others. No search from inside leads to such a step, so this adds a start near each one
// that is promising. There is at least one start already.
void add_separating_starts(const RegressionLikelihood& likelihood, const Fixed& fixed,
                           std::vector<Point>& starts);

// A direction of the coefficients in which the likelihood tends to a positive limit, among those
// that are free in `held`, which fixes at least what `fixed` does. Empty if a search does not lead
// to one.
Point direction_of_recession(const RegressionLikelihood& likelihood, const Fixed& fixed,
                             const Fixed& held);

// Whether a log-likelihood is so near to 0 that, of counts, each row is more likely than not.
inline bool shows_separation(double log_likelihood) {
  return log_likelihood > -kLog2 && log_likelihood <= 0;
}

}  // namespace yudo

#endif
