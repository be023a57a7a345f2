#include "likelihood/interval_mass.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "numerics/special.h"

namespace yudo {
namespace {

// Log tails closer than this leave fewer than 11 digits in their difference.
constexpr double kNarrow = 1e-5;
constexpr double kMostCountsSummed = 64;

// NaN if the density varies too much over the interval for two points to stand for it.
template <class Real>
Real log_narrow_mass(const Family& family, Span<const Real> theta, Interval range, Doubles size) {
  const double width = range.upper - range.lower;
  const bool every_count = family.info().support.discrete;
  if (every_count && width > kMostCountsSummed) return kNaN;
  std::vector<double> x;
  if (every_count) {
    for (int step = 0; step < width; ++step) x.push_back(range.upper - step);
  } else {
    const double inset = width * (1 - 1 / std::sqrt(3.0)) / 2;  // Gauss and Legendre's nodes
    x = {range.lower + inset, range.upper - inset};
  }
  std::vector<Real> logs(x.size());
  family.evaluate(Part::kDensity, theta, x, size, logs);
  Real sum = -kInf;
  for (const Real& log_density : logs) sum = log_add_exp(sum, log_density);
  if (every_count) return sum;
  const bool level = std::abs(value_of(logs[0]) - value_of(logs[1])) < 1e-3;
  return level ? sum + std::log(width / 2) : Real(kNaN);
}

template <class Real>
std::vector<Real> from_tails(const Family& family, Span<const Real> theta, Doubles left,
                             Doubles right, Doubles size) {
  const std::size_t count = left.size();
  Point at(theta.size());
  std::transform(theta.begin(), theta.end(), at.begin(), [](const Real& x) { return value_of(x); });
  std::vector<double> below_left(count);
  family.evaluate(Part::kLowerTail, at, left, size, below_left);

  std::vector<Real> masses(count);
  for (const Tail tail : {Tail::kLower, Tail::kUpper}) {
    std::vector<std::size_t> rows;
    std::vector<double> ends;  // for each row, the end with the larger tail and then the other
    std::vector<double> sizes;
    for (std::size_t i = 0; i < count; ++i) {
      if ((below_left[i] > -kLog2) != (tail == Tail::kUpper)) continue;
      rows.push_back(i);
      ends.push_back(tail == Tail::kLower ? right[i] : left[i]);
      ends.push_back(tail == Tail::kLower ? left[i] : right[i]);
      if (!size.empty()) sizes.insert(sizes.end(), 2, entry(size, i, 0));
    }
    if (rows.empty()) continue;
    std::vector<Real> tails(ends.size());
    family.evaluate(part_of(tail), theta, ends, sizes, tails);

    for (std::size_t k = 0; k < rows.size(); ++k) {
      const std::size_t i = rows[k];
      const Real& larger = tails[2 * k];
      const Real& smaller = tails[2 * k + 1];
      masses[i] = larger;
      if (value_of(smaller) == -kInf) continue;
      const Real gap = smaller - larger;
      masses[i] = value_of(gap) >= 0 ? Real(-kInf) : larger + log1mexp(gap);
      if (!(value_of(gap) > -kNarrow)) continue;
      const Doubles own_size = size.empty() ? size : Doubles(&sizes[2 * k], 1);
      const Real direct = log_narrow_mass(family, theta, {left[i], right[i]}, own_size);
      if (!std::isnan(value_of(direct))) masses[i] = direct;
    }
  }
  return masses;
}

}  // namespace

template <class Real>
std::vector<Real> log_interval_masses(const Family& family, Span<const Real> theta, Doubles left,
                                      Doubles right, Doubles size) {
  if (!family.info().inflates_zero) return from_tails(family, theta, left, right, size);
  // Extra zeros would swamp the lower tail of the other counts, so they are set aside.
  std::vector<Real> without(theta.begin(), theta.end());
  const Real zero = std::exchange(without.back(), 0);
  std::vector<Real> masses = from_tails<Real>(family, without, left, right, size);
  for (std::size_t i = 0; i < masses.size(); ++i) {
    masses[i] += log1p(-zero);
    if (left[i] < 0 && right[i] >= 0 && value_of(zero) > 0)
      masses[i] = log_add_exp(masses[i], log(zero));
  }
  return masses;
}

template std::vector<double> log_interval_masses(const Family&, Doubles, Doubles, Doubles, Doubles);
template std::vector<Jet> log_interval_masses(const Family&, Span<const Jet>, Doubles, Doubles,
                                              Doubles);

}  // namespace yudo
