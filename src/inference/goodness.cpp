#include "inference/goodness.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "inference/transform.h"
#include "numerics/logarithms.h"
#include "numerics/memory.h"
#include "numerics/radix_sort.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

// A stretch narrower than this counts as a point, since its slope would swamp the others.
constexpr double kNarrow = 1e-5;

// A place where G jumps or changes its slope, before the division by the total weight.
struct Knot {
  LogTails at;
  double jump, slope_change;

  double log_odds() const { return at.below - at.above; }
};

// The integral of (G - u)^2 / (u (1 - u)) over an interval on which G - u is the line through
// `at_0` and `at_1`. Next to an end of (0, 1), that line is 0 there.
double weighted_square(LogTails from, LogTails to, double width, double at_0, double at_1) {
  const double low = from.below > -kInf ? at_0 * at_0 * (to.below - from.below) : 0;
  const double high = to.above > -kInf ? at_1 * at_1 * (from.above - to.above) : 0;
  return low + high - (at_1 - at_0) * (at_1 - at_0) * width;
}

// A statistic, summed over the knots from u = 0 upwards.
class Discrepancy {
 public:
  Discrepancy(Statistic statistic, double total) : statistic_(statistic), total_(total) {}

  void add(const Knot& knot) {
    const double width = std::exp(knot.at.below) - u_;
    const double end = gap_ + slope_ * width;
    const double next = end + knot.jump / total_;
    if (statistic_ == Statistic::kKolmogorovSmirnov) {
      sum_ = std::max({sum_, std::abs(end), std::abs(next)});
    } else if (statistic_ == Statistic::kCramerVonMises) {
      sum_ += total_ * width * (gap_ * gap_ + gap_ * end + end * end) / 3;
    } else {
      sum_ += total_ *
              weighted_square(last_, knot.at, width, gap_ - slope_ * u_, gap_ + slope_ * (1 - u_));
    }
    if (std::isnan(knot.log_odds())) sum_ = kNaN;
    last_ = knot.at;
    u_ += width;
    gap_ = next;
    slope_ += knot.slope_change / total_;
  }

  double finish() {
    if (total_ == 0) return 0;
    add({{0, -kInf}, 0, 0});
    return std::max(sum_, 0.0);
  }

 private:
  Statistic statistic_;
  double total_;
  LogTails last_{-kInf, 0};
  double u_ = 0;
  double gap_ = 0;     // G - u
  double slope_ = -1;  // of the gap
  double sum_ = 0;
};

// A tail that a custom family rounds to 0 is taken as the least that a double holds.
double log_mean(double a, double b) {
  const double mean = a == b ? a : log_add_exp(a, b) - kLog2;
  return mean == -kInf ? std::log(kSmallest) : mean;
}

void append_knots(const Distribution& distribution, const Rows& rows, std::vector<Knot>& knots) {
  const std::vector<Transform> stretches = transforms(distribution, rows);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& [from, to] = stretches[i];
    const double width = from.below == to.below ? 0 : std::exp(to.below) - std::exp(from.below);
    if (width > kNarrow) {
      knots.push_back({from, 0, rows[i].weight / width});
      // Every right-censored row ends at u = 1, where the slope no longer matters.
      if (to.above != -kInf) knots.push_back({to, 0, -rows[i].weight / width});
    } else {
      const LogTails middle{log_mean(from.below, to.below), log_mean(from.above, to.above)};
      knots.push_back({middle, rows[i].weight, 0});
    }
  }
}

// Whether a row counts. An exact value at an end of the support or of its window
// would make the Anderson-Darling statistic infinite. The estimate of a uniform's ends puts two
// there.
auto rows_that_count(Statistic statistic, const Distribution& distribution) {
  const Support& kind = distribution.family->info().support;
  const bool drops_ends = statistic == Statistic::kAndersonDarling && !kind.discrete &&
                          !kind.circular && !kind.mass_at_zero;
  const Interval support =
      drops_ends ? distribution.family->support(distribution.theta, kNaN) : Interval{};
  return [=](const Row& row) {
    const Interval range = intersect(support, row.window);
    return !drops_ends || (row.value.upper > range.lower && row.value.lower < range.upper);
  };
}

// In order of their values the knots are in order too, so none need be kept.
double distance_of_plain(Statistic statistic, const Distribution& distribution,
                         const Column& values, const Row& like) {
  auto x = long_vector<double>(values.size());
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = values[i];
  radix_sort(x);
  const auto counts = [&, counted = rows_that_count(statistic, distribution)](double value) {
    return counted(exact_row(like, value));
  };
  const auto first = std::find_if(x.begin(), x.end(), counts);
  const auto last = std::partition_point(first, x.end(), counts);
  const Doubles counted(x.data() + (first - x.begin()), static_cast<std::size_t>(last - first));
  Discrepancy distance(statistic, static_cast<double>(counted.size()));
  Rows rows;
  for (std::size_t done = 0; done < counted.size(); done += rows.size()) {
    check_interrupt();
    rows.resize(std::min(kRowsAtOnce, counted.size() - done), like);
    for (const auto [below, above] :
         tails_within(distribution, rows, counted.subspan(done, rows.size())))
      distance.add({{log_mean(below, below), log_mean(above, above)}, 1, 0});
  }
  return distance.finish();
}

}  // namespace

double distance_between(Statistic statistic, const Distribution& distribution,
                        const Observations& data) {
  const FamilyInfo& family = distribution.family->info();
  const std::optional<Row> plain = common_row(data, family);
  if (plain && !family.support.discrete && !family.support.circular && !family.support.mass_at_zero)
    return distance_of_plain(statistic, distribution, data.x, *plain);

  const auto counted = rows_that_count(statistic, distribution);
  std::vector<Knot> knots;
  if (!plain) reserve_long(knots, 2 * data.x.size());
  double total = 0;
  const auto take = [&](const Rows& rows) {
    Rows kept;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(kept), counted);
    for (const Row& row : kept) total += row.weight;
    if (!kept.empty()) append_knots(distribution, kept, knots);
  };
  if (family.support.discrete) {
    const Rows pool = pooled_rows(data, family);  // each distinct count costs two tails
    for (auto first = pool.begin(); first != pool.end();) {
      check_interrupt();
      const Rows rows(first, first + std::min<std::ptrdiff_t>(kRowsAtOnce, pool.end() - first));
      take(rows);
      first += static_cast<std::ptrdiff_t>(rows.size());
    }
  } else {
    for_each_stretch(data, family, take);
  }
  const auto is_unknown = [](const Knot& knot) { return std::isnan(knot.log_odds()); };
  if (std::any_of(knots.begin(), knots.end(), is_unknown)) return kNaN;
  radix_sort(knots, [](const Knot& knot) { return ordered_bits(knot.log_odds()); });
  Discrepancy distance(statistic, total);
  for (std::size_t i = 0; i < knots.size(); ++i) {
    poll_at(i);
    distance.add(knots[i]);
  }
  return distance.finish();
}

}  // namespace yudo
