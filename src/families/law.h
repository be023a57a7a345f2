// What a file in laws/ builds on. A law is a class template over `Real` (double or Jet) with
//
//   static FamilyInfo info();
//   explicit Law(Span<const Real> theta);           and then `double size`, if it has trials
//   Real log_density(double x) const;               x finite and in the support, ends included
//   Real log_tail(double x, Tail tail) const;       x such that neither tail is empty
//   Batch quantile(Batch p, Tail tail) const;       0 < p < 1. A law of counts may give instead
//   double rough_quantile(double p, Tail) const;    a start for the search
//   static std::vector<Point> guesses(const Values&, const Held&);
//
// and whichever of LawDefaults' members it can improve on. For speed it may add
//
//   double draw(Random&) const;                     otherwise the quantile of a uniform draw
//   void draw_many(Random&, Span<double>) const;    if draws can share their set-up
//   Batch log_density(Batch x) const;               most simply, by a template over x's type
//   Batch density(Batch x) const;                   otherwise the exponential of that
//   Batch cdf(Batch x, Tail tail) const;            a tail, not in logs
//
// The last three need no guards: see Family::evaluate_batch().
#ifndef YUDO_FAMILIES_LAW_H
#define YUDO_FAMILIES_LAW_H

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "families/batch_tails.h"
#include "families/family.h"
#include "families/inversion.h"
#include "families/sums.h"
#include "kernels/order.h"
#include "kernels/statistics.h"
#include "kernels/ties.h"
#include "numerics/special.h"

namespace yudo {

struct LawDefaults {
  // The support, where the parameters narrow the family's.
  static Interval support() { return {}; }
  // For a law of positive values, the limit as x falls to 0.
  static double log_density_at_zero() { return -kInf; }

  // See FamilyInfo::has_closed_form.
  static constexpr bool kClosedForm = false;
  // A law with sufficient statistics sets this, and defines
  //   static Real mean_log_density(Span<const Real> theta, const Summary&);
  static constexpr bool kSufficient = false;
  static void summarise(const Values& /*values*/, Summary& /*summary*/) {}
  // Null asks for a sum value by value.
  static std::unique_ptr<Sum> fast_sum(const SumRequest& /*request*/) { return nullptr; }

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

constexpr Support moving(Support support) {
  support.moves = true;
  return support;
}

Parameter real(const char* name);
Parameter positive(const char* name);
Parameter probability(const char* name);
Parameter as_shape(Parameter parameter);
Parameter closed(Parameter parameter);
Parameter irregular(Parameter parameter);
Parameter multimodal(Parameter parameter);
Parameter searched_above(double floor, Parameter parameter);
Parameter also_spelt(const char* alias, double power, Parameter parameter);

inline double fixed_or(const Fixed& fixed, std::size_t index, double guess) {
  return is_free(fixed[index]) ? guess : fixed[index];
}

// The log of the upper tail, when `tail` has probability p.
inline Batch log_upper(Batch p, Tail tail) {
  return tail == Tail::kUpper ? log(std::move(p)) : log1p(-std::move(p));
}

// A log tail, from the cumulative hazard. Where that underflows, log_hazard() is the lower tail.
template <class Real, class LogHazard>
Real log_tail_from_hazard(const Real& hazard, Tail tail, LogHazard log_hazard) {
  if (tail == Tail::kLower && value_of(hazard) < kSmallest) return log_hazard();
  return as_tail(tail, -hazard, Tail::kUpper);
}

// Lets a formula over x's type serve a Jet too.
inline Jet log_ratio(double a, const Jet& b) { return log_ratio<Jet>(a, b); }

// The log at x = 0 of a density that starts as exp(log_constant) x^power.
template <class Real>
Real log_power_at_zero(double power, const Real& log_constant) {
  if (power == 0) return log_constant;
  return power > 0 ? -kInf : kInf;
}

// a * b, where 0 times an infinite log is 0.
template <class Real>
Real times_log(double count, const Real& log) {
  return count == 0 ? Real(0) : log * count;
}

// A standard function (kernels/standard.h) of z. Where it is flat, z's derivatives may overflow.
template <class Function, class Real>
Real standard_at(const Real& z) {
  const Curve<double> f = Function::at(value_of(z));
  if (std::is_same_v<Real, Jet> && f.slope == 0 && f.curvature == 0) return f.value;
  return chain(f, z);
}

}  // namespace yudo

#endif
