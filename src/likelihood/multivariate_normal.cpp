#include "likelihood/multivariate_normal.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/eigen.h"
#include "numerics/random.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using MatrixView = Eigen::Map<const MatrixXd>;
using VectorView = Eigen::Map<const VectorXd>;

Index as_index(std::size_t count) { return static_cast<Index>(count); }

VectorView vector_of(Doubles values) { return {values.data(), as_index(values.size())}; }

MatrixView matrix_of(Doubles values, std::size_t columns) {
  return {values.data(), as_index(values.size() / columns), as_index(columns)};
}

// Solves U'z = x for the leading entries that x has, in place.
void whiten(const MatrixView& root, VectorXd& x) {
  root.topLeftCorner(x.size(), x.size()).triangularView<Eigen::Upper>().transpose().solveInPlace(x);
}

// Solves U z = x likewise.
void unwind(const MatrixView& root, VectorXd& x) {
  root.topLeftCorner(x.size(), x.size()).triangularView<Eigen::Upper>().solveInPlace(x);
}

// Calls work(stretch, first, count) on stretches of rows, which depend on nothing but their number.
template <class Work>
void over_rows(std::size_t rows, std::size_t columns, Work work) {
  constexpr std::size_t kStretch = 256;
  if (rows <= kStretch) return work(0, 0, as_index(rows));
  parallel_for((rows + kStretch - 1) / kStretch, rows * columns > 20000, [&](std::size_t i) {
    work(i, as_index(i * kStretch), as_index(std::min(kStretch, rows - i * kStretch)));
  });
}

}  // namespace

// Cholesky's method a column at a time, so that a failure can be traced to its variables.
MultivariateNormal::MultivariateNormal(Doubles mean, Doubles sigma)
    : mean_(mean.begin(), mean.end()), sd_(mean.size()), root_(sigma.size()) {
  const std::size_t size = mean.size();
  const MatrixView root = matrix_of(root_, size);
  VectorXd blur(as_index(size));  // the rounding of each variable's values, in its own sd
  for (std::size_t j = 0; j < size; ++j) {
    check_interrupt();
    const Index count = as_index(j);
    sd_[j] = std::sqrt(sigma[j * size + j]);
    blur[count] = kEpsilon * std::abs(mean[j]) / sd_[j];
    VectorXd column =
        matrix_of(sigma, size).col(count).head(count).cwiseQuotient(vector_of(sd_).head(count)) /
        sd_[j];
    whiten(root, column);
    std::copy_n(column.data(), j, &root_[j * size]);
    const double unexplained = 1 - column.squaredNorm();
    unwind(root, column);  // now the regression of this variable on the earlier ones
    const double blurred = column.cwiseAbs().dot(blur.head(count)) + (j > 0 ? blur[count] : 0);
    const double rounding = 32 * kEpsilon * (1 + column.squaredNorm()) + blurred * blurred;
    const bool varies = sigma[j * size + j] >= kSmallest;
    if (!(varies && unexplained > rounding)) {
      for (std::size_t i = 0; i < j; ++i) {
        if (varies && std::abs(column[as_index(i)]) > 10 * std::min(std::sqrt(rounding), 1e-3))
          dependent_.push_back(i);
      }
      dependent_.push_back(j);
      return;
    }
    root_[j * size + j] = std::sqrt(unexplained);
    log_peak_ -= kLogRoot2Pi + std::log(sd_[j]) + std::log(unexplained) / 2;
  }
}

void MultivariateNormal::log_density(Doubles x, Span<double> logs) const {
  const MatrixView rows = matrix_of(x, mean_.size());
  const MatrixView root = matrix_of(root_, mean_.size());
  over_rows(logs.size(), mean_.size(), [&](std::size_t /*stretch*/, Index first, Index count) {
    // whiten(), on a column of many rows at a time.
    MatrixXd z(count, root.cols());
    Eigen::Map<Eigen::ArrayXd> out(logs.data() + first, count);
    out = log_peak_;
    for (Index j = 0; j < root.cols(); ++j) {
      z.col(j) =
          (rows.col(j).segment(first, count).array() - vector_of(mean_)[j]) / vector_of(sd_)[j];
      z.col(j).noalias() -= z.leftCols(j) * root.col(j).head(j);
      z.col(j) *= 1 / root(j, j);
      out -= 0.5 * z.col(j).array().square();
    }
    for (Index i = 0; i < count; ++i) {
      if (std::isnan(out[i])) out[i] = rows.row(first + i).hasNaN() ? kNaN : -kInf;
    }
  });
}

// n (log f(mean of the rows) - trace(covariance of the rows / sigma) / 2).
double MultivariateNormal::log_likelihood(const RowMoments& sample) const {
  const std::size_t size = mean_.size();
  const MatrixView root = matrix_of(root_, size);
  double at_mean = 0;
  log_density(sample.mean, {&at_mean, 1});
  double trace = 0;
  for (std::size_t j = 0; j < size; ++j) {
    check_interrupt();
    VectorXd column =
        matrix_of(sample.covariance, size).col(as_index(j)).cwiseQuotient(vector_of(sd_)) / sd_[j];
    whiten(root, column);
    unwind(root, column);
    trace += column[as_index(j)];
  }
  return std::fmax(sample.weight * (at_mean - trace / 2), -kInf);
}

void MultivariateNormal::simulate(std::uint64_t seed, Span<double> x) const {
  const MatrixView root = matrix_of(root_, mean_.size());
  Eigen::Map<MatrixXd> rows(x.data(), as_index(x.size() / mean_.size()), root.cols());
  over_rows(x.size() / mean_.size(), mean_.size(),
            [&](std::size_t stretch, Index first, Index count) {
              Random random(seed, stretch);
              MatrixXd z(count, root.cols());
              std::generate_n(z.data(), z.size(), [&] { return random.normal(); });
              for (Index j = 0; j < root.cols(); ++j) {
                auto column = rows.col(j).segment(first, count);
                column.noalias() = z.leftCols(j + 1) * root.col(j).head(j + 1);
                column = column.array() * vector_of(sd_)[j] + vector_of(mean_)[j];
              }
            });
}

DensityOfRow::DensityOfRow(MultivariateNormal normal)
    : normal_(std::move(normal)), variables_(normal_.mean().size()) {}

double DensityOfRow::value(Doubles x) const {
  double log = 0;
  normal_.log_density(x, {&log, 1});
  return log;
}

}  // namespace yudo
