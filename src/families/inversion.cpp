#include "families/inversion.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "kernels/pack.h"
#include "numerics/special.h"

namespace yudo {
namespace {

// Doubles in order, as integers, so that 64 halvings reach any of them. It is its own inverse.
std::int64_t ranked(std::int64_t bits) { return bits < 0 ? INT64_MIN - bits : bits; }

double halfway_in_rank(double a, double b) {
  const std::int64_t low = ranked(pack::reinterpret<std::int64_t>(a));
  const std::int64_t high = ranked(pack::reinterpret<std::int64_t>(b));
  return pack::reinterpret<double>(ranked(low / 2 + high / 2 + (low % 2 + high % 2) / 2));
}

// Times a log tail, this rises with x.
double direction(Tail tail) { return tail == Tail::kLower ? 1 : -1; }

template <class X>
X eased(X log_p, Tail tail) {
  return std::move(log_p) * (1 + direction(tail) * 32 * kEpsilon) - direction(tail) * 2 * kEpsilon;
}

// The least x at which a log tail reaches its target.
struct Search {
  const LogTail& log_tail;
  Tail tail;
  double target;
  bool discrete;

  bool reaches(double x) const { return direction(tail) * (log_tail(x, tail) - target) >= 0; }

  // `low` falls short, and `high` does not.
  double bisect(double low, double high) const {
    for (;;) {
      double middle = halfway_in_rank(low, high);
      if (discrete) middle = std::max(std::floor(middle), low + 1);
      if (middle <= low || middle >= high) return high;
      (reaches(middle) ? high : low) = middle;
    }
  }

  // For counts: strides that double bracket the answer first.
  double from(double start, Interval support) const {
    constexpr int kMostStrides = 32;
    double low = support.lower - 1;
    double high = support.upper;
    double x = std::fmin(std::fmax(std::round(start), support.lower), std::min(high - 1, kLargest));
    double stride = std::max(1.0, std::floor(x * kEpsilon));
    for (int i = 0; i < kMostStrides && low < x && x < high; ++i, stride *= 2) {
      const bool reached = reaches(x);
      (reached ? high : low) = x;
      x += reached ? -stride : stride;
    }
    return bisect(low, high);
  }
};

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

void write_quantiles(const std::function<Batch(Batch)>& inside, Interval support, Doubles p,
                     Tail tail, Span<double> x) {
  const auto is_inside = [](double probability) { return probability > 0 && probability < 1; };
  const bool all_inside = std::all_of(p.begin(), p.end(), is_inside);
  const auto or_half = [&](double probability) {
    return is_inside(probability) ? probability : 0.5;
  };
  const Batch found = inside(all_inside ? Batch(p) : each(Batch(p), or_half));
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (all_inside || is_inside(p[i])) {
      x[i] = std::min(std::max(found[i], support.lower), support.upper);
    } else if (p[i] == 0 || p[i] == 1) {
      x[i] = (p[i] == 0) == (tail == Tail::kLower) ? support.lower : support.upper;
    } else {
      x[i] = std::isnan(p[i]) ? p[i] : kNaN;
    }
  }
}

double invert_tail(const LogTail& log_tail, Interval support, bool discrete, double p, Tail tail) {
  const Search search{log_tail, tail, discrete ? eased(log(p), tail) : log(p), discrete};
  return search.reaches(support.lower) ? support.lower
                                       : search.bisect(support.lower, support.upper);
}

Batch count_quantiles(const LogTail& log_tail, const std::function<double(double)>& rough,
                      Interval support, const Batch& p, Tail tail) {
  Batch x = eased_log(p, tail);
  const auto search = [&](std::size_t i) {
    return Search{log_tail, tail, x[i], true}.from(rough(p[i]), support);
  };
  // Where there are fewer counts to choose from than probabilities, their tails go in a table.
  if (p.size() > 4) {
    const auto [least, most] = std::minmax_element(p.data(), p.data() + p.size());
    const double one_end = search(static_cast<std::size_t>(least - p.data()));
    const double other_end = search(static_cast<std::size_t>(most - p.data()));
    const double first = std::min(one_end, other_end);
    const double counts = std::abs(other_end - one_end) + 1;
    if (counts < 2 * static_cast<double>(p.size())) {
      std::vector<double> table(static_cast<std::size_t>(counts));
      for (std::size_t k = 0; k < table.size(); ++k) {
        table[k] = direction(tail) * log_tail(first + static_cast<double>(k), tail);
      }
      return each(direction(tail) * std::move(x), [&](double target) {
        return first + static_cast<double>(first_at_least(table, target));
      });
    }
  }
  for (std::size_t i = 0; i < p.size(); ++i) x[i] = search(i);
  return x;
}

Batch eased_log(Batch p, Tail tail) { return eased(log(std::move(p)), tail); }

double quantile_from_moments(double mean, double sd, double skewness, double p, Tail tail) {
  const double z = normal_quantile(p, tail);
  return mean + sd * (z + skewness * (z * z - 1) / 6);
}

}  // namespace yudo
