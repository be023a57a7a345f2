#include "inference/rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "families/inversion.h"
#include "likelihood/interval_mass.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr std::size_t kStretch = 16384;  // rows between looks for an interrupt

// Calls work(first, some rows) until all are covered.
template <class Work>
void in_stretches(const Rows& rows, Work work) {
  for (std::size_t first = 0; first < rows.size(); first += kStretch) {
    check_interrupt();
    work(first, Span<const Row>(rows).subspan(first, std::min(kStretch, rows.size() - first)));
  }
}

template <class Get>
std::vector<double> column_of(Span<const Row> rows, Get get) {
  std::vector<double> values(rows.size());
  std::transform(rows.begin(), rows.end(), values.begin(), get);
  return values;
}

std::vector<double> sizes_of(const Family& family, Span<const Row> rows) {
  if (!family.info().support.sized) return {};
  return column_of(rows, [](const Row& row) { return row.size; });
}

// A range of a row as (left, right].
double left_of(const Family& family, Interval range) {
  return family.info().support.discrete ? range.lower - 1 : range.lower;
}

bool is_truncated(const Row& row) { return row.window.lower > -kInf || row.window.upper < kInf; }

template <class Real>
std::vector<Real> log_masses(const Family& family, Span<const Real> theta, Span<const Row> rows,
                             Interval Row::*range) {
  return log_interval_masses<Real>(
      family, theta, column_of(rows, [&](const Row& row) { return left_of(family, row.*range); }),
      column_of(rows, [&](const Row& row) { return (row.*range).upper; }), sizes_of(family, rows));
}

// The tails at one point for each row, within its window.
std::vector<LogTails> tails_within(const Distribution& law, Span<const Row> rows, Doubles x) {
  const Family& family = *law.family;
  const std::vector<double> sizes = sizes_of(family, rows);
  std::vector<double> below(rows.size());
  std::vector<double> above(rows.size());
  std::vector<double> window(rows.size());
  if (std::any_of(rows.begin(), rows.end(), is_truncated)) {
    const auto left = column_of(rows, [&](const Row& row) { return left_of(family, row.window); });
    const auto right = column_of(rows, [](const Row& row) { return row.window.upper; });
    below = log_interval_masses<double>(family, law.theta, left, x, sizes);
    above = log_interval_masses<double>(family, law.theta, x, right, sizes);
    window = log_masses<double>(family, law.theta, rows, &Row::window);
  } else {
    family.evaluate(Part::kLowerTail, law.theta, x, sizes, below);
    family.evaluate(Part::kUpperTail, law.theta, x, sizes, above);
  }
  std::vector<LogTails> tails(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    tails[i] = {std::min(below[i] - window[i], 0.0), std::min(above[i] - window[i], 0.0)};
  return tails;
}

// Tails are asked for only where a row needs them, since a custom family may have none.
template <class Real>
std::vector<Real> row_logs(const Family& family, Span<const Real> theta, Span<const Row> rows) {
  std::vector<Real> logs(rows.size());
  if (!std::all_of(rows.begin(), rows.end(), [](const Row& row) { return row.is_exact(); }))
    logs = log_masses(family, theta, rows, &Row::value);
  Rows exact;
  std::copy_if(rows.begin(), rows.end(), std::back_inserter(exact),
               [](const Row& row) { return row.is_exact(); });
  std::vector<Real> densities(exact.size());
  family.evaluate(Part::kDensity, theta,
                  column_of(exact, [](const Row& row) { return row.value.lower; }),
                  sizes_of(family, exact), densities);
  for (std::size_t i = 0, k = 0; i < rows.size(); ++i) {
    if (rows[i].is_exact()) logs[i] = densities[k++];
  }
  if (std::any_of(rows.begin(), rows.end(), is_truncated)) {
    const std::vector<Real> windows = log_masses(family, theta, rows, &Row::window);
    for (std::size_t i = 0; i < rows.size(); ++i) logs[i] -= windows[i];
  }
  return logs;
}

// The values of the row's window that have the given shares of its mass below them, in place.
void invert_within(const Distribution& law, const Row& row, Doubles size, Span<double> x) {
  const Family& family = *law.family;
  const std::array ends = {left_of(family, row.window), row.window.upper};
  std::array<double, 2> logs{};
  family.evaluate(Part::kLowerTail, law.theta, ends, size, logs);
  const Tail tail = logs[0] > -kLog2 ? Tail::kUpper : Tail::kLower;
  family.evaluate(part_of(tail), law.theta, ends, size, logs);
  const Interval range = intersect(row.window, family.support(law.theta, row.size));
  if (std::max(logs[0], logs[1]) > -600) {
    std::vector<double> p(x.size());
    for (std::size_t i = 0; i < x.size(); ++i)
      p[i] = std::exp(logs[0]) * (1 - x[i]) + std::exp(logs[1]) * x[i];
    family.quantile(tail, law.theta, p, size, x);
  } else {
    const auto log_tail = [&](double at, Tail side) {
      const LogTails tails = tails_within(law, {&row, 1}, {&at, 1})[0];
      return side == Tail::kLower ? tails.below : tails.above;
    };
    for (double& value : x) {
      check_interrupt();
      value = invert_tail(log_tail, range, family.info().support.discrete, value, Tail::kLower);
    }
  }
  for (double& value : x) value = std::min(std::max(value, range.lower), range.upper);
}

// Plain draws are cheap, so those that fall in the window are kept, for as long as enough do.
void draw_within(const Distribution& law, const Row& row, Random& random, Span<double> x) {
  const Doubles size(&row.size, law.family->info().support.sized ? 1 : 0);
  const auto is_hidden = [&](double at) { return at < row.window.lower || at > row.window.upper; };
  for (int round = 0; round < 4 && !x.empty(); ++round) {
    law.family->draw(random, law.theta, size, x);
    if (!is_truncated(row)) return;
    const auto kept =
        static_cast<std::size_t>(std::remove_if(x.begin(), x.end(), is_hidden) - x.begin());
    x = x.subspan(kept, x.size() - kept);
    if (10 * kept < x.size()) break;
  }
  if (x.empty()) return;
  for (double& share : x) share = random.uniform();
  invert_within(law, row, size, x);
}

bool have_one_law(const Row& a, const Row& b) {
  return a.window.lower == b.window.lower && a.window.upper == b.window.upper &&
         (a.size == b.size || std::isnan(a.size));
}

}  // namespace

Rows checked_rows(const Observations& data, const FamilyInfo& family) {
  Rows rows;
  rows.reserve(data.x.size());
  for (std::size_t i = 0; i < data.x.size(); ++i) {
    if (i % kStretch == kStretch - 1) check_interrupt();
    if (const std::optional<Row> row = checked_row(data, i, family)) rows.push_back(*row);
  }
  return rows;
}

Rows pooled(Rows rows) {
  const auto key = [](const Row& row) {
    return std::tuple(row.value.lower, row.value.upper, std::fmax(row.size, 0), row.window.lower,
                      row.window.upper);
  };
  sort_by(rows, [&](const Row& a, const Row& b) { return key(a) < key(b); });
  Rows table;
  for (const Row& row : rows) {
    if (!table.empty() && key(table.back()) == key(row)) {
      table.back().weight += row.weight;
    } else {
      table.push_back(row);
    }
  }
  return table;
}

std::vector<Transform> transforms(const Distribution& law, const Rows& rows) {
  std::vector<Transform> all(rows.size());
  in_stretches(rows, [&](std::size_t first, Span<const Row> some) {
    const auto left =
        column_of(some, [&](const Row& row) { return left_of(*law.family, row.value); });
    const auto right = column_of(some, [](const Row& row) { return row.value.upper; });
    const std::vector<LogTails> from = tails_within(law, some, left);
    const std::vector<LogTails> to = left == right ? from : tails_within(law, some, right);
    for (std::size_t i = 0; i < some.size(); ++i) all[first + i] = {from[i], to[i]};
  });
  return all;
}

std::vector<double> row_scores(const Distribution& law, const Rows& rows, std::size_t index,
                               double se) {
  const Family& family = *law.family;
  std::vector<double> scores;
  in_stretches(rows, [&](std::size_t /*first*/, Span<const Row> some) {
    if (family.is_native()) {
      std::vector<Jet> theta(law.theta.begin(), law.theta.end());
      theta[index] = Jet::variable(law.theta[index], 0, se);
      for (const Jet& log : row_logs<Jet>(family, theta, some)) scores.push_back(log.first[0] / se);
      return;
    }
    const Interval range = family.info().parameters[index].range;
    Point up = law.theta;
    Point down = law.theta;
    const double step = 1e-4 * std::min({se, up[index] - range.lower, range.upper - up[index]});
    up[index] += step;
    down[index] -= step;
    const std::vector<double> high = row_logs<double>(family, up, some);
    const std::vector<double> low = row_logs<double>(family, down, some);
    for (std::size_t i = 0; i < some.size(); ++i)
      scores.push_back((high[i] - low[i]) / (up[index] - down[index]));
  });
  return scores;
}

void draw_rows(const Distribution& law, const Rows& rows, Random& random, Span<double> x) {
  std::size_t done = 0;
  std::size_t due = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    due += static_cast<std::size_t>(rows[i].weight);
    if (i + 1 < rows.size() && have_one_law(rows[i], rows[i + 1])) continue;
    while (done < due) {
      check_interrupt();
      const std::size_t count = std::min(kStretch, due - done);
      draw_within(law, rows[i], random, x.subspan(done, count));
      done += count;
    }
  }
}

}  // namespace yudo
