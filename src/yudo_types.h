// Rcpp puts this at the top of RcppExports.cpp.
#ifndef YUDO_TYPES_H
#define YUDO_TYPES_H

#include "bindings.h"

// Rcpp also includes RcppEigen.h there, which is slow to compile and which no binding needs.
#define RcppEigen__RcppEigen__h  // NOLINT(bugprone-reserved-identifier)

// Every exported function runs inside guarded().
#undef BEGIN_RCPP
#undef END_RCPP
#define BEGIN_RCPP const auto body = [&]() -> SEXP {
#define END_RCPP \
  }              \
  ;              \
  return yudo::guarded(std::cref(body));

#endif
