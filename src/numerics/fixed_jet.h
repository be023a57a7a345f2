// Forward-mode automatic differentiation to second order, for a number of coordinates that the
// compiler knows. A formula is written once for a type `Real`, which is one of four: a double, a
// Pack, or a FixedJet of either. The last two give the score and the Hessian with the value.
#ifndef YUDO_NUMERICS_FIXED_JET_H
#define YUDO_NUMERICS_FIXED_JET_H

#include <array>
#include <type_traits>
#include <utility>

#include "numerics/curve.h"
#include "numerics/elementary.h"

namespace yudo {

template <class T>
using IfPlain = std::enable_if_t<std::is_arithmetic_v<T> || std::is_same_v<T, Pack>, int>;

template <class V, std::size_t N>
struct FixedJet {
  static constexpr std::size_t kSlots = slot_count(N);
  V slots[kSlots];

  FixedJet() = default;
  template <class T, IfPlain<T> = 0>
  FixedJet(T constant) : FixedJet(build([&](std::size_t k) { return k == 0 ? V(constant) : 0; })) {}

  // Slot by slot. GCC would copy the whole in pieces of 16 bytes, and a Pack that is then read from
  // two such pieces must wait for the cache.
  FixedJet(const FixedJet& other) { *this = other; }
  FixedJet& operator=(const FixedJet& other) {  // NOLINT(cert-oop54-cpp, *-self-assignment)
#pragma GCC unroll 32
    for (std::size_t k = 0; k < kSlots; ++k) slots[k] = other.slots[k];
    return *this;
  }

  static FixedJet variable(V value, std::size_t coordinate, V slope = 1) {
    FixedJet jet(value);
    jet.slots[slope_slot(coordinate)] = slope;
    return jet;
  }

  V value() const { return slots[0]; }
  V slope(std::size_t i) const { return slots[slope_slot(i)]; }
  V curvature(std::size_t i, std::size_t j) const { return slots[curvature_slot(i, j)]; }

  // From slot(k), with no loop left at run time.
  template <class Slot>
  static FixedJet build(Slot slot) {
    return build_each(slot, std::make_index_sequence<kSlots>());
  }

  // From its value, slope(k) and curvature(k, i, j), where i and j are the slots of the two slopes.
  template <class Slope, class Curvature>
  static FixedJet build(V value, Slope slope, Curvature curvature) {
    return build([&](auto k) -> V {
      constexpr std::size_t kRow = coordinate_of(k);
      if constexpr (k == 0) {
        return value;
      } else if constexpr (k == slope_slot(kRow)) {
        return slope(k);
      } else {
        return curvature(k, slope_slot(kRow), slope_slot(k - slope_slot(kRow) - 1));
      }
    });
  }

 private:
  static constexpr std::size_t coordinate_of(std::size_t k, std::size_t i = 0) {
    return k < slot_count(i + 1) ? i : coordinate_of(k, i + 1);
  }
  template <class Slot, std::size_t... K>
  static FixedJet build_each(Slot slot, std::index_sequence<K...> /*slots*/) {
    FixedJet jet;
    ((jet.slots[K] = slot(std::integral_constant<std::size_t, K>())), ...);
    return jet;
  }
};

// `Real` without its derivatives: a double or a Pack. Data have this type.
template <class Real>
struct Plain {
  using Type = Real;
};
template <class V, std::size_t N>
struct Plain<FixedJet<V, N>> {
  using Type = V;
};
template <class Real>
using Value = typename Plain<Real>::Type;
template <class Real>
constexpr bool kHasDerivatives = !std::is_same_v<Real, Value<Real>>;
template <class Real>
constexpr bool kIsVector = std::is_same_v<Value<Real>, Pack>;

// In what follows J is a FixedJet, and T a number without derivatives.
template <class J>
using IfJet = std::enable_if_t<kHasDerivatives<J>, int>;
using Slot = std::size_t;

inline double value_of(double x) { return x; }
inline Pack value_of(Pack x) { return x; }
template <class J, IfJet<J> = 0>
Value<J> value_of(const J& x) {
  return x.slots[0];
}

// The same derivatives about a value that was computed more accurately another way.
inline double with_value(double /*x*/, double value) { return value; }
inline Pack with_value(Pack /*x*/, Pack value) { return value; }
template <class J, IfJet<J> = 0>
J with_value(const J& x, Value<J> value) {
  return J::build([&](Slot k) { return k == 0 ? value : x.slots[k]; });
}

// The chain rule: f(x), or f(x, y), given f's own derivatives.
inline double chain(const Curve<double>& f, double /*x*/) { return f.value; }
inline Pack chain(const Curve<Pack>& f, Pack /*x*/) { return f.value; }
template <class J, IfJet<J> = 0>
J chain(const Curve<Value<J>>& f, const J& x) {
  if constexpr (!kIsVector<J>) {
    if (f.slope == 0 && f.curvature == 0) return f.value;  // x's derivatives may have overflowed
  }
  return J::build(
      f.value, [&](Slot k) { return f.slope * x.slots[k]; },
      [&](Slot k, Slot i, Slot j) {
        return f.slope * x.slots[k] + f.curvature * x.slots[i] * x.slots[j];
      });
}

inline double chain(const Surface<double>& f, double /*x*/, double /*y*/) { return f.value; }
inline Pack chain(const Surface<Pack>& f, Pack /*x*/, Pack /*y*/) { return f.value; }
template <class J, IfJet<J> = 0>
J chain(const Surface<Value<J>>& f, const J& x, const J& y) {
  return J::build(
      f.value, [&](Slot k) { return f.x * x.slots[k] + f.y * y.slots[k]; },
      [&](Slot k, Slot i, Slot j) {
        return f.x * x.slots[k] + f.y * y.slots[k] +
               (f.xx * x.slots[i] + f.xy * y.slots[i]) * x.slots[j] +
               (f.xy * x.slots[i] + f.yy * y.slots[i]) * y.slots[j];
      });
}

template <class J, IfJet<J> = 0>
J operator-(const J& a) {
  return J::build([&](Slot k) { return -a.slots[k]; });
}
template <class J, IfJet<J> = 0>
J operator+(const J& a, const J& b) {
  return J::build([&](Slot k) { return a.slots[k] + b.slots[k]; });
}
template <class J, IfJet<J> = 0>
J operator-(const J& a, const J& b) {
  return J::build([&](Slot k) { return a.slots[k] - b.slots[k]; });
}
// The terms without a's value come first, since they are often the same for every row.
template <class J, IfJet<J> = 0>
J operator*(const J& a, const J& b) {
  return J::build(
      a.slots[0] * b.slots[0],
      [&](Slot k) { return a.slots[k] * b.slots[0] + a.slots[0] * b.slots[k]; },
      [&](Slot k, Slot i, Slot j) {
        return a.slots[k] * b.slots[0] + a.slots[i] * b.slots[j] + a.slots[j] * b.slots[i] +
               a.slots[0] * b.slots[k];
      });
}

template <class J, IfJet<J> = 0>
J operator*(const J& a, Value<J> b) {
  return J::build([&](Slot k) { return a.slots[k] * b; });
}
template <class J, IfJet<J> = 0>
J operator/(const J& a, Value<J> b) {
  if constexpr (kIsVector<J>) {
    const Pack inverse = 1 / b;
    return J::build([&](Slot k) { return k == 0 ? a.slots[0] / b : a.slots[k] * inverse; });
  } else {
    return J::build([&](Slot k) { return a.slots[k] / b; });
  }
}
template <class J, IfJet<J> = 0>
J operator+(const J& a, Value<J> b) {
  return with_value(a, a.slots[0] + b);
}
template <class J, IfJet<J> = 0>
J operator-(const J& a, Value<J> b) {
  return a + -b;
}
template <class J, IfJet<J> = 0>
J operator+(Value<J> a, const J& b) {
  return b + a;
}
template <class J, IfJet<J> = 0>
J operator-(Value<J> a, const J& b) {
  return -b + a;
}
template <class J, IfJet<J> = 0>
J operator*(Value<J> a, const J& b) {
  return b * a;
}
template <class J, IfJet<J> = 0>
J& operator+=(J& a, const J& b) {
  return a = a + b;
}
template <class J, IfJet<J> = 0>
J& operator*=(J& a, const J& b) {
  return a = a * b;
}

// With b as its value times a jet of value 1, nothing overflows before the result does.
template <class J, IfJet<J> = 0>
J operator/(const J& a, const J& b) {
  return a / b.slots[0] * chain({1, -1, 2}, b / b.slots[0]);
}
template <class J, IfJet<J> = 0>
J operator/(Value<J> a, const J& b) {
  return chain({1, -1, 2}, b / b.slots[0]) * (a / b.slots[0]);
}

template <class J, IfJet<J> = 0>
J exp(const J& x) {
  const Value<J> power = exp(x.slots[0]);
  return chain({power, power, power}, x);
}
template <class J, IfJet<J> = 0>
J expm1(const J& x) {
  return with_value(exp(x), expm1(x.slots[0]));
}
// Dividing first avoids 1 / x^2, which overflows long before the result does.
template <class J, IfJet<J> = 0>
J log(const J& x) {
  return chain({log(x.slots[0]), 1, -1}, x / x.slots[0]);
}
template <class J, IfJet<J> = 0>
J log1p(const J& x) {
  return chain({log1p(x.slots[0]), 1, -1}, x / (1 + x.slots[0]));
}
template <class J, IfJet<J> = 0>
J sqrt(const J& x) {
  const Value<J> root = sqrt(x.slots[0]);
  return chain({root, 0.5 * root, -0.25 * root}, x / x.slots[0]);
}
template <class J, IfJet<J> = 0>
J abs(const J& x) {
  return x * select(x.slots[0] > 0, 1, -1);
}
template <class J, class Condition, IfJet<J> = 0>
J select(Condition where, const J& a, const J& b) {
  return J::build([&](Slot k) { return select(where, a.slots[k], b.slots[k]); });
}

// Horner's rule for the polynomial's own derivatives is far shorter than the same rule in jets.
template <class V, std::size_t N, std::size_t Size>
FixedJet<V, N> polynomial(const std::array<double, Size>& c, const FixedJet<V, N>& x) {
  const V at = x.value();
  Curve<V> f{c.back(), 0, 0};
  for (std::size_t k = Size - 1; k-- > 0;)
    f = {f.value * at + c[k], f.slope * at + f.value, f.curvature * at + 2 * f.slope};
  return chain(f, x);
}

// The chain rule where f's coordinates are the inner functions.
template <class J, std::size_t K>
[[gnu::noinline, gnu::flatten]] J chain(const FixedJet<Value<J>, K>& f,
                                        const std::array<J, K>& inner) {
  J sum = f.value();
  for (std::size_t m = 0; m < K; ++m) {
    J slope = 0;  // f's in coordinate m, to first order
    for (std::size_t k = 0; k < K; ++k) slope += inner[k] * f.curvature(m, k);
    const J& x = inner[m];
    sum = J::build(
        f.value(), [&](Slot k) { return sum.slots[k] + f.slope(m) * x.slots[k]; },
        [&](Slot k, Slot i, Slot j) {
          return sum.slots[k] + f.slope(m) * x.slots[k] + slope.slots[i] * x.slots[j];
        });
  }
  return sum;
}

// f(x) for x > 0, differentiated in one coordinate however many x has. So a long function is
// compiled once, and costs less.
template <class Real, class Function>
Real of_one_variable(Function f, const Real& x) {
  if constexpr (kHasDerivatives<Real>) {
    const auto local = f(FixedJet<Value<Real>, 1>::variable(x.value(), 0, x.value()));
    return chain({local.value(), local.slope(0), local.curvature(0, 0)}, x / x.value());
  } else {
    return f(x);
  }
}

}  // namespace yudo

#endif
