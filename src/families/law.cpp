#include "families/law.h"

namespace yudo {

Parameter real(const char* name) { return {name, {}}; }

Parameter positive(const char* name) { return {name, {0, kInf}}; }

Parameter probability(const char* name) { return closed({name, {0, 1}}); }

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

Batch symmetric_tail(Batch beyond, const Batch& z, Tail tail) {
  const double direction = tail == Tail::kLower ? 1 : -1;
  for (std::size_t i = 0; i < z.size(); ++i) {
    const double side = std::copysign(1, direction * z[i]);
    beyond[i] = (0.5 + 0.5 * side) - side * beyond[i];
  }
  return beyond;
}

}  // namespace yudo
