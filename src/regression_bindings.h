// A regression's model and fit, as R holds them, in the core's types.
#ifndef YUDO_REGRESSION_BINDINGS_H
#define YUDO_REGRESSION_BINDINGS_H

#include <memory>

#include "bindings.h"
#include "regression/fitted_regression.h"

namespace yudo {

// The design of a model over its own rows if `rows` is NULL. Otherwise `rows` has their `count`,
// and `predictors` with an `x` and an `offset` for each. All three arguments must outlive it.
Design read_design(SEXP model, const Family& family, SEXP rows);

// `limit` is NULL, or has the fields of a fit's. The model's rows may be a coreset of `chunks`.
std::unique_ptr<RegressionLikelihood> read_regression(SEXP model, const Family& family,
                                                      SEXP limit = R_NilValue,
                                                      const Chunks* chunks = nullptr);

SEXP directions_to_r(const std::vector<Point>& directions);

// A fit's distributions in those rows. It keeps the model's family alive.
struct OwnedRegression : FittedRegression {
  std::shared_ptr<const Family> owner;
};
OwnedRegression read_fitted_regression(SEXP fit, SEXP rows);

// The "yudo_fit" of a model that has been read.
SEXP fit_regression(const Model& read, SEXP model);

}  // namespace yudo

#endif
