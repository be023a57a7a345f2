#include "families/custom_check.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <utility>

#include "families/from_density.h"
#include "numerics/sort.h"

namespace yudo {
namespace {

using Numbers = std::vector<double>;

// A probability may be this far out, as it is when the density comes from R's integrate().
constexpr double kAllowed = 1e-4;
// The error allowed to one panel, so that a hundred of them stay well within that.
constexpr double kPanelError = 1e-7;
constexpr std::size_t kMostPanels = 4000;
// The first look reaches this many ranges of the data beyond them. Far out, a formula may overflow.
constexpr double kNear = 16;
// Enough quantiles of the data to show where nearly all the mass lies, and then where any does.
constexpr std::size_t kFewPoints = 16;
constexpr std::size_t kManyPoints = 1000;
// A longer sum of counts would cost more than the fit.
constexpr double kMostAdded = 1e5;

std::string rounded(double x) {
  if (!std::isfinite(x)) return std::isnan(x) ? "an impossible amount" : "infinity";
  std::array<char, 32> text{};
  return {text.data(),
          static_cast<std::size_t>(std::snprintf(text.data(), text.size(), "%.6g", x))};
}

// The distinct values among evenly spaced quantiles of sorted ones, the extremes included.
Numbers thinned(const Numbers& sorted, std::size_t gaps) {
  Numbers points;
  for (std::size_t k = 0; k <= gaps && !sorted.empty(); ++k)
    points.push_back(sorted[k * (sorted.size() - 1) / gaps]);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

double sum_of(const Numbers& x) {
  return std::accumulate(x.begin(), x.end(), 0.0,
                         [](double sum, double term) { return sum + unless_missing(term, 0); });
}

// What quadrature shows about an integral: an estimate, between two bounds.
struct Total {
  double value = 0, least = 0, most = 0;

  bool is_one_with(double more) const { return std::abs(value + more - 1) < kAllowed; }
};

// Doubles cannot follow a pole, or a heavy tail, to its end. For any power of x whose exponent is
// 0.001 or more from that of a divergent integral, the mass that is out of reach is at most 100
// times that found in the last four orders of magnitude before it.
Total integral(const LogCurve& density, Interval range, Numbers points, double far) {
  DensityPanels panels = panels_over(range, std::move(points));
  const auto choose = [&](DensityPanels& all) {
    measure(all, density);
    std::vector<bool> chosen;
    for (const DensityPanel& panel : all)
      chosen.push_back(std::exp(panel.log_error) > kPanelError && panel.can_be_halved());
    return chosen;
  };
  subdivide(panels, kMostPanels, choose, DensityPanel::halves);
  Total total;
  for (const DensityPanel& panel : panels) {
    const double mass = std::exp(panel.log_mass);
    const double size = std::abs(panel.lower + panel.upper) / 2;
    const bool last =
        size > far || size < 1 / far || panel.upper - panel.lower < 1e4 * kEpsilon * size;
    total.value += mass;
    total.least += panel.log_error < panel.log_mass - 10 ? mass : 0;
    total.most += (last ? 101 : 1) * mass + std::exp(panel.log_error);
  }
  return total;
}

class FamilyCheck {
 public:
  FamilyCheck(const CustomFamily& family, Doubles theta, Numbers values, const Numbers& limits)
      : family_(family),
        support_(family.info().support),
        theta_(theta),
        values_(std::move(values)) {
    sort_long(values_);
    data_ = values_;
    data_.insert(data_.end(), limits.begin(), limits.end());
    if (!limits.empty()) sort_long(data_);
  }

  std::string fault() const {
    if (data_.empty()) return {};
    const bool has_cdf = family_.functions().log_tail != nullptr;
    std::string found = dependence_on_order();
    if (!found.empty()) return found;
    if (support_.discrete) {
      found = has_cdf ? masses_against_cdf() : total_of_masses();
    } else {
      found = has_cdf ? density_against_cdf() : total_of_density();
      if (has_cdf && found.empty()) found = atoms_against_cdf();
    }
    if (found.empty() && family_.functions().has_upper_tail) found = tail_against_tail();
    if (found.empty() && family_.functions().quantile) found = quantiles_against_cdf(Tail::kLower);
    if (found.empty() && family_.functions().has_upper_quantile)
      found = quantiles_against_cdf(Tail::kUpper);
    return found;
  }

 private:
  Numbers logs(Part part, Doubles x) const {
    Numbers result(x.size());
    family_.evaluate(part, theta_, x, {}, result);
    return result;
  }

  Numbers at(Part part, Doubles x) const {
    Numbers result = logs(part, x);
    for (double& each : result) each = std::exp(each);
    return result;
  }

  LogCurve log_density() const {
    return [this](Doubles x) { return logs(Part::kDensity, x); };
  }

  // The possible values just below (-1) or above (1) the given ones.
  Numbers beside(Numbers x, double side) const {
    for (double& each : x)
      each += side * (support_.discrete ? 1 : std::max(kEpsilon * std::abs(each), kSmallest));
    return x;
  }

  // The part of the support within this many ranges of the data.
  Interval around_data(double reach) const {
    const double range = data_.back() - data_.front();
    const double unit = range > 0 ? range : std::max(std::abs(data_.front()), 1.0);
    return intersect(support_.range, {data_.front() - reach * unit, data_.back() + reach * unit});
  }

  // Values are sorted and pooled before the density sees them, so it cannot use their positions.
  std::string dependence_on_order() const {
    const Numbers among_all = at(Part::kDensity, thinned(data_, kFewPoints));
    const double first = at(Part::kDensity, Numbers{data_.back(), data_.front()})[0];
    if (!(std::abs(first - among_all.back()) > kAllowed * first)) return {};
    return "`density` at " + rounded(data_.back()) + " depends on the other values, or on their " +
           "order. For covariates, use custom_likelihood().";
  }

  // The density at each point where it is unlike that on both sides, and so is a probability.
  Numbers atoms(const Numbers& x) const {
    Numbers heights = at(Part::kDensity, x);
    const Numbers left = at(Part::kDensity, beside(x, -1));
    const Numbers right = at(Part::kDensity, beside(x, 1));
    for (std::size_t i = 0; i < x.size(); ++i) {
      const auto is_like = [&](double other) {
        return std::abs(other / heights[i] - 1) < kAllowed;
      };
      if (!(heights[i] <= 1) || is_like(left[i]) || is_like(right[i])) heights[i] = 0;
    }
    return heights;
  }

  double total_of_atoms() const {
    Numbers x = data_;
    x.insert(x.end(), {support_.range.lower, 0, support_.range.upper});
    sort_long(x);
    x.erase(std::unique(x.begin(), x.end()), x.end());
    return sum_of(atoms(x));
  }

  std::string wrong_total(double total) const {
    const bool whole =
        std::all_of(data_.begin(), data_.end(), [](double x) { return x == std::floor(x); });
    return std::string(support_.discrete ? "the probabilities add up" : "`density` integrates") +
           " to " + rounded(total) + " over `support`, and not to 1. Check its normalising " +
           "constant, and `support`." +
           (whole && !support_.discrete ? " For counts, use `discrete = TRUE`." : "") +
           (total < 1 ? " If the rest is an atom, or a share that never fails, give a `cdf`." : "");
  }

  std::string total_of_density() const {
    constexpr double kFar = 0x1p256;  // from here on, squares and cubes overflow
    Total total;
    double in_atoms = kNaN;
    for (const double reach : {kNear, 1e5, 1e10, kInf}) {
      Numbers points = thinned(data_, reach < kInf ? kFewPoints : kManyPoints);
      points.insert(points.end(), theta_.begin(), theta_.end());
      total = integral(log_density(), around_data(reach), std::move(points), kFar);
      if (total.least > 1 + kAllowed) return wrong_total(total.value);
      if (total.is_one_with(0)) return {};
      if (std::isnan(in_atoms)) in_atoms = total_of_atoms();
      if (total.is_one_with(in_atoms)) return {};
    }
    const bool may_be_one =
        total.least + in_atoms < 1 + kAllowed && total.most + in_atoms > 1 - kAllowed;
    // Under truncation the mass may lie far from the data, where the search for tails finds it.
    const auto found_elsewhere = [&] { return !std::isnan(logs(Part::kLowerTail, middle())[0]); };
    if (may_be_one || total.value == 0 || found_elsewhere()) return {};
    return wrong_total(total.value + in_atoms);
  }

  Numbers middle() const {
    const Interval near = around_data(1);
    return {near.lower / 2 + near.upper / 2};
  }

  // Counts near the data are added up. The sum of any others is the integral of a step function.
  std::string total_of_masses() const {
    constexpr double kFar = kLargestCount / 1e4;
    const double centre = data_[data_.size() / 2];
    Interval added = {centre, centre - 1};
    double sum = 0;
    for (double reach = kNear + std::min(data_.back() - data_.front(), kMostAdded / 2);
         reach < kMostAdded; reach *= 4) {
      added = intersect(support_.range, {centre - reach, centre + reach});
      Numbers counts(static_cast<std::size_t>(added.upper - added.lower + 1));
      std::iota(counts.begin(), counts.end(), added.lower);
      const double before = std::exchange(sum, sum_of(at(Part::kDensity, counts)));
      if (std::abs(sum - 1) < kAllowed) return {};
      const bool died_away =
          sum > 0 && sum == before && added.lower <= data_.front() && added.upper >= data_.back();
      if (sum > 1 || (died_away && added.lower == support_.range.lower)) return wrong_total(sum);
    }
    const LogCurve steps = [&](Doubles x) {
      Numbers counts(x.size());
      std::transform(x.begin(), x.end(), counts.begin(), [&](double each) {
        return each > added.lower - 0.5 && each < added.upper + 0.5 ? kInf : std::round(each);
      });
      return logs(Part::kDensity, counts);
    };
    Numbers points = thinned(data_, kManyPoints);
    points.insert(points.end(), {added.lower - 0.5, added.upper + 0.5, -kFar, kFar});
    const Total rest =
        integral(steps, {support_.range.lower - 0.5, support_.range.upper + 0.5}, points, kFar);
    const bool may_be_one = sum + rest.least < 1 + kAllowed && sum + rest.most > 1 - kAllowed;
    return may_be_one || sum + rest.value == 0 ? "" : wrong_total(sum + rest.value);
  }

  static std::string disagreement(const std::string& where, double mass, double rise) {
    return "`density` gives a probability of " + rounded(mass) + " " + where + ", but `cdf` " +
           (rise < 0 ? "falls" : "rises") + " by " + rounded(std::abs(rise)) +
           " there. Check that the two describe one distribution, and that it lies in `support`.";
  }

  // Panels on which the two differ are halved. At an atom or a pole the difference stays within one
  // panel, however small. A contradiction spreads over ever more of them.
  std::string density_against_cdf() const {
    constexpr double kMostPerPanel = kAllowed / 100;
    DensityPanels panels = panels_over(around_data(kNear), thinned(data_, kFewPoints));
    bool contradicted = false;
    double largest = 0;
    std::string example;
    const auto choose = [&](DensityPanels& all) {
      measure(all, log_density());
      Numbers edges = {all.front().lower};
      for (const DensityPanel& panel : all) edges.push_back(panel.upper);
      const Numbers cdf = at(Part::kLowerTail, edges);
      std::vector<bool> chosen;
      double spread = 0;
      for (std::size_t i = 0; i < all.size(); ++i) {
        const double mass = std::exp(all[i].log_mass);
        const double rise = cdf[i + 1] - cdf[i];
        const double difference = std::abs(mass - unless_missing(rise, 0));
        const double beyond_error = std::fmax(difference - 10 * std::exp(all[i].log_error), 0);
        chosen.push_back(difference > kMostPerPanel && all[i].can_be_halved());
        spread += std::min(beyond_error, kMostPerPanel);
        contradicted = contradicted || rise < -kAllowed || spread > kAllowed;
        if (beyond_error <= largest) continue;
        largest = beyond_error;
        example = disagreement("between " + rounded(edges[i]) + " and " + rounded(edges[i + 1]),
                               mass, rise);
      }
      return contradicted ? std::vector<bool>(all.size()) : chosen;
    };
    if (!panels.empty()) subdivide(panels, kMostPanels, choose, DensityPanel::halves);
    return contradicted ? example : "";
  }

  // At an observed value where either function shows an atom, both must show the same.
  std::string atoms_against_cdf() const {
    const Numbers x = thinned(values_, 2 * kFewPoints);
    const Numbers heights = at(Part::kDensity, x);
    const Numbers isolated = atoms(x);
    const Numbers below = at(Part::kLowerTail, beside(x, -1));
    const Numbers above = at(Part::kLowerTail, beside(x, 1));
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double jump = above[i] - below[i];
      const bool is_pole = heights[i] > 1;
      if (is_pole || !(std::abs(jump - heights[i]) > kAllowed)) continue;
      // A lone value of the density is an atom only if the cdf leaves room for it.
      const auto has_room = [&] {
        return at(Part::kLowerTail, beside({around_data(kNear).upper}, -1))[0] + heights[i] <
               1 + kAllowed;
      };
      if (jump > kAllowed || (isolated[i] > kAllowed && has_room()))
        return disagreement("to the value " + rounded(x[i]), heights[i], jump);
    }
    return {};
  }

  std::string masses_against_cdf() const {
    Numbers x = thinned(data_, kFewPoints);
    if (support_.range.lower > -kInf) x.push_back(support_.range.lower);
    const Numbers masses = at(Part::kDensity, x);
    const Numbers below = at(Part::kLowerTail, beside(x, -1));
    const Numbers through = at(Part::kLowerTail, x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double rise = through[i] - below[i];
      if (std::abs(masses[i] - unless_missing(rise, 0)) > kAllowed * masses[i] + kPanelError)
        return disagreement("to the count " + rounded(x[i]), masses[i], rise);
    }
    return {};
  }

  std::string tail_against_tail() const {
    const Numbers x = thinned(data_, kFewPoints);
    const Numbers below = at(Part::kLowerTail, x);
    const Numbers above = at(Part::kUpperTail, x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (!(std::abs(below[i] + above[i] - 1) > kAllowed)) continue;
      return "the two tails that `cdf` gives at " + rounded(x[i]) + " add up to " +
             rounded(below[i] + above[i]) + ", and not to 1. Check its use of `lower.tail`.";
    }
    return {};
  }

  std::string quantiles_against_cdf(Tail tail) const {
    constexpr double kSlack = 10 * kAllowed;  // quantiles often come from uniroot(), with 4 digits
    if (support_.discrete && !family_.functions().log_tail &&
        !(data_.back() - support_.range.lower < kMostAdded))
      return {};
    const Numbers p = {0.1, 0.3, 0.6, 0.9};
    Numbers x(p.size());
    family_.quantile(tail, theta_, p, {}, x);
    const Numbers below = at(Part::kLowerTail, beside(x, -1));
    const Numbers through = at(Part::kLowerTail, x);
    for (std::size_t i = 0; i < p.size(); ++i) {
      const double wanted = tail == Tail::kLower ? p[i] : 1 - p[i];
      if (!std::isfinite(x[i]) || !(below[i] > wanted + kSlack || through[i] < wanted - kSlack))
        continue;
      return "`quantile` puts a probability of " + rounded(wanted) + " at or below " +
             rounded(x[i]) + ", but the other functions put " + rounded(through[i]) + " there.";
    }
    return {};
  }

  const CustomFamily& family_;
  const Support& support_;
  Doubles theta_;
  Numbers values_, data_;  // sorted; the second has the limits too
};

}  // namespace

std::string find_fault(const CustomFamily& family, Doubles theta, std::vector<double> values,
                       const std::vector<double>& limits) {
  return FamilyCheck(family, theta, std::move(values), limits).fault();
}

}  // namespace yudo
