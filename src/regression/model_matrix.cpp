#include "regression/model_matrix.h"

#include <algorithm>
#include <cmath>

#include "kernels/reduce.h"

namespace yudo {
namespace {

using Eigen::Index;

// Shares of a working column's mean square that the earlier columns leave unexplained. Above the
// first, the cross products keep ten digits. Below the second, the share is rounding error.
constexpr double kSafeShare = 1e-6;
constexpr double kVisibleShare = 1e-12;
constexpr int kMostPasses = 4;
// A column is aliased if its residual is this small beside its spread, or beside its size.
constexpr double kAliasedSpread = 1e-7;
constexpr double kAliasedSize = 1e-11;

std::vector<const double*> columns_of(const Matrix& matrix) {
  std::vector<const double*> columns;
  for (Index j = 0; j < matrix.cols(); ++j) columns.push_back(matrix.data() + j * matrix.rows());
  return columns;
}

bool is_worth_threads(const ModelMatrix& x) { return x.rows * x.width() > kValuesWorthAThread; }

bool is_zero_where_weighted(const ModelMatrix& x, std::size_t j, Doubles weights) {
  for (std::size_t i = 0; i < x.rows; ++i) {
    if (x.at(i, j) != 0 && entry(weights, i, 1) > 0) return false;
  }
  return true;
}

}  // namespace

const double* unit_column() {
  static const std::vector<double> values(kMostBlockRows + 2 * kJetRows, 1);
  return values.data();
}

bool ModelMatrix::has_intercept() const {
  return width() > 0 && (columns[0] == nullptr || std::all_of(columns[0], columns[0] + rows,
                                                              [](double x) { return x == 1; }));
}

void ColumnBlock::view(const ModelMatrix& x, std::size_t first) {
  columns.clear();
  for (const double* column : x.columns)
    columns.push_back(column != nullptr ? column + first : unit_column());
}

Matrix add_over_rows(std::size_t rows, std::size_t block_rows, bool threaded,
                     const std::function<Matrix(std::size_t, std::size_t)>& work) {
  constexpr std::size_t kLeastBlocks = 16;
  constexpr std::size_t kMostTasks = 64;
  const std::size_t each = block_rows * std::max(kLeastBlocks, rows / block_rows / kMostTasks + 1);
  if (rows <= each) return work(0, rows);
  std::vector<Matrix> totals((rows + each - 1) / each);
  parallel_for(totals.size(), threaded, [&](std::size_t task) {
    totals[task] = work(task * each, std::min(rows, (task + 1) * each));
  });
  for (std::size_t task = 1; task < totals.size(); ++task) totals[0] += totals[task];
  return totals[0];
}

Matrix cross_product(const Matrix& a, const Matrix& b) {
  Matrix product = Matrix::Zero(a.cols(), b.cols());
  run(WeightedProducts{columns_of(a), columns_of(b), unit_column(),
                       static_cast<std::size_t>(a.rows()), product.data(),
                       static_cast<std::size_t>(a.cols())},
      {});
  return product;
}

Decomposition::Decomposition(const ModelMatrix& x, Doubles weights)
    : x_(x), weight_(weights.empty() ? static_cast<double>(x.rows) : 0), out_of_range_(x.width()) {
  for (const double weight : weights) weight_ += weight;
  Matrix products = working_products(weights);
  const Vector sizes = products.diagonal().cwiseSqrt();
  for (std::size_t j = x.width(); j-- > 0;) {
    const double size = sizes[static_cast<Index>(j)];
    if (!(size < 1e140) || (size < 1e-140 && !is_zero_where_weighted(x, j, weights)))
      out_of_range_ = j;
  }
  if (out_of_range_ < x.width()) return;
  for (int pass = 1; !factorise(products, sizes) && pass < kMostPasses; ++pass) {
    remove_regressions();
    products = working_products(weights);
  }
  factor_ = root_;
  if (transform_.size() == 0) return;
  inverse_transpose_.setIdentity(sizes.size(), sizes.size());
  for (Index i = 0; i < sizes.size(); ++i) {
    for (Index j = i + 1; j < sizes.size(); ++j)
      inverse_transpose_(j, i) = -transform_.col(j).head(j).dot(inverse_transpose_.col(i).head(j));
  }
  factor_ = cross_product(root_.transpose(), inverse_transpose_.transpose());
}

void Decomposition::working_columns(std::size_t first, std::size_t count,
                                    ColumnBlock& block) const {
  block.view(x_, first);
  if (transform_.size() == 0) return;
  block.storage.resize(count * x_.width());
  for (std::size_t j = x_.width(); j-- > 1;) {
    double* column = &block.storage[j * count];
    run(
        Combination{
            {block.columns.data(), j + 1}, transform_.data() + j * x_.width(), count, column},
        {});
    block.columns[j] = column;
  }
}

Matrix Decomposition::to_working(const Matrix& coefficients) const {
  return transform_.size() == 0 ? coefficients : cross_product(inverse_transpose_, coefficients);
}

Matrix Decomposition::working_products(Doubles weights) const {
  const auto width = static_cast<Index>(x_.width());
  const auto of_rows = [&](std::size_t first, std::size_t end) {
    Matrix sums = Matrix::Zero(width, width);
    ColumnBlock block;
    for (; first < end; first += kJetRows) {
      check_interrupt();
      const std::size_t count = std::min(kJetRows, end - first);
      working_columns(first, count, block);
      run(WeightedProducts{block.columns, block.columns,
                           weights.empty() ? unit_column() : &weights[first], count, sums.data(),
                           x_.width()},
          {});
    }
    return sums;
  };
  return add_over_rows(x_.rows, kJetRows, is_worth_threads(x_), of_rows) /
         (weight_ > 0 ? weight_ : 1);
}

// Cholesky's method, which passes over a column that adds nothing. False if any pivot is unsafe.
bool Decomposition::factorise(const Matrix& products, const Vector& sizes) {
  root_.setZero(sizes.size(), sizes.size());
  bool is_safe = true;
  for (Index j = 0; j < sizes.size(); ++j) {
    for (Index i = 0; i < j; ++i) {
      if (root_(i, i) > 0)
        root_(i, j) =
            (products(j, i) - root_.col(i).head(i).dot(root_.col(j).head(i))) / root_(i, i);
    }
    const double square = products(j, j);
    const double unexplained = square - root_.col(j).head(j).squaredNorm();
    const double negligible = std::pow(kAliasedSize * sizes[j], 2);
    is_safe = is_safe && (unexplained > kSafeShare * square || square <= negligible);
    if (unexplained > std::max(kVisibleShare * square, negligible))
      root_(j, j) = std::sqrt(unexplained);
  }
  return is_safe;
}

void Decomposition::remove_regressions() {
  if (transform_.size() == 0) transform_.setIdentity(root_.rows(), root_.cols());
  for (Index j = root_.cols() - 1; j > 0; --j) {
    Vector left = root_.col(j);
    for (Index i = j - 1; i >= 0; --i) {
      if (root_(i, i) == 0) continue;
      const double slope = left[i] / root_(i, i);
      left.head(i) -= slope * root_.col(i).head(i);
      transform_.col(j).head(i + 1) -= slope * transform_.col(i).head(i + 1);
    }
  }
}

Vector Decomposition::coordinates_of(Doubles z, Doubles weights) const {
  Vector sums = Vector::Zero(root_.rows());
  ColumnBlock block;
  for (std::size_t first = 0; first < x_.rows; first += kJetRows) {
    const std::size_t count = std::min(kJetRows, x_.rows - first);
    const double* values = &z[first];
    working_columns(first, count, block);
    run(WeightedProducts{block.columns,
                         {&values, 1},
                         weights.empty() ? unit_column() : &weights[first],
                         count,
                         sums.data(),
                         x_.width()},
        {});
  }
  for (Index j = 0; j < sums.size(); ++j) {
    sums[j] = root_(j, j) > 0
                  ? (sums[j] / weight_ - root_.col(j).head(j).dot(sums.head(j))) / root_(j, j)
                  : 0;
  }
  return sums;
}

FreeColumns::FreeColumns(const Decomposition& all, Doubles fixed)
    : factor_(all.factor()),
      directions_(Matrix::Zero(factor_.rows(), factor_.cols())),
      coefficients_(directions_),
      aliased_(fixed.size()) {
  for (Index j = 0; j < factor_.cols(); ++j) {
    if (!is_free(fixed[static_cast<std::size_t>(j)])) continue;
    Vector left = factor_.col(j).head(j + 1);
    Vector mix = Vector::Unit(j + 1, j);
    for (Index i = 0; i < j; ++i) {
      const double share = directions_.col(i).head(i + 1).dot(left.head(i + 1));
      left.head(i + 1) -= share * directions_.col(i).head(i + 1);
      mix.head(i + 1) -= share * coefficients_.col(i).head(i + 1);
    }
    // With an intercept, all of a column but its first entry is its spread about its mean.
    const double residual = left.norm();
    if (residual <= kAliasedSpread * factor_.col(j).tail(factor_.rows() - 1).norm() ||
        residual <= kAliasedSize * factor_.col(j).norm()) {
      aliased_[static_cast<std::size_t>(j)] = true;
      continue;
    }
    directions_.col(j).head(j + 1) = left / residual;
    coefficients_.col(j).head(j + 1) = mix / residual;
  }
}

Vector FreeColumns::nearest(const Vector& coordinates) const {
  Vector left = coordinates;
  Vector coefficients = Vector::Zero(left.size());
  for (Index j = 0; j < left.size(); ++j) {
    const double share = directions_.col(j).dot(left);
    left -= share * directions_.col(j);
    coefficients += share * coefficients_.col(j);
  }
  return coefficients;
}

Vector FreeColumns::null_vector(std::size_t j) const {
  const auto column = static_cast<Index>(j);
  Vector vector = Vector::Unit(factor_.cols(), column) - nearest(factor_.col(column));
  // What is left of a column that takes no part is rounding error.
  const double size = factor_.col(column).norm();
  for (Index i = 0; i < vector.size(); ++i) {
    if (i != column && std::abs(vector[i]) * factor_.col(i).norm() <= 1e-9 * size) vector[i] = 0;
  }
  return vector;
}

}  // namespace yudo
