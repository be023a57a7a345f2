// The maximum of a likelihood, or the reason that there is none.
#ifndef YUDO_MLE_FIT_H
#define YUDO_MLE_FIT_H

#include <string>

#include "likelihood/sample_likelihood.h"
#include "mle/optimum.h"

namespace yudo {

// A maximum of a mixture's likelihood at which the spreads of its components are too far apart.
struct SetAside {
  double log_likelihood = -kInf;
  double ratio = kNaN;
};

struct Fit {
  // Every parameter, fixed ones too. At a boundary some are at an end of their range, and those
  // that no longer matter are NaN.
  Point estimate;
  double log_likelihood = kNaN;
  Uncertainty uncertainty;
  std::string edge{};  // empty unless the fit is at a boundary
  // The fitted distribution, without its sizes: at a boundary, of another family. No family for a
  // likelihood that has none.
  Distribution distribution{};
  // Where the estimate is a local maximum, an edge towards which the likelihood was seen to be
  // higher, such as "shape -> -1". Otherwise empty.
  std::string higher_edge{};
  SetAside set_aside{};  // the highest that was met, if it is above the estimate
  // Keeps the distribution's family alive, if the fit made it.
  std::shared_ptr<const Family> owner{};
};

// All three throw NoMleError or NumericError.
Fit maximise(const LogLikelihood& likelihood, const Fixed& fixed);
Fit maximise(const SampleLikelihood& likelihood, const Fixed& fixed);
Fit maximise(const Sample& sample, const Fixed& fixed);

}  // namespace yudo

#endif
