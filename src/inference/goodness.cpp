#include "inference/goodness.h"

#include <algorithm>
#include <cmath>

#include "numerics/special.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

// A stretch narrower than this counts as a point, since its slope would swamp the others.
constexpr double kNarrow = 1e-5;

// A place where G jumps or changes its slope, before the division by the total weight.
struct Knot {
  LogTails at;
  double jump, bend;

  double log_odds() const { return at.below - at.above; }
};

// An exact value at an end of the support or of its window would make the Anderson-Darling
// statistic infinite. The estimate of a uniform's ends puts two there.
void drop_ends(const Distribution& law, Rows& rows) {
  const Interval support = law.family->support(law.theta, kNaN);
  const auto is_at_end = [&](const Row& row) {
    const Interval range = intersect(support, row.window);
    return row.value.upper <= range.lower || row.value.lower >= range.upper;
  };
  rows.erase(std::remove_if(rows.begin(), rows.end(), is_at_end), rows.end());
}

// A tail that a custom family rounds to 0 is taken as the least that a double holds.
double log_mean(double a, double b) {
  const double mean = a == b ? a : log_add_exp(a, b) - kLog2;
  return mean == -kInf ? std::log(kSmallest) : mean;
}

std::vector<Knot> knots_of(const Distribution& law, const Rows& rows) {
  const std::vector<Transform> stretches = transforms(law, rows);
  std::vector<Knot> knots;
  knots.reserve(rows.size() + 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& [from, to] = stretches[i];
    const double width = from.below == to.below ? 0 : std::exp(to.below) - std::exp(from.below);
    if (width > kNarrow) {
      knots.push_back({from, 0, rows[i].weight / width});
      knots.push_back({to, 0, -rows[i].weight / width});
    } else {
      const LogTails middle{log_mean(from.below, to.below), log_mean(from.above, to.above)};
      knots.push_back({middle, rows[i].weight, 0});
    }
  }
  knots.push_back({{0, -kInf}, 0, 0});
  return knots;
}

// The integral of (G - u)^2 / (u (1 - u)) over a piece on which G - u is the line through `at_0`
// and `at_1`. Next to an end of (0, 1), that line is 0 there.
double weighted_square(LogTails from, LogTails to, double width, double at_0, double at_1) {
  const double low = from.below > -kInf ? at_0 * at_0 * (to.below - from.below) : 0;
  const double high = to.above > -kInf ? at_1 * at_1 * (from.above - to.above) : 0;
  return low + high - (at_1 - at_0) * (at_1 - at_0) * width;
}

}  // namespace

double distance_from_law(Statistic statistic, const Distribution& law, Rows rows) {
  if (law.family->info().support.discrete) {
    rows = pooled(std::move(rows));  // each distinct count costs four tails
  } else if (statistic == Statistic::kAndersonDarling) {
    drop_ends(law, rows);
  }
  double total = 0;
  for (const Row& row : rows) total += row.weight;
  if (total == 0) return 0;
  std::vector<Knot> knots = knots_of(law, rows);
  const auto is_unknown = [](const Knot& knot) { return std::isnan(knot.log_odds()); };
  if (std::any_of(knots.begin(), knots.end(), is_unknown)) return kNaN;
  sort_by(knots, [](const Knot& a, const Knot& b) { return a.log_odds() < b.log_odds(); });

  LogTails last{-kInf, 0};
  double u = 0;
  double gap = 0;     // G - u
  double slope = -1;  // of the gap
  double result = 0;
  for (const Knot& knot : knots) {
    const double width = std::exp(knot.at.below) - u;
    const double end = gap + slope * width;
    const double next = end + knot.jump / total;
    if (statistic == Statistic::kKolmogorovSmirnov) {
      result = std::max({result, std::abs(end), std::abs(next)});
    } else if (statistic == Statistic::kCramerVonMises) {
      result += total * width * (gap * gap + gap * end + end * end) / 3;
    } else {
      result +=
          total * weighted_square(last, knot.at, width, gap - slope * u, gap + slope * (1 - u));
    }
    last = knot.at;
    u += width;
    gap = next;
    slope += knot.bend / total;
  }
  return std::max(result, 0.0);
}

}  // namespace yudo
