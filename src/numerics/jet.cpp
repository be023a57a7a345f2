#include "numerics/jet.h"

namespace yudo {
namespace {

// Builds a jet from its entries. Spelling them out keeps each operation free of loops.
template <class First, class Second>
Jet build(double value, First first, Second second) {
  Jet jet(value);
  jet.first = {first(0), first(1), first(2)};
  jet.second = {second(0, 0, 0), second(1, 1, 0), second(2, 1, 1),
                second(3, 2, 0), second(4, 2, 1), second(5, 2, 2)};
  return jet;
}

using Index = std::size_t;

// log(base), where base has the derivatives of x. Dividing first avoids 1 / base^2, which
// overflows long before the result does.
Jet logarithm(double value, const Jet& x, double base) { return chain({value, 1, -1}, x / base); }

}  // namespace

Jet operator+(const Jet& a, const Jet& b) {
  return build(
      a.value + b.value, [&](Index i) { return a.first[i] + b.first[i]; },
      [&](Index k, Index, Index) { return a.second[k] + b.second[k]; });
}

Jet operator-(const Jet& a, const Jet& b) {
  return build(
      a.value - b.value, [&](Index i) { return a.first[i] - b.first[i]; },
      [&](Index k, Index, Index) { return a.second[k] - b.second[k]; });
}

Jet operator*(const Jet& a, double b) {
  return build(
      a.value * b, [&](Index i) { return a.first[i] * b; },
      [&](Index k, Index, Index) { return a.second[k] * b; });
}

Jet operator/(const Jet& a, double b) {
  return build(
      a.value / b, [&](Index i) { return a.first[i] / b; },
      [&](Index k, Index, Index) { return a.second[k] / b; });
}

Jet operator*(const Jet& a, const Jet& b) {
  return build(
      a.value * b.value, [&](Index i) { return a.first[i] * b.value + a.value * b.first[i]; },
      [&](Index k, Index i, Index j) {
        return a.second[k] * b.value + a.first[i] * b.first[j] + a.first[j] * b.first[i] +
               a.value * b.second[k];
      });
}

// Solves a = ratio * b for the ratio, one order of derivative at a time.
Jet operator/(const Jet& a, const Jet& b) {
  const double ratio = a.value / b.value;
  const auto slope = [&](Index i) { return (a.first[i] - ratio * b.first[i]) / b.value; };
  const std::array<double, kJetSize> first = {slope(0), slope(1), slope(2)};
  return build(
      ratio, [&](Index i) { return first[i]; },
      [&](Index k, Index i, Index j) {
        return (a.second[k] - first[i] * b.first[j] - first[j] * b.first[i] - ratio * b.second[k]) /
               b.value;
      });
}

Jet chain(const Curve<double>& f, const Jet& x) {
  return build(
      f.value, [&](Index i) { return f.slope * x.first[i]; },
      [&](Index k, Index i, Index j) {
        return f.slope * x.second[k] + f.curvature * x.first[i] * x.first[j];
      });
}

Jet chain(const Surface<double>& f, const Jet& x, const Jet& y) {
  return build(
      f.value, [&](Index i) { return f.x * x.first[i] + f.y * y.first[i]; },
      [&](Index k, Index i, Index j) {
        return f.x * x.second[k] + f.y * y.second[k] +
               (f.xx * x.first[i] + f.xy * y.first[i]) * x.first[j] +
               (f.xy * x.first[i] + f.yy * y.first[i]) * y.first[j];
      });
}

Jet chain(const Jet& f, const std::array<Jet, kJetSize>& inner) {
  const auto along = [&](const std::array<double, kJetSize>& rates, Index i) {
    return rates[0] * inner[0].first[i] + rates[1] * inner[1].first[i] +
           rates[2] * inner[2].first[i];
  };
  // bend[i][m] is the derivative in coordinate i of f's slope in inner function m.
  std::array<std::array<double, kJetSize>, kJetSize> bend{};
  for (Index m = 0; m < kJetSize; ++m) {
    const std::array<double, kJetSize> row = {f.curvature(m, 0), f.curvature(m, 1),
                                              f.curvature(m, 2)};
    for (Index i = 0; i < kJetSize; ++i) bend[i][m] = along(row, i);
  }
  return build(
      f.value, [&](Index i) { return along(f.first, i); },
      [&](Index k, Index i, Index j) {
        return along(bend[i], j) + f.first[0] * inner[0].second[k] +
               f.first[1] * inner[1].second[k] + f.first[2] * inner[2].second[k];
      });
}

Jet exp(const Jet& x) {
  const double power = exp(x.value);
  return chain({power, power, power}, x);
}

Jet expm1(const Jet& x) { return with_value(exp(x), expm1(x.value)); }

Jet log(const Jet& x) { return logarithm(log(x.value), x, x.value); }

Jet log1p(const Jet& x) { return logarithm(log1p(x.value), x, 1 + x.value); }

Jet sqrt(const Jet& x) {
  const double root = sqrt(x.value);
  return chain({root, root / 2, -root / 4}, x / x.value);
}

}  // namespace yudo
