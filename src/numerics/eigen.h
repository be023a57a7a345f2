// The parts of Eigen that the core uses. As a system header, this keeps Eigen's own warnings, which
// run to thousands of lines, out of a user's installation.
#ifndef YUDO_NUMERICS_EIGEN_H
#define YUDO_NUMERICS_EIGEN_H
#pragma GCC system_header

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <Eigen/Eigenvalues>

#endif
