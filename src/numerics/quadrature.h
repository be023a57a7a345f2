// Adaptive quadrature by the rule of Clenshaw and Curtis (1960). It is slower than the trapezoid
// rule on a smooth peak, but it closes in on kinks and jumps, and its polynomials give the area up
// to any point. The rule reads both ends of a panel, so no mass hides between two of them.
#ifndef YUDO_NUMERICS_QUADRATURE_H
#define YUDO_NUMERICS_QUADRATURE_H

#include <array>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "numerics/constants.h"

namespace yudo {

// A value on the plain scale, with its absolute error.
struct Term {
  double value = 0;
  double error = 0;
};

using TermFunction = std::function<Term(double)>;

// The Chebyshev series that interpolates a function on an interval. Boost.Math lacks its integral.
struct Panel {
  static constexpr std::size_t kDegree = 16;
  using Nodes = std::array<double, kDegree + 1>;

  // For a caller that will evaluate the nodes itself.
  Panel(double from, double to) : lower(from), upper(to) {}
  // Uses half the degree if that brings the error within `allowed`.
  Panel(const TermFunction& f, double from, double to, double allowed);

  // From the upper end down to the lower.
  double node(std::size_t i) const;
  // With a `stride` of 2 it reads every other value, and has half the degree.
  void interpolate(const Nodes& values, std::size_t stride = 1);
  double area_up_to(double t) const;
  // The inverse of that, or the nearer end for an area that the panel does not have.
  double point_at_area(double wanted) const;

  double lower, upper;
  Nodes series{};
  double area = 0;
  double error = 0;  // of the interpolation, from the size of the series' last terms
  double noise = 0;  // from the errors of the function's values
};

// Splits panels, which stay in order, until no more are chosen or `most` exist. choose(panels)
// gives a flag for each, and halve(panel) the two that replace it.
template <class AnyPanel, class Choose, class Halve>
void subdivide(std::vector<AnyPanel>& panels, std::size_t most, Choose choose, Halve halve) {
  for (std::vector<AnyPanel> finer;; panels.swap(finer)) {
    const std::vector<bool> chosen = choose(panels);
    if (panels.size() >= most || chosen == std::vector<bool>(panels.size())) return;
    finer.clear();
    for (std::size_t i = 0; i < panels.size(); ++i) {
      if (chosen[i]) {
        const auto [left, right] = halve(panels[i]);
        finer.insert(finer.end(), {left, right});
      } else {
        finer.push_back(panels[i]);
      }
    }
  }
}

// Halves the worst panel until the errors sum to less than `allowed`, or `most` panels exist.
std::vector<Panel> refine(const TermFunction& f, std::vector<Panel> panels, double allowed,
                          std::size_t most);

// Halves a range, by ratio if it spans orders of magnitude.
double halfway(double from, double to);

}  // namespace yudo

#endif
