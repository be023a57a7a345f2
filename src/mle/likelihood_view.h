#ifndef YUDO_MLE_LIKELIHOOD_VIEW_H
#define YUDO_MLE_LIKELIHOOD_VIEW_H

#include <vector>

#include "likelihood/sample_likelihood.h"

namespace yudo {

// Stands for another likelihood, which must outlive it, in all that a subclass leaves alone.
class LikelihoodView : public LogLikelihood {
 public:
  explicit LikelihoodView(const LogLikelihood& base) : base_(base) {}

  // As built_in_sample(), through any number of views.
  static const Sample* sample_behind(const LogLikelihood& likelihood) {
    const auto* view = dynamic_cast<const LikelihoodView*>(&likelihood);
    return view != nullptr ? sample_behind(view->base_) : built_in_sample(likelihood);
  }

  double value(Doubles theta) const override { return base_.value(theta); }
  double expand(const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override {
    return base_.expand(at, gradient, hessian);
  }
  Jet jet(Jets theta) const final { return base_.jet(theta); }
  const std::vector<Parameter>& parameters() const override { return base_.parameters(); }
  std::vector<Point> starts(const Fixed& fixed) const override { return base_.starts(fixed); }
  double weight() const override { return base_.weight(); }
  bool is_native() const override { return base_.is_native(); }
  bool is_thread_safe() const override { return false; }
  bool has_exact_derivatives() const override { return base_.has_exact_derivatives(); }
  double search_floor(std::size_t index) const override { return base_.search_floor(index); }
  std::vector<double> basis(const Fixed& fixed) const override { return base_.basis(fixed); }
  void move_to(const Fixed& fixed, Point& theta) const override { base_.move_to(fixed, theta); }
  std::vector<std::shared_ptr<const RowBlock>> row_blocks() const override {
    return base_.row_blocks();
  }
  bool may_have_several_maxima() const override { return base_.may_have_several_maxima(); }
  double unit(std::size_t index, Doubles theta) const override { return base_.unit(index, theta); }
  Interval feasible(std::size_t index, Doubles theta) const override {
    return base_.feasible(index, theta);
  }
  std::vector<double> landmarks(std::size_t index) const override { return base_.landmarks(index); }

 private:
  const LogLikelihood& base_;
};

}  // namespace yudo

#endif
