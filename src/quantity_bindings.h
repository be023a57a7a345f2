#ifndef YUDO_QUANTITY_BINDINGS_H
#define YUDO_QUANTITY_BINDINGS_H

#include "bindings.h"
#include "families/quantity.h"

namespace yudo {

// A window as R's check_given() gives it: NULL for the whole line, or its two ends.
inline Interval read_window(SEXP window) {
  if (window == R_NilValue) return {};
  const Doubles ends = doubles(window, 2);
  require_intact(ends[0] <= ends[1]);
  return {ends[0], ends[1]};
}

// The `type` and `given` of the list that R's new_quantity() makes.
inline Quantity read_quantity(SEXP quantity) {
  const std::vector<std::string> type = read_strings(field(quantity, "type"));
  require_intact(type.size() == 1);
  const std::optional<Quantity::Kind> kind = Quantity::kind_named(type[0]);
  require_intact(kind.has_value());
  return {kind.value_or(Quantity::Kind::kMean), read_window(field(quantity, "given"))};
}

// The family of an averaged distribution, from its list of distributions.
std::shared_ptr<const Family> read_average(SEXP components);

}  // namespace yudo

#endif
