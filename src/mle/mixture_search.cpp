#include "mle/mixture_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "numerics/errors.h"

namespace yudo {
namespace {

// How many searches of each kind there are. bench/mixtures.R measures whether they are enough.
constexpr std::size_t kParents = 3;  // maxima of a smaller mixture that are built on
// With more components than this, only the best parent is built on. Exchanges then make up for
// that.
constexpr std::size_t kMostWithManyParents = 5;
constexpr std::size_t kMostRoundsOfExchanges = 4;
constexpr std::size_t kPartitionsPerComponent = 2;
// With more sets of components than this, a smaller mixture always lacks the last.
constexpr std::size_t kMostSubmixtures = 32;
// A maximum so far below the best, in units of the root of the sample's size, is not built on.
constexpr double kHopelessDepth = 3;

bool is_within_limit(const Submixture& submixture, const LocalMaximum& maximum) {
  return maximum.ratio <= submixture.mixture().wrapping().max_ratio;
}

// The highest maxima within the limit, and the highest of all if it may come within it once a
// wide component is split.
std::vector<LocalMaximum> parents_in(const Submixture& smaller) {
  constexpr double kRoomToSplit = 4;
  const double limit = kRoomToSplit * smaller.mixture().wrapping().max_ratio;
  const double depth = kHopelessDepth * std::sqrt(smaller.likelihood().sample().weight());
  std::vector<LocalMaximum> parents;
  const std::size_t wanted = smaller.places().size() < kMostWithManyParents ? kParents : 1;
  std::size_t within = 0;
  double best = -kInf;
  for (const LocalMaximum& maximum : smaller.maxima()) {
    if (within == wanted || maximum.value < best - depth) break;
    if (is_within_limit(smaller, maximum)) {
      best = std::max(best, maximum.value);
      ++within;
    } else if (!parents.empty() || maximum.ratio > limit) {
      continue;
    }
    parents.push_back(maximum);
  }
  return parents;
}

const LocalMaximum* best_in(const Submixture& submixture) {
  for (const LocalMaximum& maximum : submixture.maxima()) {
    if (maximum.is_in_order && is_within_limit(submixture, maximum)) return &maximum;
  }
  return nullptr;
}

}  // namespace

MixtureSearch::MixtureSearch(const Sample& sample, const Fixed& fixed)
    : model_(sample.family(), fixed),
      binned_(binned(sample, is_on_logs(sample.family().info().support))),
      sample_(sample.family(), binned_.rows.view()) {
  if (model_.mixture.layout().count < fixed.size())
    outer_ = model_.outer_part(SampleLikelihood(sample_).starts(fixed)[0]);
  Places all(model_.mixture.size());
  std::iota(all.begin(), all.end(), 0);
  whole_ = searched(all);
}

// Of each type, the last component is the one to go.
std::vector<MixtureSearch::Places> MixtureSearch::with_one_fewer(const Places& places) const {
  const std::vector<std::size_t>& types = model_.types;
  std::size_t sets = 1;
  for (std::size_t type = 0; type < types.size(); ++type)
    sets *= 1 + static_cast<std::size_t>(std::count(types.begin(), types.end(), type));
  std::vector<Places> all;
  std::vector<bool> has_gone(types.size());
  for (std::size_t j = places.size(); places.size() > 1 && j-- > 0;) {
    if (has_gone[types[places[j]]]) continue;
    has_gone[types[places[j]]] = true;
    all.push_back(places);
    all.back().erase(all.back().begin() + static_cast<std::ptrdiff_t>(j));
    if (sets > kMostSubmixtures) break;
  }
  return all;
}

std::vector<const Submixture*> MixtureSearch::smaller_than(const Submixture& larger) const {
  std::vector<const Submixture*> all;
  for (const Places& places : with_one_fewer(larger.places())) {
    if (const Submixture* smaller = searched_.at(places).get()) all.push_back(smaller);
  }
  return all;
}

Submixture* MixtureSearch::searched(const Places& places) {
  const auto [entry, is_new] = searched_.try_emplace(places);
  if (!is_new) return entry->second.get();
  try {
    entry->second = std::make_unique<Submixture>(model_, places, sample_.observations());
  } catch (const InputError&) {
    if (places.size() == model_.mixture.size()) throw;
    return nullptr;
  }
  Submixture& own = *entry->second;
  for (const Places& fewer : with_one_fewer(places)) {
    const Submixture* smaller = searched(fewer);
    if (smaller == nullptr) continue;
    for (const LocalMaximum& parent : parents_in(*smaller)) grow(own, *smaller, parent);
  }
  const std::size_t partitions = places.size() == 1 ? 1 : kPartitionsPerComponent * places.size();
  for (std::size_t number = 0; number < partitions; ++number) {
    std::optional<Components> start = partition(model_, places, binned_.points, number);
    if (!start) continue;
    start->outer = outer_;
    own.search_from(own.point_of(*start));
  }
  if (own.maxima().empty()) own.search_from(own.likelihood().starts(own.fixed())[0]);
  exchange(own);
  return &own;
}

std::size_t MixtureSearch::type_added(const Submixture& larger, const Submixture& smaller) const {
  const Places& fewer = smaller.places();
  return model_.types[*std::mismatch(fewer.begin(), fewer.end(), larger.places().begin()).second];
}

// Narrow additions promise the most, but most of them end beyond the limit. So each width has
// searches of its own. One may widen as it is fitted, and so may start a little beyond the limit.
void MixtureSearch::grow(Submixture& larger, const Submixture& smaller,
                         const LocalMaximum& parent) {
  constexpr double kUsualLimit = 20;
  std::vector<double>& grown = grown_[{&larger, &smaller}];
  const auto is_it = [&](double value) { return std::abs(value - parent.value) < kSameMaximum; };
  if (std::any_of(grown.begin(), grown.end(), is_it)) return;
  grown.push_back(parent.value);

  for (const Components& start : splits(model_, smaller.components_at(parent.theta),
                                        type_added(larger, smaller), binned_.points))
    larger.search_from(larger.point_of(start));
  if (model_.family.info().support.discrete)
    return add_to(larger, smaller, parent.theta, {{0, kInf}, 5, 5});
  const double least = 0.6 / model_.mixture.wrapping().max_ratio;
  const double narrow = std::max(least, 0.6 / kUsualLimit);
  add_to(larger, smaller, parent.theta, {{10 * narrow, kInf}, 3, 6});
  add_to(larger, smaller, parent.theta, {{5 * narrow, 10 * narrow}, 4, 8});
  add_to(larger, smaller, parent.theta, {{2 * narrow, 5 * narrow}, 4, 10});
  add_to(larger, smaller, parent.theta, {{least, 2 * narrow}, 4, 14});
  // These show what is set aside.
  if (larger.places().size() == model_.mixture.size())
    add_to(larger, smaller, parent.theta, {{0, least}, 1, 2});
}

void MixtureSearch::add_to(Submixture& larger, const Submixture& smaller, const Point& theta,
                           const Band& band) {
  // The other components hardly move for a narrow one, so the rise that it promises is most of
  // what it can give: no more than this multiple of that, and so much again.
  constexpr double kMostMultiple = 3;
  constexpr double kMostExtra = 6;
  const Components parent = smaller.components_at(theta);
  double widest = 0;
  for (const Component& each : parent.each)
    widest = std::fmax(widest, model_.mixture.quartiles(each.type, each.theta).spread);
  const Interval spreads = {band.spreads.lower * widest, band.spreads.upper * widest};
  const double value = smaller.likelihood().value(theta);
  std::size_t wanted = band.wanted;
  for (const Addition& added : additions(type_added(larger, smaller), smaller, theta)
                                   .best_for(*smaller.family(), theta, spreads, band.most)) {
    const LocalMaximum* best = best_in(larger);
    const double reach = value + kMostMultiple * std::max(added.rise, 0.0) + kMostExtra;
    if (spreads.upper < kInf && best != nullptr && reach < best->value) return;
    Components start = parent;
    start.each.push_back(added.component);
    const double ratio = larger.search_from(larger.point_of(start)).ratio;
    if (ratio <= model_.mixture.wrapping().max_ratio && --wanted == 0) return;
  }
}

void MixtureSearch::exchange(Submixture& submixture) {
  double reached = -kInf;
  for (std::size_t round = 0; round < kMostRoundsOfExchanges; ++round) {
    const LocalMaximum* best = best_in(submixture);
    if (best == nullptr || best->value < reached + kSameMaximum) return;
    reached = best->value;
    const Components all = submixture.components_at(best->theta);
    for (const Places& fewer : with_one_fewer(submixture.places())) {
      if (Submixture* smaller = searched(fewer)) exchange(submixture, *smaller, all);
    }
  }
}

// The best maximum, less any one component, is a parent that the smaller mixture may not have had:
// both as it stands, and once the rest have made up for the loss.
void MixtureSearch::exchange(Submixture& larger, Submixture& smaller, const Components& all) {
  for (std::size_t j = 0; j < all.each.size(); ++j) {
    if (all.each[j].type != type_added(larger, smaller)) continue;
    Components rest = all;
    rest.each.erase(rest.each.begin() + static_cast<std::ptrdiff_t>(j));
    const Point theta = smaller.point_of(rest);
    if (!smaller.likelihood().admits(theta)) continue;
    add_to(larger, smaller, theta, {{0.5 / model_.mixture.wrapping().max_ratio, kInf}, 2, 3});
    if (larger.places().size() > kMostWithManyParents) continue;
    const LocalMaximum parent = smaller.search_from(theta);
    if (!parent.theta.empty() && is_within_limit(smaller, parent)) grow(larger, smaller, parent);
  }
}

// An addition shares the common parameters of the mixture that it joins.
Additions& MixtureSearch::additions(std::size_t type, const Submixture& smaller,
                                    const Point& theta) {
  Fixed fixed = model_.fixed_of(type);
  const std::vector<Parameter>& own = model_.mixture.component(type).info().parameters;
  for (std::size_t a = 0; a < own.size(); ++a) {
    const std::size_t i = smaller.mixture().info().index_of(own[a].name);
    if (model_.mixture.is_common(own[a]) && i < smaller.mixture().layout().count)
      fixed[a] = theta[i];
  }
  const auto known = std::find_if(additions_.begin(), additions_.end(),
                                  [&](const auto& each) { return each->type() == type; });
  if (known != additions_.end()) {
    if (are_fixed_alike((*known)->fixed(), fixed)) return **known;
    additions_.erase(known);
  }
  return *additions_.emplace_back(
      std::make_unique<Additions>(model_, type, std::move(fixed), outer_, sample_, binned_.points));
}

}  // namespace yudo
