// Arithmetic on a few thousand doubles at once. A formula written for a Batch reads as it would for
// one number, and each operation is one vector pass over values that stay in the cache.
#ifndef YUDO_KERNELS_BATCH_H
#define YUDO_KERNELS_BATCH_H

#include <utility>
#include <vector>

#include "numerics/constants.h"
#include "numerics/span.h"

namespace yudo {

// Operations take it by value and work in place, so only a named Batch is copied.
class Batch {
 public:
  explicit Batch(Doubles values) : values_(values.begin(), values.end()) {}

  std::size_t size() const { return values_.size(); }
  double* data() { return values_.data(); }
  const double* data() const { return values_.data(); }
  double& operator[](std::size_t i) { return values_[i]; }
  double operator[](std::size_t i) const { return values_[i]; }

 private:
  std::vector<double> values_;
};

// Applies a function that has no vector form.
template <class Function>
Batch each(Batch x, Function function) {
  for (double& value : Span<double>(x)) value = function(value);
  return x;
}

Batch operator+(Batch a, double b);
Batch operator-(double a, Batch b);
Batch operator*(Batch a, double b);
Batch operator/(Batch a, double b);
Batch operator/(double a, Batch b);
Batch operator+(Batch a, const Batch& b);
Batch operator-(Batch a, const Batch& b);
Batch operator*(Batch a, const Batch& b);
Batch operator/(Batch a, const Batch& b);

inline Batch operator+(double a, Batch b) { return std::move(b) + a; }
inline Batch operator-(Batch a, double b) { return std::move(a) + -b; }
inline Batch operator*(double a, Batch b) { return std::move(b) * a; }
inline Batch operator-(Batch a) { return std::move(a) * -1.0; }

Batch sqrt(Batch x);
Batch exp(Batch x);
Batch expm1(Batch x);
Batch log1p(Batch x);  // NaN unless -1 < x < 1e300

// These are for finite positive values.
Batch log(Batch x);
Batch log_ratio(Batch x, double reference);
Batch deviance_term(double x, Batch mean);  // as in numerics/special.h

// For 0 < p < 1.
Batch log_odds(Batch p);
Batch normal_quantile(const Batch& p, Tail tail);

// P(Z > |z|) for a standard normal Z, and that over the density at z.
Batch normal_beyond(Batch z);
Batch mills_ratio_beyond(Batch z);

// A standard function (kernels/standard.h) of z.
template <class Function>
Batch standard_at(Batch z);

}  // namespace yudo

#endif
