#ifndef YUDO_LIKELIHOOD_INTERVAL_MASS_H
#define YUDO_LIKELIHOOD_INTERVAL_MASS_H

#include <vector>

#include "families/family.h"

namespace yudo {

// Some rows of a block and of its parameters, gathered.
struct Subset {
  Subset(Jets all_theta, Doubles left, Doubles right, Doubles size, Positions rows);

  std::vector<Jet> theta;
  Table table;
};

// log P(left < X <= right) for finite ends, from the tail that keeps its digits or, for an interval
// so narrow that neither does, from the density. The arguments are as for log_masses().
Jet log_interval_masses(const Family& family, Jets theta, Doubles left, Doubles right,
                        Doubles size);

}  // namespace yudo

#endif
