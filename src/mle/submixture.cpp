#include "mle/submixture.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "families/registry.h"
#include "mle/mixture_optimum.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

// A mixture's likelihood with each free weight as a share of what the earlier ones leave, which is
// stick-breaking. Any shares are then possible, and a small last weight is no harder than another.
class ByShares final : public LogLikelihood {
 public:
  // Is told of each point at which derivatives are taken, in the mixture's own parameters.
  using Observer = std::function<void(Jets theta, double value)>;

  ByShares(const SampleLikelihood& likelihood, const MixtureLayout& layout, const Fixed& fixed,
           Observer observer = {})
      : likelihood_(likelihood), observer_(std::move(observer)) {
    for (const std::size_t i : layout.weights) {
      if (is_free(fixed[i])) free_.push_back(i);
      available_ -= unless_missing(fixed[i], 0);
    }
  }

  Point shares_of(Point theta) const {
    double left = available_;
    for (const std::size_t i : free_) {
      theta[i] = std::clamp(theta[i] / left, kEpsilon, 1 - kEpsilon);
      left *= 1 - theta[i];
    }
    return theta;
  }

  template <class Real>
  std::vector<Real> weights_of(Span<const Real> shares) const {
    std::vector<Real> theta(shares.begin(), shares.end());
    Real left = available_;
    for (const std::size_t i : free_) {
      theta[i] = left * shares[i];
      left = left - theta[i];
    }
    return theta;
  }

  const std::vector<Parameter>& parameters() const override { return likelihood_.parameters(); }
  double value(Doubles theta) const override { return likelihood_.value(weights_of(theta)); }
  Jet jet(Jets shares) const override {
    const std::vector<Jet> theta = weights_of(shares);
    Jet total = likelihood_.jet(theta);
    if (observer_) observer_(theta, total.value());
    return total;
  }
  std::vector<Point> starts(const Fixed& fixed) const override {
    return {shares_of(likelihood_.starts(fixed)[0])};
  }
  double weight() const override { return likelihood_.weight(); }
  bool is_native() const override { return likelihood_.is_native(); }
  double unit(std::size_t index, Doubles theta) const override {
    return likelihood_.unit(index, theta);
  }
  double search_floor(std::size_t index) const override { return likelihood_.search_floor(index); }
  std::vector<double> landmarks(std::size_t index) const override {
    return likelihood_.landmarks(index);
  }

 private:
  const SampleLikelihood& likelihood_;
  Observer observer_;
  std::vector<std::size_t> free_;
  double available_ = 1;
};

SharedFamily family_of_places(const MixtureModel& model, const std::vector<std::size_t>& places) {
  if (places.size() == model.mixture.size()) return unowned(model.family);
  Wrapping wrapping = model.mixture.wrapping();
  wrapping.bases.clear();
  for (const std::size_t j : places) wrapping.bases.push_back(model.mixture.wrapping().bases[j]);
  return with_mixture_replaced(model.family, wrapped(wrapping));
}

// Fixed weights bind only the whole mixture.
Fixed fixed_of_places(const MixtureModel& model, const std::vector<std::size_t>& places,
                      const MixtureLayout& layout) {
  if (places.size() == model.mixture.size()) return model.fixed;
  Fixed fixed(layout.count, kNaN);
  for (std::size_t j = 0; j < places.size(); ++j) {
    const Fixed own = model.fixed_of(places[j]);
    for (std::size_t a = 0; a < own.size(); ++a) fixed[layout.parameters[j][a]] = own[a];
  }
  const Fixed outer = model.outer_part(model.fixed);
  fixed.insert(fixed.end(), outer.begin(), outer.end());
  return fixed;
}

}  // namespace

bool are_fixed_alike(const Fixed& a, const Fixed& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](double x, double y) { return x == y || (is_free(x) && is_free(y)); });
}

MixtureModel::MixtureModel(const Family& its_family, Fixed its_fixed)
    : family(its_family), mixture(*mixture_within(its_family)), fixed(std::move(its_fixed)) {
  const std::vector<std::size_t>& weights = mixture.layout().weights;
  const auto with_weight = [&](std::size_t j) {
    Fixed own = fixed_of(j);
    own.push_back(j < weights.size() ? fixed[weights[j]] : kNaN);
    return own;
  };
  for (std::size_t j = 0; j < mixture.size(); ++j) {
    std::size_t i = 0;
    while (!mixture.are_alike(i, j) || !are_fixed_alike(with_weight(i), with_weight(j))) ++i;
    types.push_back(i);
  }
}

Point MixtureModel::outer_part(const Point& theta) const {
  return {theta.end() - static_cast<std::ptrdiff_t>(fixed.size() - mixture.layout().count),
          theta.end()};
}

bool MixtureModel::has_fixed_weights() const {
  const std::vector<std::size_t>& weights = mixture.layout().weights;
  return !std::all_of(weights.begin(), weights.end(),
                      [&](std::size_t i) { return is_free(fixed[i]); });
}

Submixture::Submixture(const MixtureModel& model, std::vector<std::size_t> places,
                       const Observations& data)
    : model_(model),
      places_(std::move(places)),
      family_(family_of_places(model, places_)),
      fixed_(fixed_of_places(model, places_, mixture().layout())),
      sample_(*family_, data),
      likelihood_(sample_) {}

Components Submixture::components_at(const Point& theta) const {
  const MixtureLayout& layout = mixture().layout();
  const std::vector<double> weights = layout.weights_of(theta);
  Components components{{}, model_.outer_part(theta)};
  for (std::size_t j = 0; j < places_.size(); ++j) {
    components.each.push_back(
        {model_.types[places_[j]], layout.parameters_of(j, Doubles(theta)), weights[j]});
  }
  return components;
}

Point Submixture::point_of(const Components& components) const {
  const MixtureLayout& layout = mixture().layout();
  std::vector<Component> left = components.each;
  Point theta(layout.count, 0);
  std::vector<double> behind(layout.count, 0);  // the weight that has had a say in each parameter
  double available = 1;
  double wanted = 0;
  for (std::size_t j = 0; j < places_.size(); ++j) {
    const auto next = std::find_if(left.begin(), left.end(), [&](const Component& component) {
      return component.type == model_.types[places_[j]];
    });
    const double weight = std::max(next->weight, kEpsilon);
    for (std::size_t a = 0; a < next->theta.size(); ++a) {
      const std::size_t i = layout.parameters[j][a];
      behind[i] += weight;
      theta[i] += (next->theta[a] - theta[i]) * (weight / behind[i]);
    }
    const double given = j < layout.weights.size() ? fixed_[layout.weights[j]] : kNaN;
    if (j < layout.weights.size()) theta[layout.weights[j]] = weight;
    wanted += is_free(given) ? weight : 0;
    available -= unless_missing(given, 0);
    left.erase(next);
  }
  for (const std::size_t i : layout.weights) theta[i] *= available / wanted;
  theta.insert(theta.end(), components.outer.begin(), components.outer.end());
  likelihood_.move_to(fixed_, theta);
  return theta;
}

Components Submixture::sorted(const Point& theta) const {
  const Components components = components_at(theta);
  std::vector<std::pair<Quartiles, std::size_t>> order;
  for (const Component& each : components.each) {
    const Quartiles own = model_.mixture.quartiles(each.type, each.theta);
    order.push_back(
        {{unless_missing(own.median, kInf), unless_missing(own.spread, kInf)}, order.size()});
  }
  std::sort(order.begin(), order.end());
  Components result{{}, components.outer};
  for (const auto& [quartiles, j] : order) result.each.push_back(components.each[j]);
  return result;
}

Point Submixture::in_order(const Point& theta) const { return point_of(sorted(theta)); }

// With the components of each family in order, whatever is fixed in the places that they then take.
Point Submixture::relabelled(const Point& theta) const {
  Components components = sorted(theta);
  std::vector<std::size_t> open = places_;
  for (Component& component : components.each) {
    const auto place = std::find_if(open.begin(), open.end(), [&](std::size_t j) {
      return model_.mixture.are_alike(j, component.type);
    });
    component.type = model_.types[*place];
    open.erase(place);
  }
  return point_of(components);
}

void Submixture::note_visit(Jets at, double value) {
  if (!(value > highest_within_limit_ + kSameMaximum && value < kInf)) return;
  Point theta;
  for (const Jet& parameter : at) theta.push_back(parameter.value());
  if (mixture().spread_ratio(theta) <= mixture().wrapping().max_ratio &&
      !(mixture().disorder(in_order(theta), fixed_) > 0))
    highest_within_limit_ = value;
}

LocalMaximum Submixture::approach(const Point& start) {
  constexpr int kMostRounds = 6;
  check_interrupt();
  const ByShares shares(likelihood_, mixture().layout(), fixed_,
                        [this](Jets theta, double value) { note_visit(theta, value); });
  Optimum reached{Termination::kStalled, shares.shares_of(start)};
  double ratio = kInf;
  for (int round = 0; round < kMostRounds; ++round) {
    const double before = reached.value;
    reached = improve_mixture(shares, std::move(reached.theta), fixed_);
    if (!(reached.value > before + kSameMaximum)) break;
    ratio = mixture().spread_ratio(reached.theta);
    if (ratio > kSpikeRatio) break;
  }
  if (!std::isfinite(reached.value) || ratio > kSpikeRatio) {
    highest_spike_ = std::max(highest_spike_, reached.value);
    return {};
  }
  Point theta = in_order(shares.weights_of(Doubles(reached.theta)));
  const bool is_in_order = !(mixture().disorder(theta, fixed_) > 0);
  return {std::move(theta), reached.value, ratio, is_in_order};
}

void Submixture::keep(LocalMaximum found) {
  if (found.theta.empty()) return;
  const auto same = std::find_if(maxima_.begin(), maxima_.end(), [&](const LocalMaximum& known) {
    const double limit = mixture().wrapping().max_ratio;
    return std::abs(known.value - found.value) < kSameMaximum &&
           known.is_in_order == found.is_in_order &&
           (known.ratio <= limit) == (found.ratio <= limit);
  });
  if (same != maxima_.end()) {
    if (same->value >= found.value) return;
    maxima_.erase(same);
  }
  const auto lower = std::find_if(maxima_.begin(), maxima_.end(), [&](const LocalMaximum& known) {
    return known.value < found.value;
  });
  maxima_.insert(lower, std::move(found));
}

LocalMaximum Submixture::search_from(const Point& start) {
  if (!likelihood_.admits(start)) return {};
  LocalMaximum found = approach(start);
  keep(found);
  if (!found.is_in_order) keep(approach(relabelled(found.theta)));
  return found;
}

Optimum Submixture::verify(const Point& start) const {
  const ByShares shares(likelihood_, mixture().layout(), fixed_);
  Optimum top = optimise_mixture(shares, shares.shares_of(start), fixed_);
  top.theta = shares.weights_of(Doubles(top.theta));
  return top;
}

}  // namespace yudo
