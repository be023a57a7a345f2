#include "regression/row_differences.h"

#include <algorithm>
#include <cmath>

namespace yudo {
namespace {

// Central differences over one step and two, with Richardson's extrapolation, have an error of the
// fourth order. With a mean second difference about this size, that and rounding are both near
// 1e-10 of the curvature.
constexpr double kSecondDifference = 1e-5;
constexpr double kFirstStep = 3e-3;
constexpr double kLongestStep = 0.02;  // in proportion to 1 + the predictor's size

class RowDifferences {
 public:
  RowDifferences(const PredictorValues& at, const std::function<Jet(const PredictorValues&)>& terms)
      : at_(at), terms_(terms), centre_(terms(at)), steps_(at.size(), kFirstStep) {}

  Jet run() {
    Jet result(centre_.rows(), at_.size());
    std::copy_n(centre_.data(), centre_.rows(), result.data());
    for (std::size_t k = 0; k < at_.size(); ++k) {
      for (std::size_t j = k + 1; j-- > 0;) write(k, j, result);
    }
    return result;
  }

 private:
  struct Pair {
    Jet up, down;
  };

  // A number of steps each way, along predictor k and, if it is another, along j.
  Pair either_side(std::size_t k, std::size_t j, double steps) const {
    const auto moved = [&](double by) {
      PredictorValues values = at_;
      for (double& value : values[k]) value += by * steps_[k];
      for (double& value : values[j]) value += j == k ? 0 : by * steps_[j];
      return terms_(values);
    };
    return {moved(steps), moved(-steps)};
  }

  double second_difference(const Pair& pair, std::size_t i) const {
    return (pair.up.value(i) - centre_.value(i)) + (pair.down.value(i) - centre_.value(i));
  }

  Pair choose_step(std::size_t k) {
    const double longest = kLongestStep * (1 + std::abs(at_[k][0]));
    for (int attempt = 0;; ++attempt) {
      Pair pair = either_side(k, k, 1);
      double mean = 0;
      for (std::size_t i = 0; i < centre_.rows(); ++i)
        mean += std::abs(second_difference(pair, i)) / static_cast<double>(centre_.rows());
      const double wanted = std::isfinite(mean) ? std::sqrt(kSecondDifference / mean) : 0.1;
      const double factor = std::min({wanted, 1e3, longest / steps_[k]});
      if ((factor > 0.3 && factor < 3) || attempt == 6) return pair;
      steps_[k] *= factor;
    }
  }

  void write(std::size_t k, std::size_t j, Jet& result) {
    const Pair near = j == k ? choose_step(k) : either_side(k, j, 1);
    const Pair far = either_side(k, j, 2);
    const std::size_t rows = result.rows();
    for (std::size_t i = 0; i < rows; ++i) {
      double second = (16 * second_difference(near, i) - second_difference(far, i)) / 12;
      if (j == k) {
        result.data()[slope_slot(k) * rows + i] =
            (8 * (near.up.value(i) - near.down.value(i)) - (far.up.value(i) - far.down.value(i))) /
            (12 * steps_[k]);
      } else {
        second = (second - result.curvature(k, k, i) * steps_[k] * steps_[k] -
                  result.curvature(j, j, i) * steps_[j] * steps_[j]) /
                 2;
      }
      result.data()[curvature_slot(k, j) * rows + i] = second / (steps_[k] * steps_[j]);
    }
  }

  const PredictorValues& at_;
  const std::function<Jet(const PredictorValues&)>& terms_;
  Jet centre_;
  std::vector<double> steps_;
};

}  // namespace

Jet differenced_terms(const PredictorValues& at,
                      const std::function<Jet(const PredictorValues&)>& terms) {
  return RowDifferences(at, terms).run();
}

}  // namespace yudo
