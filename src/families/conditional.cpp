#include "families/conditional.h"

#include <algorithm>
#include <cmath>

#include "families/from_tail.h"
#include "numerics/counts.h"
#include "numerics/logarithms.h"

namespace yudo {
namespace {

// log(exp(larger) - exp(smaller)), and -Inf if they are not in that order.
double log_excess_of(double larger, double smaller) {
  return larger <= smaller ? -kInf : larger + log1mexp(smaller - larger);
}

// Calls work(first, count, size) on the runs of values that share a size.
template <class Work>
void for_each_size(Doubles size, std::size_t total, Work work) {
  if (size.size() <= 1) return work(0, total, size);
  for (std::size_t i = 0; i < total; ++i) work(i, 1, size.subspan(i, 1));
}

}  // namespace

Interval Conditional::support(Doubles theta, double size) const {
  Interval window = window_;
  if (info().support.discrete)
    window = {std::ceil(nearest_count(window.lower)), count_at_or_below(window.upper)};
  return intersect(base_.support(theta, size), window);
}

bool Conditional::cuts(Tail side, Doubles theta, double size) const {
  const Interval whole = base_.support(theta, size);
  const Interval own = support(theta, size);
  return side == Tail::kLower ? own.lower > whole.lower : own.upper < whole.upper;
}

Conditional::Cut Conditional::cut(Doubles theta, Doubles size) const {
  const double trials = entry(size, 0, kNaN);
  const Interval own = support(theta, trials);
  const auto log_tail = [&](Tail tail, Tail end) {
    if (!cuts(end, theta, trials)) return certain_tail(tail, opposite(end));
    const double x =
        end == Tail::kUpper ? own.upper : own.lower - (info().support.discrete ? 1 : 0);
    double log = kNaN;
    base_.evaluate(part_of(tail), theta, {&x, 1}, size, {&log, 1});
    return log;
  };
  const double from_start = log_tail(Tail::kUpper, Tail::kLower);
  const double up_to_end = log_tail(Tail::kLower, Tail::kUpper);
  const bool by_upper = from_start < up_to_end || !cuts(Tail::kUpper, theta, trials);
  const Tail tail = by_upper ? Tail::kUpper : Tail::kLower;
  const double outer = by_upper ? from_start : up_to_end;
  const double inner = log_tail(tail, tail);
  return {own, tail, outer, inner, log_excess_of(outer, inner)};
}

void Conditional::evaluate(const Cut& cut, Part part, Doubles theta, Doubles x, Doubles size,
                           Span<double> logs) const {
  if (!(cut.log_mass > -kInf)) return std::fill(logs.begin(), logs.end(), kNaN);
  base_.evaluate(part == Part::kDensity ? part : part_of(cut.tail), theta, x, size, logs);
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (part == Part::kDensity) {
      const double at = info().support.discrete ? nearest_count(x[i]) : x[i];
      logs[i] = at < cut.support.lower || at > cut.support.upper ? -kInf : logs[i] - cut.log_mass;
      continue;
    }
    // The smaller of the two parts of the window has the digits of both.
    const double same = log_excess_of(logs[i], cut.inner) - cut.log_mass;
    const bool is_smaller = same < -kLog2;
    const double smaller = is_smaller ? same : log_excess_of(cut.outer, logs[i]) - cut.log_mass;
    logs[i] = as_tail(tail_of(part), smaller, is_smaller ? cut.tail : opposite(cut.tail));
  }
}

void Conditional::evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                           Span<double> logs) const {
  for_each_size(size, x.size(), [&](std::size_t first, std::size_t count, Doubles own) {
    evaluate(cut(theta, own), part, theta, x.subspan(first, count), own,
             logs.subspan(first, count));
  });
}

// The base's quantiles serve, unless their probabilities underflow or round to 1. A count's must
// also undo its own cumulative probability exactly. Those are found by a search instead.
void Conditional::invert(Tail tail, Doubles theta, Doubles p, Doubles size, bool exact_at_jumps,
                         Span<double> x) const {
  constexpr double kNearOne = 1 - 1e-4;
  const Cut own = cut(theta, size);
  if (!(own.log_mass > -kInf)) return std::fill(x.begin(), x.end(), kNaN);
  const double inner = std::exp(own.inner);
  const double mass = std::exp(own.log_mass);
  std::vector<double> of_base(p.size());
  for (std::size_t i = 0; i < p.size(); ++i)
    of_base[i] = std::min(inner + mass * (tail == own.tail ? p[i] : 1 - p[i]), 1.0);
  base_.quantile(own.tail, theta, of_base, size, x);

  std::vector<std::size_t> rows;
  std::vector<double> sought;
  for (std::size_t i = 0; i < p.size(); ++i) {
    x[i] = std::clamp(x[i], own.support.lower, own.support.upper);
    if (p[i] == 0 || p[i] == 1) {
      x[i] = (p[i] == 0) == (tail == Tail::kLower) ? own.support.lower : own.support.upper;
    } else if (p[i] > 0 && (exact_at_jumps || of_base[i] < kSmallest || of_base[i] > kNearOne)) {
      rows.push_back(i);
      sought.push_back(p[i]);
    }
  }
  if (rows.empty()) return;
  const auto curve = [&](Part part) -> LogCurve {
    return [&, part](Doubles at) {
      std::vector<double> logs(at.size());
      evaluate(own, part, theta, at, size, logs);
      return logs;
    };
  };
  const std::vector<double> found =
      quantiles_from_tail(curve(part_of(tail)), curve(Part::kDensity),
                          {own.support, true, info().support.discrete}, tail, sought, {});
  for (std::size_t k = 0; k < rows.size(); ++k) x[rows[k]] = found[k];
}

void Conditional::quantile(Tail tail, Doubles theta, Doubles p, Doubles size,
                           Span<double> x) const {
  for_each_size(size, p.size(), [&](std::size_t first, std::size_t count, Doubles own) {
    invert(tail, theta, p.subspan(first, count), own, info().support.discrete,
           x.subspan(first, count));
  });
}

void Conditional::draw(Random& random, Doubles theta, Doubles size, Span<double> x) const {
  std::vector<double> p(x.size());
  for (double& share : p) share = random.uniform();
  for_each_size(size, p.size(), [&](std::size_t first, std::size_t count, Doubles own) {
    invert(Tail::kUpper, theta, Doubles(p).subspan(first, count), own, false,
           x.subspan(first, count));
  });
}

KnownMoments Conditional::moments(Doubles theta, double size) const {
  const KnownMoments whole = base_.moments(theta, size);
  const bool below = cuts(Tail::kLower, theta, size);
  const bool above = cuts(Tail::kUpper, theta, size);
  if (!below && !above) return whole;
  return with_tail_indices(below ? kInf : whole.lower_index, above ? kInf : whole.upper_index);
}

}  // namespace yudo
