#include "regression/fitted_regression.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/errors.h"

namespace yudo {
namespace {

void predict_rows(const Design& design, const Predictor& predictor, Doubles coefficients,
                  std::size_t first, Span<double> out) {
  ColumnBlock block;
  for (std::size_t i = 0; i < out.size(); i += kJetRows) {
    block.view(predictor.x, first + i);
    design.predict(predictor, block, predictor.own(coefficients).data(), first + i,
                   out.subspan(i, std::min(kJetRows, out.size() - i)));
  }
}

// A row with a missing covariate has NaN.
Jet parameter_or_end(const Design& design, const Predictor& predictor, std::vector<double> values) {
  const std::vector<double> given = values;
  for (double& value : values) value = unless_missing(value, 0);
  Jet parameter = design.parameter(predictor, values, {}).value_or(Jet(given));
  const InverseLink link = design.inverse_link(predictor);
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (std::isnan(given[i])) parameter.data()[i] = kNaN;
    if (design.directions.empty() || std::abs(given[i]) != predictor.far()) continue;
    const double end = link.at(given[i] * kInf).value();
    if (design.parameter_of(predictor).admits(end)) parameter.data()[i] = end;
  }
  return parameter;
}

}  // namespace

FittedRegression::FittedRegression(Design design, const LimitingModel& limit)
    : whole_(std::move(design)), limit_(whole_), coefficients_(limit.coefficients) {
  whole_.directions = limit_.directions = limit.directions;
  for (const std::string& name : limit.submodels) {
    std::optional<SubmodelDesign> smaller;
    for (const Submodel& submodel : limit_.family->info().submodels) {
      if (!smaller && submodel.family == name)
        smaller = at_submodel(limit_, submodel, coefficients_.size());
    }
    if (!smaller) throw InputError("This fit has been altered. Make it again.");
    whole_.directions.insert(whole_.directions.end(), smaller->directions.begin(),
                             smaller->directions.end());
    limit_ = std::move(smaller->design);
  }
}

std::vector<Jet> FittedRegression::parameters(std::size_t first, std::size_t count) const {
  std::vector<Jet> theta(limit_.fixed.begin(), limit_.fixed.end());
  for (const Predictor& predictor : limit_.predictors) {
    std::vector<double> values(predictor.is_constant() ? 1 : count);
    predict_rows(limit_, predictor, coefficients_, first, values);
    theta[predictor.parameter] = parameter_or_end(limit_, predictor, std::move(values));
  }
  return theta;
}

Point FittedRegression::parameters(std::size_t row) const {
  Point theta;
  for (const Jet& parameter : parameters(row, 1)) theta.push_back(parameter.value());
  return theta;
}

double FittedRegression::in_the_limit(std::size_t row, double quantity) const {
  constexpr double kStandsForInfinity = 1e40;  // a root of Predictor::far() on any link
  const auto is_infinite = [&](const Predictor& each) { return limit_.edge(each, row) != 0; };
  if (std::none_of(limit_.predictors.begin(), limit_.predictors.end(), is_infinite))
    return quantity;
  if (std::abs(quantity) > kStandsForInfinity) return quantity * kInf;
  return std::abs(quantity) < 1 / kStandsForInfinity ? 0 : quantity;
}

void FittedRegression::linear_predictor(std::size_t k, Span<double> out) const {
  const Predictor& predictor = whole_.predictors[k];
  predict_rows(whole_, predictor, coefficients_, 0, out);
  for (double& value : out) {
    if (!whole_.directions.empty() && std::abs(value) == predictor.far()) value *= kInf;
  }
}

void FittedRegression::linked_parameter(std::size_t k, Span<double> out) const {
  linear_predictor(k, out);
  InverseLink link = whole_.inverse_link(whole_.predictors[k]);
  link.rate = 1;
  for (double& value : out) value = link.at(value).value();
}

Point parameters_at(const Design& design, std::size_t row, Doubles coefficients) {
  Point theta = design.fixed;
  for (const Predictor& predictor : design.predictors) {
    // A profile can follow a shape far past the value at which it has reached its limit.
    const double reach = design.parameter_of(predictor).is_shape ? predictor.far() : kInf;
    const double value = std::clamp(predictor.at(row, coefficients), -reach, reach);
    theta[predictor.parameter] = design.inverse_link(predictor).at(value).value();
  }
  return theta;
}

}  // namespace yudo
