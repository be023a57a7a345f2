// A log-likelihood that is one function of the user's own.
#ifndef YUDO_LIKELIHOOD_CUSTOM_LIKELIHOOD_H
#define YUDO_LIKELIHOOD_CUSTOM_LIKELIHOOD_H

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "families/custom_family.h"
#include "likelihood/log_likelihood.h"

namespace yudo {

class CustomLikelihood final : public LogLikelihood {
 public:
  CustomLikelihood(std::vector<Parameter> parameters, Point start,
                   std::function<double(Doubles)> function)
      : parameters_(std::move(parameters)),
        start_(std::move(start)),
        function_(std::move(function)) {}

  const std::vector<Parameter>& parameters() const override { return parameters_; }
  // The solver asks twice about each point that it moves to.
  double value(Doubles theta) const override {
    if (!std::equal(theta.begin(), theta.end(), last_theta_.begin(), last_theta_.end())) {
      last_value_ = function_(theta);
      last_theta_.assign(theta.begin(), theta.end());
    }
    return last_value_;
  }
  std::vector<Point> starts(const Fixed& fixed) const override {
    Point start = fixed;
    for (std::size_t i = 0; i < start.size(); ++i) {
      if (is_free(fixed[i])) start[i] = start_[i];
    }
    return {start};
  }
  double unit(std::size_t index, Doubles /*theta*/) const override {
    return unit_of_start(start_[index]);
  }

 private:
  std::vector<Parameter> parameters_;
  Point start_;
  std::function<double(Doubles)> function_;
  mutable Point last_theta_;
  mutable double last_value_ = kNaN;
};

}  // namespace yudo

#endif
