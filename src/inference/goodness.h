// Distances between a sample and a distribution.
//
// Each row spreads its weight evenly over its probability integral transform, and G is the
// distribution function of the total. Under the true distribution G(u) has the mean u, for counts
// and for censored and truncated rows alike. For exact values of a continuous distribution, G is
// the empirical distribution function of F(x), and the statistics are the classical ones.
#ifndef YUDO_INFERENCE_GOODNESS_H
#define YUDO_INFERENCE_GOODNESS_H

#include "likelihood/observations.h"

namespace yudo {

enum class Statistic {
  kAndersonDarling,    // n times the integral of (G - u)^2 / (u (1 - u))
  kKolmogorovSmirnov,  // the greatest |G - u|
  kCramerVonMises,     // n times the integral of (G - u)^2
};

double distance_between(Statistic statistic, const Distribution& distribution,
                        const Observations& data);

}  // namespace yudo

#endif
