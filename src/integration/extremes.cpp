#include "integration/extremes.h"

#include <algorithm>

#include "likelihood/sample_likelihood.h"

namespace yudo::integration {
namespace {

// Null unless the likelihood is that of a gev or gpd sample with some exact values.
const Sample* sample_of_extremes(const Integrand& integrand) {
  const Sample* sample = built_in_sample(*integrand.problem().likelihood);
  if (sample == nullptr || !sample->has_exact()) return nullptr;
  const std::string& family = sample->family().info().name;
  return family == "gev" || family == "gpd" ? sample : nullptr;
}

// A parameter's range, which is one point if it is held.
struct Extent {
  double lower, upper;
  std::optional<std::size_t> variable{};
  bool is_flat = false;  // free, and with no prior
};

// A gpd has no location, which is as if it were held at 0.
Extent extent_of(const Integrand& integrand, const std::string& name) {
  for (std::size_t i = 0; i < integrand.size(); ++i) {
    const auto [lower, upper] = integrand.range(i).end;
    if (integrand.name(i) == name) return {lower, upper, i, !integrand.has_own_prior(i)};
  }
  const Problem& problem = integrand.problem();
  for (std::size_t k = 0; k < problem.fixed.size(); ++k) {
    if (problem.likelihood->parameters()[k].name == name)
      return {problem.fixed[k], problem.fixed[k]};
  }
  return {0, 0};
}

double weight_at(const Values& values, double x) {
  double weight = 0;
  for (std::size_t i = 0; i < values.count(); ++i) {
    if (values.x[i] == x) weight += values.weight(i);
  }
  return weight;
}

// At a distance d below the upper end, the density goes as d^(-1 / shape - 1) and the upper tail as
// d^(-1 / shape). Their product has a finite area only while its power is above -1.
void check_greatest(const Integrand& integrand, const Sample& sample) {
  const double greatest = sample.exact().summary.max;
  const double tied = weight_at(sample.exact(), greatest);
  if (tied <= 1 || sample.covered().upper > greatest) return;
  const double beyond = weight_at(sample.censored().above.view(), greatest) +
                        weight_at(sample.censored().between.view(), greatest);
  const Extent location = extent_of(integrand, "location");
  const Extent scale = extent_of(integrand, "scale");
  const Extent shape = extent_of(integrand, "shape");
  const double critical = std::min(-(tied + beyond) / (tied - 1), shape.upper);
  if (shape.variable && shape.lower <= critical &&
      location.lower - scale.lower / shape.lower < greatest &&
      greatest < location.upper - scale.upper / critical) {
    throw Divergence{*shape.variable, kLeft, critical};
  }
}

// With k of n values tied at the least, the integral over a gev's location goes as
// gamma(k + (k - 1) shape) scale^(1 - k + (n - k) / shape), apart from slower factors.
void check_least(const Integrand& integrand, const Sample& sample) {
  const double least = sample.exact().summary.min;
  const double tied = weight_at(sample.exact(), least);
  const Extent location = extent_of(integrand, "location");
  if (tied <= 1 || sample.covered().lower < least) return;
  if (!(location.lower <= least && least < location.upper)) return;
  const Extent scale = extent_of(integrand, "scale");
  const Extent shape = extent_of(integrand, "shape");
  if (shape.is_flat && shape.upper == kInf) throw Divergence{*shape.variable, kRight, kInf};
  if (scale.is_flat && scale.lower == 0 && shape.upper > 0 &&
      (tied - 2) * shape.upper > sample.weight() - tied) {
    throw Divergence{*scale.variable, kLeft, 0};
  }
}

}  // namespace

void check_extremes(const Integrand& integrand) {
  const Sample* sample = sample_of_extremes(integrand);
  // A user's prior may be 0 wherever the trouble is.
  if (sample == nullptr || !integrand.is_native()) return;
  check_greatest(integrand, *sample);
  check_least(integrand, *sample);
}

bool vanishes_at_support(const Integrand& integrand, Doubles x) {
  if (sample_of_extremes(integrand) == nullptr) return false;
  const Extent shape = extent_of(integrand, "shape");
  return (shape.variable ? x[*shape.variable] : shape.lower) > 0;
}

// Either tail of the shape's marginal is a power near 3 - n.
bool falls_with_shape(const Integrand& integrand) {
  const Sample* sample = sample_of_extremes(integrand);
  return sample != nullptr && integrand.is_native() && sample->windows().empty() &&
         sample->exact().summary.weight >= 10;
}

}  // namespace yudo::integration
