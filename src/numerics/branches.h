// Branches in a formula whose lanes may disagree about the way to take.
//
// On a Pack a formula need only be right or not finite: whoever calls it computes the lanes that
// are not finite again, one at a time. So the guards that the ends of the doubles need cost a
// vector nothing.
#ifndef YUDO_NUMERICS_BRANCHES_H
#define YUDO_NUMERICS_BRANCHES_H

#include "numerics/fixed_jet.h"

namespace yudo {

// For a guard that only single values take. Without it the formula must not be finite, or be right.
inline bool rarely(bool condition) { return condition; }
constexpr bool rarely(Mask /*condition*/) { return false; }

// x where the condition holds, and elsewhere NaN, which keeps no series running.
template <class Real, class Condition>
Real only(Condition condition, const Real& x) {
  if constexpr (kIsVector<Real>) return with_value(x, select(condition, value_of(x), kNaN));
  return x;
}

// For a guard without which the formula would be finite and wrong. It makes those lanes of x NaN.
template <class Real, class Condition>
bool rarely(Condition condition, Real& x) {
  x = only(!condition, x);
  return rarely(condition);
}

// then() where the condition holds, and otherwise() elsewhere. Each runs only if a lane needs it.
template <class Condition, class Then, class Otherwise>
auto branch(Condition condition, Then then, Otherwise otherwise) {
  using Real = decltype(then() + otherwise());
  if constexpr (std::is_same_v<Condition, bool>) {
    return condition ? Real(then()) : Real(otherwise());
  } else {
    Real result = 0;
    if (any(!condition)) result = otherwise();
    if (any(condition)) result = select(condition, Real(then()), result);
    return result;
  }
}

template <class V>
auto is_infinite(const V& x) {
  return abs(x) == kInf;
}

}  // namespace yudo

#endif
