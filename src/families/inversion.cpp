#include "families/inversion.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace yudo {
namespace {

// Doubles in order, as integers, so that 64 halvings reach any of them.
std::int64_t rank_of(double x) {
  std::int64_t bits = 0;
  std::memcpy(&bits, &x, sizeof bits);
  return bits < 0 ? INT64_MIN - bits : bits;
}

double halfway(double a, double b) {
  const std::int64_t rank = rank_of(a) / 2 + rank_of(b) / 2 + (rank_of(a) % 2 + rank_of(b) % 2) / 2;
  const std::int64_t bits = rank < 0 ? INT64_MIN - rank : rank;
  double x = 0;
  std::memcpy(&x, &bits, sizeof x);
  return x;
}

}  // namespace

double invert_tail(const std::function<double(double, Tail)>& log_tail, Interval support,
                   bool discrete, double p, Tail tail) {
  // The slack lets a count's own rounded probability give that count back.
  const double slack = discrete ? 16 * kEpsilon : 0;
  const double target = std::log(p) * (tail == Tail::kLower ? 1 + slack : 1 - slack) +
                        (tail == Tail::kLower ? -slack : slack);
  const auto reaches = [&](double x) {
    return tail == Tail::kLower ? log_tail(x, tail) >= target : log_tail(x, tail) <= target;
  };
  double low = support.lower;
  double high = support.upper;
  if (reaches(low)) return low;
  for (;;) {
    double middle = halfway(low, high);
    if (discrete) middle = std::max(std::floor(middle), low + 1);
    if (middle <= low || middle >= high) return high;
    (reaches(middle) ? high : low) = middle;
  }
}

}  // namespace yudo
