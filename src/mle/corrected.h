// A costly log-likelihood near one point. To second order it is the whole sample's, and the higher
// orders come from a few rows that stand for that sample.
#ifndef YUDO_MLE_CORRECTED_H
#define YUDO_MLE_CORRECTED_H

#include "mle/likelihood_view.h"
#include "mle/newton.h"

namespace yudo {

class Corrected final : public LikelihoodView {
 public:
  // It expands `whole` once, at a centre whose free parameters are strictly inside their ranges.
  // Both likelihoods must outlive it. The other parameters must stay as they are at the centre.
  Corrected(const LogLikelihood& whole, const LogLikelihood& part, const Point& centre,
            const Fixed& fixed);

  const Point& centre() const { return centre_.theta; }
  // The whole sample's, in coordinates u. The parameters are the centre plus moves() times u.
  const Expansion& at_centre() const { return whole_; }
  const Matrix& moves() const { return moves_; }
  Vector coordinates_of(Doubles theta) const;
  // Unless this is so, only at_centre() means anything.
  bool is_finite() const;

  double value(Doubles theta) const override;
  double expand(const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override;

 private:
  Vector from_moves(Vector move) const;

  const LogLikelihood& part_;
  double factor_;  // of the part
  LocalCoordinates centre_;
  Matrix moves_;
  Expansion whole_, rest_;  // the second is what the part leaves of the first
};

// The maximum of the likelihood corrected at `start`. It is much nearer to the whole sample's than
// Newton's step comes, which saves a pass.
Point corrected_start(const LogLikelihood& whole, const LogLikelihood& part, const Fixed& fixed,
                      const Point& start);

// Coordinates in which the free parameters move in straight lines, each along a column of `moves`,
// which must outlive them.
LocalCoordinates along(const Matrix& moves, Point theta, const Fixed& fixed);

// LogLikelihood::expand(), by finite differences if the likelihood has no exact derivatives.
Expansion expansion_at(const LogLikelihood& likelihood, const LocalCoordinates& at);

}  // namespace yudo

#endif
