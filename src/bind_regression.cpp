#include <algorithm>
#include <array>

#include "arguments.h"
#include "regression_bindings.h"

namespace yudo {
namespace {

constexpr std::size_t kMostCoefficients = 1000;

Span<const SEXP> elements(SEXP list) {
  require_intact(TYPEOF(list) == VECSXP);
  return {static_cast<const SEXP*>(DATAPTR_RO(list)), static_cast<std::size_t>(Rf_xlength(list))};
}

// NULL for an intercept alone, a matrix, or a list of columns with NULL for an intercept.
ModelMatrix read_model_matrix(SEXP x, std::size_t rows) {
  if (x == R_NilValue) return {rows, {nullptr}};
  ModelMatrix matrix{rows, {}};
  if (TYPEOF(x) == VECSXP) {
    for (SEXP column : elements(x))
      matrix.columns.push_back(column == R_NilValue ? nullptr : doubles(column, rows).data());
    return matrix;
  }
  require_intact(Rf_isMatrix(x) != 0);
  const auto width = static_cast<std::size_t>(Rf_ncols(x));
  const Doubles cells = doubles(x, rows * width);
  for (std::size_t j = 0; j < width; ++j) matrix.columns.push_back(cells.data() + j * rows);
  return matrix;
}

// In the order of LinkKind, with the number of finite ends that the parameter's range must have.
LinkKind read_link(SEXP predictor, const Parameter& parameter) {
  static constexpr std::array<std::pair<const char*, int>, 5> kLinks = {
      {{"identity", 0}, {"log", 1}, {"logit", 2}, {"probit", 2}, {"cloglog", 2}}};
  const std::vector<std::string> name = read_strings(field(predictor, "link"));
  const int ends = static_cast<int>(parameter.range.lower > -kInf) +
                   static_cast<int>(parameter.range.upper < kInf);
  const auto* found = std::find_if(kLinks.begin(), kLinks.end(), [&](const auto& link) {
    return name.size() == 1 && name[0] == link.first && (link.second == ends || link.second == 0);
  });
  require_intact(found != kLinks.end());
  return static_cast<LinkKind>(found - kLinks.begin());
}

std::vector<std::string> coefficient_names(SEXP model) {
  return read_strings(field(field(model, "regression"), "coefficients"));
}

LimitingModel read_limit(SEXP limit, std::size_t count) {
  LimitingModel read{read_strings(field(limit, "submodels")),
                     {},
                     copy_of(doubles(field(limit, "coefficients"), count))};
  for (SEXP direction : elements(field(limit, "directions")))
    read.directions.push_back(copy_of(doubles(direction, count)));
  return read;
}

LimitingModel limit_of_fit(SEXP fit, std::size_t count) {
  if (SEXP limit = field(fit, "limit"); limit != R_NilValue) return read_limit(limit, count);
  Point estimate = copy_of(doubles(field(fit, "estimate"), count));
  for (double& coefficient : estimate) coefficient = unless_missing(coefficient, 0);
  return {{}, {}, std::move(estimate)};
}

// Which coefficients the user left free and the core has fixed.
std::vector<bool> aliased_in(const Model& read, SEXP model) {
  const Fixed asked = read_fixed(model, read.likelihood().parameters());
  std::vector<bool> aliased(asked.size());
  for (std::size_t i = 0; i < asked.size(); ++i)
    aliased[i] = is_free(asked[i]) && !is_free(read.fixed()[i]);
  return aliased;
}

// A user's family is checked at the distributions of a few rows.
void check_custom_rows(const FittedRegression& fitted, SEXP model) {
  const std::size_t rows = fitted.design().rows;
  for (const std::size_t row : {std::size_t{0}, rows / 2, rows - 1}) {
    package_function("check_custom_family")(model, fitted.parameters(row),
                                            static_cast<int>(row + 1));
  }
}

}  // namespace

Design read_design(SEXP model, const Family& family, SEXP rows) {
  SEXP regression = field(model, "regression");
  const std::vector<Parameter>& parameters = family.info().parameters;
  const double count = rows == R_NilValue ? static_cast<double>(Rf_xlength(field(model, "x")))
                                          : read_number(field(rows, "count"));
  require_intact(count >= 0 && count <= kLargestCount);
  Design design{&family,
                copy_of(doubles(field(regression, "fixed"), parameters.size())),
                {},
                static_cast<std::size_t>(count)};
  const Span<const SEXP> described = elements(field(regression, "predictors"));
  const Span<const SEXP> columns =
      rows == R_NilValue ? described : elements(field(rows, "predictors"));
  require_intact(columns.size() == described.size());
  std::vector<int> sources(parameters.size());
  std::size_t first = 0;
  for (std::size_t k = 0; k < described.size(); ++k) {
    const std::size_t i = read_index(read_number(field(described[k], "parameter")), sources.size());
    const Predictor& predictor = design.predictors.emplace_back(Predictor{
        i, read_number(field(described[k], "power")), read_link(described[k], parameters[i]),
        read_model_matrix(field(columns[k], "x"), design.rows),
        doubles(field(columns[k], "offset")), first});
    require_intact(predictor.offset.empty() || predictor.offset.size() == design.rows);
    require_intact(predictor.power == 1 || predictor.power == parameters[i].alias_power);
    first += predictor.x.width();
    ++sources[i];
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    design.fixed[i] = unless_missing(design.fixed[i], kNaN);
    require_intact(is_free(design.fixed[i])
                       ? sources[i] == 1
                       : sources[i] == 0 && parameters[i].admits(design.fixed[i]));
  }
  require_intact(first <= kMostCoefficients &&
                 static_cast<R_xlen_t>(first) == Rf_xlength(field(regression, "coefficients")));
  return design;
}

std::unique_ptr<RegressionLikelihood> read_regression(SEXP model, const Family& family, SEXP limit,
                                                      const Chunks* chunks) {
  Observations data = read_rows_or_coreset(model);
  data.skip_missing = false;  // R has left such rows out
  std::vector<std::string> names = coefficient_names(model);
  Design design = read_design(model, family, R_NilValue);
  if (limit != R_NilValue)
    design = FittedRegression(design, read_limit(limit, names.size())).design();
  design.chunks = chunks;
  return std::make_unique<RegressionLikelihood>(std::move(design), data, std::move(names));
}

SEXP directions_to_r(const std::vector<Point>& directions) {
  Rcpp::List list(directions.size());
  for (R_xlen_t k = 0; k < list.size(); ++k)
    list[k] = to_r(directions[static_cast<std::size_t>(k)]);
  return list;
}

OwnedRegression read_fitted_regression(SEXP fit, SEXP rows) {
  SEXP model = field(fit, "model");
  std::shared_ptr<const Family> family = read_family(field(model, "family"));
  return {{read_design(model, *family, rows), limit_of_fit(fit, coefficient_names(model).size())},
          family};
}

SEXP fit_regression(const Model& read, SEXP model) {
  const RegressionLikelihood& likelihood = *read.regression();
  RegressionFit fit = maximise(likelihood, read.fixed());
  const FittedRegression fitted(likelihood.design(), fit.limit);
  if (!likelihood.is_native() && fit.edge.empty() &&
      field(field(model, "family"), "density") != R_NilValue)
    check_custom_rows(fitted, model);
  const std::vector<bool> aliased = aliased_in(read, model);
  for (std::size_t i = 0; i < aliased.size(); ++i) {
    if (aliased[i]) fit.estimate[i] = kNaN;
  }
  Rcpp::RObject result =
      estimates_to_r(fit, likelihood.parameters(), false, model, likelihood.weight());
  const Rcpp::Function set("[[<-", R_BaseEnv);
  if (std::find(aliased.begin(), aliased.end(), true) != aliased.end())
    result = set(result, "aliased", aliased);
  if (fit.edge.empty()) return result;
  const Rcpp::RObject directions = directions_to_r(fit.limit.directions);
  result = set(result, "status", "boundary");
  result = set(result, "edge", Rcpp::String(fit.edge, CE_UTF8));
  return set(result, "limit",
             named_list({{"family", fitted.family().info().name},
                         {"submodels", fit.limit.submodels},
                         {"directions", directions},
                         {"coefficients", fit.limit.coefficients},
                         {"se", fit.limit.uncertainty.se},
                         {"correlation", fit.limit.uncertainty.correlation}}));
}

}  // namespace yudo

// [[Rcpp::export(rng = false)]]
std::vector<bool> cpp_aliased(SEXP model) { return yudo::aliased_in(yudo::Model(model), model); }

// A column for each predictor: its values if `link`, and otherwise those of its parameter.
// [[Rcpp::export(rng = false)]]
SEXP cpp_regression_parameters(SEXP fit, SEXP rows, bool link) {
  const yudo::OwnedRegression fitted = yudo::read_fitted_regression(fit, rows);
  const std::size_t count = fitted.design().rows;
  const yudo::Guard values(
      Rf_allocMatrix(REALSXP, static_cast<int>(count), static_cast<int>(fitted.predictor_count())));
  for (std::size_t k = 0; k < fitted.predictor_count(); ++k) {
    const yudo::Span<double> column = yudo::writable(values).subspan(k * count, count);
    link ? fitted.linear_predictor(k, column) : fitted.linked_parameter(k, column);
  }
  return values;
}

// At a boundary, the scores are those of the limiting model.
// [[Rcpp::export(rng = false)]]
SEXP cpp_regression_scores(SEXP fit) {
  const yudo::OwnedRegression fitted = yudo::read_fitted_regression(fit, R_NilValue);
  SEXP model = yudo::field(fit, "model");
  const yudo::RegressionLikelihood likelihood(fitted.design(), yudo::read_observations(model),
                                              yudo::coefficient_names(model));
  const yudo::Guard scores(Rf_allocMatrix(REALSXP, static_cast<int>(fitted.design().rows),
                                          static_cast<int>(fitted.coefficients().size())));
  likelihood.row_scores(fitted.coefficients(), yudo::writable(scores));
  return scores;
}

// The family and the parameters of the first row's distribution.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_regression_distribution(SEXP fit, SEXP rows) {
  const yudo::OwnedRegression fitted = yudo::read_fitted_regression(fit, rows);
  yudo::require_intact(fitted.design().rows > 0);
  const Rcpp::RObject family =
      yudo::write_family(fitted.family(), yudo::field(yudo::field(fit, "model"), "family"));
  Rcpp::NumericVector theta = Rcpp::wrap(fitted.parameters(0));
  std::vector<std::string> names;
  for (const yudo::Parameter& parameter : fitted.family().info().parameters)
    names.push_back(parameter.name);
  theta.names() = names;
  return yudo::named_list({{"family", family}, {"parameters", theta}});
}
