#include "regression/starts.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mle/fit.h"
#include "numerics/errors.h"
#include "numerics/link.h"
#include "numerics/random.h"
#include "regression/unwrapping.h"

namespace yudo {
namespace {

// Heavy tails give the likelihood a mode near each cluster of rows that lies on a plane. These
// are found as in Rousseeuw and Van Driessen (2006), "Computing LTS regression for large data
// sets": from a few random rows, least squares is repeated on the half that it fits best.
constexpr int kRandomSubsets = 24;
constexpr int kConcentrationSteps = 2;
constexpr std::size_t kMostSubsetCells = 40000;  // rows times columns

class Starts {
 public:
  explicit Starts(const RegressionLikelihood& likelihood)
      : likelihood_(likelihood),
        design_(likelihood.design()),
        family_(*design_.family),
        data_(likelihood.response().data()),
        none_fixed_(likelihood.names().size(), kNaN) {}

  std::vector<Point> run() {
    const std::vector<Point> plain = guesses(data_);
    const Point without_covariates = at_parameters(plain[0]);
    if (!has_working_response()) return {without_covariates};
    read_working_response();
    const Vector slopes = least_squares(0, working_);
    std::vector<Point> points = from_slopes(slopes, data_.weights, without_covariates);
    points.insert(points.begin() + 1, without_covariates);
    for (std::size_t k = 1; k < plain.size() && is_small(); ++k)
      points.push_back(at_parameters(plain[k]));
    if (!design_.parameter_of(main()).multimodal && !family_.info().unbounded) return points;
    points.push_back(from_slopes(concentrated(slopes), data_.weights, without_covariates)[0]);
    if (design_.parameter_of(main()).multimodal && is_small())
      add_random_subsets(without_covariates, points);
    return points;
  }

 private:
  const Predictor& main() const { return design_.predictors[0]; }
  bool is_small() const { return design_.rows * main().x.width() <= kMostSubsetCells; }
  const Support& support() const { return family_.info().support; }

  // The likeliest comes first. A user's starting values may be far off, and the guesses know
  // nothing of truncation. Then the family is fitted too.
  std::vector<Point> guesses(const Observations& data) const {
    const Sample sample(family_, data);
    const SampleLikelihood plain(sample);
    std::vector<Point> points = plain.starts(design_.fixed);
    const auto height = [&](const Point& theta) { return std::fmax(plain.value(theta), -kInf); };
    const auto is_lower = [&](const Point& a, const Point& b) { return height(a) < height(b); };
    std::iter_swap(points.begin(), std::max_element(points.begin(), points.end(), is_lower));
    if (family_.is_native() && sample.windows().empty()) return points;
    try {
      const Fit fit = maximise(plain, design_.fixed);
      if (fit.edge.empty()) points.insert(points.begin(), fit.estimate);
    } catch (const Error&) {  // covariates may give it a maximum
    }
    return points;
  }

  // The coefficients that bring predictor k, with its offset, nearest to `target`.
  Vector least_squares(std::size_t k, std::vector<double> target) const {
    const Doubles offset = design_.predictors[k].offset;
    for (std::size_t i = 0; i < offset.size(); ++i) target[i] -= offset[i];
    std::vector<double> weights(design_.directions.empty() ? 0 : design_.rows);
    for (std::size_t i = 0; i < weights.size(); ++i)
      weights[i] = design_.edge(design_.predictors[k], i) == 0 ? entry(data_.weights, i, 1) : 0;
    return likelihood_.free_columns(k, none_fixed_)
        .nearest(likelihood_.decomposition(k).coordinates_of(
            target, weights.empty() ? data_.weights : weights));
  }

  void put(std::size_t k, const Vector& coefficients, Point& theta) const {
    std::copy_n(coefficients.data(), coefficients.size(),
                theta.data() + design_.predictors[k].first);
  }

  Point at_parameters(const Point& parameters) const {
    Point theta(none_fixed_.size());
    for (std::size_t k = 0; k < design_.predictors.size(); ++k) {
      const Predictor& predictor = design_.predictors[k];
      double value = design_.link(predictor, parameters[predictor.parameter]);
      if (!std::isfinite(value)) value = 0;
      if (predictor.is_constant()) {
        theta[predictor.first] = value;
      } else {
        put(k, least_squares(k, std::vector<double>(design_.rows, value)), theta);
      }
    }
    return theta;
  }

  // Whether the first predictor moves the response on the scale that frees it of its bounds.
  bool has_working_response() const {
    if (design_.predictors.empty() || main().is_constant() || !family_.is_native()) return false;
    const Parameter& parameter = design_.parameter_of(main());
    const std::string& name = main().power == 1 ? parameter.name : parameter.alias;
    return name == family_.info().main_parameter &&
           (main().link == LinkKind::kIdentity || support().range.lower > -kInf);
  }

  // A censored row stands at its finite end, or midway between two.
  void read_working_response() {
    working_.assign(design_.rows, 0);
    for (std::size_t i = 0; i < design_.rows; ++i) {
      const double left = data_.x[i];
      const double right = entry(data_.right, i, left);
      const double x = data_.right.empty()                           ? left
                       : std::isfinite(left) && std::isfinite(right) ? left / 2 + right / 2
                       : std::isfinite(left)                         ? left
                                                                     : right;
      working_[i] = support().discrete ? of_count(x, entry(data_.size, i, 1)) : scale().u(x);
    }
    // A value at an end of the support, or one of weight 0 outside it, goes to the mean.
    double sum = 0;
    double count = 0;
    for (const double z : working_) {
      sum += std::isfinite(z) ? z : 0;
      count += std::isfinite(z) ? 1 : 0;
    }
    centre_ = count > 0 ? sum / count : 0;
    for (double& z : working_) z = std::isfinite(z) ? z : centre_;
    if (!support().circular) return;
    unwrap(main(), data_.weights, working_);
    centre_ = 0;  // so that the residuals' mean direction is on the same turn as they are
  }

  double of_count(double x, double size) const {
    return design_.link(main(), main().link == LinkKind::kLog ? x + 0.5 : (x + 0.5) / (size + 1));
  }

  Link scale() const {
    const Interval range = support().range;
    if (range.lower == -kInf) return {range, std::min(0.0, range.upper - 1)};
    return {range, range.upper < kInf ? range.lower / 2 + range.upper / 2 : range.lower + 1};
  }

  std::vector<double> fitted(const Vector& slopes) const {
    std::vector<double> values(design_.rows);
    Design finite = design_;
    finite.directions.clear();
    ColumnBlock block;
    for (std::size_t first = 0; first < design_.rows; first += kJetRows) {
      block.view(main().x, first);
      finite.predict(main(), block, slopes.data(), first,
                     {&values[first], std::min(kJetRows, design_.rows - first)});
    }
    return values;
  }

  // Measurements are moved to a common predictor, where the family can guess all its parameters.
  std::vector<Point> from_slopes(const Vector& slopes, Doubles weights, Point theta) const {
    if (support().discrete) {
      put(0, slopes, theta);
      return {theta};
    }
    const std::vector<double> predictor = fitted(slopes);
    std::vector<double> moved(design_.rows);
    const Link link = scale();
    for (std::size_t i = 0; i < design_.rows; ++i) {
      moved[i] = link.at(working_[i] - predictor[i] + centre_).value;
      if (!support().contains(moved[i])) moved[i] = link.at(centre_).value;
    }
    std::vector<Point> points = guesses({moved, {}, {}, weights});
    if (!is_small()) points.resize(1);
    for (Point& point : points) {
      const double shift = design_.link(main(), point[main().parameter]) - centre_;
      std::vector<double> target = predictor;
      for (double& value : target) value += std::isfinite(shift) ? shift : 0;
      point = at_parameters(point);
      put(0, least_squares(0, std::move(target)), point);
    }
    return points;
  }

  Vector least_squares_of(const std::vector<double>& weights) const {
    std::vector<double> target = working_;
    for (std::size_t i = 0; i < main().offset.size(); ++i) target[i] -= main().offset[i];
    const Decomposition part(main().x, weights);
    if (part.first_out_of_range() < main().x.width()) return least_squares(0, working_);
    return FreeColumns(part, main().own(none_fixed_)).nearest(part.coordinates_of(target, weights));
  }

  // The rows' weights, but for the half that the slopes fit worse. Those keep a little, so that no
  // column is lost.
  std::vector<double> better_half(const Vector& slopes) const {
    constexpr double kLittle = 1e-6;
    std::vector<double> misses = fitted(slopes);
    for (std::size_t i = 0; i < misses.size(); ++i) misses[i] = std::abs(working_[i] - misses[i]);
    std::vector<double> ordered = misses;
    const std::size_t kept = std::min(misses.size() - 1, (misses.size() + main().x.width()) / 2);
    std::nth_element(ordered.begin(), ordered.begin() + static_cast<std::ptrdiff_t>(kept),
                     ordered.end());
    for (std::size_t i = 0; i < misses.size(); ++i)
      misses[i] = entry(data_.weights, i, 1) * (misses[i] <= ordered[kept] ? 1 : kLittle);
    return misses;
  }

  Vector concentrated(Vector slopes) const {
    for (int step = 0; step < kConcentrationSteps; ++step)
      slopes = least_squares_of(better_half(slopes));
    return slopes;
  }

  void add_random_subsets(const Point& without_covariates, std::vector<Point>& points) const {
    Random random(1);
    std::vector<Vector> found;
    for (int subset = 0; subset < kRandomSubsets; ++subset) {
      std::vector<double> weights(design_.rows, 1e-6 / static_cast<double>(design_.rows));
      for (std::size_t j = 0; j < main().x.width(); ++j)
        weights[static_cast<std::size_t>(random.uniform() * static_cast<double>(design_.rows))] = 1;
      Vector slopes = concentrated(least_squares_of(weights));
      if (std::find(found.begin(), found.end(), slopes) != found.end()) continue;
      points.push_back(from_slopes(slopes, better_half(slopes), without_covariates)[0]);
      found.push_back(std::move(slopes));
    }
  }

  const RegressionLikelihood& likelihood_;
  const Design& design_;
  const Family& family_;
  const Observations& data_;
  Fixed none_fixed_;
  std::vector<double> working_;
  double centre_ = 0;  // its mean
};

}  // namespace

std::vector<Point> regression_starts(const RegressionLikelihood& likelihood) {
  return Starts(likelihood).run();
}

}  // namespace yudo
