// All that the solver and the integrators know of a model. A built-in family, censored data and a
// user's R function each come to them as one of these.
#ifndef YUDO_LIKELIHOOD_LOG_LIKELIHOOD_H
#define YUDO_LIKELIHOOD_LOG_LIKELIHOOD_H

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "families/parameter.h"
#include "kernels/jet.h"
#include "numerics/span.h"

namespace yudo {

class RowBlock;

// The free parameters near a point, as functions of coordinates u that are 0 there. The k-th free
// parameter is links[k] at entry k of the product of `basis` and u.
struct LocalCoordinates {
  Point theta;  // every parameter
  std::vector<std::size_t> free;
  std::vector<Curve<double>> links;
  Doubles basis{};  // see LogLikelihood::basis()

  double basis_at(std::size_t k, std::size_t coordinate) const {
    return basis.empty() ? static_cast<double>(k == coordinate)
                         : basis[coordinate * free.size() + k];
  }
};

class LogLikelihood {
 public:
  virtual ~LogLikelihood() = default;

  virtual const std::vector<Parameter>& parameters() const = 0;

  bool admits(Doubles theta) const {
    return std::equal(theta.begin(), theta.end(), parameters().begin(),
                      [](double x, const Parameter& parameter) { return parameter.admits(x); });
  }

  // The log-likelihood at a point inside the parameters' ranges: -Inf where the data are
  // impossible, and NaN only where it cannot be computed.
  virtual double value(Doubles theta) const = 0;

  // Points of high likelihood that agree with `fixed`, the most promising first; at least one.
  virtual std::vector<Point> starts(const Fixed& fixed) const = 0;

  // The size of the terms that may cancel in the value, which sets the scale of rounding errors:
  // for densities, the number of observations.
  virtual double weight() const { return 1; }

  // Whether its formula is yudo's own, so that its modes and its edges are known.
  virtual bool is_native() const { return false; }
  // Whether value() may be called on a worker thread.
  virtual bool is_thread_safe() const { return is_native(); }
  // Whether expand() may be called.
  virtual bool has_exact_derivatives() const { return is_native(); }

  // Gives the log-likelihood, and writes its gradient and Hessian in the coordinates. By default
  // they come from jet().
  virtual double expand(const LocalCoordinates& at, Span<double> gradient,
                        Span<double> hessian) const;
  // The log-likelihood with its derivatives in the coordinates that `theta` carries.
  virtual Jet jet(Jets /*theta*/) const { return kNaN; }

  // Where the free parameters are strongly correlated, directions to search along: a triangular
  // matrix, by columns, of moves on the parameters' link scales and in their units. Or else empty.
  virtual std::vector<double> basis(const Fixed& /*fixed*/) const { return {}; }
  // Sets the parameters that are fixed. The others may move to make up for it.
  virtual void move_to(const Fixed& fixed, Point& theta) const;

  // False only if it is known to have one, or so nearly that no search for others is made.
  virtual bool may_have_several_maxima() const { return true; }

  // The rows whose terms it adds up, a block at a time. Empty if it has none. It must outlive them.
  virtual std::vector<std::shared_ptr<const RowBlock>> row_blocks() const { return {}; }

  // A change in an unbounded parameter that matters to one observation: a location's scale.
  virtual double unit(std::size_t /*index*/, Doubles /*theta*/) const { return 1; }

  // The part of a parameter's range outside which the data are impossible, given the others. NaN
  // in `theta` stands for any value, and the parameter's own entry is ignored.
  virtual Interval feasible(std::size_t index, Doubles /*theta*/) const {
    return parameters()[index].range;
  }

  // The value of a parameter below which the likelihood of these data is unbounded, or -Inf. The
  // search for a maximum stays above it.
  virtual double search_floor(std::size_t /*index*/) const { return -kInf; }

  // Sorted, distinct values of a parameter at which the likelihood may have a kink (if the
  // parameter is not regular) or a mode of its own (if it is). There can be one per observation.
  virtual std::vector<double> landmarks(std::size_t /*index*/) const { return {}; }
};

}  // namespace yudo

#endif
