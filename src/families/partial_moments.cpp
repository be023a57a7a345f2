#include "families/partial_moments.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "families/outward_integral.h"

namespace yudo {
namespace {

// So many counts are added one by one at each end of a range. Between them the masses are smooth.
constexpr double kCountsAtAnEnd = 4096;
constexpr double kFarthestCount = kLargestCount / 4;

std::vector<double> run_of_counts(double first, double count) {
  std::vector<double> counts(static_cast<std::size_t>(count));
  std::iota(counts.begin(), counts.end(), first);
  return counts;
}

// A function of counts, between them: the cubic through the four nearest.
std::vector<double> between_counts(const LogCurve& log_term, double origin, Doubles offsets) {
  std::vector<double> counts;
  for (const double offset : offsets) {
    const double below = std::floor(origin + offset);
    counts.insert(counts.end(), {below - 1, below, below + 1, below + 2});
  }
  const std::vector<double> known = log_term(counts);
  std::vector<double> logs(offsets.size());
  for (std::size_t i = 0; i < logs.size(); ++i) {
    const Doubles y = Doubles(known).subspan(4 * i, 4);
    const double u = origin + offsets[i] - counts[4 * i + 1];
    const double bend = (2 - u) * (y[0] - 2 * y[1] + y[2]) + (1 + u) * (y[1] - 2 * y[2] + y[3]);
    const bool vanishes = *std::min_element(y.begin(), y.end()) == -kInf;
    logs[i] = vanishes ? -kInf : y[1] + u * (y[2] - y[1]) - u * (1 - u) * bend / 6;
  }
  return logs;
}

}  // namespace

Doubles PartialMoments::sizes() const { return {&size_, std::isnan(size_) ? 0U : 1U}; }

double PartialMoments::quantile(Tail tail, double p) const {
  double x = kNaN;
  family_.quantile(tail, theta_, {&p, 1}, sizes(), {&x, 1});
  return x;
}

std::vector<double> PartialMoments::logs_at(Part part, const Side& side, Doubles distances) const {
  std::vector<double> x(distances.size());
  std::vector<double> logs(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = side.centre + sign_of(side.tail) * distances[i];
  family_.evaluate(part, theta_, x, sizes(), logs);
  return logs;
}

// A lower tail includes its own count, which is not beyond itself.
double PartialMoments::log_mass_beyond(const Side& side, double distance) const {
  if (family_.info().support.discrete && side.tail == Tail::kLower) distance += 1;
  return logs_at(part_of(side.tail), side, {&distance, 1})[0];
}

double PartialMoments::distance_with(const Side& side, double mass_beyond) const {
  return sign_of(side.tail) * (quantile(side.tail, mass_beyond) - side.centre);
}

double PartialMoments::log_beyond(double centre, Tail side, double order, double most) const {
  const Interval support = family_.support(theta_, size_);
  const double room = side == Tail::kLower ? centre - support.lower : support.upper - centre;
  Side own{centre, side, std::min(room, most), 0};
  if (own.length <= 0) return -kInf;
  if (own.length == kInf && known_.index(side) <= order) return kInf;
  own.log_mass = log_mass_beyond(own, 0);
  if (std::isnan(own.log_mass)) return kNaN;
  // A mass that underflows has no quantiles to guide a quadrature, and changes no digit of a mean.
  if (std::exp(own.log_mass) < kSmallest) return -kInf;
  if (!family_.info().support.discrete) return log_integral(own, order);

  const double last = std::floor(own.length);
  const double capped =
      most < room ? std::pow(most, order) * std::exp(log_mass_beyond(own, last) - own.log_mass) : 0;
  own.length = last;
  return own.log_mass + std::log(sum(own, order) + capped);
}

// E[D^k] is the integral of k d^(k - 1) P(D > d). Unlike the density, a tail has no poles, hides no
// narrow peak, and counts an atom.
double PartialMoments::log_integral(const Side& side, double order) const {
  double typical = distance_with(side, std::exp(side.log_mass) / 2);
  if (typical == kInf && side.length == kInf) return kInf;
  if (!(typical > 0)) typical = side.centre == 0 ? 1 : kEpsilon * std::abs(side.centre);
  const double log_order = std::log(order);
  const LogCurve integrand = [&](Doubles distances) {
    std::vector<double> logs = logs_at(part_of(side.tail), side, distances);
    for (std::size_t i = 0; i < logs.size() && order > 1; ++i)
      logs[i] += log_order + (order - 1) * std::log(distances[i]);
    return logs;
  };
  const double rounding = kEpsilon * std::abs(side.centre) / std::min(typical, side.length);
  return log_outward_integral(
      integrand, {side.length, typical, known_.index(side.tail) - order, kLargest, 4 * rounding});
}

std::vector<double> PartialMoments::log_terms(const Side& side, double order,
                                              Doubles distances) const {
  std::vector<double> logs = logs_at(Part::kDensity, side, distances);
  for (std::size_t i = 0; i < logs.size(); ++i)
    logs[i] += order * std::log(distances[i]) - side.log_mass;
  return logs;
}

double PartialMoments::sum(const Side& side, double order) const {
  constexpr double kAllSeen = 1e-11;  // the share of the mass that rounding may leave over
  constexpr double kNearlyAllSeen = 1e-5;
  const double outside =
      side.length < kInf ? std::exp(log_mass_beyond(side, side.length) - side.log_mass) : 0;
  const double last = side.length > 3 * kCountsAtAnEnd ? kCountsAtAnEnd : side.length;
  double unseen = 1 - outside;
  double total = 0;
  for (double done = 0; done < last;) {
    const std::vector<double> counts =
        run_of_counts(done + 1, std::min(std::max(done, 16.0), last - done));
    const std::vector<double> logs = log_terms(side, 0, counts);
    const double before = total;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const double mass = std::exp(logs[i]);
      unseen -= mass;
      total += mass * std::pow(counts[i], order);
    }
    if (total == before && unseen < kAllSeen) return total;
    done = counts.back();
  }
  if (last == side.length) return total;

  // Most of what is left may lie in a peak far away, which the quadrature must be shown.
  double typical = last;
  if (unseen > kNearlyAllSeen) {
    typical = std::max(
        typical, distance_with(side, (outside + unseen / 2) * std::exp(side.log_mass)) - last);
    if (std::abs(far_sum(side, 0, last + 1, typical) - unseen) > kNearlyAllSeen) return kNaN;
  }
  return total + far_sum(side, order, last + 1, typical);
}

// By the midpoint form of the Euler-Maclaurin formula, with differences for its derivatives.
double PartialMoments::far_sum(const Side& side, double order, double first, double typical) const {
  const LogCurve log_term = [&](Doubles counts) { return log_terms(side, order, counts); };
  const auto correction = [&](double count) {
    const std::vector<double> logs = log_term(run_of_counts(count - 1, 2));
    return (std::exp(logs[1]) - std::exp(logs[0])) / 24;
  };
  double total = correction(first);
  double end = side.length;
  if (end < kFarthestCount) {
    end -= kCountsAtAnEnd - 1;
    for (const double log : log_term(run_of_counts(end, kCountsAtAnEnd))) total += std::exp(log);
    total -= correction(end);
  }
  const LogCurve smooth = [&](Doubles offsets) {
    return between_counts(log_term, first - 0.5, offsets);
  };
  const OutwardRange range{end - first, typical, known_.index(side.tail) - order,
                           family_.is_native() ? kLargest : kFarthestCount};
  return total + std::exp(log_outward_integral(smooth, range));
}

}  // namespace yudo
