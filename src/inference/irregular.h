// The calibration of an interval where the likelihood is not smooth in some parameters. An end of
// the support is estimated by the most extreme value, and the log-likelihood at the true end is
// lower by a standard exponential variable, not by half a squared normal one (Smith 1985). So the
// error in any estimate is about a normal variable plus an exponential one for each end.
#ifndef YUDO_INFERENCE_IRREGULAR_H
#define YUDO_INFERENCE_IRREGULAR_H

#include <vector>

#include "inference/region.h"

namespace yudo {

// The side (-1 or 1) to which an end of the support can move away from the data. 0 for a kink.
int open_side(const LogLikelihood& likelihood, const Fixed& fixed, const Point& theta,
              std::size_t index);

// The move of such an end for each unit that the log-likelihood falls.
double move_per_fall(const LogLikelihood& likelihood, const Point& theta, std::size_t index,
                     int side);

// Whether the fit lies at an edge where its distribution has an end that the data set, as a skew
// normal's does at an infinite shape.
bool gains_an_end(const LogLikelihood& likelihood, const Fixed& fixed, const Optimum& top);

// The signed root at which the fall from such an end has the chance `miss` of being greater.
double root_of_end(const LogLikelihood& likelihood, const Fixed& fixed, double miss);

// The distribution of a function's true value less its estimate.
class EstimationError {
 public:
  // The region is anchored at its maximum.
  EstimationError(const Region& region, const ParameterFunction& function);

  bool has_smooth_part() const { return smooth_ > 0; }
  bool has_ends() const { return !ends_.empty(); }

  // The chance that the true value is to that side of the estimate.
  double chance_beyond(int side) const { return tail(side, 0); }
  // The signed root of the likelihood-ratio statistic at the limit that the true value passes, to
  // that side, with the chance `miss`. It is positive if the limit is to that side of the estimate.
  // The smooth part is first moved outwards by `shift` of its standard errors.
  double root(int side, double miss, double shift) const;

 private:
  double tail(int side, double distance) const;
  double fall(int side, double distance) const;

  // In units of the largest of them.
  double smooth_ = 0;         // the standard deviation from the regular parameters
  double normal_ = 0;         // and from the kinks too
  std::vector<double> ends_;  // the mean of each exponential variable, with its sign
  double inflation_ = 1;      // of an end's fall
};

}  // namespace yudo

#endif
