#include "likelihood/interval_mass.h"

#include <algorithm>
#include <array>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <cmath>
#include <numeric>
#include <utility>

#include "numerics/special.h"

namespace yudo {
namespace {

// Log tails closer than this leave fewer than 11 digits in their difference.
constexpr double kNarrow = 1e-5;
// A mass known less well than this would mislead a search or an integral.
constexpr double kWorstError = 1e-6;
constexpr double kMostCountsSummed = 64;

template <class Real>
struct Estimate {
  Real log_mass;
  double error;
};

template <class Real>
Estimate<Real> by_counts(const Family& family, Span<const Real> theta, Interval range,
                         Doubles size) {
  std::vector<double> x(static_cast<std::size_t>(range.upper - range.lower));
  std::iota(x.begin(), x.end(), range.lower + 1);
  std::vector<Real> logs(x.size());
  family.evaluate(Part::kDensity, theta, x, size, logs);
  Real sum = -kInf;
  for (const Real& log_mass : logs) sum = log_add_exp(sum, log_mass);
  return {sum, 0};
}

// Kronrod's 15-point rule on the density, checked by Gauss's 7 points among them. For positive
// values it runs over log x, on which a tail too heavy to difference is nearly level.
template <class Real>
Estimate<Real> by_quadrature(const Family& family, Span<const Real> theta, Interval range,
                             Doubles size) {
  using Kronrod = boost::math::quadrature::gauss_kronrod<double, 15>;
  using Gauss = boost::math::quadrature::gauss<double, 7>;
  const bool on_logs = range.lower > 0;
  const double width = on_logs ? log_ratio(range.upper, range.lower) : range.upper - range.lower;
  std::array<double, 15> x{};
  const auto node_of = [](std::size_t k) { return (k + 1) / 2; };  // 0, then each node twice
  for (std::size_t k = 0; k < x.size(); ++k) {
    const double along = width * (1 + (k % 2 == 0 ? 1 : -1) * Kronrod::abscissa()[node_of(k)]) / 2;
    x[k] = on_logs ? range.lower * std::exp(along) : range.lower + along;
  }
  std::array<Real, 15> logs{};
  family.evaluate(Part::kDensity, theta, x, size, logs);
  Real kronrod = -kInf;
  double gauss = -kInf;
  for (std::size_t k = 0; k < x.size(); ++k) {
    const Real term = logs[k] + (on_logs ? std::log(x[k]) : 0);
    const std::size_t node = node_of(k);
    kronrod = log_add_exp<Real>(kronrod, term + std::log(Kronrod::weights()[node]));
    if (node % 2 == 0)
      gauss = log_add_exp(gauss, value_of(term) + std::log(Gauss::weights()[node / 2]));
  }
  return {kronrod + std::log(width / 2),
          gauss == value_of(kronrod) ? 0 : std::abs(gauss - value_of(kronrod))};
}

// For an interval whose two log tails are nearly equal: the better of their difference and the sum
// or integral of the density.
template <class Real>
Real log_narrow_mass(const Family& family, Span<const Real> theta, Interval range, Doubles size,
                     const Estimate<Real>& by_tails) {
  Estimate<Real> direct{kNaN, kInf};
  if (!family.info().support.discrete) {
    direct = by_quadrature(family, theta, range, size);
  } else if (range.upper - range.lower <=
             (by_tails.error < kWorstError ? 1 : 1000) * kMostCountsSummed) {
    direct = by_counts(family, theta, range, size);
  }
  const Estimate<Real>& better = direct.error < by_tails.error ? direct : by_tails;
  return better.error < kWorstError ? better.log_mass : Real(kNaN);
}

// An interval's log mass, from the log tails at its ends.
template <class Real>
Real log_difference(const Family& family, Span<const Real> theta, Interval range, Doubles size,
                    const Real& larger, const Real& smaller) {
  if (value_of(smaller) == -kInf) return larger;
  const Real gap = smaller - larger;
  // So far out, even a wrong gap changes only the last digits of the log.
  const bool remote = value_of(larger) < -1e10;
  if (remote && value_of(gap) >= 0) return larger;
  const Real mass = value_of(gap) >= 0 ? Real(-kInf) : larger + log1mexp(gap);
  if (remote || !(value_of(gap) > -kNarrow)) return mass;
  const double error =
      4 * kEpsilon * std::max(1.0, -value_of(larger)) / std::abs(std::min(0.0, value_of(gap)));
  return log_narrow_mass<Real>(family, theta, range, size, {mass, error});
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
      const Doubles own_size = size.empty() ? size : Doubles(&sizes[2 * k], 1);
      masses[i] = log_difference(family, theta, {left[i], right[i]}, own_size, tails[2 * k],
                                 tails[2 * k + 1]);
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
