// A few hundred weighted rows whose likelihood is close to that of a large sample, for searches
// that take thousands of evaluations. Unlike a subsample they keep the far tails and small
// clusters.
#ifndef YUDO_MLE_BINNED_H
#define YUDO_MLE_BINNED_H

#include "likelihood/sample.h"

namespace yudo {

struct BinnedSample {
  OwnedObservations rows;
  // How far the gap between two high log-likelihoods may be from the whole sample's. It is 0 if
  // the rows are the sample's own, with their ties pooled.
  double error = 0;
  // An exact value to stand for each row, in rising order.
  Table points{};
};

// With `on_logs`, bins are of equal width in log x.
BinnedSample binned(const Sample& sample, bool on_logs);

}  // namespace yudo

#endif
