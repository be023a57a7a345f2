#include "families/inversion.h"

#include <algorithm>
#include <cmath>

#include "numerics/normal_tail.h"
#include "numerics/quadrature.h"

namespace yudo {
namespace {

// Times a log tail, this rises with x.
double direction(Tail tail) { return tail == Tail::kLower ? 1 : -1; }

// The least count at which a log tail reaches its target. Strides that double from `start` bracket
// it, and bisection finds it.
double search_counts(const LogTail& log_tail, Tail tail, double target, double start,
                     Interval support) {
  constexpr int kMostStrides = 32;
  const auto reaches = [&](double x) {
    return direction(tail) * (log_tail(x, tail) - target) >= 0;
  };
  double low = support.lower - 1;
  double high = support.upper;
  double x = std::fmin(std::fmax(std::round(start), support.lower), std::min(high - 1, kLargest));
  double stride = std::max(1.0, std::floor(x * kEpsilon));
  for (int i = 0; i < kMostStrides && low < x && x < high; ++i, stride *= 2) {
    const bool reached = reaches(x);
    (reached ? high : low) = x;
    x += reached ? -stride : stride;
  }
  for (;;) {
    x = std::max(std::floor(std::min(halfway(low, high), kLargest)), low + 1);
    if (x <= low || x >= high) return high;
    (reaches(x) ? high : low) = x;
  }
}

// The position of the first entry that is at least `wanted`, or else of the last. Unlike
// std::lower_bound it has no branch to mispredict, which makes it three times as fast.
std::size_t first_at_least(const std::vector<double>& rising, double wanted) {
  std::size_t first = 0;
  for (std::size_t count = rising.size(); count > 1; count -= count / 2) {
    first += count / 2 * static_cast<std::size_t>(rising[first + count / 2 - 1] < wanted);
  }
  return first;
}

}  // namespace

void write_quantiles(const Quantile& inside, Interval support, Doubles p, Tail tail,
                     Span<double> x) {
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (!std::isnan(x[i])) continue;
    if (p[i] > 0 && p[i] < 1) {
      x[i] = std::min(std::max(inside(p[i], tail), support.lower), support.upper);
    } else if (p[i] == 0 || p[i] == 1) {
      x[i] = (p[i] == 0) == (tail == Tail::kLower) ? support.lower : support.upper;
    } else if (std::isnan(p[i])) {
      x[i] = p[i];
    }
  }
}

Quantile count_quantile(const LogTail& log_tail, const Quantile& rough, Interval support, Doubles p,
                        Tail tail) {
  Quantile search = [=](double one, Tail side) {
    return search_counts(log_tail, side, eased(log(one), side), rough(one, side), support);
  };
  // Where there are fewer counts to choose from than probabilities, their tails go in a table.
  Interval asked{1, 0};
  for (const double one : p) {
    if (one > 0 && one < 1) asked = {std::min(asked.lower, one), std::max(asked.upper, one)};
  }
  if (p.size() <= 4 || asked.lower > asked.upper) return search;
  const double one_end = search(asked.lower, tail);
  const double other_end = search(asked.upper, tail);
  const double first = std::min(one_end, other_end);
  const double counts = std::abs(other_end - one_end) + 1;
  if (!(counts < 2 * static_cast<double>(p.size()))) return search;
  // Each entry is the probability that the eased search would compare with.
  std::vector<double> table(static_cast<std::size_t>(counts));
  for (std::size_t k = 0; k < table.size(); ++k) {
    const double log_p = log_tail(first + static_cast<double>(k), tail) - eased(0.0, tail);
    table[k] = direction(tail) * exp(log_p / (1 - sign_of(tail) * 32 * kEpsilon));
  }
  return [first, table = std::move(table)](double one, Tail side) {
    return first + static_cast<double>(first_at_least(table, direction(side) * one));
  };
}

double quantile_from_moments(double mean, double sd, double skewness, double p, Tail tail) {
  const double z = normal_quantile(p, tail);
  return mean + sd * (z + skewness * (z * z - 1) / 6);
}

}  // namespace yudo
