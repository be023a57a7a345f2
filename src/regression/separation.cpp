#include "regression/separation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "mle/optimum.h"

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

// The rows' log-likelihoods with predictor k at one of its infinities.
std::vector<double> rows_at_edge(const RegressionLikelihood& likelihood, const Point& theta,
                                 std::size_t k, int side) {
  const double far = side * likelihood.design().predictors[k].far();
  return likelihood.row_values(theta, [&](PredictorValues& all) { all[k] = {far}; });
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
    // Within a window, a row's likelihood also levels off as the distribution leaves it altogether.
    const bool has_limit = likelihood_.response().data().lower.empty() ||
                           likelihood_.design().parameter_of(own_).is_shape;
    const double near = has_limit ? kNearLimit : 0;
    up_ = rows_at_edge(likelihood_, theta, k_, 1);
    down_ = rows_at_edge(likelihood_, theta, k_, -1);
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

// The starts of add_separating_starts() for one predictor.
class Steps {
 public:
  Steps(const RegressionLikelihood& likelihood, const Fixed& fixed, std::size_t k, Point theta)
      : likelihood_(likelihood),
        own_(likelihood.design().predictors[k]),
        fixed_(own_.own(fixed)),
        free_(likelihood.free_columns(k, fixed)),
        theta_(std::move(theta)),
        up_(rows_at_edge(likelihood, theta_, k, 1)),
        down_(rows_at_edge(likelihood, theta_, k, -1)) {
    for (std::size_t i = 0; i < up_.size(); ++i) {
      if (weight(i) > 0) rows_.push_back(i);
    }
  }

  void add_to(std::vector<Point>& starts) const {
    constexpr std::size_t kMostAdded = 2;
    constexpr double kHopeless = 10;  // below the first start, in log-likelihood
    std::map<double, Step, std::greater<>> steps;
    for (std::size_t j = 0; j < own_.x.width(); ++j) {
      for (const int side : {-1, 1}) {
        const Step step = step_in(j, side);
        const auto is_beyond = [&](std::size_t i) { return this->is_beyond(step, i); };
        if (std::any_of(rows_.begin(), rows_.end(), is_beyond)) steps.emplace(height(step), step);
      }
    }
    while (steps.size() > kMostAdded) steps.erase(std::prev(steps.end()));
    const double lowest = likelihood_.value(theta_) - kHopeless;
    // With every coefficient free, a share of 0 in all the rows is fitted as a submodel.
    if (!std::all_of(fixed_.begin(), fixed_.end(), is_free)) {
      steps.emplace(height({}), Step{});
    } else if (height({}) > lowest) {
      for (std::size_t j = 0; j < own_.x.width(); ++j) {
        add_ramps(j, rows_.size() / 30 + 1, starts);
        add_ramps(j, rows_.size() / 150, starts);
      }
    }
    for (const auto& [value, step] : steps) {
      if (!(value > lowest)) return;
      if (Point start = near(step); !start.empty()) starts.push_back(std::move(start));
    }
  }

 private:
  // The share is 1 where `side` times the column exceeds `cut`.
  struct Step {
    std::size_t column = 0;
    int side = 1;
    double cut = kInf;
  };

  double weight(std::size_t i) const { return entry(likelihood_.response().data().weights, i, 1); }
  bool is_beyond(const Step& step, std::size_t i) const {
    return step.side * own_.x.at(i, step.column) > step.cut;
  }

  // As far in as the share makes every row certain.
  Step step_in(std::size_t column, int side) const {
    Step step{column, side, -kInf};
    for (const std::size_t i : rows_) {
      if (!(up_[i] > kLogCertain)) step.cut = std::max(step.cut, side * own_.x.at(i, column));
    }
    return step;
  }

  double height(const Step& step) const {
    double sum = 0;
    for (const std::size_t i : rows_) sum += weight(i) * (is_beyond(step, i) ? up_ : down_)[i];
    return std::fmax(sum, -kInf);
  }

  // Where the share could well be 0, a few rows at one end of a column can make a maximum of their
  // own. These starts have a share that falls by a factor of e over so many `outer` rows.
  void add_ramps(std::size_t column, std::size_t outer, std::vector<Point>& starts) const {
    std::vector<double> x;
    for (const std::size_t i : rows_) x.push_back(own_.x.at(i, column));
    std::sort(x.begin(), x.end());
    outer = std::min(outer + 1, x.size() - 1);
    for (const auto& [end, within] :
         {std::pair(x[0], x[outer]), std::pair(x.back(), x.rbegin()[static_cast<Index>(outer)])}) {
      if (end == within || !own_.x.has_intercept()) continue;
      Point& start = starts.emplace_back(theta_);
      std::fill_n(&start[own_.first], own_.x.width(), 0);
      start[own_.first + column] = 1 / (end - within);
      start[own_.first] = -1 - end / (end - within);
    }
  }

  // The part of the predictor that no free coefficient moves.
  Vector fixed_part() const {
    Point held = theta_;
    for (std::size_t j = 0; j < fixed_.size(); ++j)
      held[own_.first + j] = unless_missing(fixed_[j], 0);
    Vector part(static_cast<Index>(rows_.size()));
    for (Index i = 0; i < part.size(); ++i)
      part[i] = own_.at(rows_[static_cast<std::size_t>(i)], held);
    return part;
  }

  // The fixed part is one more column, and one more row keeps its coefficient positive. The others
  // are then divided by that. Empty if the free coefficients cannot make the step.
  Point near(const Step& step) const {
    const auto width = static_cast<Index>(fixed_.size());
    const Vector part = fixed_part();
    const double size = part.lpNorm<Eigen::Infinity>();
    Matrix margins = Matrix::Zero(part.size() + 1, width + 1);
    for (Index i = 0; i < part.size(); ++i) {
      const std::size_t row = rows_[static_cast<std::size_t>(i)];
      for (Index j = 0; j < width; ++j)
        margins(i, j) = combination(own_.x, row, {&free_.orthonormal()(0, j), fixed_.size()});
      margins(i, width) = size > 0 ? part[i] / size : 0;
      margins.row(i) *= is_beyond(step, row) ? 1 : -1;
    }
    margins(part.size(), width) = 1;
    const Vector direction = widest(margins);
    if (!separates(margins, direction)) return {};
    const Vector found = free_.orthonormal().lazyProduct(direction.head(width));
    const double stretch = size > 0 ? size / direction[width] : 0.5;
    Point start = theta_;
    for (std::size_t j = 0; j < fixed_.size(); ++j)
      start[own_.first + j] = unless_missing(fixed_[j], stretch * found[static_cast<Index>(j)]);
    return start;
  }

  const RegressionLikelihood& likelihood_;
  const Predictor& own_;
  Doubles fixed_;
  FreeColumns free_;
  Point theta_;
  std::vector<double> up_, down_;
  std::vector<std::size_t> rows_;  // of positive weight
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

void add_separating_starts(const RegressionLikelihood& likelihood, const Fixed& fixed,
                           std::vector<Point>& starts) {
  const Design& design = likelihood.design();
  for (std::size_t k = 0; k < design.predictors.size() && design.directions.empty(); ++k) {
    const Predictor& predictor = design.predictors[k];
    const Parameter& parameter = design.parameter_of(predictor);
    const bool is_share = parameter.is_shape && parameter.closed && parameter.range.upper == 1;
    if (is_share && !predictor.is_constant() && predictor.link != LinkKind::kIdentity)
      Steps(likelihood, fixed, k, starts[0]).add_to(starts);
  }
}

Point direction_of_recession(const RegressionLikelihood& likelihood, const Fixed& fixed,
                             const Fixed& held) {
  // Where the support moves, the limit is 0 for some values of the other coefficients.
  if (!likelihood.is_native() || likelihood.design().family->info().support.moves) return {};
  const Optimum top = optimise_over_kinks(likelihood, likelihood.starts(fixed)[0], fixed);
  if (!std::isfinite(top.value) || top.is_unbounded()) return {};
  std::optional<Separation> found = find_separation(likelihood, held, top.theta);
  return found ? std::move(found->direction) : Point();
}

}  // namespace yudo
