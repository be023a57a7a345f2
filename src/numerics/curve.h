// Functions at a point, with their first and second derivatives there.
#ifndef YUDO_NUMERICS_CURVE_H
#define YUDO_NUMERICS_CURVE_H

#include <cstddef>

namespace yudo {

// Of one variable.
template <class Real>
struct Curve {
  Real value, slope, curvature;
};

// Of two variables, x and y.
template <class Real>
struct Surface {
  Real value, x, y, xx, xy, yy;
};

// Of any number of coordinates, a function is kept in slots: its value, and then for each
// coordinate i its slope and its curvatures with the coordinates j <= i. So the slots of fewer
// coordinates are the first slots of more.
constexpr std::size_t slot_count(std::size_t coordinates) {
  return (coordinates + 1) * (coordinates + 2) / 2;
}
constexpr std::size_t slope_slot(std::size_t i) { return slot_count(i); }
constexpr std::size_t curvature_slot(std::size_t i, std::size_t j) {
  return i < j ? slot_count(j) + 1 + i : slot_count(i) + 1 + j;
}

}  // namespace yudo

#endif
