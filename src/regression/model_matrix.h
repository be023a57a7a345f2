// A model matrix, and the decomposition that makes its scaling and its collinearity harmless.
#ifndef YUDO_REGRESSION_MODEL_MATRIX_H
#define YUDO_REGRESSION_MODEL_MATRIX_H

#include <vector>

#include "families/parameter.h"
#include "kernels/columns.h"
#include "mle/newton.h"

namespace yudo {

// The most rows in a block.
constexpr std::size_t kMostBlockRows = 16384;

// A block of a column that is all 1.
const double* unit_column();

// Columns that it does not own. A null one is all 1.
struct ModelMatrix {
  std::size_t rows = 0;
  std::vector<const double*> columns;

  std::size_t width() const { return columns.size(); }
  double at(std::size_t row, std::size_t j) const {
    return columns[j] != nullptr ? columns[j][row] : 1;
  }
  bool has_intercept() const;
};

// The columns of a block of rows, with room for any that had to be computed.
struct ColumnBlock {
  std::vector<const double*> columns;
  std::vector<double> storage;

  void view(const ModelMatrix& x, std::size_t first);
};

// Splits rows into tasks for threads, in a way that depends on nothing but their number. Gives each
// task's total, from work(first row, last row + 1), and adds those in order.
Matrix add_over_rows(std::size_t rows, std::size_t block_rows, bool threaded,
                     const std::function<Matrix(std::size_t, std::size_t)>& work);

// The transpose of a, times b.
Matrix cross_product(const Matrix& a, const Matrix& b);

// X = Q U, where Q's columns are orthonormal under the rows' shares of the weight, and U is upper
// triangular. U comes from the Cholesky factor of the cross products. Where those have lost too
// many digits, they are taken again of working columns Z = X T, from each of which its regression
// on the earlier ones has been removed (Fukaya and others 2020, "Shifted Cholesky QR"). Z is
// computed a block at a time, and never stored.
class Decomposition {
 public:
  // There is a weight for each row, or none. The matrix's columns must outlive this.
  Decomposition(const ModelMatrix& x, Doubles weights);

  // The first column whose squares are not finite, or else the number of columns.
  std::size_t first_out_of_range() const { return out_of_range_; }
  const Matrix& factor() const { return factor_; }

  void working_columns(std::size_t first, std::size_t count, ColumnBlock& block) const;
  // The coefficients of the working columns, from those of X: one set in each column.
  Matrix to_working(const Matrix& coefficients) const;
  // Q'z, under the same weights.
  Vector coordinates_of(Doubles z, Doubles weights) const;

 private:
  Matrix working_products(Doubles weights) const;
  bool factorise(const Matrix& products, const Vector& sizes);
  void remove_regressions();

  ModelMatrix x_;
  double weight_ = 0;
  std::size_t out_of_range_;
  Matrix transform_;          // T, with a unit diagonal; empty if Z is X
  Matrix inverse_transpose_;  // of T
  Matrix root_;               // of Z's cross products
  Matrix factor_;
};

// Least squares on the free columns, by the modified Gram-Schmidt method on their part of U.
class FreeColumns {
 public:
  // `fixed` has an entry for each column.
  FreeColumns(const Decomposition& all, Doubles fixed);

  // Whether a free column is a combination of the earlier free ones, to lm()'s tolerance.
  bool is_aliased(std::size_t j) const { return aliased_[j]; }
  // The coefficients whose combination is nearest to the vector with these coordinates in Q. Those
  // of the fixed and the aliased columns are 0.
  Vector nearest(const Vector& coordinates) const;
  // Coefficients whose combination is 0, with 1 for this aliased column.
  Vector null_vector(std::size_t j) const;
  // The coefficients of an orthonormal vector for each free column that is not aliased.
  const Matrix& orthonormal() const { return coefficients_; }

 private:
  const Matrix& factor_;
  Matrix directions_, coefficients_;  // a column of each for each column of X
  std::vector<bool> aliased_;
};

}  // namespace yudo

#endif
