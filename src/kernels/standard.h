// Standard laws, with the derivatives of their logs in z. Families that move and stretch one of
// them, on x or on log x, use these same formulas for one value and for a vector of values.
#ifndef YUDO_KERNELS_STANDARD_H
#define YUDO_KERNELS_STANDARD_H

#include "kernels/block.h"
#include "numerics/jet.h"
#include "numerics/normal_polynomials.h"

namespace yudo::standard {

struct NormalDensity {
  template <class V>
  static Curve<V> at(V z) {
    return {-0.5 * z * z - kLogRoot2Pi, -z, pack::all<V>(-1)};
  }
};

// P(Z > |z|) / density(z).
struct MillsRatio {
  template <class V>
  V operator()(V z) const {
    const V inverse = 1 / (pack::abs(z) + 4);
    return pack::polynomial(1 - 8 * inverse, kMillsPolynomial) * inverse;
  }
};

// P(Z > |z|), which is exactly 1/2 at 0.
struct NormalBeyond {
  template <class V>
  V operator()(V z) const {
    const V density = pack::exp(NormalDensity::at(z).value);
    return pack::abs(z) < 1e-6 ? 0.5 - density * pack::abs(z) : density * MillsRatio()(z);
  }
};

// NaN for about one probability in a thousand, the nearest to 0 and 1.
struct NormalQuantile {
  template <class V>
  V operator()(V p) const {
    const V w = -pack::log_ratio(4 * p * (1 - p), {1, 0});
    return w < 6 ? (2 * p - 1) * pack::polynomial(w - 3, kNormalQuantilePolynomial)
                 : pack::all<V>(kNaN);
  }
};

struct NormalUpperTail {
  template <class V>
  static Curve<V> at(V z) {
    const V log_density = NormalDensity::at(z).value;
    const V density = pack::exp(log_density);
    const V mills = MillsRatio()(z);
    const V tail =
        z > 0 ? log_density + pack::log_ratio(mills, {1, 0}) : pack::log1p(-density * mills);
    const V hazard = z > 0 ? 1 / mills : density / (1 - density * mills);
    // Far out the hazard cancels against z, and their difference comes from its series in 1 / z.
    constexpr std::array<double, 6> kSeries = {1, -2, 10, -74, 706, -8162};
    const V far_excess = pack::polynomial(1 / (z * z), kSeries) / z;
    return {tail, -hazard, -hazard * (z > 30 ? far_excess : hazard - z)};
  }
};

struct LogisticUpperTail {
  template <class V>
  static Curve<V> at(V z) {
    const V odds = pack::exp(-pack::abs(z));
    const V larger = 1 / (1 + odds);
    const V smaller = odds * larger;
    return {-pack::max(z, V{}) - pack::log1p(odds), z > 0 ? -larger : -smaller, -smaller * larger};
  }
};

// The density is the product of the two tails, and so exp(-|z|) times the square of the larger.
struct LogisticDensity {
  template <class V>
  static Curve<V> at(V z) {
    const Curve<V> larger = LogisticUpperTail::at(-pack::abs(z));
    const V descent = 1 + 2 * larger.slope;
    return {2 * larger.value - pack::abs(z), z > 0 ? -descent : descent, 2 * larger.curvature};
  }
};

// The Gumbel law for minima: the log of a unit exponential.
struct MinimumUpperTail {
  template <class V>
  static Curve<V> at(V z) {
    const V log_tail = -pack::exp(z);
    return {log_tail, log_tail, log_tail};
  }
};

struct MinimumDensity {
  template <class V>
  static Curve<V> at(V z) {
    const V power = pack::exp(z);
    return {pack::min(z, pack::all<V>(kLargest)) - power, 1 - power, -power};
  }
};

struct MaximumDensity {
  template <class V>
  static Curve<V> at(V z) {
    const Curve<V> mirrored = MinimumDensity::at(-z);
    return {mirrored.value, -mirrored.slope, mirrored.curvature};
  }
};

struct ExponentialDensity {
  template <class V>
  static Curve<V> at(V z) {
    return {-z, pack::all<V>(-1), V{}};
  }
};

struct LaplaceDensity {
  template <class V>
  static Curve<V> at(V z) {
    return {-pack::abs(z) - kLog2, z > 0 ? pack::all<V>(-1) : pack::all<V>(1), V{}};
  }
};

// log(1 + z^2): all that the Cauchy and t densities need of the data.
struct Log1pSquare {
  template <class V>
  static Curve<V> at(V z) {
    const V inverse = 1 / (1 + z * z);
    return {pack::log1p(z * z), 2 * z * inverse, 2 * inverse * (2 * inverse - 1)};
  }
};

// log(1 + z): the same for the Lomax.
struct Log1p {
  template <class V>
  static Curve<V> at(V z) {
    const V inverse = 1 / (1 + z);
    return {pack::log1p(z), inverse, -inverse * inverse};
  }
};

// log(1 + shape z) / shape, which takes the GEV to the Gumbel and the GPD to the exponential. The
// derivatives are in z and the shape, and a series keeps them smooth through shape 0.
template <class V>
Surface<V> straighten(V z, double shape) {
  const V y = shape * z;
  const V inverse = 1 / (1 + y);
  const V log = pack::log1p(y);
  const V share = y * inverse;
  // (log(1 + y) - y + y^2 / 2) / y^3
  constexpr std::array<double, 8> kSeries = {1. / 3, -1. / 4, 1. / 5, -1. / 6,
                                             1. / 7, -1. / 8, 1. / 9, -1. / 10};
  const V rest = pack::polynomial(y, kSeries);
  const auto near = pack::abs(y) < 0.02;
  const double per = 1 / shape;
  return {near ? z * (1 + y * (y * rest - 0.5)) : log * per,
          inverse,
          near ? z * z * (y * (inverse - rest) - 0.5) : (share - log) * (per * per),
          -shape * inverse * inverse,
          -z * inverse * inverse,
          near ? z * z * z * (2 * rest - share * inverse)
               : (2 * (log - share) - share * share) * (per * per * per)};
}

// The log density of z when straighten(z, shape) has the density `Straight`.
template <class Straight>
struct Bent {
  template <class V>
  static Surface<V> at(V z, double shape) {
    const Surface<V> h = straighten(z, shape);
    const Curve<V> g = Straight::at(h.value);
    const V slope = g.slope - shape;  // the Jacobian's log is -shape * h
    return {g.value - shape * h.value,
            slope * h.x,
            slope * h.y - h.value,
            slope * h.xx + g.curvature * h.x * h.x,
            slope * h.xy + (g.curvature * h.y - 1) * h.x,
            slope * h.yy + (g.curvature * h.y - 2) * h.y};
  }
};

template <class Function>
struct ValueOf {
  template <class V>
  V operator()(V z) const {
    return Function::at(z).value;
  }
};

template <class Function>
inline constexpr bool kHasShape = false;
template <class Straight>
inline constexpr bool kHasShape<Bent<Straight>> = true;

// A standard function at z = (x - location) * precision, then its derivatives in a shift of z, a
// stretch of z and the shape, in the order of a Jet's entries.
template <class Function>
struct Terms {
  static constexpr std::size_t kCount = kHasShape<Function> ? 10 : 6;
  double location, precision, shape;

  template <class V>
  std::array<V, kCount> operator()(V x) const {
    const V z = (x - location) * precision;
    if constexpr (kHasShape<Function>) {
      const Surface<V> f = Function::at(z, shape);
      return {f.value, f.x, f.x * z, f.xx, f.xx * z, f.xx * z * z, f.y, f.xy, f.xy * z, f.yy};
    } else {
      const Curve<V> f = Function::at(z);
      return {f.value, f.slope, f.slope * z, f.curvature, f.curvature * z, f.curvature * z * z};
    }
  }
};

// The first of those alone. The compiler drops the work for the rest.
template <class Function>
struct FirstTerm {
  static constexpr std::size_t kCount = 1;
  Terms<Function> terms;

  template <class V>
  std::array<V, kCount> operator()(V x) const {
    return {terms(x)[0]};
  }
};

}  // namespace yudo::standard

#endif
