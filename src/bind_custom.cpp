// Models written in R. Each call goes through a function in R/custom-calls.R, which checks what
// comes back.
#include "bindings.h"
#include "families/custom_check.h"
#include "likelihood/custom_likelihood.h"
#include "mle/grid_search.h"

namespace yudo {
namespace {

using Numbers = std::vector<double>;

Rcpp::NumericVector copied(Doubles values) { return {values.begin(), values.end()}; }

bool flag(SEXP list, const char* name) {
  SEXP value = field(list, name);
  require_intact(TYPEOF(value) == LGLSXP && Rf_xlength(value) == 1);
  return Rcpp::as<bool>(value);
}

Point read_start(SEXP spec) { return copy_of(doubles(field(spec, "start"))); }

std::vector<Parameter> read_parameters(SEXP spec) {
  const std::vector<std::string> names = read_strings(field(spec, "parameters"));
  const Doubles lower = doubles(field(spec, "lower"), names.size());
  const Doubles upper = doubles(field(spec, "upper"), names.size());
  const Doubles start = doubles(field(spec, "start"), names.size());
  require_intact(!names.empty());
  std::vector<Parameter> parameters;
  for (std::size_t i = 0; i < names.size(); ++i) {
    require_intact(lower[i] < start[i] && start[i] < upper[i]);
    parameters.push_back({names[i], {lower[i], upper[i]}, true});
  }
  return parameters;
}

// `call` gives `count` numbers.
template <class... Arguments>
SEXP call_user(const Rcpp::Function& call, std::size_t count, const Arguments&... arguments) {
  if (!is_scanning_for_modes()) return call(arguments...);
  return package_function("nan_on_error")(call, static_cast<double>(count), arguments...);
}

auto function_of_tail(const char* name, SEXP spec) {
  return [call = package_function(name), spec](Doubles theta, Doubles x, Tail tail) {
    return Rcpp::as<Numbers>(
        call_user(call, x.size(), spec, copied(theta), copied(x), tail == Tail::kLower));
  };
}

CustomFunctions read_functions(SEXP spec) {
  CustomFunctions functions{
      [call = package_function("custom_log_density"), spec](Doubles theta, Doubles x) {
        return Rcpp::as<Numbers>(call_user(call, x.size(), spec, copied(theta), copied(x)));
      }};
  if (SEXP cdf = field(spec, "cdf"); cdf != R_NilValue) {
    functions.log_tail = function_of_tail("custom_log_tail", spec);
    functions.has_upper_tail = flag(cdf, "lower.tail");
  }
  if (SEXP quantile = field(spec, "quantile"); quantile != R_NilValue) {
    functions.quantile = function_of_tail("custom_quantile", spec);
    functions.has_upper_quantile = flag(quantile, "lower.tail");
  }
  functions.by_row = [spec](Part part, Jets theta, Doubles x) {
    Rcpp::List columns(theta.size());
    for (R_xlen_t k = 0; k < columns.size(); ++k)
      columns[k] = copied(theta[static_cast<std::size_t>(k)].values());
    return Rcpp::as<Numbers>(package_function("custom_by_row")(
        spec, columns, copied(x), part == Part::kDensity, part == Part::kLowerTail));
  };
  return functions;
}

}  // namespace

// A family is checked at the estimate. If there is none it is checked at the start, since a wrong
// density is then the better explanation.
Fit fit_custom_model(const Model& read, SEXP model) {
  if (read.of_sample() == nullptr) return maximise(read);
  const Rcpp::Function check = package_function("check_custom_family");
  try {
    Fit fit = maximise(read);
    if (fit.edge.empty()) check(model, fit.estimate);
    return fit;
  } catch (const Error&) {
    check(model, read.likelihood().starts(read.fixed())[0]);
    throw;
  }
}

std::shared_ptr<const Family> read_custom_family(SEXP spec) {
  if (field(spec, "density") == R_NilValue) {
    throw InputError(
        "This needs a family and its data, but a custom likelihood has neither. Write the model "
        "with custom_family().");
  }
  const Doubles range = doubles(field(spec, "support"), 2);
  const std::vector<std::string> name = read_strings(field(spec, "name"));
  require_intact(name.size() == 1 && range[0] < range[1]);
  FamilyInfo info{
      name[0], {}, read_parameters(spec), {{range[0], range[1]}, true, flag(spec, "discrete")}};
  info.main_parameter = info.parameters[0].name;
  return std::make_shared<CustomFamily>(std::move(info), read_start(spec), read_functions(spec));
}

std::unique_ptr<LogLikelihood> read_custom_likelihood(SEXP spec) {
  if (TYPEOF(spec) != VECSXP || field(spec, "loglik") == R_NilValue) return nullptr;
  return std::make_unique<CustomLikelihood>(
      read_parameters(spec), read_start(spec),
      [call = package_function("custom_log_likelihood"), spec](Doubles theta) {
        return unless_missing(Rcpp::as<double>(call_user(call, 1, spec, copied(theta))), kNaN);
      });
}

}  // namespace yudo

// What is wrong with the model's family at `theta`, or "". `rows` is NULL for all of the data.
// [[Rcpp::export(rng = false)]]
std::string cpp_custom_fault(SEXP model, SEXP theta, SEXP rows) {
  const auto family = yudo::read_custom_family(yudo::field(model, "family"));
  const yudo::Observations data = yudo::read_rows_or_coreset(model);
  const yudo::Span<const int> chosen = yudo::integers(rows);
  std::vector<double> values;
  std::vector<double> limits;
  for (std::size_t k = 0; k < (chosen.empty() ? data.x.size() : chosen.size()); ++k) {
    const std::size_t i = chosen.empty() ? k : yudo::read_index(chosen[k], data.x.size());
    const std::optional<yudo::Row> row = yudo::checked_row(data, i, family->info());
    if (!row) continue;
    if (row->is_exact()) values.push_back(row->value.lower);
    for (const double end : {row->value.lower, row->value.upper}) {
      if (!row->is_exact() && std::isfinite(end)) limits.push_back(end);
    }
  }
  return yudo::find_fault(dynamic_cast<const yudo::CustomFamily&>(*family),
                          yudo::doubles(theta, family->info().parameters.size()), std::move(values),
                          limits);
}
