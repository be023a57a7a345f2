// A restricted or a tail mean from one call of the density, for a search that needs thousands of
// them near one distribution. The rule is the double exponential one of Takahasi and Mori (1974),
// placed by that distribution's quartiles. It does not adapt, so it checks each result.
#ifndef YUDO_INFERENCE_QUICK_MEAN_H
#define YUDO_INFERENCE_QUICK_MEAN_H

#include "families/quantity.h"

namespace yudo {

class QuickMean {
 public:
  // The quantity is a mean or a tail mean, at `at`. The family must outlive this.
  QuickMean(const Family& family, const Quantity& quantity, double at, Doubles typical);

  // To about 12 digits. NaN where the rule cannot show that: for counts, beside an atom or a jump,
  // and in a very heavy tail.
  double operator()(Doubles theta) const;

 private:
  // Given the window: the chance of a value above a cut, its density there, the mean excess over
  // it times that chance, and the mean of the values when they are capped at it.
  struct AtCut {
    double above = kNaN, density = kNaN, excess = kNaN, capped = kNaN;
  };

  AtCut integrals(Doubles theta, double cut) const;
  double tail_mean(Doubles theta) const;

  const Family& family_;
  Quantity quantity_;
  double at_;
  double centre_ = kNaN, spread_ = kNaN;
  double first_cut_ = kNaN;  // the typical quantile, for a tail mean
};

}  // namespace yudo

#endif
