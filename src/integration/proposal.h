// The distribution from which importance sampling draws: a few normal distributions that follow the
// body of the integrand, and one Student t whose heavy tails keep the weights bounded (a defensive
// mixture: Hesterberg 1995).
#ifndef YUDO_INTEGRATION_PROPOSAL_H
#define YUDO_INTEGRATION_PROPOSAL_H

#include <optional>
#include <vector>

#include "mle/newton.h"
#include "numerics/random.h"

namespace yudo::integration {

class Proposal {
 public:
  // Every block has the same number of draws from each component, in antithetic pairs about its
  // centre. Both devices remove variance, and blocks remain independent of each other.
  static constexpr Eigen::Index kBlock = 200;

  // Nothing, if the precision is not positive definite.
  static std::optional<Proposal> around(const Vector& centre, const Matrix& precision);
  // The same for weighted points, one per column.
  static std::optional<Proposal> fitted_to(const Matrix& points, const Vector& weights);

  Matrix draw_block(Random& random) const;
  Vector log_density(const Matrix& points) const;

  // The length of point - centre, in standard deviations.
  double distance(const Vector& point) const;
  double log_volume() const { return components_.front().log_volume(); }

 private:
  struct Component {
    Vector centre;
    Matrix root;          // of the covariance, lower triangular
    Matrix inverse_root;  // turns a deviation into independent standard scores
    double pairs = 0;     // per block

    double log_volume() const { return root.diagonal().array().log().sum(); }
    Matrix scores(const Matrix& points) const;
  };

  static std::optional<Component> component(const Vector& centre, const Matrix& covariance);
  static std::optional<Component> moments_of(const Matrix& points, const Vector& weights);
  Matrix log_terms(const Matrix& points) const;  // a row per point and a column per component

  std::vector<Component> components_;  // the t first
};

}  // namespace yudo::integration

#endif
