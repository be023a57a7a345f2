// The parts of Eigen that the core uses, for matrices with a row for each parameter or variable.
#ifndef YUDO_NUMERICS_EIGEN_H
#define YUDO_NUMERICS_EIGEN_H

// The long loops are yudo's own, and so are the threads. Eigen's vector types would also draw a
// thousand lines of warnings from GCC in each unit of a user's installation.
#define EIGEN_DONT_PARALLELIZE
#define EIGEN_DONT_VECTORIZE

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <Eigen/Eigenvalues>

#endif
