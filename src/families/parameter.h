#ifndef YUDO_FAMILIES_PARAMETER_H
#define YUDO_FAMILIES_PARAMETER_H

#include <cmath>
#include <string>
#include <vector>

#include "numerics/constants.h"

namespace yudo {

struct Parameter {
  std::string name;
  Interval range;
  // Whether the finite ends of the range are themselves laws, as with prob = 0.
  bool closed = false;
  // False if the likelihood has kinks or jumps in it, so that it has no standard error.
  bool regular = true;
  // A second spelling, equal to this one raised to `alias_power`: var is sd^2, scale is rate^-1.
  std::string alias{};
  double alias_power = 1;
  // Whether the likelihood can have a mode near each observation.
  bool multimodal = false;
  // Below this the density has a pole at the upper end of its support. See search_floor().
  double search_floor = -kInf;
  // Whether it sets the shape, and so decides how the likelihood falls in the other parameters.
  bool is_shape = false;

  bool admits(double value) const {
    const bool inside = range.lower < value && value < range.upper;
    return inside ||
           (closed && std::isfinite(value) && (value == range.lower || value == range.upper));
  }
};

// A value for every parameter of a model, in order, in the first spelling.
using Point = std::vector<double>;

// The parameters that are held, at their values, with NaN in the place of each free one.
using Fixed = std::vector<double>;

inline bool is_free(double fixed_value) { return std::isnan(fixed_value); }

}  // namespace yudo

#endif
