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

bool has_regular_quantiles(const Family& family, Doubles theta) {
  const auto* custom = dynamic_cast<const CustomFamily*>(&family);
  if (family.info().support.discrete) return false;
  if (custom == nullptr) return family.is_native() && !family.info().inflates_zero;
  if (!custom->functions().quantile) return false;
  const std::vector<double> ends = {family.info().support.range.lower, 1e30};
  std::vector<double> logs(ends.size());
  family.evaluate(Part::kLowerTail, theta, ends, {}, logs);
  return logs[0] == -kInf && !(logs[1] < -kTotalTolerance);
}

}  // namespace yudo
