// The canonical parameter phi(theta) of an exponential family that approximates the model near the
// data. It is all that the modified likelihood root needs beyond the likelihood itself, and it
// matters only up to an affine map. Each form of it is a weighted sum of rows' log-likelihoods:
//
// - By differences: the derivative of each row's log-likelihood in its value, times the rate at
//   which the value moves with the parameters if its tail probability stays the same (Fraser, Reid
//   and Wu 1999). A count moves by whole steps, and a censored value by the step from being exact
//   at its limit.
// - By scores: each row's log-likelihood times its score at the estimate (Severini 1999).
//
// The first is the more accurate in small samples, but it cannot see across an atom or a gap in the
// distribution. The slope of either, at the estimate, should be near the observed information, and
// that decides between them.
#ifndef YUDO_INFERENCE_CANONICAL_H
#define YUDO_INFERENCE_CANONICAL_H

#include <array>
#include <vector>

#include "likelihood/row_block.h"
#include "mle/coordinates.h"

namespace yudo {

// Rows of one kind, each near a row of a block, with their weights in each of its coordinates.
struct WeightedTerms {
  std::vector<std::size_t> positions;
  Table rows;
  std::vector<double> weights;  // one row after another
};

using BlockTerms = std::array<WeightedTerms, 4>;  // by Kind

class CanonicalParameter {
 public:
  struct Local {
    Vector value;
    Matrix slopes;  // a row for each entry of phi, and a column for each axis
  };

  // `top` has its origin at the maximum, where the observed information is `information`.
  CanonicalParameter(const LogLikelihood& likelihood, const Coordinates& top,
                     const Matrix& information);

  // False for a likelihood that does not show its rows.
  bool exists() const { return !blocks_.empty(); }
  const Local& at_top() const { return at_top_; }
  // At the origin of coordinates in the same free parameters.
  Local at(const Coordinates& coordinates) const;

 private:
  void weigh_by_scores(const Coordinates& top, bool centred);
  bool weigh_by_differences(const Coordinates& top, Interval exact);

  RowBlocks blocks_;
  std::vector<BlockTerms> terms_;
  Vector units_;  // of the axes at the maximum
  Vector steps_;  // along the axes, for a family that has no exact derivatives
  Local at_top_;
};

// A determinant that may overflow.
struct Determinant {
  double sign, log;
};
Determinant determinant_of(Matrix matrix);

}  // namespace yudo

#endif
