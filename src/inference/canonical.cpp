#include "inference/canonical.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "inference/stand_ins.h"
#include "likelihood/row_terms.h"
#include "likelihood/sample_likelihood.h"
#include "numerics/errors.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

using Index = Eigen::Index;

// The step of a central difference, as a share of the distance over which a term is nearly linear.
constexpr double kDifferenceShare = 1e-3;
// Below this discrepancy from the information, the form by scores is not worth trying.
constexpr double kSmallDiscrepancy = 0.5;

Index as_index(std::size_t i) { return static_cast<Index>(i); }

// A block of rows at one point of the parameter space. Its coordinates are rescaled to the axes'
// `units` at the maximum, so that no slope overflows, whatever the data's own units.
class BlockAt {
 public:
  BlockAt(const RowBlock& block, const Coordinates& at, const Vector& units, const Vector& steps)
      : family_(block.family()),
        parameters_(block.parameters(at.parameters(at.zero()))),
        columns_(Matrix::Zero(as_index(block.rows().size()), at.size())),
        steps_(Vector::Zero(as_index(parameters_.size()))) {
    Vector reach = Vector::Zero(width());
    for (Index k = 0; k < at.size(); ++k) {
      const auto moved = block.column(at.axis(k).index, {&columns_(0, k), block.rows().size()});
      coordinates_.push_back(as_index(moved.value_or(0)));
      columns_.col(k) *= moved ? units[k] : 0;
      reach[coordinate(k)] = std::max(reach[coordinate(k)], columns_.col(k).cwiseAbs().maxCoeff());
    }
    for (Index k = 0; k < at.size(); ++k) {
      if (reach[coordinate(k)] > 0) columns_.col(k) /= reach[coordinate(k)];
      const double step = steps[k] * (at.axis(k).unit() / units[k]);
      steps_[coordinate(k)] =
          std::max(steps_[coordinate(k)], step * columns_.col(k).cwiseAbs().maxCoeff());
    }
    for (Jet& parameter : parameters_) rescale(parameter, reach);
  }

  Index width() const { return steps_.size(); }
  Index coordinate(Index axis) const { return coordinates_[static_cast<std::size_t>(axis)]; }
  const Matrix& columns() const { return columns_; }

  // The log-likelihood of rows under the parameters at these positions, in the last column, after
  // its slopes in the first `count` coordinates.
  template <class SomeRows>
  Matrix terms(Positions positions, const SomeRows& rows, Index count) const {
    std::vector<Jet> theta;
    theta.reserve(parameters_.size());
    for (const Jet& parameter : parameters_) theta.push_back(parameter.at(positions));
    const bool is_exact = family_.is_native() && count > 0;
    const Jet centre = row_terms(family_, is_exact ? theta : moved(theta, 0, 0), rows);
    Matrix result = Matrix::Zero(as_index(positions.size()), count + 1);
    for (std::size_t i = 0; i < positions.size(); ++i) result(as_index(i), count) = centre.value(i);
    for (Index c = 0; c < count; ++c) {
      if (steps_[c] == 0) continue;
      const auto k = static_cast<std::size_t>(c);
      if (is_exact) {
        for (std::size_t i = 0; i < positions.size(); ++i)
          result(as_index(i), c) = centre.slope(k, i);
        continue;
      }
      const Jet rise = row_terms(family_, moved(theta, k, steps_[c]), rows) -
                       row_terms(family_, moved(theta, k, -steps_[c]), rows);
      for (std::size_t i = 0; i < positions.size(); ++i)
        result(as_index(i), c) = rise.value(i) / (2 * steps_[c]);
    }
    return result;
  }

 private:
  // Second derivatives are not needed.
  static void rescale(Jet& parameter, const Vector& reach) {
    const std::size_t rows = parameter.rows();
    for (std::size_t c = 0; c < parameter.coordinates(); ++c) {
      double* slopes = parameter.data() + slope_slot(c) * rows;
      for (std::size_t i = 0; i < rows; ++i) slopes[i] *= reach[as_index(c)];
      for (std::size_t d = 0; d <= c; ++d)
        std::fill_n(parameter.data() + curvature_slot(c, d) * rows, rows, 0);
    }
  }

  // The parameters after a step in one coordinate, without their derivatives.
  static std::vector<Jet> moved(const std::vector<Jet>& theta, std::size_t coordinate,
                                double step) {
    std::vector<Jet> result;
    result.reserve(theta.size());
    for (const Jet& parameter : theta) {
      Jet& values = result.emplace_back(parameter.rows(), 0);
      for (std::size_t i = 0; i < parameter.rows(); ++i)
        values.data()[i] = parameter.value(i) + step * parameter.slope(coordinate, i);
    }
    return result;
  }

  const Family& family_;
  std::vector<Jet> parameters_;
  Matrix columns_;
  Vector steps_;  // in each coordinate; 0 if no free parameter moves it
  std::vector<Index> coordinates_;
};

Kind kind_of_value(const Family& family, Interval value) {
  if (value.lower == value.upper) return Kind::kExact;
  const double left = left_of(family, value);
  if (left == -kInf || left < family.info().support.range.lower) return Kind::kBelow;
  return value.upper == kInf ? Kind::kAbove : Kind::kBetween;
}

// Adds the term of `value`, in the place of a row of the block, with `factor` times the slopes in
// one row of a result of BlockAt::terms() as its weights.
void add_term(BlockTerms& all, const RowBlock& block, std::size_t position, Interval value,
              double factor, const Matrix& slopes, std::size_t row) {
  const Family& family = block.family();
  const Kind kind = kind_of_value(family, value);
  WeightedTerms& terms = all[static_cast<std::size_t>(kind)];
  terms.rows.kind = kind;
  terms.positions.push_back(position);
  const bool by_right = kind == Kind::kExact || kind == Kind::kBelow;
  terms.rows.x.push_back(by_right ? value.upper : left_of(family, value));
  if (kind == Kind::kBetween) terms.rows.right.push_back(value.upper);
  if (family.info().support.sized) terms.rows.size.push_back(block.rows()[position].size);
  for (Index c = 0; c + 1 < slopes.cols(); ++c)
    terms.weights.push_back(factor * slopes(as_index(row), c));
}

// The places at which a block's rows can move: the ends of their values, or for counts the steps to
// the next count on either side. Each has the row of its density, and of the tail beyond it.
struct MovingEnds {
  std::vector<std::size_t> positions;
  Rows points, tails;
  std::vector<double> room;  // how far it can move; for a count, its step

  explicit MovingEnds(const RowBlock& block) {
    const Support& support = block.family().info().support;
    for (std::size_t i = 0; i < block.rows().size(); ++i) {
      const Row& row = block.rows()[i];
      const Interval range = intersect(row.window, support.range);
      const auto [lower, upper] = row.value;
      if (support.discrete) {
        if (lower > range.lower) add(i, row, lower, lower, -1);
        if (lower < range.upper && !(lower >= row.size)) add(i, row, lower, lower + 1, 1);
        continue;
      }
      const auto add_end = [&](double x) {
        if (!is_inside(x, range)) return;
        const double width = row.is_exact() ? kInf : row.value.upper - row.value.lower;
        add(i, row, x, x, std::min({width, x - support.range.lower, support.range.upper - x}));
      };
      add_end(lower);
      if (!row.is_exact()) add_end(upper);
    }
  }

  void add(std::size_t position, const Row& row, double x, double tail_from, double its_room) {
    positions.push_back(position);
    points.push_back(exact_row(row, x));
    tails.push_back({{tail_from, row.window.upper}, row.window, row.size, 1});
    room.push_back(its_room);
  }
};

Interval with_end_moved(Interval value, double end, double step) {
  return {value.lower == end ? end + step : value.lower,
          value.upper == end ? end + step : value.upper};
}

// Whether a row is censored on one side, at a limit x that was set beforehand. A limit at the most
// extreme exact value is that of a test that was stopped at a failure, and moves with it.
bool has_set_limit(const Row& row, double x, Interval support, Interval exact) {
  const Interval range = intersect(row.window, support);
  if (row.value.upper >= range.upper) return x != exact.upper;
  return row.value.lower <= range.lower && x != exact.lower;
}

// With its tail S kept the same, a value moves at the rate (dS / dtheta) / f. The window's term
// does not depend on the value, and so has no part in a difference. `exact` is the range of the
// sample's exact values.
BlockTerms terms_by_differences(const RowBlock& block, const BlockAt& top, Interval exact) {
  BlockTerms terms;
  const MovingEnds ends(block);
  if (ends.positions.empty()) return terms;
  const Matrix densities = top.terms(ends.positions, ends.points, 0);
  const Matrix tails = top.terms(ends.positions, ends.tails, top.width());
  const Support& support = block.family().info().support;
  for (std::size_t k = 0; k < ends.positions.size(); ++k) {
    const Row& row = block.rows()[ends.positions[k]];
    const auto add_difference = [&](Interval to, Interval from, double factor) {
      add_term(terms, block, ends.positions[k], to, row.weight * factor, tails, k);
      add_term(terms, block, ends.positions[k], from, -row.weight * factor, tails, k);
    };
    const double x = ends.points[k].value.lower;
    const double log_tail = tails(as_index(k), top.width());
    const double odds_below = std::expm1(-log_tail);
    const double tail_over_density = std::exp(log_tail - densities(as_index(k), 0));
    if (support.discrete) {  // each of a count's two steps has half its weight
      const double step = ends.room[k];
      add_difference({x + step, x + step}, row.value, tail_over_density / (2 * step));
    } else if (has_set_limit(row, x, support.range, exact)) {
      add_difference(row.value, {x, x}, x == row.value.lower ? 1 : -1 / odds_below);
    } else {
      const double smaller_tail = tail_over_density * std::min(1.0, odds_below);
      const double step = kDifferenceShare * std::min(smaller_tail, ends.room[k]);
      const double length = (x + step) - (x - step);
      if (!(length > 0)) continue;
      add_difference(with_end_moved(row.value, x, step), with_end_moved(row.value, x, -step),
                     tail_over_density / length);
    }
  }
  return terms;
}

Interval range_of_exact(const RowBlocks& blocks) {
  Interval range{kInf, -kInf};
  for (const auto& block : blocks) {
    for (const Row& row : block->rows()) {
      if (row.is_exact())
        range = {std::min(range.lower, row.value.lower), std::max(range.upper, row.value.upper)};
    }
  }
  return range;
}

BlockTerms terms_by_scores(const RowBlock& block, const BlockAt& top, bool centred) {
  const Rows& rows = block.rows();
  std::vector<std::size_t> positions(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) positions[i] = i;
  Matrix scores = top.terms(positions, rows, top.width());
  for (Index c = 0; centred && c < top.width(); ++c) scores.col(c).array() -= scores.col(c).mean();
  BlockTerms terms;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    add_term(terms, block, i, rows[i].value, rows[i].weight, scores, i);
    if (is_truncated(rows[i]))
      add_term(terms, block, i, rows[i].window, -rows[i].weight, scores, i);
  }
  return terms;
}

// How far the slopes are from the information, in the information's own metric.
double discrepancy(const Matrix& slopes, const Matrix& information) {
  const Eigen::LLT<Matrix> root(information);
  Matrix ratio(slopes.rows(), slopes.cols());
  for (Index k = 0; k < ratio.cols(); ++k) {
    Vector column = slopes.col(k);
    root.solveInPlace(column);
    ratio.col(k) = column;
  }
  const Determinant volume = determinant_of(ratio);
  ratio.diagonal().array() -= 1;
  const double spread = std::sqrt(std::abs(ratio.cwiseProduct(ratio.transpose()).sum()));
  return volume.sign > 0 ? unless_missing(spread + std::abs(volume.log), kInf) : kInf;
}

}  // namespace

// Gaussian elimination with partial pivoting.
Determinant determinant_of(Matrix matrix) {
  Determinant result{1, 0};
  for (Index k = 0; k < matrix.cols(); ++k) {
    const Index below = matrix.rows() - k - 1;
    Index best = 0;
    matrix.col(k).tail(below + 1).cwiseAbs().maxCoeff(&best);
    if (best > 0) matrix.row(k).swap(matrix.row(k + best));
    const double pivot = matrix(k, k);
    if (!(std::abs(pivot) > 0)) return {0, -kInf};
    result = {(best > 0) == (pivot < 0) ? result.sign : -result.sign,
              result.log + std::log(std::abs(pivot))};
    for (Index j = k + 1; j < matrix.cols(); ++j)
      matrix.col(j).tail(below) -= matrix(k, j) / pivot * matrix.col(k).tail(below);
  }
  return result;
}

CanonicalParameter::CanonicalParameter(const LogLikelihood& likelihood, const Coordinates& top,
                                       const Matrix& information)
    : units_(top.size()),
      steps_(kDifferenceShare * information.diagonal().cwiseMax(1).cwiseSqrt().cwiseInverse()) {
  for (Index k = 0; k < top.size(); ++k) units_[k] = top.axis(k).unit();
  const Sample* sample = built_in_sample(likelihood);
  if (sample != nullptr) {
    const Point theta = top.parameters(top.zero());
    blocks_ = shared_blocks(sample->family(), few_values(*sample, theta));
    if (exists()) {
      weigh_by_scores(top, true);
      return;
    }
    blocks_ = shared_blocks(sample->family(), classed_rows(*sample, theta));
  }
  if (!exists()) blocks_ = likelihood.row_blocks();
  if (!exists()) return;
  const Interval exact = sample != nullptr
                             ? Interval{sample->exact().summary.min, sample->exact().summary.max}
                             : range_of_exact(blocks_);
  const double first =
      weigh_by_differences(top, exact) ? discrepancy(at_top_.slopes, information) : kInf;
  if (first < kSmallDiscrepancy) return;
  std::pair by_differences(std::move(terms_), std::move(at_top_));
  weigh_by_scores(top, false);
  if (first < discrepancy(at_top_.slopes, information))
    std::tie(terms_, at_top_) = std::move(by_differences);
}

void CanonicalParameter::weigh_by_scores(const Coordinates& top, bool centred) {
  terms_.clear();
  for (const auto& block : blocks_)
    terms_.push_back(terms_by_scores(*block, {*block, top, units_, steps_}, centred));
  at_top_ = at(top);
}

bool CanonicalParameter::weigh_by_differences(const Coordinates& top, Interval exact) {
  const auto is_exact = [](const Row& row) { return row.is_exact(); };
  try {
    for (const auto& block : blocks_) {
      // A censored count has no next value.
      if (block->family().info().support.discrete &&
          !std::all_of(block->rows().begin(), block->rows().end(), is_exact))
        return false;
      terms_.push_back(terms_by_differences(*block, {*block, top, units_, steps_}, exact));
    }
    at_top_ = at(top);
    return true;
  } catch (const Error&) {
    return false;  // a custom family's tails may be out of reach
  }
}

CanonicalParameter::Local CanonicalParameter::at(const Coordinates& coordinates) const {
  const Index count = coordinates.size();
  Local phi{Vector::Zero(count), Matrix::Zero(count, count)};
  for (std::size_t b = 0; b < blocks_.size(); ++b) {
    if (b % 64 == 63) check_interrupt();
    const BlockAt block(*blocks_[b], coordinates, units_, steps_);
    const Index width = block.width();
    // For each row, each of its weights times each column of its terms.
    Matrix sums = Matrix::Zero(block.columns().rows(), width * (width + 1));
    for (const WeightedTerms& terms : terms_[b]) {
      if (terms.positions.empty()) continue;
      const Matrix found = block.terms(terms.positions, terms.rows.view(), width);
      for (Index k = 0; k < sums.cols(); ++k) {
        const double* weight = terms.weights.data() + k / (width + 1);
        const double* term = &found(0, k % (width + 1));
        for (std::size_t i = 0; i < terms.positions.size(); ++i)
          sums(as_index(terms.positions[i]), k) += weight[as_index(i) * width] * term[i];
      }
    }
    for (Index j = 0; j < count; ++j) {
      const Index first = block.coordinate(j) * (width + 1);
      const auto left = block.columns().col(j);
      phi.value[j] += left.dot(sums.col(first + width));
      for (Index k = 0; k < count; ++k) {
        phi.slopes(j, k) +=
            coordinates.axis(k).unit() / units_[k] *
            left.cwiseProduct(sums.col(first + block.coordinate(k))).dot(block.columns().col(k));
      }
    }
  }
  return phi;
}

}  // namespace yudo
