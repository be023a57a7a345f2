#include "regression/regression_likelihood.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/reduce.h"
#include "likelihood/row_block.h"
#include "mle/search.h"
#include "numerics/errors.h"
#include "regression/separation.h"
#include "regression/starts.h"

namespace yudo {
namespace {

Eigen::Map<const Vector> as_vector(Doubles values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

[[noreturn]] void reject_column(const ModelMatrix& x, std::size_t j, const std::string& name,
                                const Observations& data) {
  for (std::size_t i = 0; i < x.rows; ++i) {
    if (std::isfinite(x.at(i, j))) continue;
    throw InputError("The covariate `" + name + "` is " + to_text(x.at(i, j)) + " in row " +
                     std::to_string(data.position(i) + 1) + ", but covariates must be finite.");
  }
  throw InputError("The covariate `" + name +
                   "` is too large or too small: its size must lie between 1e-140 and 1e140. "
                   "Change its units.");
}

class RegressionBlock final : public RowBlock {
 public:
  RegressionBlock(const Design& design, Rows rows, std::vector<std::size_t> positions)
      : RowBlock(*design.family, std::move(rows)),
        design_(design),
        positions_(std::move(positions)) {}

  std::vector<Jet> parameters(Doubles theta) const override {
    std::vector<Jet> found(design_.fixed.begin(), design_.fixed.end());
    for (std::size_t k = 0; k < design_.predictors.size(); ++k) {
      const Predictor& predictor = design_.predictors[k];
      std::vector<double> values(predictor.is_constant() ? 1 : positions_.size());
      for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = predictor.at(positions_[i], theta);
      found[predictor.parameter] = design_.parameter(predictor, values, k).value_or(kNaN);
    }
    return found;
  }

  std::optional<std::size_t> column(std::size_t index, Span<double> slopes) const override {
    const Predictor* predictor = design_.predictor_at(index);
    if (predictor == nullptr) return {};
    for (std::size_t i = 0; i < slopes.size(); ++i)
      slopes[i] = predictor->x.at(positions_[i], index - predictor->first);
    return predictor - design_.predictors.data();
  }

 private:
  const Design& design_;
  std::vector<std::size_t> positions_;
};

}  // namespace

// Works through blocks of rows under one set of coefficients. Each thread has its own.
class RegressionLikelihood::Pass {
 public:
  Pass(const RegressionLikelihood& owner, const Matrix& working_coefficients)
      : owner_(owner),
        design_(owner.design_),
        coefficients_(working_coefficients),
        blocks_(design_.predictors.size()),
        values_(blocks_.size()) {}

  template <class Work>
  void over(std::size_t first, std::size_t end, Work work) {
    for (first_ = first; first_ < end; first_ += count_) {
      check_interrupt();
      count_ = std::min(owner_.response_.block_rows(), end - first_);
      for (std::size_t k = 0; k < blocks_.size(); ++k) {
        const Predictor& predictor = design_.predictors[k];
        owner_.decompositions_[k].working_columns(first_, count_, blocks_[k]);
        values_[k].resize(predictor.is_constant() ? 1 : count_);
        design_.predict(predictor, blocks_[k], coefficients_.data() + predictor.first, first_,
                        values_[k]);
      }
      if (!work(first_)) return;
    }
  }

  PredictorValues& values() { return values_; }

  // An infinite predictor does not move with the coefficients.
  Jet terms(bool derivatives) const {
    Jet found = owner_.response_.terms(owner_.in_log_odds_, first_, values_, derivatives);
    for (std::size_t k = 0; k < values_.size() && !design_.directions.empty(); ++k) {
      for (std::size_t i = 0; i < count_ && found.coordinates() >= values_.size(); ++i) {
        if (std::abs(entry(values_[k], i, 0)) != design_.predictors[k].far()) continue;
        found.data()[slope_slot(k) * count_ + i] = 0;
        for (std::size_t j = 0; j < values_.size(); ++j)
          found.data()[curvature_slot(k, j) * count_ + i] = 0;
      }
    }
    return found;
  }

  // Adds the value to the last entry of `sums`, and the gradient above it. Of the Hessian beside
  // them, it adds to each predictor's lower triangle, and to the blocks above those.
  bool add_terms(bool derivatives, Matrix& sums) const {
    Jet found = terms(derivatives);
    const Doubles all_weights = owner_.response_.data().weights;
    const Doubles weights = all_weights.empty() ? Doubles() : all_weights.subspan(first_, count_);
    double& value = sums(sums.rows() - 1, sums.cols() - 1);
    value += Jet(found.values()).total(weights).value();
    if (!derivatives || !std::isfinite(value)) return std::isfinite(value);
    const auto weighted = [&](std::size_t slot) {
      double* column = found.data() + slot * count_;
      for (std::size_t i = 0; i < weights.size(); ++i) column[i] *= weights[i];
      return column;
    };
    const auto pitch = static_cast<std::size_t>(sums.rows());
    for (std::size_t k = 0; k < std::min(blocks_.size(), found.coordinates()); ++k) {
      double* const row = sums.data() + design_.predictors[k].first;
      const double* const one = unit_column();
      run(WeightedProducts{blocks_[k].columns,
                           {&one, 1},
                           weighted(slope_slot(k)),
                           count_,
                           row + (pitch - 1) * pitch,
                           pitch},
          {});
      for (std::size_t j = 0; j <= k; ++j) {
        double* const corner =
            sums.data() + design_.predictors[j].first + design_.predictors[k].first * pitch;
        run(WeightedProducts{blocks_[j].columns, blocks_[k].columns, weighted(curvature_slot(k, j)),
                             count_, corner, pitch},
            {});
      }
    }
    return true;
  }

 private:
  const RegressionLikelihood& owner_;
  const Design& design_;
  const Matrix& coefficients_;
  std::vector<ColumnBlock> blocks_;
  PredictorValues values_;
  std::size_t first_ = 0, count_ = 0;
};

RegressionLikelihood::RegressionLikelihood(Design design, const Observations& data,
                                           std::vector<std::string> names)
    : design_(std::move(design)),
      in_log_odds_(in_log_odds(design_)),
      response_(*design_.family, data),
      names_(std::move(names)),
      means_(names_.size()),
      spreads_(names_.size(), 1) {
  for (const std::string& name : names_) parameters_.push_back({name, {}});
  decompositions_.reserve(design_.predictors.size());
  for (const Predictor& predictor : design_.predictors) {
    decompose(predictor);
    if (design_.parameter_of(predictor).regular) continue;
    if (!predictor.is_constant()) {
      throw InputError("`" + design_.parameter_of(predictor).name +
                       "` cannot have covariates, because the likelihood is not smooth in it.");
    }
    parameters_[predictor.first].regular = false;
    if (!plain_) plain_.emplace(plain_sample_.emplace(*design_.family, data));
  }
}

// Rows in which the predictor is infinite say nothing of its coefficients.
void RegressionLikelihood::decompose(const Predictor& predictor) {
  Doubles weights = response_.data().weights;
  std::vector<double> finite(design_.directions.empty() ? 0 : design_.rows);
  for (std::size_t i = 0; i < finite.size(); ++i)
    finite[i] = design_.edge(predictor, i) == 0 ? entry(weights, i, 1) : 0;
  if (!finite.empty()) weights = finite;
  const Decomposition& found = decompositions_.emplace_back(predictor.x, weights);
  if (const std::size_t j = found.first_out_of_range(); j < predictor.x.width())
    reject_column(predictor.x, j, names_[predictor.first + j], response_.data());

  if (!std::all_of(predictor.offset.begin(), predictor.offset.end(),
                   [](double x) { return std::isfinite(x); }))
    throw InputError("An offset must be finite in every row.");

  const FreeColumns all(found, Fixed(predictor.x.width(), kNaN));
  // A few rows show where a predictor lies, which only sets the size of steps.
  constexpr std::size_t kTypicalRows = 64;
  const std::size_t stride = design_.rows / kTypicalRows + 1;
  const auto mean_of = [&](const double* column) {
    double sum = 0;
    double count = 0;
    for (std::size_t i = 0; i < design_.rows; i += stride, ++count) sum += column[i];
    return sum / count;
  };
  mean_offsets_.push_back(predictor.offset.empty() ? 0 : mean_of(predictor.offset.data()));
  for (std::size_t j = 0; j < predictor.x.width(); ++j) {
    const double* column = predictor.x.columns[j];
    means_[predictor.first + j] = column != nullptr ? mean_of(column) : 1;
    if (!all.is_aliased(j))
      spreads_[predictor.first + j] = all.orthonormal().row(static_cast<Eigen::Index>(j)).norm();
  }
}

Fixed RegressionLikelihood::with_aliased(Fixed fixed) const {
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (is_free(fixed[i]) && design_.predictor_at(i) == nullptr) fixed[i] = 0;
  }
  for (std::size_t k = 0; k < decompositions_.size(); ++k) {
    const FreeColumns free = free_columns(k, fixed);
    for (std::size_t j = 0; j < design_.predictors[k].x.width(); ++j) {
      if (free.is_aliased(j)) fixed[design_.predictors[k].first + j] = 0;
    }
  }
  return fixed;
}

bool RegressionLikelihood::is_worth_threads() const {
  constexpr std::size_t kCellsWorthAThread = 200000;
  return design_.family->is_thread_safe() &&
         design_.rows * (names_.size() + 10) > kCellsWorthAThread;
}

Matrix RegressionLikelihood::to_working(const Matrix& coefficients) const {
  Matrix working = coefficients;
  for (std::size_t k = 0; k < decompositions_.size(); ++k) {
    const Predictor& predictor = design_.predictors[k];
    auto own = working.middleRows(static_cast<Eigen::Index>(predictor.first),
                                  static_cast<Eigen::Index>(predictor.x.width()));
    own = decompositions_[k].to_working(own);
  }
  return working;
}

double RegressionLikelihood::value(Doubles theta) const {
  if (design_.chunks != nullptr) return design_.chunks->value(edge_model(), theta);
  const Matrix working = to_working(as_vector(theta));
  const auto of_rows = [&](std::size_t first, std::size_t end) {
    Matrix sum = Matrix::Zero(1, 1);
    Pass pass(*this, working);
    pass.over(first, end, [&](std::size_t) { return pass.add_terms(false, sum); });
    return sum;
  };
  return add_over_rows(design_.rows, response_.block_rows(), is_worth_threads(), of_rows)(0, 0);
}

double RegressionLikelihood::expand(const LocalCoordinates& at, Span<double> gradient,
                                    Span<double> hessian) const {
  if (design_.chunks != nullptr) return design_.chunks->expand(edge_model(), at, gradient, hessian);
  const auto count = static_cast<Eigen::Index>(names_.size());
  const Matrix working = to_working(as_vector(at.theta));
  const auto of_rows = [&](std::size_t first, std::size_t end) {
    Matrix sums = Matrix::Zero(count + 1, count + 1);
    Pass pass(*this, working);
    pass.over(first, end, [&](std::size_t) { return pass.add_terms(true, sums); });
    return sums;
  };
  const Matrix sums =
      add_over_rows(design_.rows, response_.block_rows(), is_worth_threads(), of_rows);

  Matrix curvature(count, count);
  for (Eigen::Index j = 0; j < count; ++j) {
    const Predictor* own = design_.predictor_at(static_cast<std::size_t>(j));
    const auto end = static_cast<Eigen::Index>(own != nullptr ? own->first + own->x.width() : 0);
    for (Eigen::Index i = j; i < count; ++i)
      curvature(i, j) = curvature(j, i) = i < end ? sums(i, j) : sums(j, i);
  }
  // How the coefficients move with the coordinates. Only a search floor makes a link curve.
  const std::size_t free = at.free.size();
  Matrix moves = Matrix::Zero(count, static_cast<Eigen::Index>(free));
  for (std::size_t k = 0; k < free; ++k) {
    const auto i = static_cast<Eigen::Index>(at.free[k]);
    const Curve<double>& link = at.links[k];
    if (link.curvature != 0)
      curvature(i, i) += sums(i, count) * link.curvature / (link.slope * link.slope);
    for (std::size_t j = 0; j < free; ++j)
      moves(i, static_cast<Eigen::Index>(j)) = link.slope * at.basis_at(k, j);
  }
  moves = to_working(moves);
  std::copy_n(cross_product(moves, sums.col(count).head(count)).data(), free, gradient.data());
  std::copy_n(cross_product(moves, cross_product(curvature, moves)).data(), free * free,
              hessian.data());
  return sums(count, count);
}

std::vector<double> RegressionLikelihood::row_values(
    Doubles theta, const std::function<void(PredictorValues&)>& change) const {
  std::vector<double> values(design_.rows);
  const Matrix working = to_working(as_vector(theta));
  Pass pass(*this, working);
  pass.over(0, design_.rows, [&](std::size_t first) {
    change(pass.values());
    const Jet terms = pass.terms(false);
    std::copy_n(terms.data(), terms.rows(), &values[first]);
    return true;
  });
  return values;
}

void RegressionLikelihood::row_scores(Doubles theta, Span<double> out) const {
  std::fill(out.begin(), out.end(), 0);
  const Matrix working = to_working(as_vector(theta));
  Pass pass(*this, working);
  pass.over(0, design_.rows, [&](std::size_t first) {
    const Jet terms = pass.terms(true);
    for (std::size_t k = 0; k < design_.predictors.size(); ++k) {
      const Predictor& predictor = design_.predictors[k];
      for (std::size_t j = 0; j < predictor.x.width(); ++j) {
        double* column = &out[(predictor.first + j) * design_.rows + first];
        for (std::size_t i = 0; i < terms.rows(); ++i)
          column[i] = terms.slope(k, i) * predictor.x.at(first + i, j);
      }
    }
    return true;
  });
}

std::vector<std::shared_ptr<const RowBlock>> RegressionLikelihood::row_blocks() const {
  std::vector<std::shared_ptr<const RowBlock>> blocks;
  for (std::size_t first = 0; first < design_.rows; first += response_.block_rows()) {
    Rows rows;
    std::vector<std::size_t> positions;
    for (std::size_t i = first; i < std::min(design_.rows, first + response_.block_rows()); ++i) {
      const std::optional<Row> row = checked_row(response_.data(), i, design_.family->info());
      if (!row) continue;
      rows.push_back(*row);
      positions.push_back(i);
    }
    if (rows.empty()) continue;
    blocks.push_back(
        std::make_shared<RegressionBlock>(design_, std::move(rows), std::move(positions)));
  }
  return blocks;
}

std::vector<Point> RegressionLikelihood::starts(const Fixed& fixed) const {
  if (starts_.empty()) starts_ = regression_starts(*this);
  std::vector<Point> points = starts_;
  for (Point& point : points) move_to(fixed, point);
  add_separating_starts(*this, fixed, points);
  return points;
}

// Each direction moves one predictor, by an amount whose mean square over the rows is 1, and no two
// are correlated. So the search is the same for any linear change of the covariates.
std::vector<double> RegressionLikelihood::basis(const Fixed& fixed) const {
  std::vector<std::size_t> rank(fixed.size() + 1);  // among the free coefficients
  for (std::size_t i = 0; i < fixed.size(); ++i)
    rank[i + 1] = rank[i] + (is_free(fixed[i]) ? 1 : 0);
  const std::size_t count = rank.back();
  std::vector<double> directions(count * count);
  for (std::size_t i = 0; i < count; ++i) directions[i * count + i] = 1;
  for (std::size_t k = 0; k < decompositions_.size(); ++k) {
    const std::size_t first = design_.predictors[k].first;
    const FreeColumns free = free_columns(k, fixed);
    for (std::size_t j = 0; j < design_.predictors[k].x.width(); ++j) {
      for (std::size_t i = 0; i <= j && is_free(fixed[first + j]) && !free.is_aliased(j); ++i) {
        if (!is_free(fixed[first + i])) continue;
        directions[rank[first + j] * count + rank[first + i]] =
            free.orthonormal()(static_cast<Eigen::Index>(i), static_cast<Eigen::Index>(j)) /
            spreads_[first + i];
      }
    }
  }
  return directions;
}

// The free coefficients keep each predictor as near as they can to where it was.
void RegressionLikelihood::move_to(const Fixed& fixed, Point& theta) const {
  const Point before = theta;
  LogLikelihood::move_to(fixed, theta);
  for (std::size_t k = 0; k < decompositions_.size(); ++k) {
    const Predictor& predictor = design_.predictors[k];
    const Vector lost = as_vector(predictor.own(before)) - as_vector(predictor.own(theta));
    if (lost.isZero(0)) continue;
    const Vector made_up =
        free_columns(k, fixed).nearest(decompositions_[k].factor().lazyProduct(lost));
    for (std::size_t j = 0; j < predictor.x.width(); ++j)
      theta[predictor.first + j] += made_up[static_cast<Eigen::Index>(j)];
  }
}

Point RegressionLikelihood::typical_parameters(Doubles theta) const {
  Point parameters = design_.fixed;
  for (std::size_t k = 0; k < design_.predictors.size(); ++k) {
    const Predictor& predictor = design_.predictors[k];
    const double mean =
        mean_offsets_[k] + as_vector(predictor.own(means_)).dot(as_vector(predictor.own(theta)));
    parameters[predictor.parameter] = design_.inverse_link(predictor).at(mean).value();
  }
  return parameters;
}

bool RegressionLikelihood::may_have_several_maxima() const {
  if (design_.chunks != nullptr) return false;  // as for ChunkedLikelihood
  return !is_native() || has_spikes_or_modes(design_.family->info());
}

double RegressionLikelihood::unit(std::size_t index, Doubles theta) const {
  const Predictor* predictor = design_.predictor_at(index);
  if (predictor == nullptr || predictor->link != LinkKind::kIdentity) return spreads_[index];
  const double unit = design_.family->unit(predictor->parameter, typical_parameters(theta));
  return spreads_[index] * (unit > 0 && unit < kInf ? unit : 1);
}

// A value of the predictor whose parameter does not round past the given one, to that side.
double RegressionLikelihood::link_within(const Predictor& predictor, double parameter,
                                         int side) const {
  double value = design_.link(predictor, parameter);
  for (double step = kEpsilon * (1 + std::abs(value)); std::isfinite(value); step *= 2) {
    const std::optional<Jet> back = design_.parameter(predictor, {&value, 1}, {});
    if (!back || side * (back->value() - parameter) <= 0) break;
    value -= side * step;
  }
  return value;
}

Interval RegressionLikelihood::feasible(std::size_t index, Doubles theta) const {
  if (parameters_[index].regular) return {};
  const Predictor& own = *design_.predictor_at(index);
  Point known = typical_parameters(theta);
  for (const Predictor& other : design_.predictors) {
    if (!other.is_constant()) known[other.parameter] = kNaN;
  }
  const Interval range = plain_->feasible(own.parameter, known);
  return {link_within(own, range.lower, -1), link_within(own, range.upper, 1)};
}

// Without an exact value there is no density to have a pole.
double RegressionLikelihood::search_floor(std::size_t index) const {
  const Predictor* predictor = design_.predictor_at(index);
  if (predictor == nullptr || !predictor->is_constant() || !response_.has_exact()) return -kInf;
  return predictor->link == LinkKind::kIdentity ? design_.parameter_of(*predictor).search_floor
                                                : -kInf;
}

std::vector<double> RegressionLikelihood::landmarks(std::size_t index) const {
  if (parameters_[index].regular) return {};
  const Predictor& own = *design_.predictor_at(index);
  std::vector<double> marks;
  for (const double mark : plain_->landmarks(own.parameter)) {
    if (design_.parameter_of(own).admits(mark)) marks.push_back(link_within(own, mark, 1));
  }
  return marks;
}

}  // namespace yudo
