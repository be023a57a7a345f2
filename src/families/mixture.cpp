#include "families/mixture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "families/mixture_terms.h"
#include "families/registry.h"
#include "kernels/order.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// Weights that add up to 1 may pass it by their rounding errors.
constexpr double kWeightRounding = 16 * kEpsilon;

bool is_among(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::string mixture_name(const Wrapping& wrapping) {
  const std::string& first = wrapping.bases[0]->info().name;
  std::string listed;
  bool alike = true;
  for (const SharedFamily& base : wrapping.bases) {
    listed += (listed.empty() ? "" : "_and_") + base->info().name;
    alike = alike && base->info().name == first;
  }
  std::string name =
      "mixture_of_" + (alike ? std::to_string(wrapping.bases.size()) + "_" + first : listed);
  for (const std::string& common : wrapping.common)
    name += (common == wrapping.common[0] ? "_with_common_" : "_and_") + common;
  return name;
}

void check_component(const Family& component, const FamilyInfo& first) {
  const FamilyInfo& info = component.info();
  const auto refuse = [&](const std::string& reason) {
    throw InputError("`family` has " + info.name + ", " + reason);
  };
  if (mixture_within(component) != nullptr) refuse("a mixture. List its components instead.");
  if (info.support.circular) refuse("whose values are angles, which have no order to mix them in.");
  if (info.inflates_zero && !info.support.discrete) {
    refuse(
        "whose mass on one point no component could claim as its own. Wrap the mixture instead, as "
        "in hurdle_family(mixture_family(...)).");
  }
  if (info.support.discrete != first.support.discrete)
    refuse("and " + first.name + ", but counts and measurements cannot be mixed.");
  if (info.support.sized != first.support.sized)
    refuse("and " + first.name + ", but all the components must take `size`, or none.");
}

// The values that any component can give.
Support joint_support(const Wrapping& wrapping) {
  Support support = wrapping.bases[0]->info().support;
  for (const SharedFamily& base : wrapping.bases) {
    const Support& own = base->info().support;
    support.range = {std::min(support.range.lower, own.range.lower),
                     std::max(support.range.upper, own.range.upper)};
    support.includes_ends = support.includes_ends && own.includes_ends;
    support.moves = support.moves || own.moves;
  }
  return support;
}

Parameter numbered(Parameter parameter, std::size_t component) {
  const std::string suffix = "_" + std::to_string(component + 1);
  parameter.name += suffix;
  if (!parameter.alias.empty()) parameter.alias += suffix;
  return parameter;
}

// Each component's own parameters and then its weight, and at the end those that are common.
MixtureLayout lay_out(const Wrapping& wrapping, FamilyInfo& info) {
  const std::size_t size = wrapping.bases.size();
  MixtureLayout layout{std::vector<std::vector<std::size_t>>(size)};
  for (std::size_t j = 0; j < size; ++j) {
    for (const Parameter& parameter : wrapping.bases[j]->info().parameters) {
      layout.parameters[j].push_back(info.parameters.size());
      if (!is_among(wrapping.common, parameter.name))
        info.parameters.push_back(numbered(parameter, j));
    }
    if (j + 1 == size) break;
    layout.weights.push_back(info.parameters.size());
    info.parameters.push_back(numbered(as_shape(probability("weight")), j));
  }
  for (std::size_t j = 0; j < size; ++j) {
    const std::vector<Parameter>& own = wrapping.bases[j]->info().parameters;
    for (std::size_t a = 0; a < own.size(); ++a) {
      if (!is_among(wrapping.common, own[a].name)) continue;
      const std::size_t index = layout.parameters[j][a] = info.index_of(own[a].name);
      if (index == info.parameters.size()) info.parameters.push_back(own[a]);
      const Interval range = info.parameters[index].range;
      if (range.lower != own[a].range.lower || range.upper != own[a].range.upper)
        throw InputError("`common` has `" + own[a].name + "`, whose range differs by component.");
    }
  }
  layout.count = info.parameters.size();
  return layout;
}

// The quartiles of counts, if each one's mass is spread over the unit about it. They are in the
// order of the counts' own, but are never tied.
void smooth_quartiles(const Family& family, Doubles theta, Doubles size, Doubles p,
                      Span<double> x) {
  std::vector<double> up_to(x.size());
  std::vector<double> masses(x.size());
  family.evaluate_plain(Part::kLowerTail, theta, x, size, up_to);
  family.evaluate_plain(Part::kDensity, theta, x, size, masses);
  for (std::size_t i = 0; i < x.size(); ++i)
    x[i] += masses[i] > 0 ? 0.5 - (up_to[i] - p[i]) / masses[i] : 0;
}

}  // namespace

std::vector<double> MixtureLayout::weights_of(Doubles theta) const {
  std::vector<double> all;
  for (const std::size_t i : weights) all.push_back(theta[i]);
  const double last = 1 - std::accumulate(all.begin(), all.end(), 0.0);
  all.push_back(last < 0 && last > -kWeightRounding ? 0 : last);
  return all;
}

std::vector<Jet> MixtureLayout::weights_of(Jets theta) const {
  std::vector<Jet> all;
  Jet last = 1;
  for (const std::size_t i : weights) {
    all.push_back(theta[i]);
    last = last - theta[i];
  }
  for (double& weight : Span<double>(last.data(), last.rows()))
    weight = weight < 0 && weight > -kWeightRounding ? 0 : weight;
  all.push_back(std::move(last));
  return all;
}

bool Mixture::are_alike(std::size_t i, std::size_t j) const {
  return component(i).info().name == component(j).info().name;
}

bool Mixture::is_common(const Parameter& parameter) const {
  return is_among(wrapping().common, parameter.name);
}

Quartiles Mixture::quartiles(std::size_t j, Doubles own) const {
  constexpr std::array kQuartiles = {0.25, 0.5, 0.75};
  constexpr double kTrials = 100;  // for counts out of a size, whose order hardly depends on it
  const Support& support = info().support;
  const Doubles size(&kTrials, support.sized ? 1 : 0);
  std::array<double, kQuartiles.size()> x{};
  component(j).quantile(Tail::kLower, own, kQuartiles, size, x);
  if (support.discrete) smooth_quartiles(component(j), own, size, kQuartiles, x);
  const bool on_logs = is_on_logs(support);
  return {x[1], on_logs ? std::log(x[2] / x[0]) : x[2] - x[0]};
}

double Mixture::spread_ratio(Doubles theta) const {
  if (info().support.discrete) return 1;
  Interval spreads{kInf, 0};
  for (std::size_t j = 0; j < size(); ++j) {
    const double spread = quartiles(j, layout_.parameters_of(j, theta)).spread;
    if (!(spread > 0 && spread < kInf)) return kInf;
    spreads = {std::min(spreads.lower, spread), std::max(spreads.upper, spread)};
  }
  return spreads.upper / spreads.lower;
}

double Mixture::disorder(Doubles theta, Doubles fixed) const {
  const bool on_logs = is_on_logs(info().support);
  std::vector<std::pair<std::size_t, Quartiles>> earlier;
  double worst = -kInf;
  for (std::size_t j = 0; j < size(); ++j) {
    const std::size_t main =
        info().index_of(component(j).info().main_parameter + "_" + std::to_string(j + 1));
    if (main < layout_.count && !is_free(entry(fixed, main, kNaN))) continue;
    const Quartiles own = quartiles(j, layout_.parameters_of(j, theta));
    for (const auto& [i, other] : earlier) {
      if (!are_alike(i, j)) continue;
      const double gap = on_logs ? std::log(other.median / own.median) : other.median - own.median;
      const double lead = gap != 0 ? gap : other.spread - own.spread;
      worst = std::fmax(worst, lead / (other.spread + own.spread));
    }
    earlier.emplace_back(j, own);
  }
  return worst;
}

Interval Mixture::support(Doubles theta, double size) const {
  const std::vector<double> weights = layout_.weights_of(theta);
  Interval all{kInf, -kInf};
  for (std::size_t j = 0; j < weights.size() && weights.back() >= 0; ++j) {
    if (weights[j] == 0) continue;
    const Interval own = component(j).support(layout_.parameters_of(j, theta), size);
    all = {std::min(all.lower, own.lower), std::max(all.upper, own.upper)};
  }
  return all;
}

Jet Mixture::terms(Part part, Jets theta, const Values& rows) const {
  return mixture_terms(*this, part, theta, rows);
}

std::unique_ptr<Sum> Mixture::prepared_sum(const Values& values) const {
  return is_native() ? mixture_sum(*this, values) : nullptr;
}

void Mixture::draw(Random& random, Doubles theta, Doubles size, Span<double> x) const {
  const std::vector<double> weights = layout_.weights_of(theta);
  std::vector<std::vector<std::size_t>> members(weights.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    double left = random.uniform();
    std::size_t j = 0;
    for (; j + 1 < weights.size() && left > weights[j]; ++j) left -= weights[j];
    members[j].push_back(i);
  }
  for (std::size_t j = 0; j < weights.size(); ++j) {
    if (members[j].empty()) continue;
    Table own = rows_at({Doubles(x), {}, size}, members[j]);
    component(j).draw(random, layout_.parameters_of(j, theta), own.size, own.x);
    for (std::size_t k = 0; k < own.x.size(); ++k) x[members[j][k]] = own.x[k];
  }
}

// The mixture's quantile lies among its components'. Those of a user's family may be slow.
std::vector<double> Mixture::rough_quantiles(Tail tail, Doubles theta, Doubles p,
                                             Doubles size) const {
  if (!is_native()) return {};
  const std::vector<double> weights = layout_.weights_of(theta);
  std::vector<double> means(p.size());
  std::vector<double> own(p.size());
  for (std::size_t j = 0; j < weights.size(); ++j) {
    if (weights[j] == 0) continue;
    component(j).quantile(tail, layout_.parameters_of(j, theta), p, size, own);
    for (std::size_t i = 0; i < p.size(); ++i) means[i] += weights[j] * own[i];
  }
  for (double& x : means)
    x = !std::isfinite(x) ? kNaN : info().support.discrete ? std::round(x) : x;
  return means;
}

KnownMoments Mixture::moments(Doubles theta, double size) const {
  std::vector<KnownMoments> each;
  for (std::size_t j = 0; j < layout_.parameters.size(); ++j)
    each.push_back(component(j).moments(layout_.parameters_of(j, theta), size));
  return mixture_moments(layout_.weights_of(theta), each);
}

std::vector<Point> Mixture::guesses(const Values& values, const Fixed& fixed) const {
  constexpr std::size_t kMostLabellings = 24;
  const Sketch sketch(values);
  const auto count = static_cast<double>(size());
  std::vector<std::size_t> places(size());
  std::iota(places.begin(), places.end(), 0);
  double left = 1;  // for the weights that are free
  for (const std::size_t i : layout_.weights) left -= unless_missing(fixed[i], 0);
  std::vector<Point> points;
  do {
    Point point(layout_.count, left / count);
    for (std::size_t j = 0; j < size(); ++j) {
      const Support& support = component(j).info().support;
      const double from = sketch.quantile(static_cast<double>(places[j]) / count);
      const double to = sketch.quantile(static_cast<double>(places[j] + 1) / count);
      const auto rows =
          rows_where(values, [&](double x) { return from <= x && x <= to && support.contains(x); });
      const Point own = guesses_from(component(j), rows_at(values, rows),
                                     layout_.parameters_of(j, Doubles(fixed)))[0];
      for (std::size_t a = 0; a < own.size(); ++a) point[layout_.parameters[j][a]] = own[a];
    }
    points.push_back(std::move(point));
  } while (points.size() < kMostLabellings && std::next_permutation(places.begin(), places.end()));
  return points;
}

double Mixture::unit(std::size_t index, Doubles theta) const {
  for (std::size_t j = 0; j < size(); ++j) {
    const std::vector<std::size_t>& own = layout_.parameters[j];
    const auto found = std::find(own.begin(), own.end(), index);
    if (found == own.end()) continue;
    return component(j).unit(static_cast<std::size_t>(found - own.begin()),
                             layout_.parameters_of(j, theta));
  }
  return 1;
}

// No one component need cover the data.
Interval Mixture::feasible(std::size_t index, Doubles theta, Interval /*covered*/) const {
  Interval range = info().parameters[index].range;
  const std::vector<std::size_t>& weights = layout_.weights;
  if (std::find(weights.begin(), weights.end(), index) == weights.end()) return range;
  for (const std::size_t i : weights) range.upper -= i == index ? 0 : unless_missing(theta[i], 0);
  return range;
}

SharedFamily mixture(const Wrapping& wrapping) {
  if (wrapping.bases.size() > kMostComponents)
    throw InputError("A mixture has at most " + std::to_string(kMostComponents) + " components.");
  for (const SharedFamily& base : wrapping.bases) check_component(*base, wrapping.bases[0]->info());
  FamilyInfo info{mixture_name(wrapping), {}, {}, joint_support(wrapping)};
  info.unbounded = !info.support.discrete;
  info.role = Role::kByName;
  MixtureLayout layout = lay_out(wrapping, info);
  return std::make_shared<Mixture>(wrapping, std::move(info), std::move(layout));
}

const Mixture* mixture_within(const Family& family) {
  const auto* made = dynamic_cast<const WrappedFamily*>(&family);
  if (made == nullptr) return nullptr;
  const auto* found = dynamic_cast<const Mixture*>(made);
  return found != nullptr ? found : mixture_within(made->base());
}

SharedFamily with_mixture_replaced(const Family& family, SharedFamily replacement) {
  if (mixture_within(family) == &family) return replacement;
  Wrapping wrapping = dynamic_cast<const WrappedFamily&>(family).wrapping();
  wrapping.bases[0] = with_mixture_replaced(*wrapping.bases[0], std::move(replacement));
  return wrapped(wrapping);
}

}  // namespace yudo
