#include "bindings.h"
#include "mle/groups.h"

// `numbers` has the weights, each parameter's estimates, their standard errors and the maxima.
// [[Rcpp::export(rng = false)]]
SEXP cpp_fit_groups(SEXP model, SEXP rows, SEXP ends) {
  const auto family = yudo::read_family(yudo::field(model, "family"));
  const yudo::GroupFits fits = yudo::fit_groups(*family, yudo::read_observations(model),
                                                {yudo::integers(rows), yudo::integers(ends)},
                                                yudo::read_fixed(model, family->info().parameters));
  if (!family->is_native())
    yudo::package_function("check_custom_groups")(model, fits.estimate, rows, ends);
  Rcpp::List numbers(2 * fits.estimate.size() + 2);
  R_xlen_t next = 0;
  numbers[next++] = yudo::to_r(fits.weight);
  for (const auto& column : fits.estimate) numbers[next++] = yudo::to_r(column);
  for (const auto& column : fits.se) numbers[next++] = yudo::to_r(column);
  numbers[next] = yudo::to_r(fits.log_likelihood);

  Rcpp::CharacterVector status(fits.reason.size(), Rcpp::String("interior"));
  Rcpp::CharacterVector reason(fits.reason.size(), NA_STRING);
  for (std::size_t g = 0; g < fits.reason.size(); ++g) {
    if (fits.reason[g].empty()) continue;
    const auto row = static_cast<R_xlen_t>(g);
    status[row] = fits.failure[g] != nullptr ? fits.failure[g] : "boundary";
    reason[row] = Rf_mkCharCE(fits.reason[g].c_str(), CE_UTF8);
  }
  return yudo::named_list({{"numbers", numbers}, {"outcome", status}, {"reason", reason}});
}
