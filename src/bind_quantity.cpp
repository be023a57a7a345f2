#include "families/average.h"
#include "inference/quantity_limits.h"
#include "interval_bindings.h"
#include "quantity_bindings.h"

std::shared_ptr<const yudo::Family> yudo::read_average(SEXP components) {
  require_intact(TYPEOF(components) == VECSXP && Rf_xlength(components) > 0);
  std::vector<Average::Component> parts;
  for (R_xlen_t k = 0; k < Rf_xlength(components); ++k) {
    require_intact(field(VECTOR_ELT(components, k), "components") == R_NilValue);
    const OwnedDistribution each = read_distribution(VECTOR_ELT(components, k));
    parts.push_back({each.owner, each.theta});
  }
  return std::make_shared<Average>(std::move(parts));
}

// `size` is NULL, one number of trials, or one for each value of the quantity's `at`.
// [[Rcpp::export(rng = false)]]
SEXP cpp_quantity_limits(SEXP fit, SEXP confidence, SEXP quantity, SEXP size) {
  const yudo::FittedIntervals read(fit, confidence);
  yudo::require_intact(read.model.of_sample() != nullptr);
  const yudo::Family& family = read.model.of_sample()->sample().family();
  const yudo::Quantity wanted = yudo::read_quantity(quantity);
  const yudo::Doubles at = yudo::doubles(yudo::field(quantity, "at"));
  const yudo::Doubles sizes = yudo::doubles(size);
  yudo::require_intact(family.info().support.sized != sizes.empty() &&
                       (sizes.size() <= 1 || sizes.size() == at.size()));
  std::vector<yudo::Limits> limits;
  for (std::size_t i = 0; i < at.size(); ++i) {
    limits.push_back(yudo::quantity_limits(read.intervals, wanted, family, at[i],
                                           yudo::entry(sizes, i, yudo::kNaN)));
  }
  return yudo::limits_to_r(limits);
}
