#include "likelihood/interval_mass.h"

#include <algorithm>
#include <array>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <cmath>
#include <numeric>
#include <utility>

#include "numerics/angles.h"
#include "numerics/elementary.h"

namespace yudo {
namespace {

// Log tails closer than this leave fewer than 11 digits in their difference.
constexpr double kNarrow = 1e-5;
// A log tail nearer to 0 than this has lost digits to underflow.
constexpr double kNearlyCertain = 1e-290;
// So far out, even a wrong difference of log tails changes only the last digits of the log mass.
constexpr double kRemote = -1e10;
// A mass known less well than this would mislead a search or an integral.
constexpr double kWorstError = 1e-6;
constexpr double kMostCountsSummed = 64;

struct Estimate {
  Jet log_mass;
  double error;
};

// The log of the weighted sum of exp(logs).
Jet log_sum(const Jet& logs, Doubles weights) {
  const double top = *std::max_element(logs.values().begin(), logs.values().end());
  return std::isinf(top) ? top : top + log(exp(logs - top).total(weights));
}

Estimate by_counts(const Family& family, Jets theta, Interval range, Doubles size) {
  std::vector<double> x(static_cast<std::size_t>(range.upper - range.lower));
  std::iota(x.begin(), x.end(), range.lower + 1);
  return {x.empty() ? -kInf : log_sum(family.terms(Part::kDensity, theta, {x, {}, size}), {}), 0};
}

// Kronrod's 15-point rule on the density, checked by Gauss's 7 points among them. For positive
// values it runs over log x, on which a tail too heavy to difference is nearly level.
Estimate by_quadrature(const Family& family, Jets theta, Interval range, Doubles size) {
  using Kronrod = boost::math::quadrature::gauss_kronrod<double, 15>;
  using Gauss = boost::math::quadrature::gauss<double, 7>;
  const bool on_logs = range.lower > 0;
  const double width = on_logs ? log_ratio(range.upper, range.lower) : range.upper - range.lower;
  std::array<double, 15> x{};
  std::array<double, 15> log_jacobian{};
  std::array<double, 15> kronrod{};
  std::array<double, 15> gauss{};
  for (std::size_t k = 0; k < x.size(); ++k) {
    const std::size_t node = (k + 1) / 2;  // 0, then each node twice
    const double along = width * (1 + (k % 2 == 0 ? 1 : -1) * Kronrod::abscissa()[node]) / 2;
    x[k] = on_logs ? range.lower * std::exp(along) : range.lower + along;
    log_jacobian[k] = on_logs ? std::log(range.lower) + along : 0;
    kronrod[k] = Kronrod::weights()[node];
    gauss[k] = node % 2 == 0 ? Gauss::weights()[node / 2] : 0;
  }
  const Jet logs = family.terms(Part::kDensity, theta, {Doubles(x), {}, size}) + Jet(log_jacobian);
  const Jet fine = log_sum(logs, kronrod);
  const double coarse = log_sum(Jet(logs.values()), gauss).value();
  return {fine + std::log(width / 2), coarse == fine.value() ? 0 : std::abs(coarse - fine.value())};
}

// One interval's log mass, from the log tails at its ends. Where those are nearly equal, it is the
// better of their difference and the sum or integral of the density.
Jet log_difference(const Family& family, const Subset& row, const Jet& larger, const Jet& smaller) {
  const double gap = smaller.value() - larger.value();
  const bool remote = larger.value() < kRemote;
  if (smaller.value() == -kInf || (remote && gap >= 0)) return larger;
  const Estimate by_tails{
      gap >= 0 ? -kInf : log_sub_exp(larger, smaller),
      4 * kEpsilon * std::max(1.0, -larger.value()) / std::abs(std::min(0.0, gap))};
  if (remote || !(gap > -kNarrow)) return by_tails.log_mass;
  const Interval range = {row.table.x[0], row.table.right[0]};
  Estimate direct{kNaN, kInf};
  if (!family.info().support.discrete) {
    direct = by_quadrature(family, row.theta, range, row.table.size);
  } else if (range.upper - range.lower <=
             (by_tails.error < kWorstError ? 1 : 1000) * kMostCountsSummed) {
    direct = by_counts(family, row.theta, range, row.table.size);
  }
  const Estimate& better = direct.error < by_tails.error ? direct : by_tails;
  return better.error < kWorstError ? better.log_mass : kNaN;
}

// The log tails at the two ends of some intervals, the larger first.
struct EndTails {
  EndTails(const Family& family, Jets theta, Doubles left, Doubles right, Doubles size, Tail tail)
      : larger(family.terms(part_of(tail), theta, {tail == Tail::kUpper ? left : right, {}, size})),
        smaller(
            family.terms(part_of(tail), theta, {tail == Tail::kUpper ? right : left, {}, size})),
        masses(log_sub_exp(larger, smaller)) {}

  // A log tail near 0 has the relative precision of the other tail, if it is one of our own.
  bool keeps_digits(std::size_t i, bool precise_near_zero) const {
    const double depth = -smaller.value(i);
    const double gap = larger.value(i) + depth;
    return (gap > kNarrow || (precise_near_zero && gap > kNarrow * depth)) &&
           depth > kNearlyCertain && depth < -kRemote;
  }

  Jet larger, smaller, masses;
};

// Each interval from the tail that is below 1/2 at its left end.
void from_smaller_tails(const Family& family, const Subset& rows, Positions positions,
                        Jet& masses) {
  const Table& table = rows.table;
  std::vector<Jet> at;
  for (const Jet& parameter : rows.theta) at.emplace_back(parameter.values());
  const Jet below_left = family.terms(Part::kLowerTail, at, {table.x, {}, table.size});
  for (const Tail tail : {Tail::kLower, Tail::kUpper}) {
    std::vector<std::size_t> chosen;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if ((below_left.value(i) > -kLog2) != (tail == Tail::kUpper)) continue;
      chosen.push_back(i);
      places.push_back(positions[i]);
    }
    if (chosen.empty()) continue;
    const Subset part(rows.theta, table.x, table.right, table.size, chosen);
    const EndTails ends(family, part.theta, part.table.x, part.table.right, part.table.size, tail);
    masses.assign(places, ends.masses);
    for (std::size_t k = 0; k < chosen.size(); ++k) {
      if (ends.keeps_digits(k, false)) continue;
      const Subset row(rows.theta, table.x, table.right, table.size, {&chosen[k], 1});
      masses.assign({&places[k], 1},
                    log_difference(family, row, ends.larger.at({&k, 1}), ends.smaller.at({&k, 1})));
    }
  }
}

// The upper tail serves nearly every interval of a built-in family, with no sorting of the rows.
Jet from_tails(const Family& family, Jets theta, Doubles left, Doubles right, Doubles size) {
  const std::size_t count = std::max(left.size(), right.size());
  std::vector<std::size_t> others;
  Jet masses;
  if (family.is_native()) {
    EndTails ends(family, theta, left, right, size, Tail::kUpper);
    for (std::size_t i = 0; i < count; ++i) {
      if (!ends.keeps_digits(i, true)) others.push_back(i);
    }
    masses = std::move(ends.masses);
  } else {
    others.resize(count);
    std::iota(others.begin(), others.end(), 0);
    masses = Jet(count, 0);
  }
  if (!others.empty())
    from_smaller_tails(family, {theta, left, right, size, others}, others, masses);
  return masses;
}

// An arc that passes the end of a distribution's turn has a tail on each side of that point.
Jet log_arc_masses(const Family& family, Jets theta, Doubles left, Doubles right, Doubles size) {
  constexpr double kWholeTurn = kTurn * (1 - 1e-12);
  const std::size_t count = std::max(left.size(), right.size());
  std::vector<std::size_t> within;
  std::vector<std::size_t> across;
  for (std::size_t i = 0; i < count; ++i) {
    const Interval arc = {entry(left, i, kNaN), entry(right, i, kNaN)};
    const Interval turn = {theta[0].value(i) - kPi, theta[0].value(i) + kPi};
    if (arc.upper - arc.lower >= kWholeTurn) continue;
    (onto_turn(arc.upper, turn) < onto_turn(arc.lower, turn) ? across : within).push_back(i);
  }
  Jet masses(count, coordinates_of(theta) > 0 ? theta.size() : 0);
  std::fill_n(masses.data(), count * masses.view().slots, 0);
  if (!within.empty()) {
    const Subset rows(theta, left, right, size, within);
    masses.assign(within, from_tails(family, rows.theta, rows.table.x, rows.table.right, {}));
  }
  if (across.empty()) return masses;
  const Subset rows(theta, left, right, size, across);
  const Jet before = family.terms(Part::kUpperTail, rows.theta, {rows.table.x});
  const Jet after = family.terms(Part::kLowerTail, rows.theta, {rows.table.right});
  for (std::size_t k = 0; k < across.size(); ++k) {
    Jet larger = before.at({&k, 1});
    Jet smaller = after.at({&k, 1});
    if (larger.value() < smaller.value()) std::swap(larger, smaller);
    masses.assign({&across[k], 1},
                  smaller.value() == -kInf ? larger : larger + log1p(exp(smaller - larger)));
  }
  return masses;
}

}  // namespace

Subset::Subset(Jets all_theta, Doubles left, Doubles right, Doubles size, Positions rows) {
  for (const Jet& parameter : all_theta) theta.push_back(parameter.at(rows));
  const auto gather = [&](Doubles column) {
    std::vector<double> part(rows.size());
    for (std::size_t i = 0; i < part.size(); ++i) part[i] = entry(column, rows[i], kNaN);
    return part;
  };
  table = {gather(left),
           {},
           size.size() > 1 ? gather(size) : std::vector(size.begin(), size.end()),
           gather(right)};
}

Jet log_interval_masses(const Family& family, Jets theta, Doubles left, Doubles right,
                        Doubles size) {
  if (family.info().support.circular) return log_arc_masses(family, theta, left, right, size);
  if (!family.info().inflates_zero) return from_tails(family, theta, left, right, size);
  // Extra zeros would swamp the lower tail of the other counts, so they are set aside.
  std::vector<Jet> without(theta.begin(), theta.end());
  const Jet zero = std::exchange(without.back(), 0);
  return from_tails(family, without, left, right, size) + log1p(-zero);
}

}  // namespace yudo
