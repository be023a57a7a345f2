#include "regression/design.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "families/registry.h"
#include "families/submodels.h"
#include "kernels/reduce.h"

namespace yudo {
namespace {

const Predictor* predictor_of(const Design& design, std::size_t parameter) {
  const auto found =
      std::find_if(design.predictors.begin(), design.predictors.end(),
                   [&](const Predictor& each) { return each.parameter == parameter; });
  return found != design.predictors.end() ? &*found : nullptr;
}

// A family's main parameter, with the power of it that the name stands for.
std::pair<std::size_t, double> main_of(const FamilyInfo& family) {
  for (std::size_t i = 0; i < family.parameters.size(); ++i) {
    const Parameter& parameter = family.parameters[i];
    if (!parameter.alias.empty() && parameter.alias == family.main_parameter)
      return {i, parameter.alias_power};
  }
  return {family.index_of(family.main_parameter), 1};
}

// For a parameter that has overflowed, or rounded to an end of its range.
double nearest_inside(double value, Interval range) {
  constexpr double kGreatest = 1e300;
  const auto beside = [](double end, double side) {
    if (std::isinf(end)) return -side * kGreatest;
    return end + side * std::max(1 / kGreatest, kEpsilon * std::abs(end));
  };
  return std::clamp(value, beside(range.lower, 1), beside(range.upper, -1));
}

}  // namespace

double Predictor::at(std::size_t row, Doubles coefficients) const {
  double value = entry(offset, row, 0);
  for (std::size_t j = 0; j < x.width(); ++j) value += x.at(row, j) * coefficients[first + j];
  return value;
}

const Predictor* Design::predictor_at(std::size_t index) const {
  for (const Predictor& predictor : predictors) {
    if (predictor.first <= index && index < predictor.first + predictor.x.width())
      return &predictor;
  }
  return nullptr;
}

InverseLink Design::inverse_link(const Predictor& predictor) const {
  const Interval range = parameter_of(predictor).range;
  if (predictor.link == LinkKind::kIdentity) return {predictor.link, range};
  if (range.lower == -kInf && range.upper == kInf) return {predictor.link, range, 0, 1, 1, true};
  if (predictor.link != LinkKind::kLog)
    return {predictor.link, range, range.lower, range.upper - range.lower};
  if (range.lower == -kInf) return {predictor.link, range, range.upper, -1};
  return {predictor.link, range, range.lower, 1, 1 / predictor.power};
}

double Design::link(const Predictor& predictor, double parameter) const {
  const InverseLink inverse = inverse_link(predictor);
  const double x = (parameter - inverse.origin) / inverse.width;
  switch (predictor.link) {
    case LinkKind::kLog:
      return std::log(x) / inverse.rate;
    case LinkKind::kLogit:
      return std::log(x) - std::log1p(-x);
    case LinkKind::kProbit:
      return normal_quantile(x, Tail::kLower);
    case LinkKind::kCloglog:
      return std::log(-std::log1p(-x));
    default:
      return x;
  }
}

Design in_log_odds(Design design) {
  const std::string& name = design.family->info().in_log_odds;
  if (!name.empty() && !design.predictors.empty() &&
      design.predictors[0].link != LinkKind::kIdentity)
    design.family = &built_in_family(name);
  return design;
}

double combination(const ModelMatrix& x, std::size_t row, Doubles coefficients) {
  constexpr double kRounding = 1e-10;  // of a direction that a decomposition has found
  double sum = 0;
  double size = 0;
  for (std::size_t j = 0; j < x.width(); ++j) {
    if (coefficients[j] == 0) continue;
    sum += x.at(row, j) * coefficients[j];
    size += std::abs(x.at(row, j) * coefficients[j]);
  }
  return std::abs(sum) > kRounding * size ? sum : 0;
}

int Design::edge(const Predictor& predictor, std::size_t row) const {
  for (const Point& direction : directions) {
    const double move = combination(predictor.x, row, predictor.own(direction));
    if (move != 0) return move > 0 ? 1 : -1;
  }
  return 0;
}

void Design::predict(const Predictor& predictor, const ColumnBlock& block,
                     const double* coefficients, std::size_t first, Span<double> out) const {
  run(Combination{block.columns, coefficients, out.size(), out.data()}, {});
  for (std::size_t i = 0; i < out.size() && !predictor.offset.empty(); ++i)
    out[i] += predictor.offset[first + i];
  for (std::size_t i = 0; i < out.size() && !directions.empty(); ++i) {
    if (const int sign = edge(predictor, first + i)) out[i] = sign * predictor.far();
  }
}

std::optional<Jet> Design::parameter(const Predictor& predictor, Doubles values,
                                     std::optional<std::size_t> coordinate) const {
  const std::size_t count = values.size();
  Jet jet(count, coordinate ? *coordinate + 1 : 0);
  InverseLink kernel = inverse_link(predictor);
  kernel.values = jet.data();
  if (coordinate) {
    kernel.slopes = jet.data() + count * slope_slot(*coordinate);
    kernel.curvatures = jet.data() + count * curvature_slot(*coordinate, *coordinate);
    std::fill(kernel.values + count, kernel.slopes, 0);
    std::fill(kernel.slopes + count, kernel.curvatures, 0);
  }
  if (!run(kernel, {values})) return jet;
  for (std::size_t i = 0; i < count; ++i) {
    if (kernel.range.lower < kernel.values[i] && kernel.values[i] < kernel.range.upper) continue;
    FixedJet<double, 1> found = kernel.at(values[i]);
    if (std::isnan(values[i])) return {};
    if (!parameter_of(predictor).admits(found.value()))
      found = nearest_inside(found.value(), kernel.range);
    kernel.values[i] = found.value();
    if (!coordinate) continue;
    kernel.slopes[i] = found.slope(0);
    kernel.curvatures[i] = found.curvature(0, 0);
  }
  return jet;
}

std::optional<SubmodelDesign> at_submodel(const Design& design, const Submodel& submodel,
                                          std::size_t coefficients) {
  const FamilyInfo& info = design.family->info();
  const auto is_function = [](const Restriction& each) {
    return each.map != nullptr || each.function != nullptr;
  };
  if (!lies_at_edge(info, submodel) ||
      std::any_of(submodel.restrictions.begin(), submodel.restrictions.end(), is_function))
    return {};
  const Family& smaller = family_of(submodel);
  const std::size_t fewer = smaller.info().parameters.size();
  const std::vector<std::size_t> sources = sources_in(info, submodel);
  const Point restricted = restricted_values(info, submodel);
  SubmodelDesign result{{&smaller,
                         Fixed(fewer, kNaN),
                         {},
                         design.rows,
                         design.directions,
                         design.submodels,
                         design.chunks},
                        {}};
  result.design.submodels.push_back(submodel.family);
  std::vector<bool> is_given(fewer);
  const auto carry = [&](Predictor predictor, std::size_t parameter, double power) {
    predictor.parameter = parameter;
    predictor.power = power;
    is_given[parameter] = result.design.parameter_of(predictor).regular || predictor.is_constant();
    result.design.predictors.push_back(std::move(predictor));
  };
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (predictor_of(design, i) != nullptr) continue;
    if (sources[i] == fewer) return {};
    result.design.fixed[sources[i]] = design.fixed[i];
    is_given[sources[i]] = true;
  }
  for (const Predictor& predictor : design.predictors) {
    const std::size_t i = predictor.parameter;
    if (sources[i] < fewer) {
      carry(predictor, sources[i], predictor.power);
      continue;
    }
    if (std::isnan(restricted[i])) continue;  // it no longer matters
    const double end = design.link(predictor, restricted[i]);
    if (!std::isinf(end) || !predictor.x.has_intercept()) return {};
    result.directions.emplace_back(coefficients)[predictor.first] = end > 0 ? 1 : -1;
    // A scale that grows with a shape, as a Lomax's does, keeps its covariates in the limit.
    const auto [main, power] = main_of(smaller.info());
    const bool is_unclaimed = std::find(sources.begin(), sources.end(), main) == sources.end();
    if (i == main_of(info).first && main < fewer && is_unclaimed) carry(predictor, main, power);
  }
  if (std::find(is_given.begin(), is_given.end(), false) != is_given.end()) return {};
  return result;
}

SelectedRows::SelectedRows(const Design& design, const Observations& data,
                           std::vector<std::size_t> rows)
    : design_(without_chunks(design)) {
  const auto gathered = [&](const double* from) {
    std::vector<double>& column = columns_.emplace_back(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) column[i] = from[rows[i]];
    return column.data();
  };
  design_.rows = rows.size();
  for (Predictor& predictor : design_.predictors) {
    predictor.x.rows = rows.size();
    for (const double*& column : predictor.x.columns) {
      if (column != nullptr) column = gathered(column);
    }
    if (!predictor.offset.empty())
      predictor.offset = {gathered(predictor.offset.data()), rows.size()};
  }
  data_ = select_rows(data, std::move(rows));
}

}  // namespace yudo
