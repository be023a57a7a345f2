#include "bindings.cpp"
#include "bind_arguments.cpp"
#include "bind_custom.cpp"
#include "bind_distribution.cpp"
#include "bind_fit.cpp"
#include "bind_groups.cpp"
#include "bind_inference.cpp"
#include "bind_integral.cpp"
#include "bind_likelihood.cpp"
#include "bind_mvnormal.cpp"
#include "bind_prediction.cpp"
#include "bind_quantity.cpp"
#include "bind_regression.cpp"
#include "bind_wrapped.cpp"
#include "variable_name.cpp"
// Last, since it redefines macros of Rcpp's. It is generated, so clang-tidy does not read it.
#ifndef __clang_analyzer__
#include "RcppExports.cpp"
#endif
