// The likelihood of a family with a Threshold, with that end of the support in the place of the
// location or, if that is fixed, of the scale. Its range stops at the data, so a search moves it by
// factors of its distance from them.
#ifndef YUDO_MLE_END_LIKELIHOOD_H
#define YUDO_MLE_END_LIKELIHOOD_H

#include <vector>

#include "mle/likelihood_view.h"
#include "mle/optimum.h"

namespace yudo {

// The places of the scale and the shape, where a Threshold has a reach.
constexpr std::size_t kEndScale = 1;
constexpr std::size_t kEndShape = 2;

class EndLikelihood final : public LikelihoodView {
 public:
  // `side` is -1 for a lower end and 1 for an upper one. The sample is that behind the likelihood.
  EndLikelihood(const LogLikelihood& base, const Sample& sample, const Fixed& fixed, int side);

  const Sample& sample() const { return sample_; }
  const Threshold& threshold() const { return threshold_; }
  std::size_t index() const { return index_; }
  int side() const { return side_; }
  // A value on the scale that the end is on.
  double on_scale(double x) const { return threshold_.on_logs ? std::log(std::max(x, 0.0)) : x; }
  // On that scale, the furthest that the end can go towards the data.
  double nearest() const { return nearest_; }
  double distance(Doubles theta) const { return side_ * (theta[index()] - nearest_); }

  // Between the family's own parameters and these.
  Point with_end(Point theta) const;
  Optimum without_end(Optimum optimum) const;
  template <class T>
  std::vector<T> without_end(Span<const T> theta) const {
    std::vector<T> own(theta.begin(), theta.end());
    if (threshold_.reach == 0) return own;
    own[index_] = index_ == kEndScale
                      ? (theta[0] - theta[index_]) * theta[kEndShape] / threshold_.reach
                      : theta[index_] + threshold_.reach * theta[kEndScale] / theta[kEndShape];
    return own;
  }

  const std::vector<Parameter>& parameters() const override { return parameters_; }
  double value(Doubles theta) const override;
  double expand(const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override;
  // For a fixed end only.
  std::vector<Point> starts(const Fixed& fixed) const override;
  double unit(std::size_t i, Doubles theta) const override {
    return i == index() || threshold_.reach != 0 ? 1 : LikelihoodView::unit(i, theta);
  }
  Interval feasible(std::size_t i, Doubles theta) const override {
    return threshold_.reach != 0 ? parameters_[i].range : LikelihoodView::feasible(i, theta);
  }

 private:
  const Sample& sample_;
  Threshold threshold_;
  std::size_t index_;
  int side_;
  double nearest_;
  std::vector<Parameter> parameters_;
};

}  // namespace yudo

#endif
