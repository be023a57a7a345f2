#ifndef YUDO_FAMILIES_PARAMETER_H
#define YUDO_FAMILIES_PARAMETER_H

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "numerics/constants.h"

namespace yudo {

struct Parameter {
  std::string name;
  Interval range;
  // Whether the finite ends of the range are themselves distributions, as with prob = 0.
  bool closed = false;
  // False if the likelihood has kinks or jumps in it, so that it has no standard error.
  bool regular = true;
  // A second name, for a parameter equal to this one raised to `alias_power`: var is sd^2, scale is
  // rate^-1.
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

// How a family declares its parameters. The range sets the link, in searches and in regressions:
// the identity for a real parameter, the log for a positive one and the logit for a probability.
// Being cold, these keep the compiler from optimising a declaration that runs only once.
[[gnu::cold]] inline Parameter real(const char* name) { return {name, {}}; }
[[gnu::cold]] inline Parameter positive(const char* name) { return {name, {0, kInf}}; }
[[gnu::cold]] inline Parameter probability(const char* name) { return {name, {0, 1}, true}; }

template <class Field>
Parameter with(Field Parameter::*field, Field value, Parameter parameter) {
  parameter.*field = std::move(value);
  return parameter;
}
inline Parameter as_shape(const Parameter& p) { return with(&Parameter::is_shape, true, p); }
inline Parameter closed(const Parameter& p) { return with(&Parameter::closed, true, p); }
inline Parameter irregular(const Parameter& p) { return with(&Parameter::regular, false, p); }
inline Parameter multimodal(const Parameter& p) { return with(&Parameter::multimodal, true, p); }
inline Parameter searched_above(double floor, const Parameter& p) {
  return with(&Parameter::search_floor, floor, p);
}
inline Parameter also_as(const char* alias, double power, const Parameter& p) {
  return with<std::string>(&Parameter::alias, alias, with(&Parameter::alias_power, power, p));
}

// A value for every parameter of a model, in order, under its first name.
using Point = std::vector<double>;

// The parameters that are fixed, at their values, with NaN in the place of each free one.
using Fixed = std::vector<double>;

inline bool is_free(double fixed_value) { return std::isnan(fixed_value); }

}  // namespace yudo

#endif
