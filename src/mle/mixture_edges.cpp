#include "mle/mixture_edges.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "families/registry.h"
#include "families/submodels.h"
#include "mle/boundary.h"
#include "mle/failure.h"
#include "mle/mixture_optimum.h"

namespace yudo {
namespace {

// A search that levels off ends closer than this to the value at its edge.
constexpr double kNearEdge = 0.01;

// The fit in other parameters, which to_larger() makes of each component's and of the weights.
template <class ToLarger>
Fit mapped(Fit fit, const MixtureLayout& own, const MixtureLayout& larger,
           const std::vector<std::size_t>& places, ToLarger to_larger) {
  std::vector<Jet> reduced;
  for (std::size_t i = 0; i < fit.estimate.size(); ++i)
    reduced.push_back(Jet::variable(fit.estimate[i], i, unless_missing(fit.uncertainty.se[i], 0)));
  std::vector<Jet> theta(larger.count, kNaN);
  for (const std::size_t i : larger.weights) theta[i] = 0;
  const std::vector<Jet> weights = own.weights_of(Jets(reduced));
  for (std::size_t j = 0; j < places.size(); ++j) {
    const std::vector<Jet> component = to_larger(j, own.parameters_of(j, Jets(reduced)));
    for (std::size_t a = 0; a < component.size(); ++a) {
      if (!std::isnan(component[a].value())) theta[larger.parameters[places[j]][a]] = component[a];
    }
    if (places[j] < larger.weights.size()) theta[larger.weights[places[j]]] = weights[j];
  }
  theta.insert(theta.end(), reduced.begin() + static_cast<std::ptrdiff_t>(own.count),
               reduced.end());
  fit.estimate.clear();
  for (const Jet& parameter : theta) fit.estimate.push_back(parameter.value());
  fit.uncertainty = uncertainty_of(theta, fit.uncertainty);
  return fit;
}

// A search of a mixture's likelihood that has levelled off, and the edges that it may be near.
class LevelledSearch {
 public:
  LevelledSearch(const SharedFamily& family, const SampleLikelihood& likelihood, const Fixed& fixed,
                 const Optimum& top)
      : family_(family),
        mixture_(*mixture_within(*family)),
        likelihood_(likelihood),
        fixed_(fixed),
        top_(top) {}

  std::optional<Fit> fit_at_edge() const {
    for (std::size_t i = 0; i < fixed_.size(); ++i) {
      if (std::optional<Fit> fit = at_closed_end(i)) return fit;
    }
    for (std::size_t j = 0; j < mixture_.size(); ++j) {
      for (const Submodel& submodel : mixture_.component(j).info().submodels) {
        if (std::optional<Fit> fit = at_limit(j, submodel)) return fit;
      }
    }
    return {};
  }

 private:
  const Observations& data() const { return likelihood_.sample().observations(); }

  // An empty component is a smaller mixture, which has its own fit.
  std::optional<Fit> at_closed_end(std::size_t i) const {
    const std::vector<std::size_t>& weights = mixture_.layout().weights;
    const Parameter& parameter = likelihood_.parameters()[i];
    if (top_.heading[i] == 0 || !parameter.closed ||
        std::count(weights.begin(), weights.end(), i) > 0)
      return {};
    const Interval range = parameter.range;
    Point start = top_.theta;
    Fixed fixed = fixed_;
    fixed[i] = start[i] =
        start[i] - range.lower < range.upper - start[i] ? range.lower : range.upper;
    if (!std::isfinite(start[i]) || !(likelihood_.value(start) > top_.value - kNearEdge)) return {};
    Optimum ended;
    return fit_mixture_near(family_, data(), fixed, start, ended);
  }

  // The components that reach the submodel together with j, which are all those like it if they
  // share a parameter that it restricts. Empty if the search is not heading there.
  std::vector<std::size_t> reaching(std::size_t j, const Submodel& submodel) const {
    const FamilyInfo& info = mixture_.component(j).info();
    bool is_heading = false;
    bool is_shared = false;
    for (const Restriction& each : submodel.restrictions) {
      const std::size_t a = info.index_of(each.parameter);
      const bool is_common = mixture_.is_common(info.parameters[a]);
      if (is_common && std::isnan(each.value)) return {};
      is_shared = is_shared || is_common;
      is_heading = is_heading || (!std::isnan(each.value) &&
                                  top_.heading[mixture_.layout().parameters[j][a]] != 0);
    }
    std::vector<std::size_t> all;
    for (std::size_t i = 0; is_heading && lies_at_edge(info, submodel) && i < mixture_.size();
         ++i) {
      if (i == j || (is_shared && mixture_.are_alike(i, j))) all.push_back(i);
    }
    return all;
  }

  // The member of the submodel that is near component j, by way of its quantiles.
  Point nearest_member(std::size_t j, const Family& limit, const Fixed& fixed) const {
    constexpr std::size_t kQuantiles = 200;
    std::vector<double> p(kQuantiles);
    for (std::size_t i = 0; i < p.size(); ++i) p[i] = (static_cast<double>(i) + 0.5) / kQuantiles;
    Table values{p, {}, {}};
    for (const double size : data().size)
      values.size = {std::max(entry(values.size, 0, 0), unless_missing(size, 0))};
    mixture_.component(j).quantile(Tail::kLower,
                                   mixture_.layout().parameters_of(j, Doubles(top_.theta)), p,
                                   values.size, values.x);
    return guesses_from(limit, values, fixed)[0];
  }

  std::optional<Fit> at_limit(std::size_t j, const Submodel& submodel) const {
    const std::vector<std::size_t> changed = reaching(j, submodel);
    if (changed.empty()) return {};
    const auto is_changed = [&](std::size_t i) {
      return std::count(changed.begin(), changed.end(), i) > 0;
    };
    const FamilyInfo& info = mixture_.component(j).info();
    Wrapping wrapping = mixture_.wrapping();
    for (const std::size_t i : changed)
      wrapping.bases[i] = submodel.owned ? submodel.owned : unowned(family_of(submodel));
    const SharedFamily limit = with_mixture_replaced(*family_, wrapped(wrapping));
    const MixtureLayout& own = mixture_within(*limit)->layout();
    const MixtureLayout& larger = mixture_.layout();

    const auto count = static_cast<std::ptrdiff_t>(larger.count);
    Point start(own.count);
    Fixed fixed(own.count);
    start.insert(start.end(), top_.theta.begin() + count, top_.theta.end());
    fixed.insert(fixed.end(), fixed_.begin() + count, fixed_.end());
    for (std::size_t i = 0; i < mixture_.size(); ++i) {
      std::optional<Fixed> given = larger.parameters_of(i, Doubles(fixed_));
      if (is_changed(i)) given = fixed_in(info, submodel, *given);
      if (!given) return {};
      const Point near = is_changed(i) ? nearest_member(i, family_of(submodel), *given)
                                       : larger.parameters_of(i, Doubles(top_.theta));
      for (std::size_t a = 0; a < near.size(); ++a) {
        fixed[own.parameters[i][a]] = (*given)[a];
        start[own.parameters[i][a]] = unless_missing((*given)[a], near[a]);
      }
      if (i == own.weights.size()) break;
      fixed[own.weights[i]] = fixed_[larger.weights[i]];
      start[own.weights[i]] = top_.theta[larger.weights[i]];
    }

    Optimum ended;
    std::optional<Fit> fit = fit_mixture_near(limit, data(), fixed, start, ended);
    if (!fit || fit->log_likelihood < top_.value - kNearEdge) return {};
    std::vector<std::size_t> places(mixture_.size());
    std::iota(places.begin(), places.end(), 0);
    return mapped(*std::move(fit), own, larger, places, [&](std::size_t i, std::vector<Jet> theta) {
      return is_changed(i) ? parameters_at(info, submodel, theta) : theta;
    });
  }

  const SharedFamily& family_;
  const Mixture& mixture_;
  const SampleLikelihood& likelihood_;
  const Fixed& fixed_;
  const Optimum& top_;
};

// A guess at a closed end, such as a rate of 0, has no coordinates about it.
Point moved_inside(Point start, const LogLikelihood& likelihood, const Fixed& fixed) {
  constexpr double kInside = 1e-3;
  for (std::size_t i = 0; i < start.size(); ++i) {
    const Interval range = likelihood.parameters()[i].range;
    if (is_free(fixed[i]) && start[i] == range.lower) start[i] += kInside;
    if (is_free(fixed[i]) && start[i] == range.upper) start[i] -= kInside;
  }
  return start;
}

}  // namespace

std::optional<Fit> fit_mixture_near(const SharedFamily& family, const Observations& data,
                                    const Fixed& fixed, const Point& start, Optimum& ended) {
  const Sample sample(*family, data);
  const SampleLikelihood likelihood(sample);
  if (!likelihood.admits(start)) return {};
  ended = optimise_mixture(likelihood, moved_inside(start, likelihood, fixed), fixed);
  if (ended.is_maximum()) {
    Fit fit{ended.theta, ended.value, ended.uncertainty, {}, {family.get(), ended.theta}};
    fit.owner = family;
    return fit;
  }
  if (ended.termination == Termination::kUnbounded || ended.heading.empty()) return {};
  return LevelledSearch(family, likelihood, fixed, ended).fit_at_edge();
}

Fit fit_only_component(const Family& family, const Observations& data, const Fixed& fixed) {
  const Mixture& mixture = *mixture_within(family);
  const SharedFamily alone = with_mixture_replaced(family, mixture.wrapping().bases[0]);
  Fixed own = mixture.layout().parameters_of(0, Doubles(fixed));
  MixtureLayout plain{{std::vector<std::size_t>(own.size())}, {}, own.size()};
  std::iota(plain.parameters[0].begin(), plain.parameters[0].end(), 0);
  own.insert(own.end(), fixed.begin() + static_cast<std::ptrdiff_t>(plain.count), fixed.end());
  Fit fit = maximise(Sample(*alone, data), own);
  fit.owner = alone;
  return in_larger_mixture(std::move(fit), plain, mixture.layout(), {0});
}

Fit in_larger_mixture(Fit fit, const MixtureLayout& own, const MixtureLayout& larger,
                      const std::vector<std::size_t>& places) {
  return mapped(std::move(fit), own, larger, places,
                [](std::size_t, std::vector<Jet> theta) { return theta; });
}

std::string describe_mixture_edge(const Family& family, Point estimate, const Fixed& fixed) {
  const MixtureLayout& layout = mixture_within(family)->layout();
  const std::vector<double> weights = layout.weights_of(Doubles(estimate));
  for (const std::size_t i : layout.weights) estimate[i] = kNaN;
  std::string text = describe_ends(family.info().parameters, estimate, fixed);
  for (std::size_t j = 0; j < weights.size(); ++j) {
    const bool is_given = j < layout.weights.size() && !is_free(fixed[layout.weights[j]]);
    // Under truncation a tiny weight can matter, but the last is only what rounding leaves.
    const bool is_empty = j < layout.weights.size() ? weights[j] == 0 : weights[j] < 16 * kEpsilon;
    if (is_empty && !is_given)
      text += (text.empty() ? "weight_" : ", weight_") + std::to_string(j + 1) + " = 0";
  }
  return text;
}

}  // namespace yudo
