#ifndef YUDO_INFERENCE_PENALISED_H
#define YUDO_INFERENCE_PENALISED_H

#include <functional>
#include <utility>
#include <vector>

#include "mle/likelihood_view.h"

namespace yudo {

// A smooth function of all the parameters. It may be written in R.
using ParameterFunction = std::function<double(Doubles)>;

// The penalty is cost(measure(theta)). Only values of the measure are needed.
struct Penalty {
  ParameterFunction measure;
  std::function<Curve<double>(double)> cost;
  double rounding = kEpsilon;  // of the measure, in which a change of 1 is large
};

// A log-likelihood less a penalty, for the solver to maximise, on the calling thread, as it would
// the likelihood itself.
class Penalised final : public LikelihoodView {
 public:
  Penalised(const LogLikelihood& base, Penalty penalty)
      : LikelihoodView(base), penalty_(std::move(penalty)) {}

  double value(Doubles theta) const override;
  double expand(const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override;

 private:
  Penalty penalty_;
};

}  // namespace yudo

#endif
