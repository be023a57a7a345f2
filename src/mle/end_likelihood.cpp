#include "mle/end_likelihood.h"

#include <array>
#include <cmath>
#include <utility>

namespace yudo {
namespace {

// The delta method for one of three parameters, when it becomes a function of them all with
// these slopes.
void replace_parameter(Uncertainty& uncertainty, std::size_t index, std::array<double, 3> slopes) {
  std::vector<double>& correlation = uncertainty.correlation;
  const auto known = [&](std::size_t k) { return unless_missing(uncertainty.se[k], 0); };
  const double unit = std::hypot(slopes[0] * known(0), slopes[1] * known(1), slopes[2] * known(2));
  for (std::size_t k = 0; k < 3; ++k) slopes[k] *= known(k) / unit;
  std::array<double, 3> covariances{};
  double variance = 0;
  for (std::size_t j = 0; j < 3; ++j) {
    for (std::size_t k = 0; k < 3; ++k)
      covariances[j] += slopes[k] * unless_missing(correlation[3 * j + k], 0);
    variance += slopes[j] * covariances[j];
  }
  uncertainty.se[index] = unit * std::sqrt(variance);
  for (std::size_t j = 0; j < 3; ++j) {
    if (j != index && known(j) > 0)
      correlation[3 * index + j] = correlation[3 * j + index] =
          covariances[j] / std::sqrt(variance);
  }
}

}  // namespace

EndLikelihood::EndLikelihood(const LogLikelihood& base, const Sample& sample, const Fixed& fixed,
                             int side)
    : LikelihoodView(base),
      sample_(sample),
      threshold_(sample.family().info().threshold.value_or(Threshold{})),
      index_(is_free(fixed[threshold_.location]) ? threshold_.location : kEndScale),
      side_(side),
      nearest_(on_scale(side < 0 ? sample.covered().lower : sample.covered().upper)),
      parameters_(base.parameters()) {
  if (index_ != threshold_.location) nearest_ = side * std::max(side * nearest_, side * fixed[0]);
  parameters_[index()].range = side < 0 ? Interval{-kInf, nearest_} : Interval{nearest_, kInf};
  if (threshold_.reach != 0)
    parameters_[kEndShape].range = side < 0 ? Interval{0, kInf} : Interval{-kInf, 0};
}

Point EndLikelihood::with_end(Point theta) const {
  if (threshold_.reach != 0)
    theta[index_] = theta[0] - threshold_.reach * theta[kEndScale] / theta[kEndShape];
  return theta;
}

Optimum EndLikelihood::without_end(Optimum optimum) const {
  if (threshold_.reach == 0) return optimum;
  std::vector<Jet> theta;
  for (const double value : optimum.theta) theta.push_back(Jet::variable(value, theta.size()));
  const Jet own = without_end(Jets(theta))[index_];
  optimum.theta = without_end(Doubles(optimum.theta));
  if (!optimum.is_maximum()) return optimum;
  // At a kink, every parameter moves the end across it.
  if (std::isnan(optimum.uncertainty.se[index()])) {
    optimum.uncertainty = Uncertainty::unknown(optimum.theta.size());
  } else {
    replace_parameter(optimum.uncertainty, index_, {own.slope(0), own.slope(1), own.slope(2)});
  }
  return optimum;
}

double EndLikelihood::value(Doubles theta) const {
  if (threshold_.reach == 0) return LikelihoodView::value(theta);
  return LikelihoodView::value(without_end(theta));
}

// The replaced parameter follows each coordinate to first order, by way of the basis, so that
// nothing large cancels near the data. A coordinate for the end, fixed or not, then gives the rest.
double EndLikelihood::expand(const LocalCoordinates& at, Span<double> gradient,
                             Span<double> hessian) const {
  if (threshold_.reach == 0) return LikelihoodView::expand(at, gradient, hessian);
  LocalCoordinates own = at;
  const std::size_t added = at.free[0] == index() ? 0 : 1;
  if (added == 1) {
    own.free.insert(own.free.begin(), index());
    own.links.insert(own.links.begin(), {at.theta[index()], distance(at.theta), 0});
  }
  const std::size_t count = own.free.size();
  std::vector<Jet> theta(at.theta.begin(), at.theta.end());
  for (std::size_t k = 0; k < count; ++k)
    theta[own.free[k]] = chain(own.links[k], Jet::variable(0, k));
  const Jet replaced = without_end(Jets(theta))[index()];
  own.links[0] = {replaced.value(), 1, 0};
  own.theta[index()] = replaced.value();
  std::array<double, 9> basis{};
  for (std::size_t k = 0; k < count; ++k) {
    basis[k * count + k] = 1;
    basis[k * count] = replaced.slope(k);
  }
  own.basis = {basis.data(), count * count};

  std::array<double, 3> slopes{};
  std::array<double, 9> curvatures{};
  const double value =
      LikelihoodView::expand(own, {slopes.data(), count}, {curvatures.data(), count * count});
  for (std::size_t i = added; i < count; ++i) {
    gradient[i - added] = slopes[i];
    for (std::size_t j = added; j < count; ++j) {
      hessian[(i - added) * gradient.size() + j - added] =
          curvatures[i * count + j] + slopes[0] * (replaced.curvature(i, j) / replaced.slope(0));
    }
  }
  return value;
}

// The family's first guess keeps its location, and its shape or its scale puts the end in place.
std::vector<Point> EndLikelihood::starts(const Fixed& fixed) const {
  if (threshold_.reach == 0) return LikelihoodView::starts(fixed);
  Fixed others = fixed;
  others[index()] = kNaN;
  Point theta = LikelihoodView::starts(others)[0];
  const double gap = theta[0] - fixed[index()];
  if (side_ * gap >= 0) return {};
  if (is_free(fixed[kEndShape])) {
    theta[kEndShape] = threshold_.reach * theta[kEndScale] / gap;
  } else if (is_free(fixed[kEndScale])) {
    theta[kEndScale] = theta[kEndShape] * gap / threshold_.reach;
  }
  theta[index()] = fixed[index()];
  return {theta};
}

}  // namespace yudo
