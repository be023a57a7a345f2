// The log-likelihood of rows, with its score and Hessian. Censoring, truncation and weights are
// written here once, over a family's log density and log tails. Each parameter is shared by the
// rows or has a value for each, and the result has derivatives in the coordinates that they carry.
#ifndef YUDO_LIKELIHOOD_ROW_TERMS_H
#define YUDO_LIKELIHOOD_ROW_TERMS_H

#include <boost/container/small_vector.hpp>

#include "families/family.h"
#include "likelihood/rows.h"

namespace yudo {

// The log density or log probability of each row of a block, without its weight.
Jet row_terms(const Family& family, Jets theta, const Values& rows);

// Their weighted total, for any number of rows under shared parameters.
Jet total_of_rows(const Family& family, Jets theta, const Values& rows);

// log P(left < X <= right). Any end may be infinite. Under shared parameters and one size, either
// column of ends may have one entry for all the rows.
Jet log_masses(const Family& family, Jets theta, Doubles left, Doubles right, Doubles size);

// The same for one range of each row: its value or its window.
Jet log_masses(const Family& family, Jets theta, const Rows& rows, Interval Row::*range);

// The log-likelihood of each row, of whatever kind, given that it lies in its window.
Jet row_terms(const Family& family, Jets theta, const Rows& rows);

// Parameters without derivatives.
inline boost::container::small_vector<Jet, 4> constants(Doubles theta) {
  return {theta.begin(), theta.end()};
}

}  // namespace yudo

#endif
