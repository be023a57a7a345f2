#include "families/custom_family.h"

#include <algorithm>
#include <cmath>

#include "families/from_density.h"
#include "families/from_masses.h"
#include "families/from_tail.h"
#include "numerics/counts.h"
#include "numerics/logarithms.h"

namespace yudo {
namespace {

// One minus a probability has too few digits left below this.
constexpr double kLogRoundedTail = -12;

// Overwrites results[i] wherever chosen(i), with what compute() gives for those entries of x.
template <class Chosen>
void fill_where(Doubles x, Span<double> results, Chosen chosen, const LogCurve& compute) {
  // This bounds the memory of a quadrature, which asks for many values for each.
  constexpr std::size_t kMostAtOnce = 1 << 18;
  std::vector<std::size_t> rows;
  std::vector<double> asked;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (chosen(i)) {
      rows.push_back(i);
      asked.push_back(x[i]);
    }
    if (rows.empty() || (rows.size() < kMostAtOnce && i + 1 < x.size())) continue;
    const std::vector<double> answers = compute(asked);
    for (std::size_t k = 0; k < rows.size(); ++k) results[rows[k]] = answers[k];
    rows.clear();
    asked.clear();
  }
}

std::vector<double> complements(std::vector<double> logs) {
  for (double& log : logs) log = log1mexp(log);
  return logs;
}

}  // namespace

std::vector<double> CustomFamily::log_densities(Doubles theta, Doubles x) const {
  const auto possible = [&](double value) { return info_.support.contains(value); };
  if (std::all_of(x.begin(), x.end(), possible)) return functions_.log_density(theta, x);
  std::vector<double> logs(x.size());
  std::transform(x.begin(), x.end(), logs.begin(),
                 [](double value) { return std::isnan(value) ? value : -kInf; });
  fill_where(
      x, logs, [&](std::size_t i) { return possible(x[i]); },
      [&](Doubles inside) { return functions_.log_density(theta, inside); });
  return logs;
}

std::vector<double> CustomFamily::inner_log_tails(Doubles theta, Doubles x, Tail tail) const {
  const Support& support = info_.support;
  const LogCurve density = [&](Doubles y) { return log_densities(theta, y); };
  if (!functions_.log_tail)
    return (support.discrete ? tails_from_masses : tails_from_density)(density, support.range, tail,
                                                                       x);
  if (tail == Tail::kLower || functions_.has_upper_tail) return functions_.log_tail(theta, x, tail);

  // Where the complement has lost its digits, the density gives them, unless it misses an atom.
  constexpr double kRoundingOfCdf = 1e-13;
  std::vector<double> logs = complements(functions_.log_tail(theta, x, Tail::kLower));
  const double reach = support.discrete ? support.range.lower + kMostCountsAdded : kInf;
  std::vector<double> better(x.size(), kNaN);
  fill_where(
      x, better, [&](std::size_t i) { return x[i] < reach && logs[i] < kLogRoundedTail; },
      [&](Doubles far) {
        if (support.discrete) return tails_from_masses(density, support.range, tail, far);
        const Interval beyond = {*std::min_element(far.begin(), far.end()), support.range.upper};
        return integrals_of_density(density, beyond, tail, far);
      });
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (std::abs(std::exp(better[i]) - std::exp(logs[i])) < kRoundingOfCdf) logs[i] = better[i];
  }
  return logs;
}

std::vector<double> CustomFamily::log_tails(Doubles theta, Doubles x, Tail tail) const {
  const Support& support = info_.support;
  std::vector<double> at(x.begin(), x.end());
  std::vector<double> logs(x.size());
  for (std::size_t i = 0; i < at.size(); ++i) {
    const bool past_all = at[i] >= support.range.upper;
    logs[i] = std::isnan(x[i]) ? x[i] : past_all == (tail == Tail::kUpper) ? -kInf : 0;
    if (support.discrete && !past_all) at[i] = std::min(std::floor(at[i]), kLargestCount);
  }
  // A cdf may put an atom at the lower end. Many a formula is NaN there, and then there is none.
  const bool may_have_atom = support.discrete || functions_.log_tail;
  const auto is_inside = [&](std::size_t i) {
    return (may_have_atom || at[i] > support.range.lower) && support.contains(at[i]) &&
           at[i] < support.range.upper;
  };
  fill_where(at, logs, is_inside, [&](Doubles inside) {
    std::vector<double> found = inner_log_tails(theta, inside, tail);
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (!support.discrete && inside[i] == support.range.lower)
        found[i] = unless_missing(found[i], tail == Tail::kLower ? -kInf : 0);
    }
    return found;
  });
  return logs;
}

void CustomFamily::evaluate(Part part, Doubles theta, Doubles x, Doubles /*size*/,
                            Span<double> logs) const {
  if (x.empty()) return;
  std::vector<double> counts(info_.support.discrete ? x.size() : 0);
  if (!counts.empty()) {
    std::transform(x.begin(), x.end(), counts.begin(),
                   part == Part::kDensity ? nearest_count : count_at_or_below);
    x = counts;
  }
  const std::vector<double> found =
      part == Part::kDensity ? log_densities(theta, x) : log_tails(theta, x, tail_of(part));
  std::copy(found.begin(), found.end(), logs.begin());
}

// NaN marks the rows that need evaluate()'s care. Empty if the call fails.
std::vector<double> CustomFamily::in_one_call(Part part, Jets theta, Doubles x) const {
  const Support& support = info_.support;
  const auto is_plain = [&](double value) {
    return support.contains(value) && value < support.range.upper &&
           (support.discrete || value > support.range.lower);
  };
  const auto plain = std::find_if(x.begin(), x.end(), is_plain);
  std::vector<double> asked(x.size(), kNaN);
  if (plain == x.end() || (part != Part::kDensity && !functions_.log_tail)) return asked;
  for (std::size_t i = 0; i < x.size(); ++i) asked[i] = is_plain(x[i]) ? x[i] : *plain;
  const bool by_complement = part == Part::kUpperTail && !functions_.has_upper_tail;
  std::vector<double> logs =
      functions_.by_row(by_complement ? Part::kLowerTail : part, theta, asked);
  if (logs.size() != x.size()) return {};
  if (by_complement) logs = complements(std::move(logs));
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (!is_plain(x[i]) || (by_complement && logs[i] < kLogRoundedTail)) logs[i] = kNaN;
  }
  return logs;
}

// A function that takes only one number for a parameter may still give a result for a vector. So
// each call is checked where each parameter is least and greatest, and the first more widely.
Jet CustomFamily::terms(Part part, Jets theta, const Values& rows) const {
  constexpr std::size_t kFirstChecks = 24;
  Vectors& vectors = vectors_[static_cast<std::size_t>(part)];
  std::vector<std::size_t> checked;
  for (const Jet& parameter : theta) {
    const Doubles values = parameter.values();
    const auto [least, greatest] = std::minmax_element(values.begin(), values.end());
    if (*least == *greatest) continue;
    for (const double* each : {least, greatest})
      checked.push_back(static_cast<std::size_t>(each - values.begin()));
  }
  const auto at_row = [&](std::size_t i, const Values& some) {
    std::vector<Jet> shared;
    for (const Jet& parameter : theta) shared.emplace_back(parameter.value(i));
    return Family::terms(part, shared, some);
  };
  if (checked.empty()) return at_row(0, rows);
  if (vectors == Vectors::kDisagree || !functions_.by_row) return Family::terms(part, theta, rows);
  const std::size_t count = rows.count();
  for (std::size_t i = 0; i < count && vectors == Vectors::kUntried; i += 1 + count / kFirstChecks)
    checked.push_back(i);

  std::vector<double> logs = in_one_call(part, theta, {rows.x.reals(), count});
  const auto agrees = [&](std::size_t i) {
    const double alone = at_row(i, rows.stretch(i, 1)).value();
    return std::isnan(logs[i]) || logs[i] == alone ||
           std::abs(logs[i] - alone) < 1e-12 * (1 + std::abs(alone));
  };
  const bool all_agree = !logs.empty() && std::all_of(checked.begin(), checked.end(), agrees);
  vectors = all_agree ? Vectors::kAgree : Vectors::kDisagree;
  if (!all_agree) return Family::terms(part, theta, rows);
  for (std::size_t i = 0; i < count; ++i) {
    if (std::isnan(logs[i])) logs[i] = at_row(i, rows.stretch(i, 1)).value();
  }
  return Jet(logs);
}

// Each quantile of a continuous distribution comes from its smaller tail, which has the digits.
std::vector<double> CustomFamily::inverted(Doubles theta, Doubles p, Tail tail) const {
  std::vector<double> x(p.size());
  for (const Tail used : {tail, opposite(tail)}) {
    std::vector<double> shares(p.begin(), p.end());
    for (double& share : shares) share = used == tail ? share : 1 - share;
    const auto uses_it = [&](std::size_t i) {
      return (info_.support.discrete || p[i] <= 0.5) == (used == tail);
    };
    fill_where(shares, x, uses_it, [&](Doubles chosen) {
      const LogCurve density = [&](Doubles y) { return log_densities(theta, y); };
      // Where every tail is a quadrature, one more to save most of them is worth its cost.
      const bool by_quadrature = !functions_.log_tail && !info_.support.discrete;
      // The search passes through far tails, whose digits matter only if it is to end in one.
      const bool by_complement =
          used == Tail::kUpper && functions_.log_tail && !functions_.has_upper_tail &&
          std::log(*std::min_element(chosen.begin(), chosen.end())) > kLogRoundedTail;
      const LogCurve log_tail = [&](Doubles y) {
        return by_complement ? complements(log_tails(theta, y, Tail::kLower))
                             : log_tails(theta, y, used);
      };
      return quantiles_from_tail(
          log_tail, density, info_.support, used, chosen,
          by_quadrature ? rough_quantiles(density, info_.support.range, used, chosen) : Point());
    });
  }
  return x;
}

void CustomFamily::quantile(Tail tail, Doubles theta, Doubles p, Doubles /*size*/,
                            Span<double> x) const {
  const Interval range = info_.support.range;
  std::transform(p.begin(), p.end(), x.begin(), [&](double share) {
    if (std::isnan(share)) return share;
    return (share == 0) == (tail == Tail::kLower) ? range.lower : range.upper;
  });
  const bool given = functions_.quantile && (tail == Tail::kLower || functions_.has_upper_quantile);
  fill_where(
      p, x, [&](std::size_t i) { return 0 < p[i] && p[i] < 1; },
      [&](Doubles inside) {
        return given ? functions_.quantile(theta, inside, tail) : inverted(theta, inside, tail);
      });
}

void CustomFamily::draw(Random& random, Doubles theta, Doubles size, Span<double> x) const {
  std::vector<double> p(x.size());
  for (double& share : p) share = random.uniform();
  quantile(Tail::kLower, theta, p, size, x);
}

namespace {

// Whether the upper tail levels off above 0, as a Gompertz's does with a negative shape.
bool is_defective(const Family& family, Doubles theta) {
  const std::vector<double> far = {1e290, 1e300};
  std::vector<double> logs(far.size());
  family.evaluate(Part::kUpperTail, theta, far, {}, logs);
  return !family.info().support.circular && logs[0] == logs[1] && logs[0] > -kInf;
}

}  // namespace

bool has_regular_quantiles(const Family& family, Doubles theta) {
  const auto* custom = dynamic_cast<const CustomFamily*>(&family);
  if (family.info().support.discrete) return false;
  if (custom == nullptr)
    return family.is_native() && !family.info().inflates_zero && !is_defective(family, theta);
  if (!custom->functions().quantile) return false;
  const std::vector<double> ends = {family.info().support.range.lower, 1e30};
  std::vector<double> logs(ends.size());
  family.evaluate(Part::kLowerTail, theta, ends, {}, logs);
  return logs[0] == -kInf && !(logs[1] < -kTotalTolerance);
}

}  // namespace yudo
