// The trend is fitted to the neighbours of one row, among which it turns little, and then to ever
// more rows. Each fit predicts the next rows to well within a turn.
#include "regression/unwrapping.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernels/order.h"
#include "numerics/angles.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr std::size_t kMostRowsRead = 1000;  // or so many for each column:
constexpr std::size_t kRowsForEachColumn = 20;
constexpr std::size_t kFirstRowsTried = 12;
constexpr std::size_t kWideMatrix = 50;  // columns, beyond which two first rows are tried
constexpr int kStepsForEachSize = 4;

struct Trend {
  std::size_t origin;    // a row
  Vector coefficients;   // the direction there, and then the slopes
  double resultant = 0;  // the weighted mean of the cosines of the residuals

  double at(const ModelMatrix& x, std::size_t row) const {
    double sum = coefficients[0];
    for (std::size_t j = 0; j < x.width(); ++j) sum += slope(j) * (x.at(row, j) - x.at(origin, j));
    return sum;
  }
  double slope(std::size_t j) const { return coefficients[static_cast<Eigen::Index>(j + 1)]; }
};

class TrendSearch {
 public:
  TrendSearch(const ModelMatrix& x, Doubles weights, Doubles angles)
      : x_(x), weights_(weights), angles_(angles) {
    for (std::size_t i = 0; i < x.rows; ++i) {
      if (entry(weights, i, 1) > 0) rows_.push_back(i);
    }
    if (const std::size_t most = std::max(kMostRowsRead, kRowsForEachColumn * x.width());
        rows_.size() > most) {
      std::vector<std::size_t> some = spread_positions(rows_.size(), most);
      for (std::size_t& position : some) position = rows_[position];
      rows_ = std::move(some);
    }
    for (std::size_t j = 0; j < x.width(); ++j) {
      const auto [least, greatest] = std::minmax_element(
          rows_.begin(), rows_.end(),
          [&](std::size_t a, std::size_t b) { return x.at(a, j) < x.at(b, j); });
      ranges_.push_back(x.at(*greatest, j) - x.at(*least, j));
    }
  }

  // A trend that starts from all the rows is kept unless another is clearly better. Few neighbours
  // suit a steep trend, and many suit noisy angles.
  Trend run() const {
    constexpr double kClearly = 0.1;
    Trend best = grown_from(rows_[0], rows_.size());
    const std::size_t tries = x_.width() > kWideMatrix ? 2 : kFirstRowsTried;
    for (std::size_t k = 0; k < tries; ++k) {
      const std::size_t origin = rows_[(2 * k + 1) * rows_.size() / (2 * tries)];
      Trend found = grown_from(origin, (x_.width() + 3) << (k % 4));
      if (merit(found) > merit(best) + kClearly) best = std::move(found);
    }
    return best;
  }

 private:
  // The log-likelihood, nearly, less a charge that outgrows what chance gives to the best of all
  // the trends that are as steep. That is about the log of their number.
  double merit(const Trend& trend) const {
    constexpr double kCharge = 3;
    const double square = std::pow(std::clamp(trend.resultant, 0.0, 1 - kEpsilon), 2);
    double merit = static_cast<double>(rows_.size()) * (square - std::log1p(-square)) / 2;
    for (std::size_t j = 0; j < x_.width(); ++j)
      merit -= kCharge * std::log(std::max(1.0, std::abs(trend.slope(j)) * ranges_[j] / kTurn));
    return merit;
  }

  std::vector<std::size_t> nearest_first(std::size_t origin) const {
    std::vector<std::pair<double, std::size_t>> distances;
    for (const std::size_t row : rows_) {
      double sum = 0;
      for (std::size_t j = 0; j < x_.width(); ++j) {
        const double gap = ranges_[j] > 0 ? (x_.at(row, j) - x_.at(origin, j)) / ranges_[j] : 0;
        sum += gap * gap;
      }
      distances.emplace_back(sum, row);
    }
    std::sort(distances.begin(), distances.end());
    std::vector<std::size_t> order(rows_.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = distances[i].second;
    return order;
  }

  Trend grown_from(std::size_t origin, std::size_t neighbours) const {
    const std::vector<std::size_t> order = nearest_first(origin);
    const std::size_t count = order.size();
    std::vector<double> cells(count * x_.width());
    std::vector<double> weights(count);
    ModelMatrix near{0, {nullptr}};
    for (std::size_t j = 0; j < x_.width(); ++j) {
      near.columns.push_back(&cells[j * count]);
      for (std::size_t i = 0; i < count; ++i)
        cells[j * count + i] = x_.at(order[i], j) - x_.at(origin, j);
    }
    for (std::size_t i = 0; i < count; ++i) weights[i] = entry(weights_, order[i], 1);

    Trend trend{origin, Vector::Zero(static_cast<Eigen::Index>(near.width()))};
    trend.coefficients[0] = angles_[origin];
    const auto residual = [&](std::size_t i) { return angles_[order[i]] - trend.at(x_, order[i]); };
    const Fixed none(near.width(), kNaN);
    for (std::size_t size = neighbours; near.rows < count; size += (size + 1) / 2) {
      check_interrupt();
      near.rows = std::min(size, count);
      const Doubles shares(weights.data(), near.rows);
      const Decomposition part(near, shares);
      if (part.first_out_of_range() < near.width()) continue;
      const FreeColumns free(part, none);
      // Least squares on the sines of the residuals never lowers the sum of their cosines.
      std::vector<double> sines(near.rows);
      for (int step = 0; step < kStepsForEachSize * (near.rows == count ? 3 : 1); ++step) {
        for (std::size_t i = 0; i < near.rows; ++i) sines[i] = std::sin(residual(i));
        trend.coefficients += free.nearest(part.coordinates_of(sines, shares));
      }
    }
    for (std::size_t i = 0; i < count; ++i) trend.resultant += weights[i] * std::cos(residual(i));
    trend.resultant /= std::accumulate(weights.begin(), weights.end(), 0.0);
    return trend;
  }

  const ModelMatrix& x_;
  Doubles weights_, angles_;
  std::vector<std::size_t> rows_;
  std::vector<double> ranges_;  // of the columns
};

}  // namespace

void unwrap(const Predictor& direction, Doubles weights, std::vector<double>& angles) {
  const ModelMatrix& x = direction.x;
  std::vector<double> net = angles;
  for (std::size_t i = 0; i < direction.offset.size(); ++i) net[i] -= direction.offset[i];
  const Trend trend = TrendSearch(x, weights, net).run();
  // The trend stays on the turn that the data lie in, unless it must pass through 0.
  double gap = 0;
  for (std::size_t i = 0; i < x.rows; ++i) {
    const double turns = std::round((trend.at(x, i) - net[i]) / kTurn);
    angles[i] += kTurn * turns;
    gap += turns / static_cast<double>(x.rows);
  }
  if (!x.has_intercept()) {
    gap = trend.coefficients[0] / kTurn;
    for (std::size_t j = 0; j < x.width(); ++j)
      gap -= trend.slope(j) * x.at(trend.origin, j) / kTurn;
  }
  for (double& angle : angles) angle -= kTurn * std::round(gap);
}

}  // namespace yudo
