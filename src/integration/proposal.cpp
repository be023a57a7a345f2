#include "integration/proposal.h"

#include <algorithm>
#include <cmath>

#include "numerics/constants.h"
#include "numerics/log_gamma.h"
#include "numerics/threads.h"

namespace yudo::integration {
namespace {

using Eigen::Index;

constexpr double kDegrees = 4;  // of freedom of the t
constexpr double kPairs = static_cast<double>(Proposal::kBlock) / 2;
constexpr double kHeavyPairs = 12;   // the least that come from the t
constexpr double kSliceWidth = 0.8;  // in standard deviations: four slices of about equal mass
constexpr Index kNormals = 4;
constexpr int kEmSteps = 8;

Vector log_row_sums(const Matrix& logs) {
  Vector sums(logs.rows());
  for (Index i = 0; i < logs.rows(); ++i) {
    const double top = logs.row(i).maxCoeff();
    double sum = 0;
    for (Index k = 0; k < logs.cols(); ++k) sum += std::exp(logs(i, k) - top);
    sums[i] = top + std::log(sum);
  }
  return sums;
}

}  // namespace

Matrix Proposal::Component::scores(const Matrix& points) const {
  const Matrix deviations = points.colwise() - centre;
  return inverse_root * deviations;
}

std::optional<Proposal::Component> Proposal::component(const Vector& centre,
                                                       const Matrix& covariance) {
  const Eigen::LLT<Matrix> cholesky(covariance);
  if (cholesky.info() != Eigen::Success || !std::isfinite(covariance.sum())) return std::nullopt;
  Matrix inverse = Matrix::Identity(centre.size(), centre.size());
  cholesky.matrixL().solveInPlace(inverse);
  return Component{centre, cholesky.matrixL(), inverse};
}

std::optional<Proposal::Component> Proposal::moments_of(const Matrix& points,
                                                        const Vector& weights) {
  const double total = weights.sum();
  if (!(total * total > 4 * static_cast<double>(points.rows()) * weights.squaredNorm())) return {};
  const Vector centre = points * weights / total;
  Matrix spread = points.colwise() - centre;
  for (Index i = 0; i < spread.cols(); ++i) spread.col(i) *= std::sqrt(weights[i] / total);
  const Matrix transposed = spread.transpose();
  return component(centre, spread * transposed);
}

std::optional<Proposal> Proposal::around(const Vector& centre, const Matrix& precision) {
  const auto factor = component(centre, precision);
  if (!factor) return std::nullopt;
  const Matrix transposed = factor->inverse_root.transpose();
  const auto body = component(centre, transposed * factor->inverse_root);
  if (!body) return std::nullopt;
  Proposal proposal;
  proposal.components_ = {*body, *body};
  proposal.components_[0].pairs = kHeavyPairs;
  proposal.components_[1].pairs = kPairs - kHeavyPairs;
  return proposal;
}

// Slices the points along their direction of skew, which is also the coordinate of any funnel,
// gives each slice a normal distribution, and improves those by EM.
std::optional<Proposal> Proposal::fitted_to(const Matrix& points, const Vector& weights) {
  const auto whole = moments_of(points, weights);
  if (!whole) return std::nullopt;
  const Matrix scores = whole->scores(points);
  Vector skew = Vector::Zero(points.rows());
  for (Index i = 0; i < points.cols(); ++i) {
    skew += weights[i] * scores.col(i).squaredNorm() * scores.col(i);
  }
  skew.normalize();
  Matrix shares = Matrix::Zero(points.cols(), kNormals);
  for (Index i = 0; i < points.cols(); ++i) {
    const double slice = std::floor(skew.dot(scores.col(i)) / kSliceWidth + kNormals / 2.0);
    shares(i, static_cast<Index>(std::clamp(slice, 0.0, kNormals - 1.0))) = weights[i];
  }

  Proposal proposal;
  for (int step = 0; step < kEmSteps; ++step) {
    check_interrupt();
    proposal.components_ = {*whole};
    double pairs_left = kPairs;
    for (Index k = 0; k < shares.cols(); ++k) {
      const Vector share = shares.col(k);
      auto normal = moments_of(points, share);
      if (!normal) continue;
      normal->pairs = std::ceil((kPairs - kHeavyPairs - kNormals) * share.sum() / shares.sum());
      pairs_left -= normal->pairs;
      proposal.components_.push_back(*normal);
    }
    proposal.components_.front().pairs = pairs_left;
    const Matrix terms = proposal.log_terms(points);
    const Vector totals = log_row_sums(terms);
    shares.resize(points.cols(), terms.cols() - 1);
    for (Index i = 0; i < shares.rows(); ++i) {
      for (Index k = 0; k < shares.cols(); ++k) {
        shares(i, k) = weights[i] * std::exp(terms(i, k + 1) - totals[i]);
      }
    }
  }
  return proposal;
}

Matrix Proposal::draw_block(Random& random) const {
  const Index size = components_.front().centre.size();
  Matrix points(size, kBlock);
  Vector scores(size);
  Index column = 0;
  for (const Component& from : components_) {
    for (int pair = 0; pair < static_cast<int>(from.pairs); ++pair) {
      for (Index i = 0; i < size; ++i) scores[i] = random.normal();
      if (&from == &components_.front())
        scores *= std::sqrt(kDegrees / 2 / random.gamma(kDegrees / 2));
      const Vector deviation = from.root * scores;
      points.col(column++) = from.centre + deviation;
      points.col(column++) = from.centre - deviation;
    }
  }
  return points;
}

Matrix Proposal::log_terms(const Matrix& points) const {
  const auto size = static_cast<double>(points.rows());
  const double t_constant = log_gamma((kDegrees + size) / 2) - log_gamma(kDegrees / 2) -
                            size / 2 * std::log(kDegrees * kPi);
  Matrix terms(points.cols(), static_cast<Index>(components_.size()));
  Index k = 0;
  for (const Component& each : components_) {
    const Matrix scores = each.scores(points);
    const double constant = std::log(each.pairs / kPairs) - each.log_volume();
    for (Index i = 0; i < points.cols(); ++i) {
      const double square = scores.col(i).squaredNorm();
      terms(i, k) =
          constant + (k == 0 ? t_constant - (kDegrees + size) / 2 * std::log1p(square / kDegrees)
                             : -size * kLogRoot2Pi - square / 2);
    }
    ++k;
  }
  return terms;
}

Vector Proposal::log_density(const Matrix& points) const { return log_row_sums(log_terms(points)); }

double Proposal::distance(const Vector& point) const {
  return components_.front().scores(point).norm();
}

}  // namespace yudo::integration
