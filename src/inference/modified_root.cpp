#include "inference/modified_root.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "inference/irregular.h"

namespace yudo {
namespace {

// These are in units of r, which are standard errors.
constexpr double kSteadyAdjustment = 0.05;  // one so small hardly changes on the way to the root
constexpr double kNearlyZeroRoot = 0.1;     // within which log(q / r) / r loses its digits
// Of the scaled information. Below it, the determinants in q are rounding error.
constexpr double kLeastInformationPivot = 1e-10;
constexpr double kRootStiffness = 100;  // see FunctionProfile

Region smooth_part(const Region& whole) {
  if (!has_free_kinks(whole.likelihood(), whole.fixed())) return whole;
  Fixed fixed = whole.fixed();
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (!whole.likelihood().parameters()[i].regular) fixed[i] = whole.anchor().theta[i];
  }
  return {whole.likelihood(), std::move(fixed), whole.anchor(), whole.cutoff()};
}

// The determinant of a matrix with one more column and one more row, which meet in a zero.
Determinant bordered(const Matrix& matrix, const Vector& column, const Vector& row) {
  const Eigen::Index size = matrix.rows();
  Matrix whole = Matrix::Zero(size + 1, size + 1);
  whole.topLeftCorner(size, size) = matrix;
  whole.col(size).head(size) = column;
  whole.row(size).head(size) = -row.transpose();
  return determinant_of(std::move(whole));
}

}  // namespace

ModifiedRoot::ModifiedRoot(const Region& whole)
    : fixed_(whole.fixed()), region_(smooth_part(whole)) {
  if (count_free(region_.fixed()) == 0) return;
  const Point& theta = region_.anchor().theta;
  const Coordinates top(region_.quick_likelihood(), theta, region_.fixed(),
                        Coordinates::Along::kAxes);
  Expansion local;
  top.expand(top.zero(), local);
  if (!top.has_exact_derivatives()) top.expand(top.zero(), local);  // with steps that suit it
  information_ = -local.hessian;
  const Eigen::LLT<Matrix> root(information_);
  const Vector pivots = root.matrixLLT().diagonal().cwiseAbs2();
  if (root.info() != Eigen::Success ||
      !(pivots.array() > kLeastInformationPivot * information_.diagonal().array()).all())
    return;
  phi_.emplace(region_.likelihood(), top, information_);
  if (!phi_->exists()) {
    phi_.reset();
    return;
  }
  at_top_ = determinant_of(phi_->at_top().slopes);
  at_top_.log += log_irregular_factor(theta) - determinant_of(information_).log / 2;
}

// The adjustment is of the order of the number of parameters over the root of the number of
// informative rows, and a standard error in a parameter's own unit is one over that root.
bool ModifiedRoot::is_negligible(const Region& region) {
  const Optimum& top = region.anchor();
  const auto count = static_cast<double>(count_free(region.fixed()));
  for (std::size_t i = 0; i < top.theta.size(); ++i) {
    if (!is_free(region.fixed()[i]) || !region.likelihood().parameters()[i].regular) continue;
    const double unit = Axis(region.likelihood(), i, top.theta).unit();
    if (!(count * top.uncertainty.se[i] < kNegligibleAdjustment * unit)) return false;
  }
  return true;
}

// A parameter that is not regular uses up information about the others, as any nuisance does. Its
// factor in q is one over the width of the likelihood in it, where a regular one has a ratio of
// determinants. A kink, such as a median's, uses up half of one value, and an end a whole one.
double ModifiedRoot::log_irregular_factor(const Point& theta) const {
  const LogLikelihood& likelihood = region_.likelihood();
  double sum = 0;
  for (std::size_t i = 0; i < theta.size(); ++i) {
    if (!is_free(fixed_[i]) || likelihood.parameters()[i].regular) continue;
    const int side = open_side(likelihood, fixed_, theta, i);
    sum -= side == 0 ? std::log(likelihood.unit(i, theta)) / 2
                     : std::log(std::abs(move_per_fall(likelihood, theta, i, side)));
  }
  return sum;
}

// By central differences, of a function whose values may have only ten digits.
Expansion ModifiedRoot::expansion_of(const Estimand& estimand, const Scale& scale,
                                     const Coordinates& at) const {
  const Eigen::Index size = at.size();
  Expansion psi{0, Vector::Zero(size), Matrix::Zero(size, size)};
  if (estimand.index) {
    for (Eigen::Index k = 0; k < size; ++k) psi.gradient[k] = at.axis(k).index == *estimand.index;
    return psi;
  }
  const double share = std::max(2e-3, std::pow(scale.rounding() / scale.step(), 0.25));
  // The steps are along directions with no correlation, where the errors cannot add up.
  const Eigen::LLT<Matrix> root(information_ + Matrix::Identity(size, size));
  Matrix steps = share * Matrix::Identity(size, size);
  for (Eigen::Index i = 0; i < size; ++i) root.matrixU().solveInPlace(steps.col(i));
  const auto value = [&](const Vector& move) {
    return scale.distance(estimand.function(at.parameters(move)));
  };
  psi.value = value(at.zero());
  for (Eigen::Index i = 0; i < size; ++i) {
    const double up = value(steps.col(i)) - psi.value;
    const double down = value(-steps.col(i)) - psi.value;
    psi.gradient[i] = (up - down) / 2;
    psi.hessian(i, i) = up + down;
    for (Eigen::Index j = 0; j < i; ++j) {
      const Vector move = steps.col(i) + steps.col(j);
      const double both = value(move) + value(-move) - 2 * psi.value;
      psi.hessian(i, j) = psi.hessian(j, i) = (both - psi.hessian(i, i) - psi.hessian(j, j)) / 2;
    }
  }
  const Matrix back = Matrix(root.matrixL()) / share;
  psi.gradient = back.lazyProduct(psi.gradient).eval();
  const Matrix half = back.lazyProduct(psi.hessian);
  psi.hessian = half.lazyProduct(back.transpose());
  return psi;
}

// The two bordered determinants are those of q in the nuisance parameters, which need not be named:
// they run along the surface on which the estimand is constant.
double ModifiedRoot::adjustment(const Estimand& estimand, const Scale& scale, const Point& theta,
                                double root) const {
  const Coordinates at(region_.quick_likelihood(), theta, region_.fixed(),
                       Coordinates::Along::kAxes);
  Expansion local{0, at.zero(), -information_};
  at.expand(at.zero(), local);
  const Expansion psi = expansion_of(estimand, scale, at);
  const Vector along = psi.gradient.cwiseQuotient(information_.diagonal());
  const double multiplier = along.dot(local.gradient) / along.dot(psi.gradient);
  const Determinant nuisance =
      bordered(multiplier * psi.hessian - local.hessian, psi.gradient, psi.gradient);
  const CanonicalParameter::Local phi = phi_->at(at);
  const Determinant departure =
      bordered(phi.slopes, phi.value - phi_->at_top().value, psi.gradient);
  if (!(nuisance.sign > 0 && departure.sign * at_top_.sign * root > 0)) return kNaN;
  const double log_q = departure.log - nuisance.log / 2 + log_irregular_factor(theta) - at_top_.log;
  return std::isfinite(log_q) ? (log_q - std::log(std::abs(root))) / root : kNaN;
}

// The secant method along the profile, kept within a bracket once there is one.
class ModifiedRoot::Search {
 public:
  Search(const ModifiedRoot& owner, const Estimand& estimand, const Profile& profile, double goal)
      : owner_(owner), estimand_(estimand), profile_(profile), goal_(goal) {}

  // The adjustment is nearly linear in r. One that is far larger than that allows is near a
  // singularity of q, as where the other parameters have a second mode, and gives way to the
  // adjustment at a third of the distance.
  RootSearch from(const Visit& start) {
    constexpr double kSlack = 0.3;  // for each 2 of r
    RootSearch found = secant_from(start);
    const double excess =
        std::abs(goal_ - found.root) - kSlack * std::max(1.0, std::abs(goal_) / 2);
    if (!(excess > 0)) return found;
    const double nearer = adjustment_at(profile_.visit(start.target / 3, profile_.origin(), false));
    // It does so by degrees, so that the limit does not jump.
    const double share = (excess - 3 * std::abs(nearer)) / kSlack;
    if (share <= 0) return found;
    return {found.root + (share < 1 ? share : 1) * (goal_ - nearer - found.root)};
  }

 private:
  RootSearch secant_from(Visit last) {
    constexpr int kMostVisits = 16;
    constexpr double kLongestStep = 1.5;
    const double first = adjustment_at(last);
    if (std::isnan(first)) return {};
    const bool is_steady = std::abs(first) < kSteadyAdjustment;
    double last_miss = root_at(last) + first - goal_;
    if (is_steady && is_straight(last, last_miss)) {
      const double position = last.position * (goal_ - first) / root_at(last);
      return {goal_ - first, profile_.scale().quantity(position), last.best.theta};
    }
    double pace = chord(last);
    Interval bracket;
    for (int visits = 0; visits < kMostVisits; ++visits) {
      double target = last.target - std::clamp(last_miss * pace, -kLongestStep, kLongestStep);
      if (!is_inside(target, bracket)) target = bracket.lower / 2 + bracket.upper / 2;
      if (!profile_.scale().resolves(target)) break;
      Visit next = profile_.visit(target, last, false);
      const double miss = root_at(next) + (is_steady ? first : adjustment_at(next)) - goal_;
      if (!next.best.is_maximum() || std::isnan(miss)) break;
      if (has_converged(miss, last_miss)) return extrapolated(next, miss, last, last_miss);
      (miss < 0 ? bracket.lower : bracket.upper) = target;
      const double secant = (next.target - last.target) / (miss - last_miss);
      pace = secant > 0 ? secant : chord(next);
      last = std::move(next);
      last_miss = miss;
    }
    return {goal_ - first};
  }

  double root_at(const Visit& visit) const {
    const double fall = std::max(owner_.region_.top() - visit.best.value, 0.0);
    return std::copysign(std::sqrt(2 * fall), visit.position);
  }

  // With many rows, r is so nearly linear that a short step needs no further pass over them.
  bool is_straight(const Visit& visit, double step) const {
    constexpr double kManyRows = 5000;
    return owner_.region_.likelihood().weight() > kManyRows && std::abs(root_at(visit)) > 1 &&
           std::abs(step) < kNegligibleAdjustment;
  }

  // The change of target for each unit of r.
  double chord(const Visit& visit) const {
    const double root = root_at(visit);
    return std::abs(root) < kNearlyZeroRoot ? profile_.scale().step()
                                            : std::abs(visit.target / root);
  }

  double exact_adjustment_at(const Visit& visit) const {
    if (!visit.best.is_maximum()) return kNaN;
    return owner_.adjustment(estimand_, profile_.scale(), visit.best.theta, root_at(visit));
  }

  // Near r = 0 it is interpolated between a point on either side.
  double adjustment_at(const Visit& visit) {
    const double root = root_at(visit);
    if (!(std::abs(root) < kNearlyZeroRoot)) return exact_adjustment_at(visit);
    if (!centre_) {
      const double reach = kNearlyZeroRoot * profile_.scale().step();
      const Visit below = profile_.visit(-reach, profile_.origin(), false);
      const Visit above = profile_.visit(reach, profile_.origin(), false);
      const double low = exact_adjustment_at(below);
      const double slope = (exact_adjustment_at(above) - low) / (root_at(above) - root_at(below));
      centre_ = Curve<double>{low - slope * root_at(below), slope, 0};
    }
    return centre_->value + centre_->slope * root;
  }

  // The error after one more step of the secant method is about the product of the last two.
  bool has_converged(double miss, double last_miss) const {
    const bool is_exact = owner_.region_.likelihood().has_exact_derivatives();
    return std::abs(miss) < (is_exact ? 1e-7 : 1e-4) ||
           (std::abs(miss) < std::abs(last_miss) / 10 && std::abs(miss * last_miss) < 1e-7);
  }

  RootSearch extrapolated(const Visit& next, double miss, const Visit& last,
                          double last_miss) const {
    const double share = std::abs(miss) < std::abs(last_miss) / 2 ? miss / (last_miss - miss) : 0;
    const double position = next.position + share * (next.position - last.position);
    return {root_at(next) + share * (root_at(next) - root_at(last)),
            profile_.scale().quantity(position), next.best.theta};
  }

  const ModifiedRoot& owner_;
  const Estimand& estimand_;
  const Profile& profile_;
  double goal_;
  std::optional<Curve<double>> centre_;  // the adjustment about r = 0
};

RootSearch ModifiedRoot::solve(const Estimand& estimand, double goal, const Point& start) const {
  if (!phi_) return {};
  const auto along = [&](const Profile& profile, double overshoot) {
    Search search(*this, estimand, profile, goal);
    if (start.empty())
      return search.from(profile.visit(goal * profile.scale().step(), profile.origin(), false));
    const double quantity = estimand.function(start);
    const double position = profile.scale().position(quantity);
    return search.from({position * overshoot,
                        position,
                        quantity,
                        {Termination::kMaximum, start, region_.quick_likelihood().value(start)}});
  };
  if (estimand.index) return along(ParameterProfile(region_, *estimand.index), 1);
  return along(FunctionProfile(region_, estimand.function, estimand.range, kRootStiffness),
               1 + 1 / kRootStiffness);
}

}  // namespace yudo
