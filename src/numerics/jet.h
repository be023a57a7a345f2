// A number with its exact first and second derivatives in up to three coordinates. A formula
// written once for a type `Real` gives a value with double, and the score and the curvature too
// with Jet.
#ifndef YUDO_NUMERICS_JET_H
#define YUDO_NUMERICS_JET_H

#include <array>
#include <cmath>
#include <cstddef>

namespace yudo {

constexpr std::size_t kJetSize = 3;

struct Jet {
  double value = 0;
  std::array<double, kJetSize> first{};
  std::array<double, kJetSize*(kJetSize + 1) / 2> second{};  // lower triangle, by rows

  Jet() = default;
  Jet(double constant) : value(constant) {}

  static Jet variable(double value, std::size_t coordinate, double slope = 1) {
    Jet jet(value);
    jet.first[coordinate] = slope;
    return jet;
  }

  double curvature(std::size_t i, std::size_t j) const {
    return i < j ? second[j * (j + 1) / 2 + i] : second[i * (i + 1) / 2 + j];
  }
};

inline double value_of(double x) { return x; }
inline double value_of(const Jet& x) { return x.value; }

Jet operator+(const Jet& a, const Jet& b);
Jet operator-(const Jet& a, const Jet& b);
Jet operator*(const Jet& a, const Jet& b);
Jet operator/(const Jet& a, const Jet& b);
Jet operator*(const Jet& a, double b);
Jet operator/(const Jet& a, double b);

inline Jet operator*(double a, const Jet& b) { return b * a; }
inline Jet operator-(const Jet& a) { return a * -1.0; }
inline Jet operator+(Jet a, double b) {
  a.value += b;
  return a;
}
inline Jet operator+(double a, const Jet& b) { return b + a; }
inline Jet operator-(const Jet& a, double b) { return a + -b; }
inline Jet operator-(double a, const Jet& b) { return -b + a; }
inline Jet& operator+=(Jet& a, const Jet& b) { return a = a + b; }
inline Jet& operator-=(Jet& a, const Jet& b) { return a = a - b; }
inline Jet& operator*=(Jet& a, const Jet& b) { return a = a * b; }

// A function of one variable at a point, with its two derivatives there.
template <class Real>
struct Curve {
  Real value, slope, curvature;
};

// A function of two variables, x and y, at a point, with its derivatives there.
template <class Real>
struct Surface {
  Real value, x, y, xx, xy, yy;
};

// The chain rule: f(x), or f(x, y), given f's own derivatives.
Jet chain(const Curve<double>& f, const Jet& x);
Jet chain(const Surface<double>& f, const Jet& x, const Jet& y);
// The same where f's coordinates are the three inner functions.
Jet chain(const Jet& f, const std::array<Jet, kJetSize>& inner);
inline double chain(const Curve<double>& f, double /*x*/) { return f.value; }
inline double chain(const Surface<double>& f, double /*x*/, double /*y*/) { return f.value; }

// The same derivatives about a value that was computed more accurately another way.
inline Jet with_value(Jet x, double value) {
  x.value = value;
  return x;
}
inline double with_value(double /*x*/, double value) { return value; }

using std::exp;
using std::expm1;
using std::log;
using std::log1p;
using std::sqrt;
Jet exp(const Jet& x);
Jet expm1(const Jet& x);
Jet log(const Jet& x);
Jet log1p(const Jet& x);
Jet sqrt(const Jet& x);

}  // namespace yudo

#endif
