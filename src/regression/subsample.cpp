#include "regression/subsample.h"

#include <algorithm>
#include <cmath>

#include "kernels/order.h"
#include "mle/coordinates.h"
#include "mle/likelihood_view.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

constexpr std::size_t kLeastSubsample = 2500;
constexpr std::size_t kRowsForEachCoefficient = 100;
constexpr double kRootsOfRows = 16;  // enough that three passes over all the rows finish the fit
constexpr std::size_t kLeastThinning = 6;
// A start that is this far below a known maximum, for each row, is not near a higher one.
constexpr double kHopelessStart = 0.02;
// The corrected likelihood is trusted over this distance, in the solver's coordinates.
constexpr double kTrustedDistance = 0.5;

// The subsample's likelihood, in the whole sample's coordinates.
class SubsampleView final : public LikelihoodView {
 public:
  SubsampleView(const LogLikelihood& whole, const LogLikelihood& part)
      : LikelihoodView(whole), part_(part) {}

  double expand(const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override {
    return part_.expand(at, gradient, hessian);
  }

 private:
  const LogLikelihood& part_;
};

// The whole sample's log-likelihood to second order, with the higher orders from the subsample. Its
// maximum is much nearer than Newton's step comes, which saves a pass.
class Corrected final : public Objective {
 public:
  Corrected(const Coordinates& whole, const Coordinates& part, double factor)
      : part_(part), factor_(factor) {
    Expansion own;
    whole.expand(whole.zero(), rest_);
    part.expand(part.zero(), own);
    rest_.gradient -= factor * own.gradient;
    rest_.hessian -= factor * own.hessian;
  }

  bool is_finite() const { return std::isfinite(rest_.value); }
  bool has_exact_derivatives() const override { return true; }
  double weight() const override { return part_.weight(); }

  double value(const Vector& point) const override {
    Expansion there;
    expand(point, there);
    return there.value;
  }

  void expand(const Vector& point, Expansion& expansion) const override {
    part_.expand(point, expansion);
    const Vector change = rest_.hessian.lazyProduct(point);
    expansion.value = factor_ * expansion.value + point.dot(rest_.gradient + change / 2);
    expansion.gradient = factor_ * expansion.gradient + rest_.gradient + change;
    expansion.hessian = factor_ * expansion.hessian + rest_.hessian;
    if (point.lpNorm<Eigen::Infinity>() > kTrustedDistance) expansion.value = -kInf;
  }

 private:
  const Coordinates& part_;
  double factor_;
  Expansion rest_;
};

Point corrected(const LogLikelihood& likelihood, const LogLikelihood& part, const Fixed& fixed,
                const Point& start) {
  constexpr double kLastRise = 1e-4;
  if (count_free(fixed) == 0 || has_free_kinks(likelihood, fixed)) return start;
  const SubsampleView view(likelihood, part);
  const Coordinates whole(likelihood, start, fixed);
  const Coordinates some(view, start, fixed);
  const Corrected objective(whole, some, likelihood.weight() / part.weight());
  if (!objective.is_finite()) return start;
  return whole.parameters(newton_improve(objective, whole.zero(), kLastRise).point);
}

}  // namespace

std::vector<Point> subsample_starts(const RegressionLikelihood& likelihood, const Fixed& fixed) {
  const std::size_t rows = likelihood.design().rows;
  const std::size_t size =
      std::max({kLeastSubsample, kRowsForEachCoefficient * fixed.size(),
                static_cast<std::size_t>(kRootsOfRows * std::sqrt(static_cast<double>(rows)))});
  if (rows < kLeastThinning * size) return {};
  const SelectedRows some(likelihood.design(), likelihood.response().data(),
                          spread_positions(rows, size));
  try {
    const RegressionLikelihood part(some.design(), some.data(), likelihood.names());
    const Fixed identified = part.with_aliased(fixed);
    Optimum best;
    for (const Point& start : part.starts(identified)) {
      if (best.value > -kInf && !(part.value(start) > best.value - kHopelessStart * part.weight()))
        continue;
      const Optimum rough = improve(part, start, identified);
      if (rough.value > best.value) best = rough;
    }
    if (best.value > -kInf) return {corrected(likelihood, part, fixed, best.theta)};
  } catch (const InputError&) {  // every chosen row had weight 0
  }
  return {};
}

}  // namespace yudo
