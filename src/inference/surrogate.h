// A profile asks for a likelihood at hundreds of points, and each would be a pass over the data.
// This answers from the corrected likelihood about an earlier point, wherever the error of that is
// too small to matter, and makes a pass only elsewhere.
#ifndef YUDO_INFERENCE_SURROGATE_H
#define YUDO_INFERENCE_SURROGATE_H

#include <list>
#include <memory>
#include <utility>

#include "mle/corrected.h"

namespace yudo {

class Surrogate final : public LikelihoodView {
 public:
  // Both likelihoods must outlive it.
  Surrogate(const LogLikelihood& whole, const LogLikelihood& coreset, Fixed fixed)
      : LikelihoodView(whole), whole_(whole), coreset_(coreset), fixed_(std::move(fixed)) {}

  double value(Doubles theta) const override;
  double expand(const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override;

 private:
  // The likelihood about the point of one pass.
  struct Neighbourhood {
    Neighbourhood(const Surrogate& owner, const Point& centre);

    // In standard errors. Infinite, but at the centre, if the likelihood is not concave there.
    double distance(Doubles theta) const;

    Corrected likelihood;
    Matrix root;   // of the information, by Cholesky's method, or empty
    Matrix moves;  // of the parameters: one standard error along each uncorrelated direction
  };

  bool is_interior(Doubles theta) const;
  // Null outside the ranges of the free parameters, or if a fixed one has moved.
  const Corrected* about(Doubles theta) const;
  void measure_error() const;
  double radius(const Neighbourhood& known) const;
  double hessian_error(const Neighbourhood& known, const Neighbourhood& there) const;

  const LogLikelihood& whole_;
  const LogLikelihood& coreset_;
  Fixed fixed_;
  mutable std::list<Neighbourhood> known_;  // the last to be used comes first
  // Of the coreset's third derivatives, in units of standard errors. NaN until it is measured.
  mutable double error_ = kNaN;
};

// The surrogate whose coreset is the condensed sample. Null unless the likelihood is a smooth one
// of many measurements, and `top` is its maximum. The likelihood must outlive it.
std::shared_ptr<const LogLikelihood> surrogate_of(const LogLikelihood& likelihood,
                                                  const Fixed& fixed, const Optimum& top);

}  // namespace yudo

#endif
