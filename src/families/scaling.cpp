#include "families/scaling.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "families/wrapped.h"

namespace yudo {
namespace {

constexpr std::array<Scaling, 4> kScalings = {{{0, 0}, {1, 0}, {-1, 0}, {0, 1}}};
constexpr std::size_t kMostParameters = 5;  // every combination of kScalings is tried

// Whether doubling the values and changing the parameters so leaves the tails as they were.
bool keeps_tails(const Family& family, Point theta, const std::vector<Scaling>& scalings,
                 const std::array<double, 2>& x, const std::array<double, 2>& tails) {
  for (std::size_t k = 0; k < theta.size(); ++k) {
    theta[k] = std::ldexp(theta[k], static_cast<int>(scalings[k].power)) + scalings[k].logs * kLog2;
    if (!family.info().parameters[k].admits(theta[k])) return false;
  }
  std::array<double, 2> found{};
  family.evaluate(Part::kUpperTail, theta, std::array{2 * x[0], 2 * x[1]}, {}, found);
  return std::abs(found[0] - tails[0]) + std::abs(found[1] - tails[1]) < 1e-10;
}

// The coordinates are the parameters, each in a unit that keeps its derivatives within range.
double unit_at(const Family& family, std::size_t k, Jets theta) {
  if (family.info().parameters[k].range.lower == 0 && theta[k].value() > 0) return theta[k].value();
  Point first(family.info().parameters.size());
  for (std::size_t j = 0; j < first.size(); ++j) first[j] = theta[j].value();
  return family.unit(k, first);
}

}  // namespace

Point ordinary_point(const FamilyInfo& family) {
  Point theta;
  for (const Parameter& parameter : family.parameters) {
    const double share = 1 / (2.3 + 0.31 * static_cast<double>(theta.size()));
    theta.push_back(parameter.range.upper < kInf ? share * parameter.range.upper : 1 + share);
  }
  return theta;
}

std::optional<std::vector<Scaling>> scalings_of(const Family& family) {
  const Point theta = ordinary_point(family.info());
  if (theta.size() > kMostParameters) return {};
  const std::array<double, 2> x = {0.7, 1.9};
  std::array<double, 2> tails{};
  family.evaluate(Part::kUpperTail, theta, x, {}, tails);
  std::vector<Scaling> scalings(theta.size());
  for (std::size_t choice = 1; choice < std::size_t{1} << (2 * theta.size()); ++choice) {
    for (std::size_t k = 0; k < theta.size(); ++k) scalings[k] = kScalings[(choice >> (2 * k)) % 4];
    if (keeps_tails(family, theta, scalings, x, tails)) return scalings;
  }
  return {};
}

// A log tail, or the log density of u = log y, stays the same when u rises by 1 and each parameter
// moves at its `pace`. So its derivative in u is minus the sum of pace times slope.
Jet terms_less_threshold(const Family& family, Span<const Scaling> scalings, Part part, Jets inner,
                         Doubles y) {
  const std::size_t count = scalings.size();
  const std::size_t rows = y.size();
  std::vector<Jet> seeds;
  std::vector<Jet> coordinates;
  for (std::size_t k = 0; k < count; ++k) {
    const double unit = unit_at(family, k, inner);
    seeds.push_back(Jet::variable(inner[k].values(), k, unit));
    coordinates.push_back(inner[k] * (1 / unit));
  }
  const double unit_of_y = std::max(*std::max_element(y.begin(), y.end()), kSmallest);
  coordinates.push_back(inner[count] * (1 / unit_of_y));

  const Jet own = family.terms(part, seeds, {y});
  Jet all(rows, count + 1);
  std::fill(std::copy_n(own.data(), own.view().slots * rows, all.data()),
            all.data() + all.view().slots * rows, 0);
  const auto slot = [&](std::size_t k) { return all.data() + k * rows; };
  double* const slope = slot(slope_slot(count));
  double* const curvature = slot(curvature_slot(count, count));
  const auto subtract_along = [&](std::size_t k, const double* from, double* to) {
    const auto [power, logs] = scalings[k];
    if (power == 0 && logs == 0) return;
    const double per_unit = 1 / seeds[k].slope(k);
    const double* const values = seeds[k].data();
    const std::size_t stride = seeds[k].rows() == 1 ? 0 : 1;
    for (std::size_t i = 0; i < rows; ++i)
      to[i] -= (power * values[i * stride] + logs) * per_unit * from[i];
  };
  for (std::size_t j = 0; j < count; ++j) {
    const double* const in_j = slot(slope_slot(j));
    double* const mixed = slot(curvature_slot(count, j));
    subtract_along(j, in_j, slope);
    for (std::size_t i = 0; i < rows; ++i) mixed[i] = -scalings[j].power * in_j[i];
    for (std::size_t k = 0; k < count; ++k) subtract_along(k, slot(curvature_slot(j, k)), mixed);
    subtract_along(j, mixed, curvature);
  }

  // From u to the threshold. At or below that, a term does not change with it.
  const double jacobian = part == Part::kDensity ? 1 : 0;
  for (std::size_t i = 0; i < rows; ++i) {
    const double change = y[i] > 0 && y[i] < kInf ? -unit_of_y / y[i] : 0;
    const double in_u = slope[i] - jacobian;
    slope[i] = in_u * change;
    curvature[i] = (curvature[i] - in_u) * change * change;
    for (std::size_t j = 0; j < count; ++j) slot(curvature_slot(count, j))[i] *= change;
  }
  return composed(all, coordinates);
}

}  // namespace yudo
