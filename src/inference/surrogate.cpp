#include "inference/surrogate.h"

#include <algorithm>
#include <cmath>

#include "numerics/link.h"

namespace yudo {
namespace {

constexpr std::size_t kRowsWorthASurrogate = 20000;
constexpr std::size_t kMostNeighbourhoods = 16;
// In standard errors. Over a greater distance the fourth derivatives would matter too.
constexpr double kWidestRadius = 8;
// An error in the log-likelihood must be one that Newton's method takes for rounding, and must move
// a limit by less than 1e-5 of a standard error.
constexpr double kRelativeError = 1e-11;
constexpr double kLargestError = 1e-5;

struct OwnedSurrogate {
  OwnedSurrogate(const LogLikelihood& likelihood, const Sample& sample, const Fixed& fixed)
      : rows(sample, Sample::Condensed()), coreset(rows), surrogate(likelihood, coreset, fixed) {}

  Sample rows;
  SampleLikelihood coreset;
  Surrogate surrogate;
};

}  // namespace

Surrogate::Neighbourhood::Neighbourhood(const Surrogate& owner, const Point& centre)
    : likelihood(owner.whole_, owner.coreset_, centre, owner.fixed_) {
  if (!likelihood.is_finite()) return;
  const Eigen::LLT<Matrix> information(-likelihood.at_centre().hessian);
  if (information.info() != Eigen::Success) return;
  root = information.matrixU();
  moves.resizeLike(root);
  for (Eigen::Index k = 0; k < root.cols(); ++k) {
    Vector step = Vector::Unit(root.cols(), k);
    information.matrixU().solveInPlace(step);
    moves.col(k) = likelihood.moves().lazyProduct(step);
  }
}

double Surrogate::Neighbourhood::distance(Doubles theta) const {
  if (std::equal(theta.begin(), theta.end(), likelihood.centre().begin())) return 0;
  return root.size() == 0 ? kInf : root.lazyProduct(likelihood.coordinates_of(theta)).norm();
}

bool Surrogate::is_interior(Doubles theta) const {
  for (std::size_t i = 0; i < fixed_.size(); ++i) {
    if (is_free(fixed_[i]) ? !is_inside(theta[i], parameters()[i].range) : theta[i] != fixed_[i])
      return false;
  }
  return count_free(fixed_) > 0;
}

// The second is exact at its own centre.
double Surrogate::hessian_error(const Neighbourhood& known, const Neighbourhood& there) const {
  if (!there.likelihood.is_finite()) return kInf;
  const LocalCoordinates at = along(known.moves, there.likelihood.centre(), fixed_);
  const double error =
      (expansion_at(known.likelihood, at).hessian - expansion_at(there.likelihood, at).hessian)
          .norm();
  return unless_missing(error, kInf);
}

// One pass, a standard error away along every direction at once, tests all the third derivatives.
void Surrogate::measure_error() const {
  const Neighbourhood& known = known_.front();
  if (known.root.size() == 0) return;
  LocalCoordinates probe = along(known.moves, known.likelihood.centre(), fixed_);
  for (std::size_t k = 0; k < probe.free.size(); ++k)
    probe.theta[probe.free[k]] += known.moves.row(static_cast<Eigen::Index>(k)).sum();
  error_ = is_interior(probe.theta) ? hessian_error(known, known_.emplace_back(*this, probe.theta))
                                    : kInf;
}

// By Taylor's theorem, the error at a distance d is error_ d^3 / 6.
double Surrogate::radius(const Neighbourhood& known) const {
  const double magnitude = std::abs(known.likelihood.at_centre().value) + weight();
  const double allowed = std::min(kLargestError, kRelativeError * magnitude);
  return std::isnan(error_) ? 0 : std::min(kWidestRadius, std::cbrt(6 * allowed / error_));
}

const Corrected* Surrogate::about(Doubles theta) const {
  if (!is_interior(theta)) return nullptr;
  if (std::isnan(error_) && !known_.empty() && known_.front().distance(theta) > 0) measure_error();
  const auto covering = std::find_if(known_.begin(), known_.end(), [&](const Neighbourhood& known) {
    const double distance = known.distance(theta);
    return distance == 0 || distance < radius(known);
  });
  if (covering != known_.end()) {
    known_.splice(known_.begin(), known_, covering);
  } else {
    if (known_.size() >= kMostNeighbourhoods) known_.pop_back();
    known_.emplace_front(*this, Point(theta.begin(), theta.end()));
  }
  return &known_.front().likelihood;
}

double Surrogate::value(Doubles theta) const {
  const Corrected* known = about(theta);
  if (known == nullptr) return whole_.value(theta);
  return known->is_finite() ? known->value(theta) : known->at_centre().value;
}

double Surrogate::expand(const LocalCoordinates& at, Span<double> gradient,
                         Span<double> hessian) const {
  const Corrected* known = about(at.theta);
  const auto is_moved = [&](std::size_t i) { return is_free(fixed_[i]); };
  if (known != nullptr && known->is_finite() &&
      std::all_of(at.free.begin(), at.free.end(), is_moved))
    return known->expand(at, gradient, hessian);
  return whole_.expand(at, gradient, hessian);
}

std::shared_ptr<const LogLikelihood> surrogate_of(const LogLikelihood& likelihood,
                                                  const Fixed& fixed, const Optimum& top) {
  const Sample* sample = built_in_sample(likelihood);
  if (sample == nullptr || !top.is_maximum() || !can_be_condensed(sample->family()) ||
      sample->rows_to_evaluate() < kRowsWorthASurrogate)
    return nullptr;
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (is_free(fixed[i]) && !(top.uncertainty.se[i] > 0)) return nullptr;
  }
  const auto owner = std::make_shared<OwnedSurrogate>(likelihood, *sample, fixed);
  owner->surrogate.value(top.theta);  // so that its first neighbourhood is about the maximum
  return {owner, &owner->surrogate};
}

}  // namespace yudo
