#include "likelihood/log_likelihood.h"

#include <boost/container/small_vector.hpp>

namespace yudo {

double LogLikelihood::expand(const LocalCoordinates& at, Span<double> gradient,
                             Span<double> hessian) const {
  const std::size_t count = at.free.size();
  boost::container::small_vector<Jet, 4> theta(at.theta.begin(), at.theta.end());
  for (std::size_t k = 0; k < count; ++k) {
    Jet moved = Jet::variable(0, k, at.basis_at(k, k));
    for (std::size_t j = 0; j < count && !at.basis.empty(); ++j) {
      if (j != k && at.basis_at(k, j) != 0) moved.add(Jet::variable(0, j, at.basis_at(k, j)));
    }
    theta[at.free[k]] = chain(at.links[k], moved);
  }
  const Jet result = jet(theta);
  for (std::size_t i = 0; i < count; ++i) {
    gradient[i] = result.slope(i);
    for (std::size_t j = 0; j < count; ++j) hessian[i * count + j] = result.curvature(i, j);
  }
  return result.value();
}

void LogLikelihood::move_to(const Fixed& fixed, Point& theta) const {
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (!is_free(fixed[i])) theta[i] = fixed[i];
  }
}

}  // namespace yudo
