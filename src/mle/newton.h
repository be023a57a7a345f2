// The one maximiser: Newton's method, safeguarded, on coordinates that are free of bounds. It
// backtracks until Armijo's condition holds, and stops by the Newton decrement (Boyd and
// Vandenberghe 2004, section 9.5).
#ifndef YUDO_MLE_NEWTON_H
#define YUDO_MLE_NEWTON_H

#include "mle/optimum.h"
#include "numerics/eigen.h"

namespace yudo {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

// A function to second order about a point.
struct Expansion {
  double value = 0;
  Vector gradient;
  Matrix hessian;
};

// A smooth function of coordinates in which a change of 1 is large but not absurd. It is -Inf or
// NaN where it is not defined.
class Objective {
 public:
  virtual ~Objective() = default;
  virtual double value(const Vector& point) const = 0;
  // By default, from differences of value(). `expansion` comes in empty or as it was at a point
  // nearby, which tells those differences how far to step.
  virtual void expand(const Vector& point, Expansion& expansion) const;
  virtual bool has_exact_derivatives() const { return false; }
  // See LogLikelihood::weight().
  virtual double weight() const { return 1; }
  // The size of the terms in a value, which sets its rounding error.
  double magnitude(double value) const { return std::abs(value) + weight(); }
  // The smallest change in a coordinate that survives rounding on its way into the function.
  virtual double resolution(const Vector& point, Eigen::Index coordinate) const;
};

constexpr int kMostIterations = 300;

struct NewtonResult {
  Termination status = Termination::kStalled;  // never kUnbounded or kCornered
  Vector point;                                // the highest point reached
  Expansion local;  // the function about that point or, at a maximum, within 1e-6 of it
  // Along which the function levels off or is flat. If stalled, the later half of the path.
  Vector direction;
  double late_rise = 0;       // if stalled, the rise over the later half of the distance travelled
  bool is_cut_short = false;  // by the limit on iterations
};

// `asymptote` is a value that the function is known to tend to at some edge, if there is one. A
// search that is plainly closing in on it from below ends early, with that value.
NewtonResult newton_maximise(const Objective& objective, Vector start, double asymptote = kNaN,
                             int most_iterations = kMostIterations);

// The first few steps of the same, which stop when the next promises a rise of less than `rise`.
// The status of the result means nothing.
NewtonResult newton_improve(const Objective& objective, Vector start, double rise);

}  // namespace yudo

#endif
