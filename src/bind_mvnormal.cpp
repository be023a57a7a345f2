#include "bindings.h"
#include "kernels/statistics.h"
#include "likelihood/multivariate_normal.h"

using yudo::doubles;
using yudo::field;

namespace {

yudo::MultivariateNormal read_normal(SEXP parameters) {
  const yudo::Doubles mean = doubles(field(parameters, "mean"));
  yudo::require_intact(!mean.empty());
  return {mean, doubles(field(parameters, "sigma"), mean.size() * mean.size())};
}

// One whose covariance is not singular, as that of any fit or distribution.
yudo::MultivariateNormal read_regular(SEXP parameters) {
  yudo::MultivariateNormal normal = read_normal(parameters);
  yudo::require_intact(normal.dependent().empty());
  return normal;
}

}  // namespace

std::unique_ptr<yudo::LogLikelihood> yudo::read_density_of_row(SEXP distribution) {
  return std::make_unique<DensityOfRow>(read_regular(field(distribution, "parameters")));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_moments(SEXP x, SEXP weights) {
  const auto found =
      yudo::moments_of_rows(doubles(x), static_cast<std::size_t>(Rf_ncols(x)), doubles(weights));
  Rcpp::NumericVector mean(found.mean.begin(), found.mean.end());
  Rcpp::NumericMatrix sigma(Rf_ncols(x), Rf_ncols(x), found.covariance.begin());
  if (SEXP names = Rf_GetColNames(Rf_getAttrib(x, R_DimNamesSymbol)); names != R_NilValue) {
    Rf_namesgets(mean, names);
    Rf_dimnamesgets(sigma, Rcpp::List::create(names, names));
  }
  return yudo::named_list({{"nobs", found.weight}, {"mean", mean}, {"sigma", sigma}});
}

// Positions from 0.
// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_mvnormal_dependent(SEXP parameters) {
  const auto dependent = read_normal(parameters).dependent();
  return {dependent.begin(), dependent.end()};
}

// NaN if the covariance is singular.
// [[Rcpp::export(rng = false)]]
double cpp_mvnormal_log_likelihood(SEXP parameters, SEXP moments) {
  const yudo::MultivariateNormal normal = read_normal(parameters);
  if (!normal.dependent().empty()) return yudo::kNaN;
  const yudo::Doubles mean = doubles(field(moments, "mean"), normal.mean().size());
  const yudo::Doubles sigma = doubles(field(moments, "sigma"), mean.size() * mean.size());
  return normal.log_likelihood(
      {yudo::read_number(field(moments, "nobs")), yudo::copy_of(mean), yudo::copy_of(sigma)});
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_mvnormal_density(SEXP parameters, SEXP x, bool in_logs) {
  Rcpp::NumericVector result(Rcpp::no_init(Rf_nrows(x)));
  const yudo::Span<double> out = yudo::writable(result);
  const yudo::MultivariateNormal normal = read_regular(parameters);
  normal.log_density(doubles(x, out.size() * normal.mean().size()), out);
  if (!in_logs) yudo::exponentiate(out);
  for (double& value : out) value = yudo::unless_missing(value, NA_REAL);
  return result;
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_mvnormal_simulate(SEXP parameters, double values, double seed) {
  Rcpp::NumericVector x(Rcpp::no_init(static_cast<R_xlen_t>(values)));
  read_regular(parameters).simulate(yudo::as_seed(seed), yudo::writable(x));
  return x;
}
