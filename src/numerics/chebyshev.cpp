#include "numerics/chebyshev.h"

#include <algorithm>
#include <cmath>

#include "numerics/constants.h"

namespace yudo {
namespace {

// cos(pi * i / kDegree), over one period.
const auto kCosines = []() noexcept {
  std::array<double, 2 * Chebyshev::kDegree> values{};
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = std::cos(kPi * static_cast<double>(i) / Chebyshev::kDegree);
  return values;
}();

double cosine(std::size_t i) { return kCosines[i % kCosines.size()]; }

}  // namespace

double Chebyshev::node(std::size_t i) { return (1 + cosine(i)) / 2; }

Chebyshev::Chebyshev(const Values& values, std::size_t stride) : degree_(kDegree / stride) {
  for (std::size_t k = 0; k <= degree_; ++k) {
    double sum = (values[0] + values[kDegree] * cosine(k * kDegree)) / 2;
    for (std::size_t i = stride; i < kDegree; i += stride) sum += values[i] * cosine(k * i);
    series_[k] = sum * (k == 0 || k == degree_ ? 1 : 2) / static_cast<double>(degree_);
  }
}

double Chebyshev::area() const {
  double sum = 0;
  for (std::size_t k = 0; k <= degree_; k += 2)
    sum += series_[k] / (1 - static_cast<double>(k * k));
  return sum;
}

// With z = cos(angle), T_k(z) is cos(k angle) and integrates to
// T_(k+1) / (2 (k + 1)) - T_(k-1) / (2 (k - 1)).
double Chebyshev::area_up_to(double share) const {
  const double z = std::clamp(2 * share - 1, -1.0, 1.0);
  const auto coefficient = [&](std::size_t k) { return k <= kDegree ? series_[k] : 0; };
  double previous = 1;
  double current = z;
  double sum = 0;
  for (std::size_t k = 1; k <= kDegree + 1; ++k) {
    const double weight = (k == 1 ? 2 : 1) * coefficient(k - 1) - coefficient(k + 1);
    sum += weight / static_cast<double>(2 * k) * (current - (k % 2 == 0 ? 1 : -1));
    const double next = 2 * z * current - previous;
    previous = current;
    current = next;
  }
  return sum / 2;
}

double Chebyshev::last_terms() const {
  return std::abs(series_[degree_]) + std::abs(series_[degree_ - 1]);
}

}  // namespace yudo
