// Chebyshev series that interpolate a function on an interval, both ends included. Their integrals
// are the rules of Clenshaw and Curtis, which Boost.Math lacks.
#ifndef YUDO_NUMERICS_CHEBYSHEV_H
#define YUDO_NUMERICS_CHEBYSHEV_H

#include <array>
#include <cstddef>

namespace yudo {

class Chebyshev {
 public:
  static constexpr std::size_t kDegree = 16;
  using Values = std::array<double, kDegree + 1>;

  // Where value i is taken, as a share of the way along the interval: from 1 down to 0.
  static double node(std::size_t i);

  Chebyshev() = default;
  // With a `stride` of 2 it reads every other value, and has half the degree.
  Chebyshev(const Values& values, std::size_t stride);

  // Areas over an interval of length 1: the whole, and up to a share of the way.
  double area() const;
  double area_up_to(double share) const;
  // The size of the last terms, as an estimate of the error.
  double last_terms() const;

 private:
  std::size_t degree_ = kDegree;
  Values series_{};
};

}  // namespace yudo

#endif
