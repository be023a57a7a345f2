#include "mle/mixture_starts.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "families/mixture_terms.h"
#include "likelihood/row_terms.h"
#include "numerics/errors.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

// The share of the weight by which neighbouring runs overlap, so that none is a single value.
constexpr double kOverlap = 0.05;

double total_weight(const Table& points) {
  return std::accumulate(points.weights.begin(), points.weights.end(), 0.0);
}

// The part of the points' weight that lies between two shares of it.
Table between(const Table& points, double from, double to) {
  const double total = total_weight(points);
  Table part = points;
  double before = 0;
  for (double& weight : part.weights) {
    const double after = before + weight;
    weight = std::max(std::min(after, to * total) - std::max(before, from * total), 0.0);
    before = after;
  }
  return part;
}

Table run_of(const Table& points, std::size_t first, std::size_t last) {
  std::vector<std::size_t> run(last - first);
  std::iota(run.begin(), run.end(), first);
  return rows_at(points.view(), run);
}

// A user's family has one start for any data, so it has to be fitted to them.
Point fitted_roughly(const Family& family, const Table& points, Point start, const Fixed& fixed) {
  const Sample sample(family, {points.x, {}, points.size, points.weights});
  const SampleLikelihood likelihood(sample);
  likelihood.move_to(fixed, start);
  return likelihood.admits(start) ? improve(likelihood, std::move(start), fixed).theta : start;
}

// The points, weighted by their membership of each component in turn.
std::vector<Table> by_component(const MixtureModel& model, const Components& components,
                                const Table& points) {
  const std::size_t rows = points.x.size();
  std::vector<Jet> logs;
  std::vector<double> weights;
  for (const Component& each : components.each) {
    const Family& family = model.mixture.component(each.type);
    logs.push_back(row_terms(family, constants(each.theta), points.view()));
    weights.push_back(each.weight);
  }
  const std::vector<double> shares = memberships(logs, weights);
  std::vector<Table> tables(components.each.size(), points);
  for (std::size_t i = 0; i < shares.size(); ++i)
    tables[i / rows].weights[i % rows] *= unless_missing(shares[i], 0);
  return tables;
}

}  // namespace

std::optional<Point> guess_component(const MixtureModel& model, std::size_t type,
                                     const Table& points, const Fixed& fixed) {
  constexpr double kInside = 0.02;  // how far a guess at a closed end, such as a rate of 0, moves
  constexpr double kLeastWeight = 1e-100;
  const Family& family = model.mixture.component(type);
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < points.x.size(); ++i) {
    if (points.weights[i] > kLeastWeight && family.info().support.contains(points.x[i]))
      rows.push_back(i);
  }
  if (rows.empty()) return {};
  const Table usable = rows_at(points.view(), rows);
  Point theta = guesses_from(family, usable, fixed)[0];
  if (!family.is_native()) theta = fitted_roughly(family, usable, std::move(theta), fixed);
  for (std::size_t i = 0; i < theta.size(); ++i) {
    const Parameter& parameter = family.info().parameters[i];
    if (!parameter.admits(theta[i]) && is_free(fixed[i])) return {};
    if (theta[i] == parameter.range.lower) theta[i] += kInside;
    if (theta[i] == parameter.range.upper) theta[i] -= kInside;
    theta[i] = unless_missing(fixed[i], theta[i]);
  }
  return theta;
}

std::optional<Components> partition(const MixtureModel& model,
                                    const std::vector<std::size_t>& places, const Table& points,
                                    std::size_t number) {
  Random random(number);
  std::vector<double> lengths(places.size(), 1);
  std::vector<std::size_t> order = places;
  for (std::size_t j = 0; j < places.size() && number > 0; ++j) {
    lengths[j] = random.exponential();
    std::swap(order[j], order[random() % (j + 1)]);
  }
  const double total = std::accumulate(lengths.begin(), lengths.end(), 0.0);
  Components components;
  double from = 0;
  for (std::size_t j = 0; j < order.size(); ++j) {
    const double to = from + lengths[j] / total;
    const std::size_t type = model.types[order[j]];
    const std::optional<Point> theta = guess_component(
        model, type, between(points, from - kOverlap, to + kOverlap), model.fixed_of(type));
    if (!theta) return {};
    components.each.push_back({type, *theta, to - from});
    from = to;
  }
  return components;
}

std::vector<Components> splits(const MixtureModel& model, const Components& parent,
                               std::size_t type, const Table& points) {
  std::vector<Components> all;
  const auto add = [&](std::size_t j, const Table& kept, const Table& added) {
    const Component& old = parent.each[j];
    const auto first = guess_component(model, old.type, kept, model.fixed_of(old.type));
    const auto second = guess_component(model, type, added, model.fixed_of(type));
    if (!first || !second) return;
    const double share = total_weight(added) / (total_weight(kept) + total_weight(added));
    all.push_back(parent);
    all.back().each[j] = {old.type, *first, old.weight * (1 - share)};
    all.back().each.push_back({type, *second, old.weight * share});
  };
  const std::vector<Table> members = by_component(model, parent, points);
  for (std::size_t j = 0; j < members.size(); ++j) {
    const auto add_either_way = [&](const Table& one, const Table& other) {
      add(j, one, other);
      if (parent.each[j].type != type) add(j, other, one);
    };
    for (const double share : {0.2, 0.5, 0.8}) {
      add_either_way(between(members[j], 0, share + kOverlap),
                     between(members[j], share - kOverlap, 1));
    }
    add_either_way(members[j], between(members[j], 0.15, 0.85));
  }
  return all;
}

Additions::Additions(const MixtureModel& model, std::size_t type, Fixed fixed, const Point& outer,
                     const Sample& sample, const Table& points)
    : model_(model), type_(type), fixed_(std::move(fixed)), total_(sample.weight()) {
  const auto add_block = [&](const Values& block, double sign) {
    blocks_.push_back(block);
    for (std::size_t i = 0; i < block.count(); ++i) weights_.push_back(sign * block.weight(i));
  };
  add_block(sample.exact(), 1);
  for (const Table& rows : sample.censored()) add_block(rows.view(), 1);
  windows_from_ = weights_.size();
  for (const Table& rows : sample.windows()) add_block(rows.view(), -1);
  const double range = points.x.back() - points.x.front();
  if (!sample.family().info().support.discrete && range > 0) log_unit_ = -std::log(range);

  // Runs grow by half, and overlap by half. A user's family has only the long ones.
  const SharedFamily alone =
      with_mixture_replaced(model.family, model.mixture.wrapping().bases[type]);
  const std::size_t count = points.x.size();
  std::size_t length = sample.family().info().support.discrete ? 1 : 2;
  if (!alone->is_native()) length = std::max(length, count / 8);
  for (; length < 2 * count; length += (length + 1) / 2) {
    check_interrupt();
    const std::size_t run = std::min(length, count);
    const std::size_t step = std::max<std::size_t>(run / 2, 1);
    for (std::size_t first = 0; first + run < count + step; first += step) {
      const std::size_t last = std::min(first + run, count);
      add_candidate(*alone, outer, run_of(points, first, last), first, last);
    }
    if (run == count) break;
  }
  if (!sample.is_complete()) add_beyond(*alone, outer, points);
}

// Censoring and truncation can hide all of a component but its tail. These candidates are from each
// half of the points, moved outwards by multiples of their range.
void Additions::add_beyond(const Family& alone, const Point& outer, const Table& points) {
  const Support& support = alone.info().support;
  const bool on_logs = is_on_logs(support) && points.x.front() > 0;
  const double range =
      on_logs ? std::log(points.x.back() / points.x.front()) : points.x.back() - points.x.front();
  std::size_t place = points.x.size();
  for (const double multiple : {-2.0, -1.0, -0.5, 0.5, 1.0, 2.0}) {
    Table moved = multiple < 0 ? between(points, 0, 0.5) : between(points, 0.5, 1);
    const double shift = support.discrete ? std::round(multiple * range) : multiple * range;
    for (double& x : moved.x) x = on_logs ? x * std::exp(shift) : x + shift;
    for (double& weight : moved.weights) weight *= 2 * kOverlap;
    add_candidate(alone, outer, moved, place, place + 1);
    ++place;
  }
}

void Additions::add_candidate(const Family& alone, const Point& outer, const Table& run,
                              std::size_t first, std::size_t last) {
  constexpr double kNegligible = 9;        // below the log of its greatest height
  constexpr double kLeastVisible = 1e-10;  // with less, the other weights would be lost in rounding
  const std::optional<Point> theta = guess_component(model_, type_, run, fixed_);
  if (!theta || (!candidates_.empty() && candidates_.back().theta == *theta)) return;
  Candidate candidate{*theta, first, last, std::min(total_weight(run) / total_, 0.5)};
  std::vector<Jet> whole(theta->begin(), theta->end());
  whole.insert(whole.end(), outer.begin(), outer.end());
  std::size_t row = 0;
  for (const Values& block : blocks_) {
    if (block.count() == 0) continue;
    const Jet terms = row_terms(alone, whole, block);
    const Doubles logs = terms.values();
    const double unit = block.kind == Kind::kExact ? log_unit_ : 0;
    const double least = *std::max_element(logs.begin(), logs.end()) - kNegligible;
    for (std::size_t i = 0; i < logs.size(); ++i) {
      if (!(logs[i] > least)) continue;
      candidate.rows.push_back(row + i);
      candidate.heights.push_back(std::exp(logs[i] - unit));
    }
    row += logs.size();
  }
  double shown = 0;
  for (std::size_t k = 0; k < candidate.rows.size(); ++k) {
    if (candidate.rows[k] >= windows_from_) shown = std::max(shown, candidate.heights[k]);
  }
  if (shown > 0) candidate.visible = std::max(shown, kLeastVisible);
  candidates_.push_back(std::move(candidate));
}

// With the candidate at odds w, each row's likelihood is multiplied by (1 + w ratio) / (1 + w). A
// few steps of the EM algorithm bring w near its best.
Additions::Gain Additions::gain(std::size_t index, Doubles reciprocals) const {
  constexpr int kSteps = 3;
  constexpr double kMostOdds = 4;
  const Candidate& candidate = candidates_[index];
  const double windows = -std::accumulate(
      weights_.begin() + static_cast<std::ptrdiff_t>(windows_from_), weights_.end(), 0.0);
  double odds = candidate.share / 2 / candidate.visible;
  for (int step = 0; step < kSteps; ++step) {
    double seen = 0;
    double expected = (total_ - windows) * odds / (1 + odds);
    for (std::size_t k = 0; k < candidate.rows.size(); ++k) {
      const std::size_t i = candidate.rows[k];
      const double ratio = odds * candidate.heights[k] * reciprocals[i];
      (i < windows_from_ ? seen : expected) += std::abs(weights_[i]) * (ratio / (1 + ratio));
    }
    odds = std::fmin(odds * seen / expected * (total_ - expected) / (total_ - seen),
                     kMostOdds / candidate.visible);
  }
  double rise = (windows - total_) * std::log1p(odds);
  for (std::size_t k = 0; k < candidate.rows.size(); ++k) {
    const std::size_t i = candidate.rows[k];
    rise += weights_[i] * std::log(1 + odds * candidate.heights[k] * reciprocals[i]);
  }
  return {unless_missing(rise, -kInf), odds, index};
}

std::vector<Addition> Additions::best_for(const Family& family, const Point& theta,
                                          Interval spreads, std::size_t count) {
  constexpr double kLogLeastHeight = -500;  // so that no ratio overflows
  std::vector<double> reciprocals;
  for (const Values& block : blocks_) {
    if (block.count() == 0) continue;
    const Jet terms = row_terms(family, constants(theta), block);
    const double unit = block.kind == Kind::kExact ? log_unit_ : 0;
    for (const double term : terms.values())
      reciprocals.push_back(std::exp(-std::fmax(term - unit, kLogLeastHeight)));
  }
  std::vector<Gain> gains;
  for (std::size_t k = 0; k < candidates_.size(); ++k) {
    Candidate& candidate = candidates_[k];
    if (std::isnan(candidate.spread))
      candidate.spread = model_.mixture.quartiles(type_, candidate.theta).spread;
    if (spreads.lower <= candidate.spread && candidate.spread <= spreads.upper)
      gains.push_back(gain(k, reciprocals));
  }
  std::stable_sort(gains.begin(), gains.end(),
                   [](const Gain& a, const Gain& b) { return a.rise > b.rise; });
  std::vector<const Candidate*> taken;
  std::vector<Addition> best;
  for (const Gain& each : gains) {
    const Candidate& own = candidates_[each.candidate];
    const auto is_like_it = [&](const Candidate* other) {
      const std::size_t from = std::max(own.first, other->first);
      const std::size_t to = std::min(own.last, other->last);
      const std::size_t span = std::max(own.last, other->last) - std::min(own.first, other->first);
      return to > from && 5 * (to - from) > 2 * span;
    };
    if (best.size() == count) break;
    if (!(each.weight > 0) || std::any_of(taken.begin(), taken.end(), is_like_it)) continue;
    taken.push_back(&own);
    best.push_back({{type_, own.theta, each.weight}, each.rise});
  }
  return best;
}

}  // namespace yudo
