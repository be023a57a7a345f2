#include "mle/corrected.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mle/coordinates.h"

namespace yudo {
namespace {

using Eigen::Index;

// How each free parameter, before its link, moves with each coordinate.
Matrix basis_of(const LocalCoordinates& at) {
  const auto count = static_cast<Index>(at.free.size());
  if (at.basis.empty()) return Matrix::Identity(count, count);
  return Eigen::Map<const Matrix>(at.basis.data(), count, count);
}

// A likelihood in local coordinates, whose links are known only to second order.
class LocalObjective final : public Objective {
 public:
  LocalObjective(const LogLikelihood& likelihood, const LocalCoordinates& at)
      : likelihood_(likelihood), at_(at), basis_(basis_of(at)) {}

  double weight() const override { return likelihood_.weight(); }
  double value(const Vector& point) const override {
    Point theta = at_.theta;
    for (std::size_t k = 0; k < at_.free.size(); ++k) {
      const double distance = basis_.row(static_cast<Index>(k)).dot(point);
      theta[at_.free[k]] += distance * (at_.links[k].slope + distance * at_.links[k].curvature / 2);
    }
    return likelihood_.admits(theta) ? likelihood_.value(theta) : -kInf;
  }

 private:
  const LogLikelihood& likelihood_;
  const LocalCoordinates& at_;
  Matrix basis_;
};

// The solver's coordinates at a point, to first order.
Matrix standard_moves(const LogLikelihood& likelihood, const Point& theta, const Fixed& fixed) {
  const Coordinates coordinates(likelihood, theta, fixed);
  Matrix moves(coordinates.size(), coordinates.size());
  for (Index j = 0; j < moves.cols(); ++j) {
    const Vector step = Vector::Unit(moves.cols(), j);
    for (Index k = 0; k < moves.rows(); ++k)
      moves(k, j) = coordinates.axis(k).at(0).slope * coordinates.distance(step, k);
  }
  return moves;
}

// The corrected likelihood, as far from its centre as it is trusted.
class Trusted final : public Objective {
 public:
  explicit Trusted(const Coordinates& coordinates) : coordinates_(coordinates) {}

  bool has_exact_derivatives() const override { return true; }
  double weight() const override { return coordinates_.weight(); }
  double value(const Vector& point) const override {
    return is_near(point) ? coordinates_.value(point) : -kInf;
  }
  void expand(const Vector& point, Expansion& expansion) const override {
    coordinates_.expand(point, expansion);
    if (!is_near(point)) expansion.value = -kInf;
  }

 private:
  static bool is_near(const Vector& point) { return point.lpNorm<Eigen::Infinity>() <= 0.5; }

  const Coordinates& coordinates_;
};

}  // namespace

LocalCoordinates along(const Matrix& moves, Point theta, const Fixed& fixed) {
  LocalCoordinates at{
      std::move(theta), {}, {}, {moves.data(), static_cast<std::size_t>(moves.size())}};
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (!is_free(fixed[i])) continue;
    at.free.push_back(i);
    at.links.push_back({at.theta[i], 1, 0});
  }
  return at;
}

Expansion expansion_at(const LogLikelihood& likelihood, const LocalCoordinates& at) {
  const std::size_t count = at.free.size();
  const auto size = static_cast<Index>(count);
  Expansion local;
  if (count == 0) {
    local.value = likelihood.value(at.theta);
  } else if (likelihood.has_exact_derivatives()) {
    local.gradient.setZero(size);
    local.hessian.setZero(size, size);
    local.value = likelihood.expand(at, {local.gradient.data(), count},
                                    {local.hessian.data(), count * count});
  } else {
    LocalObjective(likelihood, at).expand(Vector::Zero(size), local);
  }
  if (local.gradient.size() != size) local.gradient.setZero(size);
  if (local.hessian.rows() != size) local.hessian.setZero(size, size);
  return local;
}

Corrected::Corrected(const LogLikelihood& whole, const LogLikelihood& part, const Point& centre,
                     const Fixed& fixed)
    : LikelihoodView(whole),
      part_(part),
      factor_(whole.weight() / part.weight()),
      moves_(standard_moves(whole, centre, fixed)) {
  centre_ = along(moves_, centre, fixed);
  whole_ = expansion_at(whole, centre_);
  const Expansion own = expansion_at(part, centre_);
  rest_ = {whole_.value - factor_ * own.value, whole_.gradient - factor_ * own.gradient,
           whole_.hessian - factor_ * own.hessian};
  centre_.basis = {};
}

bool Corrected::is_finite() const {
  return std::isfinite(rest_.value + rest_.gradient.sum() + rest_.hessian.sum());
}

// A likelihood's basis is triangular.
Vector Corrected::from_moves(Vector move) const {
  if (moves_.isUpperTriangular(0)) {
    moves_.triangularView<Eigen::Upper>().solveInPlace(move);
  } else {
    moves_.triangularView<Eigen::Lower>().solveInPlace(move);
  }
  return move;
}

Vector Corrected::coordinates_of(Doubles theta) const {
  Vector move(moves_.rows());
  for (Index k = 0; k < move.size(); ++k) {
    const std::size_t i = centre_.free[static_cast<std::size_t>(k)];
    move[k] = theta[i] - centre_.theta[i];
  }
  return from_moves(std::move(move));
}

double Corrected::value(Doubles theta) const {
  const Vector u = coordinates_of(theta);
  return factor_ * part_.value(theta) + rest_.value +
         u.dot(rest_.gradient + rest_.hessian.lazyProduct(u) / 2);
}

// The chain rule, from the caller's coordinates through the parameters to u.
double Corrected::expand(const LocalCoordinates& at, Span<double> gradient,
                         Span<double> hessian) const {
  const Expansion own = expansion_at(part_, at);
  const Vector u = coordinates_of(at.theta);
  const Vector slopes = rest_.gradient + rest_.hessian.lazyProduct(u);
  const Matrix basis = basis_of(at);
  Matrix bends = Matrix::Zero(basis.rows(), basis.cols());
  Matrix moves = Matrix::Zero(u.size(), basis.cols());
  for (std::size_t k = 0; k < at.free.size(); ++k) {
    const Index place =
        std::find(centre_.free.begin(), centre_.free.end(), at.free[k]) - centre_.free.begin();
    const auto row = basis.row(static_cast<Index>(k));
    moves.row(place) = at.links[k].slope * row;
    if (at.links[k].curvature == 0) continue;
    const double pull = slopes.dot(from_moves(Vector::Unit(u.size(), place)));
    bends += pull * at.links[k].curvature * row.transpose().lazyProduct(row);
  }
  for (Index j = 0; j < moves.cols(); ++j) moves.col(j) = from_moves(moves.col(j));
  const Matrix curved = rest_.hessian.lazyProduct(moves);
  Eigen::Map<Vector>(gradient.data(), basis.cols()) =
      factor_ * own.gradient + moves.transpose().lazyProduct(slopes);
  Eigen::Map<Matrix>(hessian.data(), basis.cols(), basis.cols()) =
      factor_ * own.hessian + moves.transpose().lazyProduct(curved) + bends;
  return factor_ * own.value + rest_.value + u.dot(rest_.gradient + slopes) / 2;
}

Point corrected_start(const LogLikelihood& whole, const LogLikelihood& part, const Fixed& fixed,
                      const Point& start) {
  constexpr double kLastRise = 1e-4;
  if (count_free(fixed) == 0 || has_free_kinks(whole, fixed)) return start;
  const Corrected corrected(whole, part, start, fixed);
  if (!corrected.is_finite()) return start;
  const Coordinates coordinates(corrected, start, fixed);
  return coordinates.parameters(
      newton_improve(Trusted(coordinates), coordinates.zero(), kLastRise).point);
}

}  // namespace yudo
