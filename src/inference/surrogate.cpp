#include "inference/surrogate.h"

#include <cmath>
#include <vector>

#include "mle/likelihood_view.h"
#include "numerics/eigen.h"

namespace yudo {
namespace {

constexpr std::size_t kRowsWorthASurrogate = 20000;
constexpr double kSurrogateError = 1e-6;

class Surrogate final : public LikelihoodView {
 public:
  Surrogate(const LogLikelihood& base, const Sample& sample, const Fixed& fixed, const Optimum& top,
            double reach)
      : LikelihoodView(base),
        rows_(sample, Sample::Condensed()),
        condensed_(rows_),
        centre_(top.theta),
        se_(top.uncertainty.se),
        reach_(reach) {
    std::vector<Jet> seeded(centre_.begin(), centre_.end());
    for (std::size_t i = 0; i < fixed.size(); ++i) {
      if (!is_free(fixed[i])) {
        se_[i] = 0;
        continue;
      }
      seeded[i] = Jet::variable(centre_[i], free_.size(), se_[i]);
      free_.push_back(i);
    }
    difference_ = base.jet(seeded) - condensed_.jet(seeded);
  }

  double value(Doubles theta) const override {
    if (!is_near(theta)) return LikelihoodView::value(theta);
    return condensed_.value(theta) + correction(theta);
  }
  Jet jet(Jets theta) const override {
    return is_near(theta) ? condensed_.jet(theta) + correction(theta) : LikelihoodView::jet(theta);
  }
  double expand(const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override {
    // The view's own would go straight to the true likelihood, and this one goes through jet().
    return LogLikelihood::expand(at, gradient, hessian);  // NOLINT(*-parent-virtual-call)
  }

  // The columns of the Cholesky factor of the correlations are conjugate axes of the region.
  bool is_accurate(const std::vector<double>& correlation) const {
    const auto count = static_cast<Eigen::Index>(free_.size());
    Eigen::MatrixXd among_free(count, count);
    double* next = among_free.data();
    for (const std::size_t i : free_) {
      for (const std::size_t j : free_) *next++ = correlation[i * centre_.size() + j];
    }
    const Eigen::LLT<Eigen::MatrixXd> root(among_free);
    if (root.info() != Eigen::Success) return false;
    for (Eigen::Index axis = 0; axis < root.cols(); ++axis) {
      for (const double distance : {-reach_, reach_}) {
        Point theta = centre_;
        for (Eigen::Index k = axis; k < root.rows(); ++k) {
          const std::size_t i = free_[static_cast<std::size_t>(k)];
          theta[i] += distance * se_[i] * root.matrixLLT()(k, axis);
        }
        if (!admits(theta)) return false;
        const double truth = LikelihoodView::value(theta);
        const double error = condensed_.value(theta) + correction(Doubles(theta)) - truth;
        if (!(std::abs(error) < kSurrogateError)) return false;
      }
    }
    return true;
  }

 private:
  template <class Real>
  bool is_near(Span<const Real> theta) const {
    for (std::size_t i = 0; i < centre_.size(); ++i) {
      if (!(std::abs(Jet(theta[i]).value() - centre_[i]) <= reach_ * se_[i])) return false;
    }
    return true;
  }

  template <class Real>
  Real correction(Span<const Real> theta) const {
    std::vector<Real> errors;
    Real sum = difference_.value();
    for (std::size_t k = 0; k < free_.size(); ++k) {
      errors.push_back((theta[free_[k]] - centre_[free_[k]]) / se_[free_[k]]);
      Real slope = difference_.slope(k) + difference_.curvature(k, k) / 2 * errors[k];
      for (std::size_t j = 0; j < k; ++j) slope = slope + difference_.curvature(k, j) * errors[j];
      sum = sum + slope * errors[k];
    }
    return sum;
  }

  Sample rows_;
  SampleLikelihood condensed_;
  Point centre_;
  std::vector<double> se_;  // 0 for a parameter that is fixed
  double reach_;
  std::vector<std::size_t> free_;
  Jet difference_;  // the true likelihood less the condensed one, in standard errors
};

}  // namespace

std::shared_ptr<const LogLikelihood> surrogate_about(const LogLikelihood& likelihood,
                                                     const Fixed& fixed, const Optimum& top,
                                                     double reach) {
  const Sample* sample = built_in_sample(likelihood);
  if (sample == nullptr || !top.is_maximum() || count_free(fixed) == 0) return nullptr;
  const Support& support = sample->family().info().support;
  if (support.discrete || support.mass_at_zero || sample->rows_to_evaluate() < kRowsWorthASurrogate)
    return nullptr;
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (is_free(fixed[i]) && !(top.uncertainty.se[i] > 0)) return nullptr;
  }
  auto surrogate = std::make_shared<Surrogate>(likelihood, *sample, fixed, top, reach);
  return surrogate->is_accurate(top.uncertainty.correlation) ? surrogate : nullptr;
}

}  // namespace yudo
