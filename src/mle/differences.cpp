#include "mle/differences.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "numerics/constants.h"

namespace yudo {
namespace {

using Eigen::Index;

// At the edge of where the function is defined, or at a jump: a parabola through the better side.
Difference one_sided_difference(const Rise& rise, const Vector& step) {
  const double side = std::fmax(rise(-step), -kInf) > std::fmax(rise(step), -kInf) ? -1 : 1;
  const double ahead = rise(side * step);
  return {side, ahead, rise(2 * side * step) - 3 * ahead};
}

}  // namespace

Difference central_difference(const Rise& rise, const Vector& step, double length) {
  return {length, rise(length * step), rise(-length * step)};
}

Difference sized_difference(const Rise& rise, const Vector& step, double target, double slack,
                            double longest) {
  Difference too_short{0, kNaN, kNaN};
  double too_long = kInf;
  double length = std::min(1.0, longest);
  for (int attempt = 0; attempt < 20; ++attempt) {
    const Difference tried = central_difference(rise, step, length);
    const double excess = std::isfinite(tried.second_difference())
                              ? std::abs(tried.second_difference()) / target
                              : 1e3;
    if (excess < slack && (excess > 1 / slack || length == longest)) return tried;
    if (excess < 1) too_short = tried;
    if (excess > 1) too_long = length;
    if (too_long < 1.2 * too_short.length) break;
    length = std::min(longest, length / std::sqrt(std::clamp(excess, 1e-6, 1e6)));
    const bool bracketed = too_short.length > 0 && too_long < kInf;
    if (bracketed && (attempt > 2 || length <= too_short.length || length >= too_long))
      length = std::sqrt(too_short.length * too_long);
  }
  return too_short;
}

Vector lengths_for(const Matrix& hessian, double target, Vector limits) {
  for (Index k = 0; k < hessian.rows(); ++k)
    limits[k] = std::fmin(limits[k], std::sqrt(target / std::abs(hessian(k, k))));
  return limits;
}

Matrix conjugate_steps(const Vector& lengths, const Matrix& hessian, double target) {
  Matrix steps = lengths.asDiagonal();
  if (hessian.size() == 0) return steps;
  Matrix scaled = lengths.asDiagonal() * hessian * lengths.asDiagonal();
  make_conjugate(steps, scaled);
  for (Index k = 0; k < steps.cols(); ++k)
    steps.col(k) *= std::clamp(std::sqrt(target / std::abs(scaled(k, k))), 1.0, 1e3);
  return steps;
}

void make_conjugate(Matrix& steps, Matrix& hessian) {
  std::vector<Index> left(static_cast<std::size_t>(steps.cols()));
  std::iota(left.begin(), left.end(), 0);
  while (!left.empty()) {
    const auto most_curved = std::max_element(left.begin(), left.end(), [&](Index i, Index j) {
      return std::abs(hessian(i, i)) < std::abs(hessian(j, j));
    });
    const Index pivot = *most_curved;
    left.erase(most_curved);
    for (const Index k : left) {
      const double share = hessian(k, pivot) / hessian(pivot, pivot);
      if (!(std::abs(share) < 2)) continue;  // a saddle, or no curvature at all
      steps.col(k) -= share * steps.col(pivot);
      hessian.col(k) -= share * hessian.col(pivot);
      hessian.row(k) -= share * hessian.row(pivot);
    }
  }
}

void Objective::expand(const Vector& point, Expansion& expansion) const {
  const Index size = point.size();
  const Rise rise(*this, point);
  const Matrix earlier = expansion.hessian.allFinite() ? expansion.hessian : Matrix();
  expansion = {rise.centre(), Vector::Zero(size), Matrix::Zero(size, size)};
  if (!std::isfinite(rise.centre())) return;

  // A second difference of the square root of the rounding error leaves half the digits. Within the
  // limits, which grow with the distance travelled, the function is nearly a parabola.
  constexpr double kRootOfRounding = 1e-8;
  const double target = kRootOfRounding * rise.magnitude();
  const Vector limits = 0.01 + 0.001 * point.array().abs();
  const Vector lengths = lengths_for(earlier, target, earlier.size() > 0 ? limits : 0.01 * limits);
  Matrix steps = conjugate_steps(lengths, earlier, target);
  Vector ahead(size);
  for (Index i = 0; i < size; ++i) {
    const double longest = 1 / steps.col(i).cwiseQuotient(limits).lpNorm<Eigen::Infinity>();
    Difference found = sized_difference(rise, steps.col(i), target, 100, longest);
    if (found.length == 0) found = one_sided_difference(rise, steps.col(i));
    steps.col(i) *= found.length;
    ahead[i] = found.ahead;
    expansion.gradient[i] = found.slope();
    expansion.hessian(i, i) = found.second_difference();
    for (Index j = 0; j < i; ++j) {
      const double cross = rise(steps.col(i) + steps.col(j)) - ahead[i] - ahead[j];
      expansion.hessian(i, j) = expansion.hessian(j, i) = std::isfinite(cross) ? cross : 0;
    }
  }
  const Matrix per_step = invert_steps(steps);
  expansion.gradient = per_step.transpose().lazyProduct(expansion.gradient).eval();
  const Matrix half_way = expansion.hessian.lazyProduct(per_step);
  expansion.hessian = per_step.transpose().lazyProduct(half_way);
}

// Gauss and Jordan's elimination. Conjugate steps are triangular in some order, so the diagonal
// serves for the pivots. Eigen would pivot by size, which the rows' very unequal scales mislead.
Matrix invert_steps(Matrix steps) {
  Matrix inverse = Matrix::Identity(steps.rows(), steps.cols());
  for (Index pivot = 0; pivot < steps.rows(); ++pivot) {
    inverse.row(pivot) /= steps(pivot, pivot);
    steps.row(pivot) /= double{steps(pivot, pivot)};
    for (Index k = 0; k < steps.rows(); ++k) {
      const double share = k == pivot ? 0 : steps(k, pivot);
      inverse.row(k) -= share * inverse.row(pivot);
      steps.row(k) -= share * steps.row(pivot);
    }
  }
  return inverse;
}

}  // namespace yudo
