#include "families/wrapped.h"

#include <algorithm>
#include <cmath>

#include "families/from_tail.h"
#include "families/registry.h"
#include "families/submodels.h"
#include "kernels/statistics.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// One slot of a jet, for each row.
struct SlotColumn {
  SlotColumn(const Jet& jet, std::size_t slot) : stride(jet.rows() == 1 ? 0 : 1) {
    if (slot >= slot_count(jet.coordinates())) return;
    const double* first = jet.data() + slot * jet.rows();
    if (std::any_of(first, first + jet.rows(), [](double x) { return x != 0; })) data = first;
  }

  double operator[](std::size_t row) const { return data[row * stride]; }

  const double* data = nullptr;  // null if it is 0 in every row, as most are
  std::size_t stride;
};

// The derivatives of the inner function `index` that are not 0.
struct Slope {
  std::size_t index, coordinate;
  SlotColumn values;
};

// Adds outer's slope in each inner function times the derivatives of that.
void add_linear_terms(const Jet& outer, Jets inner, Jet& result) {
  const std::size_t rows = result.rows();
  for (std::size_t a = 0; a < inner.size(); ++a) {
    const SlotColumn slope(outer, slope_slot(a));
    for (std::size_t k = 1; slope.data != nullptr && k < inner[a].view().slots; ++k) {
      const SlotColumn own(inner[a], k);
      if (own.data == nullptr) continue;
      double* out = result.data() + k * rows;
      for (std::size_t i = 0; i < rows; ++i) out[i] += slope[i] * own[i];
    }
  }
}

// Adds outer's curvature in each pair of inner functions times their slopes.
void add_quadratic_terms(const Jet& outer, Jets inner, Jet& result) {
  std::vector<Slope> slopes;
  for (std::size_t a = 0; a < inner.size(); ++a) {
    for (std::size_t j = 0; j < inner[a].coordinates(); ++j) {
      if (const SlotColumn own(inner[a], slope_slot(j)); own.data != nullptr)
        slopes.push_back({a, j, own});
    }
  }
  const std::size_t rows = result.rows();
  for (const Slope& first : slopes) {
    for (const Slope& second : slopes) {
      if (second.coordinate > first.coordinate) continue;
      const SlotColumn curvature(outer, curvature_slot(first.index, second.index));
      if (curvature.data == nullptr) continue;
      double* out = result.data() + curvature_slot(first.coordinate, second.coordinate) * rows;
      for (std::size_t i = 0; i < rows; ++i)
        out[i] += curvature[i] * first.values[i] * second.values[i];
    }
  }
}

template <class Function>
Jet in_any_coordinates(Jets theta, Function function) {
  if (coordinates_of(theta) <= theta.size()) return function(theta);
  std::vector<Jet> own;
  for (const Jet& parameter : theta) own.push_back(Jet::variable(parameter.values(), own.size()));
  return composed(function(own), theta);
}

std::vector<double> part_at(const Family& family, Part part, Doubles theta, Doubles x,
                            Doubles size) {
  std::vector<double> logs(x.size());
  family.evaluate(part, theta, x, size, logs);
  return logs;
}

}  // namespace

WrappedFamily::WrappedFamily(Wrapping wrapping, FamilyInfo info)
    : wrapping_(std::move(wrapping)), info_(std::move(info)) {
  for (const SharedFamily& each : wrapping_.bases) is_native_ = is_native_ && each->is_native();
  for (std::size_t i = 0; i < info_.parameters.size(); ++i) {
    const std::string& name = info_.parameters[i].name;
    if (info_.index_of(name) == i) continue;
    throw InputError("`family` is " + base().info().name + ", which has a parameter `" + name +
                     "` already, so the " + info_.name + " family would have two.");
  }
}

void WrappedFamily::evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                             Span<double> logs) const {
  const std::vector<Jet> constants(theta.begin(), theta.end());
  const Values rows{x, {}, size};
  const std::size_t most = is_native_ ? 8 * kJetRows : x.size();  // R is called once
  for (std::size_t first = 0; first < x.size(); first += most) {
    const Jet found = terms(part, constants, rows.stretch(first, std::min(most, x.size() - first)));
    std::copy_n(found.data(), found.rows(), logs.begin() + first);
  }
}

void WrappedFamily::quantile(Tail tail, Doubles theta, Doubles p, Doubles size,
                             Span<double> x) const {
  if (size.size() > 1) {
    for (std::size_t i = 0; i < p.size(); ++i)
      quantile(tail, theta, p.subspan(i, 1), size.subspan(i, 1), x.subspan(i, 1));
    return;
  }
  const Support range{support(theta, entry(size, 0, kNaN)), true, info_.support.discrete};
  std::transform(p.begin(), p.end(), x.begin(), [&](double share) {
    if (std::isnan(share)) return share;
    return (share == 0) == (tail == Tail::kLower) ? range.range.lower : range.range.upper;
  });
  // Each quantile of a continuous distribution comes from its smaller tail, which has the digits.
  for (const Tail used : {tail, opposite(tail)}) {
    const std::vector<std::size_t> rows = rows_where(Values{p}, [&](double share) {
      return 0 < share && share < 1 && (range.discrete || share <= 0.5) == (used == tail);
    });
    if (rows.empty()) continue;
    std::vector<double> shares = rows_at(Values{p}, rows).x;
    for (double& share : shares) share = used == tail ? share : 1 - share;
    const std::vector<double> found = quantiles_from_tail(
        [&](Doubles at) { return part_at(*this, part_of(used), theta, at, size); },
        [&](Doubles at) { return part_at(*this, Part::kDensity, theta, at, size); }, range, used,
        shares, rough_quantiles(used, theta, shares, size));
    for (std::size_t k = 0; k < rows.size(); ++k) x[rows[k]] = found[k];
  }
}

double WrappedFamily::unit(std::size_t index, Doubles theta) const {
  const Doubles own = of_base(theta);
  return index < own.size() ? base().unit(index, own) : 1;
}

FamilyInfo wrapped_info(const Wrapping& wrapping, const std::vector<Parameter>& added) {
  const FamilyInfo& base = wrapping.bases[0]->info();
  FamilyInfo info{
      wrapping.wrapper + "_" + base.name, {}, base.parameters, base.support, base.main_parameter};
  info.parameters.insert(info.parameters.end(), added.begin(), added.end());
  if (base.support.circular)
    throw InputError("`family` is " + base.name + ", whose values are angles and have no ends.");
  info.unbounded = base.unbounded;
  if (base.threshold && base.threshold->reach == 0) info.threshold = base.threshold;
  info.role = Role::kByName;
  for (Submodel submodel : base.submodels) {
    try {
      const SharedFamily smaller = submodel.owned ? submodel.owned : unowned(family_of(submodel));
      submodel.owned = wrapped({wrapping.wrapper, {smaller}});
    } catch (const InputError&) {
      continue;  // the wrapper does not suit it
    }
    submodel.family = submodel.owned->info().name;
    info.submodels.push_back(std::move(submodel));
  }
  return info;
}

Submodel submodel_of(SharedFamily family, std::vector<Restriction> restrictions) {
  Submodel submodel{family->info().name, std::move(restrictions)};
  submodel.owned = std::move(family);
  return submodel;
}

Jet composed(const Jet& outer, Jets inner) {
  Jet result(outer.rows(), coordinates_of(inner));
  std::fill(std::copy_n(outer.data(), outer.rows(), result.data()),
            result.data() + result.view().slots * result.rows(), 0);
  add_linear_terms(outer, inner, result);
  add_quadratic_terms(outer, inner, result);
  return result;
}

Jet terms_of(const Family& family, Part part, Jets theta, const Values& rows) {
  return in_any_coordinates(theta, [&](Jets own) { return family.terms(part, own, rows); });
}

Jet terms_of(const Family& family, Part part, Jets theta, const Values& rows, Positions chosen) {
  std::vector<Jet> own;
  for (const Jet& parameter : theta) own.push_back(parameter.at(chosen));
  return terms_of(family, part, own, rows_at(rows, chosen).view());
}

Jet sum_at(const Sum& sum, Jets theta) {
  return in_any_coordinates(theta, [&](Jets own) { return sum.at(own); });
}

Table rows_at(const Values& rows, Positions chosen) {
  const auto gathered = [&](const Column& column) {
    std::vector<double> part(column.empty() ? 0 : chosen.size());
    for (std::size_t i = 0; i < part.size(); ++i) part[i] = column[chosen[i]];
    return part;
  };
  return {
      gathered(rows.x), gathered(rows.weights),
      rows.size.size() > 1 ? gathered(rows.size) : std::vector(rows.size.begin(), rows.size.end())};
}

std::vector<Point> guesses_from(const Family& family, const Table& table, Doubles fixed) {
  if (table.x.empty()) return {Point(fixed.size(), kNaN)};
  Values values = summarised(table);
  family.summarise(values);
  return family.guesses(values, {fixed.begin(), fixed.end()});
}

}  // namespace yudo
