// A few weighted rows that stand for the many of a chunk: see likelihood/chunks.h. The coresets of
// several chunks are put together and reduced again in the same way.
#ifndef YUDO_REGRESSION_CORESET_H
#define YUDO_REGRESSION_CORESET_H

#include <cstdint>
#include <vector>

#include "likelihood/chunks.h"
#include "regression/regression_likelihood.h"

namespace yudo {

struct SampledRows {
  std::vector<std::size_t> rows;
  std::vector<double> factors;  // of their weights
  Reduction reduction;
};

// About `count` rows. Half the chance of each is in proportion to its leverage (Drineas, Mahoney
// and Muthukrishnan 2006), so a rare level or a rare outcome is among them, and they have the rank
// of the whole model matrix. The same stream of random numbers gives the same rows.
SampledRows sample_rows(const RegressionLikelihood& likelihood, std::size_t count,
                        std::uint64_t stream);

struct Coreset {
  OwnedObservations rows;
  Reduction reduction;
};

// Without covariates: the distinct rows if there are at most `count`, or else the condensed sample
// if the family allows, or else sampled rows. The extreme rows are always among them.
Coreset coreset_of(const Sample& sample, std::size_t count, std::uint64_t stream);

}  // namespace yudo

#endif
