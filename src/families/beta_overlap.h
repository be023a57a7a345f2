// What the beta-binomial needs of beta variables.
#ifndef YUDO_FAMILIES_BETA_OVERLAP_H
#define YUDO_FAMILIES_BETA_OVERLAP_H

namespace yudo {

// The density of logit(x) under the beta law, in saddle-point form, with y = 1 - x.
template <class Real>
Real log_beta_density_of_logit(const Real& a, const Real& b, const Real& x, const Real& y);

// log P(U < V) for independent U ~ beta(a, b) and V ~ beta(c, d), with c and d at least 1. It takes
// a few hundred beta tails at most, whatever the shapes are.
template <class Real>
Real log_beta_below_beta(const Real& a, const Real& b, const Real& c, const Real& d);

}  // namespace yudo

#endif
