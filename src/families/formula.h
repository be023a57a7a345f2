// What a file in formulas/ builds on. A family's formula is a class template over `Real` (see
// numerics/fixed_jet.h) that derives from Formula<number of parameters>, with
//
//   static FamilyInfo info();
//   a constructor from the parameters, in order     and then from the size, if kSized
//   Real log_density(Value<Real> x) const;          x is finite and in the support, ends included
//   Real tail(Value<Real> x, Wanted) const;         neither tail at x is empty
//   its quantiles, as kQuantiles says               0 < p < 1
//   static std::vector<Point> guesses(const Values&, const Fixed&);
//
// and whichever of Formula's members it can improve on. The one formula serves single values and
// vectors, with derivatives and without. numerics/branches.h has the rules for its branches.
#ifndef YUDO_FAMILIES_FORMULA_H
#define YUDO_FAMILIES_FORMULA_H

#include <tuple>
#include <vector>

#include "families/family.h"
#include "kernels/order.h"
#include "kernels/statistics.h"
#include "kernels/ties.h"
#include "numerics/logarithms.h"
#include "numerics/quantiles.h"

namespace yudo {

enum class Quantiles {
  kFormula,  // Real quantile(Real p, Tail) const;
  kSolver,   // Quantile solver() const;
  kSearch,   // double rough_quantile(double p, Tail) const, which starts a search over the counts
};

template <class V>
struct Bounds {
  V lower, upper;
};

// Which tail is wanted. It is wanted in logs, except that a Pack of a continuous distribution may
// be asked for the probability itself.
struct Wanted {
  Tail tail;
  bool in_logs = true;

  Wanted mirrored() const { return {opposite(tail), in_logs}; }
};

// exp(log_tail), or its complement. Out of line, it is not compiled again for each family.
[[gnu::noinline]] inline Pack tail_probability(Pack log_tail, Mask is_itself) {
  return branch(
      is_itself, [&] { return exp(log_tail); }, [&] { return -expm1(log_tail); });
}

// A wanted tail, from the log of a tail. `known` says which: a Tail, or where it is the upper one.
template <class Real, class Known>
Real from_log_tail(Wanted wanted, const Real& log_tail, Known known) {
  if constexpr (std::is_same_v<Real, Pack>) {
    if (!wanted.in_logs)
      return tail_probability(log_tail, Pack(select(is_tail(wanted.tail, known), 1, 0)) > 0);
  }
  return as_tail(wanted.tail, log_tail, known);
}

// The same from the smaller tail, not in logs.
template <class Real, class Known>
Real from_smaller_tail(Wanted wanted, const Real& smaller, Known known) {
  const auto is_wanted = is_tail(wanted.tail, known);
  const Real p = smaller * select(is_wanted, 1, -1) + select(is_wanted, 0, 1);
  if (std::is_same_v<Real, Pack> && !wanted.in_logs) return p;
  const Real log_p = log(p);
  return with_value(log_p,
                    value_of(log_p) + select(is_wanted, 0, (1 - value_of(p)) - value_of(smaller)));
}

// The result of a member that a family does not have.
struct Absent {};

template <std::size_t Parameters>
struct Formula {
  static constexpr std::size_t kParameters = Parameters;
  static constexpr bool kSized = false;
  static constexpr Quantiles kQuantiles = Quantiles::kFormula;

  // The support, where the parameters narrow the family's.
  static Interval support() { return {}; }
  // For positive values, the limit as x falls to 0.
  static double log_density_at_zero() { return -kInf; }

  // From the constructor's arguments, as doubles. It must state the index of any heavy tail.
  template <class... Arguments>
  static KnownMoments moments(Arguments... /*arguments*/) {
    return kUnknownMoments;
  }

  // One draw, and many that share their set-up. Without either, draws are by inversion.
  static Absent draw(Random& /*random*/) { return {}; }
  static Absent draw_many(Random& /*random*/, Span<double> /*x*/) { return {}; }

  // A family with sufficient statistics sets this, and defines
  //   Real mean_log_density(const Summary&) const;
  static constexpr bool kSufficient = false;
  // These two set summary.extra: from values, and from the summaries of the parts of a sample.
  static void summarise(const Values& /*values*/, Summary& /*summary*/) {}
  static void merge(Span<const Summary> /*parts*/, Summary& /*whole*/) {}
  // The same for statistics that are too many for a Summary. See Family.
  static std::unique_ptr<Sum> prepared_sum(const Values& /*values*/) { return nullptr; }
  // For a family with none, see standard_sample.h.
  using Summand = Absent;
  static constexpr bool kSummandHasShape = false, kSummandOnLogs = false;

  // See Family. By default the first parameter is a location and the second its scale.
  static double unit(std::size_t index, Doubles theta) {
    return index == 0 && theta.size() > 1 ? theta[1] : 1;
  }
  static Interval feasible(std::size_t /*index*/, Doubles /*theta*/, Interval /*covered*/) {
    return {};
  }
};

constexpr Support kRealLine{};
constexpr Support kPositive{{0, kInf}};
constexpr Support kNonNegative{{0, kInf}, true};
constexpr Support kCounts{{0, kInf}, true, true};
constexpr Support kCountsOutOfSize{{0, kInf}, true, true, true};
constexpr Support kCountsFromOne{{1, kInf}, true, true};
constexpr Support kCircle{{}, false, false, false, false, true};

constexpr Support moving(Support support) {
  support.moves = true;
  return support;
}

inline double fixed_or(const Fixed& fixed, std::size_t index, double guess) {
  return is_free(fixed[index]) ? guess : fixed[index];
}

// The weighted mean of term(part).
template <class Term>
double mean_over(Span<const Summary> parts, const Summary& whole, Term term) {
  double mean = 0;
  for (const Summary& part : parts) mean += part.weight / whole.weight * term(part);
  return mean;
}

// Minus the log of the upper tail, when `tail` has probability p: the cumulative hazard.
template <class Real>
Real hazard_at(const Real& p, Tail tail) {
  return tail == Tail::kUpper ? -log(p) : -log1p(-p);
}

// A tail, from the cumulative hazard. Where that underflows, log_hazard() is the log lower tail.
template <class Real, class LogHazard>
Real from_hazard(Wanted wanted, Real hazard, LogHazard log_hazard) {
  if (wanted.tail == Tail::kLower && rarely(value_of(hazard) < kSmallest, hazard))
    return log_hazard();
  return from_log_tail(wanted, -hazard, Tail::kUpper);
}

// The log at x = 0 of a density that starts as exp(log_constant) x^power.
template <class Real>
Real log_power_at_zero(const Value<Real>& power, const Real& log_constant) {
  return select(power == 0, log_constant, Real(select(power > 0, -kInf, kInf)));
}

// count * log, where 0 times an infinite log is 0.
template <class Count, class Real>
Real times_log(const Count& count, const Real& log) {
  return rarely(Value<Real>(count) == 0) ? Real(0) : log * count;
}

}  // namespace yudo

#endif
