// Rcpp puts this at the top of RcppExports.cpp. See numerics/eigen.h for the pragma.
#ifndef YUDO_TYPES_H
#define YUDO_TYPES_H
#pragma GCC system_header

#include <RcppEigen.h>

#endif
