#include "mle/turnbull.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "numerics/constants.h"
#include "numerics/eigen.h"
#include "numerics/pool.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

constexpr double kLeastProbability =
    1e-12;                             // a difference of the cdf that is less is mostly rounding
constexpr double kSettledMass = 1e-7;  // moved in one round; far less than a plot can show

// Mass can lie only between a place where it starts to favour a row and the next where it stops.
Steps innermost_intervals(const CellRows& rows) {
  std::set<double> starts(rows.first.begin(), rows.first.end());
  std::set<double> stops(rows.last.begin(), rows.last.end());
  for (const double exit : rows.exit) starts.insert(exit + 1);
  for (const double entry : rows.entry) stops.insert(entry - 1);
  Steps steps;
  for (const double start : starts) {
    const auto stop = stops.lower_bound(start);
    if (stop == stops.end()) break;
    if (!steps.last.empty() && steps.last.back() == *stop) {
      steps.first.back() = start;
    } else {
      steps.first.push_back(start);
      steps.last.push_back(*stop);
    }
  }
  return steps;
}

// A row's term in the log-likelihood, weight * log(cdf[upto] - cdf[below]), where cdf[k] is the
// mass on the first k steps.
struct Term {
  Index below, upto;
  double weight;

  double probability(const VectorXd& cdf) const {
    return std::max(cdf[upto] - cdf[below], kLeastProbability);
  }
};

std::vector<Term> terms_of(Doubles first, Doubles last, Doubles weight, const Steps& steps) {
  const auto steps_through = [&](double cell) {
    return std::upper_bound(steps.last.begin(), steps.last.end(), cell) - steps.last.begin();
  };
  std::vector<Term> terms(weight.size());
  for (std::size_t i = 0; i < terms.size(); ++i)
    terms[i] = {steps_through(first[i] - 1), steps_through(last[i]), weight[i]};
  pool(terms, [](const Term& term) { return std::pair(term.below, term.upto); });
  return terms;
}

VectorXd cdf_of(const VectorXd& mass) {
  VectorXd cdf = VectorXd::Zero(mass.size() + 1);
  std::partial_sum(mass.data(), mass.data() + mass.size(), cdf.data() + 1);
  return cdf;
}

// The slope of the terms' sum in each mass.
VectorXd slopes(const std::vector<Term>& terms, const VectorXd& cdf) {
  VectorXd changes = VectorXd::Zero(cdf.size());
  for (const Term& term : terms) {
    const double slope = term.weight / term.probability(cdf);
    changes[term.below] += slope;
    changes[term.upto] -= slope;
  }
  return cdf_of(changes).segment(1, cdf.size() - 1).cwiseMax(1e-300);
}

// At the maximum each mass gains as much from the values as it loses to the windows.
VectorXd self_consistent_mass(const CellRows& rows, const Steps& steps) {
  const std::vector<Term> values = terms_of(rows.first, rows.last, rows.weight, steps);
  const std::vector<Term> windows = terms_of(rows.entry, rows.exit, rows.weight, steps);
  const std::size_t rounds = std::clamp<std::size_t>(30000000 / values.size(), 100, 5000);
  VectorXd mass = VectorXd::Ones(static_cast<Index>(steps.last.size()));
  mass /= mass.sum();
  for (std::size_t round = 0; round < rounds; ++round) {
    check_interrupt();
    const VectorXd cdf = cdf_of(mass);
    VectorXd next = mass.cwiseProduct(slopes(values, cdf)).cwiseQuotient(slopes(windows, cdf));
    next /= next.sum();
    mass.swap(next);
    if ((mass - next).lpNorm<1>() < kSettledMass) break;
  }
  return mass;
}

// From the observed information of the cdf at the steps before the last.
std::vector<double> variances(const CellRows& rows, const Steps& steps, const VectorXd& cdf) {
  Eigen::MatrixXd information = Eigen::MatrixXd::Zero(cdf.size(), cdf.size());
  const auto add = [&](Doubles first, Doubles last, double sign) {
    for (const Term& term : terms_of(first, last, rows.weight, steps)) {
      if (term.below == term.upto) continue;
      const double curvature = sign * term.weight / std::pow(term.probability(cdf), 2);
      information(term.below, term.below) += curvature;
      information(term.upto, term.upto) += curvature;
      information(term.upto, term.below) -= curvature;
    }
  };
  add(rows.first, rows.last, 1);
  add(rows.entry, rows.exit, -1);

  const Index free = cdf.size() - 2;
  const Eigen::LLT<Eigen::MatrixXd> root(information.block(1, 1, free, free));
  std::vector<double> found(steps.last.size(), kNaN);
  for (Index k = 0; k < free && root.info() == Eigen::Success; ++k) {
    check_interrupt();
    VectorXd column = VectorXd::Unit(free - k, 0);
    root.matrixLLT()
        .bottomRightCorner(free - k, free - k)
        .triangularView<Eigen::Lower>()
        .solveInPlace(column);
    found[static_cast<std::size_t>(k)] = column.squaredNorm();
  }
  return found;
}

}  // namespace

Steps turnbull(const CellRows& rows) {
  const Steps possible = innermost_intervals(rows);
  const VectorXd mass = self_consistent_mass(rows, possible);
  // The masses that are 0 at the maximum are still only on their way there.
  const double lightest = *std::min_element(rows.weight.begin(), rows.weight.end()) /
                          std::accumulate(rows.weight.begin(), rows.weight.end(), 0.0);
  const double negligible = 1e-3 * std::min(lightest, 1 / static_cast<double>(mass.size()));
  Steps steps;
  VectorXd kept(mass.size());
  Index count = 0;
  for (std::size_t k = 0; k < possible.last.size(); ++k) {
    if (mass[static_cast<Index>(k)] <= negligible) continue;
    steps.first.push_back(possible.first[k]);
    steps.last.push_back(possible.last[k]);
    kept[count++] = mass[static_cast<Index>(k)];
  }
  VectorXd cdf = cdf_of(kept.head(count));
  const double total = cdf[count];
  cdf /= total;  // so that the last is exactly 1
  steps.cdf.assign(cdf.data() + 1, cdf.data() + cdf.size());
  steps.variance = variances(rows, steps, cdf);
  return steps;
}

Steps kaplan_meier(const CellRows& rows) {
  const auto cells =
      static_cast<std::size_t>(*std::max_element(rows.first.begin(), rows.first.end())) + 1;
  // The number at risk is summed from the end, so that without late entry nothing cancels.
  std::vector<double> failing(cells);
  std::vector<double> surviving(cells);
  for (std::size_t i = 0; i < rows.weight.size(); ++i) {
    const auto first = static_cast<std::size_t>(rows.first[i]);
    if (rows.last[i] == rows.first[i] && first % 2 == 0) failing[first] += rows.weight[i];
    if (rows.entry[i] == rows.first[i]) continue;
    surviving[first - 1] += rows.weight[i];
    surviving[static_cast<std::size_t>(rows.entry[i]) - 1] -= rows.weight[i];
  }
  std::partial_sum(surviving.rbegin(), surviving.rend(), surviving.rbegin());
  const double lightest = *std::min_element(rows.weight.begin(), rows.weight.end());
  Steps steps;
  double survival = 1;
  double greenwood = 0;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    if (failing[cell] == 0) continue;
    const double left = surviving[cell] > lightest / 2 ? surviving[cell] : 0;
    survival *= left / (left + failing[cell]);
    greenwood += failing[cell] / (left + failing[cell]) / left;
    steps.first.push_back(static_cast<double>(cell));
    steps.cdf.push_back(1 - survival);
    steps.variance.push_back(survival * survival * greenwood);
  }
  steps.last = steps.first;
  return steps;
}

}  // namespace yudo
