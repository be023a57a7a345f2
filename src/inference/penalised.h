#ifndef YUDO_INFERENCE_PENALISED_H
#define YUDO_INFERENCE_PENALISED_H

#include <functional>
#include <utility>
#include <vector>

#include "likelihood/log_likelihood.h"

namespace yudo {

// A smooth function of all the parameters. It may be written in R.
using ParameterFunction = std::function<double(Doubles)>;

// The penalty is cost(measure(theta)). Only values of the measure are needed.
struct Penalty {
  ParameterFunction measure;
  std::function<Curve<double>(double)> cost;
  double rounding = kEpsilon;  // of the measure, in which a change of 1 is large
};

// Stands for another likelihood, which must outlive it, in all that a subclass leaves alone.
class LikelihoodView : public LogLikelihood {
 public:
  explicit LikelihoodView(const LogLikelihood& base) : base_(base) {}

  double value(Doubles theta) const override { return base_.value(theta); }
  Jet jet(Span<const Jet> theta) const override { return base_.jet(theta); }
  const std::vector<Parameter>& parameters() const override { return base_.parameters(); }
  std::vector<Point> starts(const Fixed& fixed) const override { return base_.starts(fixed); }
  double weight() const override { return base_.weight(); }
  bool is_native() const override { return base_.is_native(); }
  bool is_thread_safe() const override { return false; }
  bool has_exact_derivatives() const override { return base_.has_exact_derivatives(); }
  double search_floor(std::size_t index) const override { return base_.search_floor(index); }
  bool has_ridge() const override { return base_.has_ridge(); }
  double unit(std::size_t index, Doubles theta) const override { return base_.unit(index, theta); }
  Interval feasible(std::size_t index, Doubles theta) const override {
    return base_.feasible(index, theta);
  }
  std::vector<double> landmarks(std::size_t index) const override { return base_.landmarks(index); }

 private:
  const LogLikelihood& base_;
};

// A log-likelihood less a penalty, for the solver to climb, on the calling thread, as it would the
// likelihood itself.
class Penalised final : public LikelihoodView {
 public:
  Penalised(const LogLikelihood& base, Penalty penalty)
      : LikelihoodView(base), penalty_(std::move(penalty)) {}

  double value(Doubles theta) const override;
  Jet jet(Span<const Jet> theta) const override;

 private:
  Jet measure(Span<const Jet> theta) const;

  Penalty penalty_;
};

}  // namespace yudo

#endif
