#include "regression/separation.h"

#include <algorithm>
#include <cmath>

namespace yudo {
namespace {

using Eigen::Index;

// A search stops short of infinity, with each row's log-likelihood this near to its limit.
constexpr double kNearLimit = 1e-3;
constexpr double kLogCertain = -1e-11;
// A row that a search has left less likely than this is not on its way to being certain.
constexpr double kLogLikely = -0.1;
// Up to this many directions, each is left out in turn to see whether it is needed.
constexpr Index kMostPruned = 20;

// Minus the mean of exp(-a v) over the rows a of a matrix. It rises for ever along any v that makes
// some of the a v positive and none negative, and a search of it makes as many positive as can be.
class Margins final : public Objective {
 public:
  explicit Margins(const Matrix& rows) : rows_(rows) {}

  Vector at(const Vector& point) const { return rows_.lazyProduct(point); }
  double value(const Vector& point) const override { return -shares(point).sum(); }
  bool has_exact_derivatives() const override { return true; }

  void expand(const Vector& point, Expansion& expansion) const override {
    const Vector weights = shares(point);
    expansion.value = -weights.sum();
    expansion.gradient = rows_.transpose().lazyProduct(weights);
    expansion.hessian = -rows_.transpose().lazyProduct(weights.asDiagonal() * rows_);
  }

 private:
  Vector shares(const Vector& point) const {
    return at(point).unaryExpr([](double x) { return std::exp(-x); }) /
           static_cast<double>(rows_.rows());
  }

  const Matrix& rows_;
};

Vector widest(const Matrix& rows) {
  return newton_maximise(Margins(rows), Vector::Zero(rows.cols())).point;
}

// A row that the search has left with less than this is not on its way to infinity.
constexpr double kClearMargin = 4;

bool separates(const Matrix& rows, const Vector& direction) {
  return Margins(rows).at(direction).minCoeff() > kClearMargin;
}

// The same rows go to infinity, and as few coefficients as can be. The others no longer matter.
Vector pruned(Matrix rows, Vector direction) {
  for (Index j = rows.cols() - 1; j >= 0 && rows.cols() > 1; --j) {
    Matrix fewer = rows;
    fewer.col(j).setZero();
    Vector other = direction;
    other[j] = 0;
    if (!separates(fewer, other) && rows.cols() <= kMostPruned) other = widest(fewer);
    if (!separates(fewer, other)) continue;
    rows = fewer;
    for (Index i = 0; i < rows.cols(); ++i) direction[i] = rows.col(i).isZero(0) ? 0 : other[i];
  }
  return direction;
}

class SeparationSearch {
 public:
  SeparationSearch(const RegressionLikelihood& likelihood, const Fixed& fixed, std::size_t k)
      : likelihood_(likelihood), fixed_(fixed), k_(k), own_(likelihood.design().predictors[k]) {}

  std::optional<Separation> run(const Point& theta, const std::vector<double>& now) {
    classify_rows(theta, now);
    for (;;) {
      const Matrix null = null_space();
      const Matrix margins = margins_along(null);
      if (margins.size() == 0) return {};
      const Vector direction = widest(margins);
      if (separates(margins, direction))
        return separation(null.lazyProduct(pruned(margins, direction)), theta.size());
      const Vector reached = Margins(margins).at(direction);
      for (std::size_t i = 0; i < moving_.size(); ++i) {
        if (!(reached[static_cast<Index>(i)] > kClearMargin)) pinned_[moving_[i]] = 1;
      }
    }
  }

 private:
  double weight(std::size_t i) const { return entry(likelihood_.response().data().weights, i, 1); }

  // Only a probability can be certain, and nothing is likelier.
  bool is_certain(std::size_t i, int side) const {
    const Observations& data = likelihood_.response().data();
    const bool is_probability = likelihood_.design().family->info().support.discrete ||
                                (!data.right.empty() && data.right[i] != data.x[i]);
    return is_probability && (side > 0 ? up_ : down_)[i] > kLogCertain;
  }

  // A row may go one way, either way, or neither. The last kind is pinned where it is.
  void classify_rows(const Point& theta, const std::vector<double>& now) {
    const auto at_edge = [&](double side) {
      return likelihood_.row_values(theta,
                                    [&](PredictorValues& all) { all[k_] = {side * own_.far()}; });
    };
    // Within a window, a row's likelihood also levels off as the distribution leaves it altogether.
    const bool has_limit = likelihood_.response().data().lower.empty() ||
                           likelihood_.design().parameter_of(own_).is_shape;
    const double near = has_limit ? kNearLimit : 0;
    up_ = at_edge(1);
    down_ = at_edge(-1);
    sides_.assign(now.size(), 0);
    pinned_.assign(now.size(), 0);
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (weight(i) == 0 || likelihood_.design().edge(own_, i) != 0) continue;
      const bool is_likely = now[i] > kLogLikely;
      const bool may_rise = (is_likely && is_certain(i, 1)) || std::abs(up_[i] - now[i]) < near;
      const bool may_fall = (is_likely && is_certain(i, -1)) || std::abs(down_[i] - now[i]) < near;
      sides_[i] = static_cast<int>(may_rise) - static_cast<int>(may_fall);
      // Where another parameter has all but made a row certain, this one may do it as well.
      if (now[i] > -kNearLimit && up_[i] != down_[i] && is_certain(i, up_[i] > down_[i] ? 1 : -1))
        sides_[i] = up_[i] > down_[i] ? 1 : -1;
      pinned_[i] = may_rise || may_fall ? 0 : 1;
    }
  }

  // The directions of the free coefficients that move no pinned row.
  Matrix null_space() const {
    const Decomposition of_pinned(own_.x, pinned_);
    if (of_pinned.first_out_of_range() < own_.x.width()) return {};
    const FreeColumns free(of_pinned, own_.own(fixed_));
    std::vector<Vector> vectors;
    for (std::size_t j = 0; j < own_.x.width(); ++j) {
      if (free.is_aliased(j)) vectors.push_back(free.null_vector(j));
    }
    Matrix null(static_cast<Index>(own_.x.width()), static_cast<Index>(vectors.size()));
    for (Index j = 0; j < null.cols(); ++j) {
      const Vector& vector = vectors[static_cast<std::size_t>(j)];
      null.col(j) = vector / likelihood_.decomposition(k_).factor().lazyProduct(vector).norm();
    }
    return null;
  }

  // How far each direction takes each row that any of them moves, towards the side that it may go.
  Matrix margins_along(const Matrix& null) {
    moving_.clear();
    std::vector<double> cells;
    Vector along(null.cols());
    for (std::size_t i = 0; i < sides_.size() && null.size() > 0; ++i) {
      if (sides_[i] == 0 || pinned_[i] > 0) continue;
      for (Index j = 0; j < null.cols(); ++j)
        along[j] = sides_[i] * combination(own_.x, i, {&null(0, j), own_.x.width()});
      if (along.isZero(0)) continue;
      along.normalize();
      moving_.push_back(i);
      cells.insert(cells.end(), along.data(), along.data() + along.size());
    }
    return Eigen::Map<Matrix>(cells.data(), null.cols(), static_cast<Index>(moving_.size()))
        .transpose();
  }

  Separation separation(const Vector& direction, std::size_t coefficients) const {
    Separation found{Point(coefficients), std::vector<double>(sides_.size())};
    std::copy_n(direction.data(), direction.size(), &found.direction[own_.first]);
    for (std::size_t i = 0; i < sides_.size(); ++i) found.weights[i] = weight(i);
    for (const std::size_t i : moving_) {
      if (is_certain(i, sides_[i])) found.weights[i] = 0;
      found.is_certain = found.is_certain && found.weights[i] == 0;
    }
    return found;
  }

  const RegressionLikelihood& likelihood_;
  const Fixed& fixed_;
  std::size_t k_;
  const Predictor& own_;
  std::vector<double> up_, down_;  // the rows' log-likelihoods with the predictor at each edge
  std::vector<int> sides_;
  std::vector<double> pinned_;  // 1 or 0, as weights
  std::vector<std::size_t> moving_;
};

}  // namespace

std::optional<Separation> find_separation(const RegressionLikelihood& likelihood,
                                          const Fixed& fixed, const Point& theta) {
  const std::vector<double> now = likelihood.row_values(theta, [](PredictorValues&) {});
  for (std::size_t k = 0; k < likelihood.design().predictors.size(); ++k) {
    const Doubles own = likelihood.design().predictors[k].own(fixed);
    if (std::none_of(own.begin(), own.end(), is_free)) continue;
    if (auto found = SeparationSearch(likelihood, fixed, k).run(theta, now)) return found;
  }
  return {};
}

}  // namespace yudo
