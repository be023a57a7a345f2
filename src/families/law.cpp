#include "families/law.h"

namespace yudo {

Parameter real(const char* name) { return {name, {}}; }

Parameter positive(const char* name) { return {name, {0, kInf}}; }

Parameter probability(const char* name) { return closed({name, {0, 1}}); }

Parameter as_shape(Parameter parameter) {
  parameter.is_shape = true;
  return parameter;
}

Parameter closed(Parameter parameter) {
  parameter.closed = true;
  return parameter;
}

Parameter irregular(Parameter parameter) {
  parameter.regular = false;
  return parameter;
}

Parameter multimodal(Parameter parameter) {
  parameter.multimodal = true;
  return parameter;
}

Parameter searched_above(double floor, Parameter parameter) {
  parameter.search_floor = floor;
  return parameter;
}

Parameter also_spelt(const char* alias, double power, Parameter parameter) {
  parameter.alias = alias;
  parameter.alias_power = power;
  return parameter;
}

}  // namespace yudo
