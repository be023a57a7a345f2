// The kernel that turns a block of a linear predictor into a parameter.
#ifndef YUDO_KERNELS_INVERSE_LINK_H
#define YUDO_KERNELS_INVERSE_LINK_H

#include "kernels/kernel.h"
#include "numerics/normal_tail.h"

namespace yudo {

enum class LinkKind { kIdentity, kLog, kLogit, kProbit, kCloglog };

// The parameter is origin + width * g(rate * predictor), where g is the link's inverse.
struct InverseLink {
  using Result = bool;  // whether any value is not strictly inside the range

  LinkKind kind;
  Interval range;
  double origin = 0, width = 1, rate = 1;
  bool to_log_odds = false;  // g gives a probability's log odds instead
  // Written for each of the block's values. Without derivatives, the last two are null.
  double* values = nullptr;
  double* slopes = nullptr;
  double* curvatures = nullptr;

  bool run(const Values& block) const {
    const InverseLink own = *this;  // a copy, which the compiler can see is not written to
    Mask failed = Pack(0) > 0;
    for (std::size_t i = 0; i < block.count(); i += kLanes) {
      const FixedJet<Pack, 1> found = own.at(values_at(block, i));
      failed = failed || !(found.value() > own.range.lower && found.value() < own.range.upper);
      store(own.values + i, block.count() - i, found.value());
      if (own.slopes == nullptr) continue;
      store(own.slopes + i, block.count() - i, found.slope(0));
      store(own.curvatures + i, block.count() - i, found.curvature(0, 0));
    }
    return any(failed);
  }

  template <class V>
  FixedJet<V, 1> at(const V& predictor) const {
    return standard(FixedJet<V, 1>::variable(predictor * rate, 0, rate)) * width + origin;
  }

 private:
  template <class Real>
  Real standard(const Real& x) const {
    if (kind == LinkKind::kIdentity || (kind == LinkKind::kLogit && to_log_odds)) return x;
    if (kind == LinkKind::kLog) return exp(x);
    if (kind != LinkKind::kLogit) return other(x);
    const Value<Real> odds = exp(-abs(x.value()));
    const Value<Real> larger = 1 / (1 + odds);
    const Value<Real> p = select(x.value() > 0, larger, odds * larger);
    const Value<Real> q = select(x.value() > 0, odds * larger, larger);
    return chain({p, p * q, p * q * (q - p)}, x);
  }

  template <class Real>
  [[gnu::noinline]] Real other(const Real& x) const {
    const bool is_probit = kind == LinkKind::kProbit;
    const Real log_q = is_probit ? log_normal_tail(x) : -exp(x);
    if (!to_log_odds) return -expm1(log_q);
    return (is_probit ? log_normal_tail(-x) : log1mexp(log_q)) - log_q;
  }
};

}  // namespace yudo

#endif
