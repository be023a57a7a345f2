// Models written in R. Each call goes through a function in R/custom-calls.R, which checks what
// comes back.
#include "bindings.h"
#include "families/custom_family.h"
#include "likelihood/custom_likelihood.h"

namespace yudo {
namespace {

using Numbers = std::vector<double>;

Rcpp::NumericVector copied(Doubles values) { return {values.begin(), values.end()}; }

bool flag(SEXP list, const char* name) { return Rcpp::as<bool>(field(list, name)); }

Point read_start(SEXP spec) { return Rcpp::as<Point>(field(spec, "start")); }

std::vector<Parameter> read_parameters(SEXP spec) {
  const Doubles lower = doubles(field(spec, "lower"));
  const Doubles upper = doubles(field(spec, "upper"));
  std::vector<Parameter> parameters;
  for (std::size_t i = 0; i < lower.size(); ++i) {
    SEXP name = STRING_ELT(field(spec, "parameters"), static_cast<R_xlen_t>(i));
    parameters.push_back({Rf_translateCharUTF8(name), {lower[i], upper[i]}, true});
  }
  return parameters;
}

auto function_of_tail(const char* name, SEXP spec) {
  return [call = package_function(name), spec](Doubles theta, Doubles x, Tail tail) {
    return Rcpp::as<Numbers>(call(spec, copied(theta), copied(x), tail == Tail::kLower));
  };
}

CustomFunctions read_functions(SEXP spec) {
  CustomFunctions functions{
      [call = package_function("custom_log_density"), spec](Doubles theta, Doubles x) {
        return Rcpp::as<Numbers>(call(spec, copied(theta), copied(x)));
      }};
  if (SEXP cdf = field(spec, "cdf"); cdf != R_NilValue) {
    functions.log_tail = function_of_tail("custom_log_tail", spec);
    functions.has_upper_tail = flag(cdf, "lower.tail");
  }
  if (SEXP quantile = field(spec, "quantile"); quantile != R_NilValue) {
    functions.quantile = function_of_tail("custom_quantile", spec);
    functions.has_upper_quantile = flag(quantile, "lower.tail");
  }
  return functions;
}

}  // namespace

std::shared_ptr<const Family> read_custom_family(SEXP spec) {
  if (field(spec, "density") == R_NilValue) {
    throw InputError(
        "This needs a family and its data, but a custom likelihood has neither. Write the model "
        "with custom_family().");
  }
  const Doubles range = doubles(field(spec, "support"));
  FamilyInfo info{Rf_translateCharUTF8(STRING_ELT(field(spec, "name"), 0)),
                  {},
                  read_parameters(spec),
                  {{range[0], range[1]}, true, flag(spec, "discrete")}};
  return std::make_shared<CustomFamily>(std::move(info), read_start(spec), read_functions(spec));
}

std::unique_ptr<LogLikelihood> read_custom_likelihood(SEXP spec) {
  if (TYPEOF(spec) != VECSXP || field(spec, "loglik") == R_NilValue) return nullptr;
  return std::make_unique<CustomLikelihood>(
      read_parameters(spec), read_start(spec),
      [call = package_function("custom_log_likelihood"), spec](Doubles theta) {
        return unless_missing(Rcpp::as<double>(call(spec, copied(theta))), kNaN);
      });
}

}  // namespace yudo
