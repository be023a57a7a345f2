#include "inference/draws.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "families/from_tail.h"
#include "inference/transform.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

// The values of the row's window that have the given shares of its mass below them, in place.
void invert_within(const Distribution& distribution, const Row& row, Doubles size, Span<double> x) {
  constexpr double kLeastLogMass = -600;  // below it, a share of the mass may underflow
  const Family& family = *distribution.family;
  const std::array ends = {left_of(family, row.window), row.window.upper};
  std::array<double, 2> logs{};
  family.evaluate(Part::kLowerTail, distribution.theta, ends, size, logs);
  const Tail tail = logs[0] > -kLog2 ? Tail::kUpper : Tail::kLower;
  family.evaluate(part_of(tail), distribution.theta, ends, size, logs);
  const Interval range = intersect(row.window, family.support(distribution.theta, row.size));
  if (std::max(logs[0], logs[1]) > kLeastLogMass) {
    std::vector<double> p(x.size());
    for (std::size_t i = 0; i < x.size(); ++i)
      p[i] = std::exp(logs[0]) * (1 - x[i]) + std::exp(logs[1]) * x[i];
    family.quantile(tail, distribution.theta, p, size, x);
  } else {
    const LogCurve log_below = [&](Doubles at) {
      check_interrupt();
      std::vector<double> below;
      for (const LogTails tails : tails_within(distribution, Rows(at.size(), row), at))
        below.push_back(tails.below);
      return below;
    };
    const auto found = quantiles_from_tail(
        log_below, {}, {range, true, family.info().support.discrete}, Tail::kLower, x);
    std::copy(found.begin(), found.end(), x.begin());
  }
  for (double& value : x) value = std::min(std::max(value, range.lower), range.upper);
}

// Plain draws are cheap, so those that fall in the window are kept, for as long as enough do.
void draw_within(const Distribution& distribution, const Row& row, Random& random, Span<double> x) {
  const Doubles size(&row.size, distribution.family->info().support.sized ? 1 : 0);
  const auto is_hidden = [&](double at) { return at < row.window.lower || at > row.window.upper; };
  for (int round = 0; round < 4 && !x.empty(); ++round) {
    distribution.family->draw(random, distribution.theta, size, x);
    if (!is_truncated(row)) return;
    const auto kept =
        static_cast<std::size_t>(std::remove_if(x.begin(), x.end(), is_hidden) - x.begin());
    x = x.subspan(kept, x.size() - kept);
    if (10 * kept < x.size()) break;
  }
  if (x.empty()) return;
  for (double& share : x) share = random.uniform();
  invert_within(distribution, row, size, x);
}

}  // namespace

Rows runs_of(const Observations& data, const FamilyInfo& family) {
  if (const std::optional<Row> row = common_row(data, family)) return {*row};
  Rows runs;
  for_each_stretch(data, family, [&](const Rows& rows) {
    for (const Row& row : rows) {
      if (!runs.empty() && share_size_and_window(runs.back(), row)) {
        runs.back().weight += row.weight;
      } else {
        runs.push_back(row);
      }
    }
  });
  return runs;
}

void draw_runs(const Distribution& distribution, const Rows& runs, Random& random, Span<double> x) {
  std::size_t done = 0;
  for (const Row& run : runs) {
    const std::size_t due = done + static_cast<std::size_t>(run.weight);
    while (done < due) {
      check_interrupt();
      const std::size_t count = std::min(kRowsAtOnce, due - done);
      draw_within(distribution, run, random, x.subspan(done, count));
      done += count;
    }
  }
}

}  // namespace yudo
