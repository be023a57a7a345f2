#include "integration/integrand.h"

#include <algorithm>
#include <numeric>

#include "integration/other_peaks.h"
#include "numerics/errors.h"
#include "numerics/threads.h"

namespace yudo::integration {
namespace {

// Enough for any integral that settles; one that does not would otherwise run for hours.
constexpr std::size_t kMaxNativeEvaluations = 200'000'000;
constexpr std::size_t kMaxEvaluations = 20'000'000;

double raised(double x, double power) {
  if (power == 1) return x;
  if (power == 0.5) return std::sqrt(x);
  return power == -1 ? 1 / x : std::pow(x, power);
}

// The log of the factors that depend on this variable alone.
double own_factor(const Variable& variable, double x) {
  const double power = variable.prior_power;
  double factor = variable.prior ? log_density(*variable.prior, raised(x, power)) : 0;
  if (power != 1) factor += std::log(std::abs(power)) + (power - 1) * std::log(x);
  if (variable.order != 0) factor += variable.order * std::log(std::abs(x - variable.origin));
  return factor;
}

// A value of the prior's own variable as one of ours. Respelt parameters are positive.
double from_prior(const Variable& variable, double y) {
  return variable.prior_power == 1 ? y : raised(std::max(y, 0.0), 1 / variable.prior_power);
}

// Locations go innermost, since their peaks are narrowest and most often several. Shapes go
// outermost, since they decide how the tails of the others fall.
int depth(const Parameter& parameter) {
  const auto is = [&](const char* stem) { return parameter.name.rfind(stem, 0) == 0; };
  if (is("shape") || is("df") || is("size") || is("zero")) return 0;
  return std::isinf(parameter.range.lower) ? 2 : 1;
}

}  // namespace

double log_density(const Distribution& law, double x) {
  double result = 0;
  law.family->evaluate(Part::kDensity, law.theta, {&x, 1}, law.size, {&result, 1});
  return result;
}

std::vector<double> spread_of(const Distribution& law) {
  const std::array<double, 3> p = {0.5, 0.01, 0.9999};
  std::vector<double> x(p.size());
  law.family->quantile(Tail::kLower, law.theta, p, law.size, x);
  if (law.family->is_native()) return x;
  // A user's law may have no quantiles, but one of its parameters often says where it is.
  x.insert(x.end(), law.theta.begin(), law.theta.end());
  x.erase(std::remove_if(x.begin(), x.end(), [](double y) { return std::isnan(y); }), x.end());
  return x;
}

bool has_central_kink(const Distribution& law) {
  const Parameter& first = law.family->info().parameters.front();
  return law.family->is_native() && !first.regular && first.name == "location";
}

Integrand::Integrand(Problem problem)
    : problem_(std::move(problem)),
      laplace_(SortedLaplace::of(*problem_.likelihood)),
      theta_(problem_.fixed),
      rounding_(kEpsilon * (8 + 2 * problem_.likelihood->weight())),
      native_(problem_.likelihood->is_native() && !problem_.joint_prior) {
  if (problem_.variables.empty()) return;
  for (const Variable& variable : problem_.variables) {
    if (variable.prior && !variable.prior->family->is_native()) native_ = false;
  }
  const std::vector<Point> starts = problem_.likelihood->starts(problem_.fixed);
  start_ = starts.front();
  for (const Variable& variable : problem_.variables) axes_.push_back(describe(variable, starts));
}

Integrand::Axis Integrand::describe(const Variable& variable,
                                    const std::vector<Point>& starts) const {
  const LogLikelihood& likelihood = *problem_.likelihood;
  const std::size_t index = variable.parameter;
  const Parameter& parameter = likelihood.parameters()[index];
  Axis axis;
  axis.range.cut(parameter.range, true);  // both spellings of a parameter have the same range
  if (variable.power == 1) {
    axis.range.cut(likelihood.feasible(index, problem_.fixed), true);
    (parameter.regular ? axis.landmarks : axis.kinks) = likelihood.landmarks(index);
  }
  axis.range.cut(variable.box, !native_);
  if (const auto& prior = variable.prior) {
    const Interval support = prior->family->support(prior->theta, kNaN);
    const double one_end = from_prior(variable, support.lower);
    const double other_end = from_prior(variable, support.upper);
    axis.range.cut({std::min(one_end, other_end), std::max(one_end, other_end)}, true);
    for (const double y : spread_of(*prior)) axis.sites.push_back(from_prior(variable, y));
    if (has_central_kink(*prior)) {
      const double kink = axis.sites.front();
      axis.kinks.insert(std::lower_bound(axis.kinks.begin(), axis.kinks.end(), kink), kink);
    }
  }
  if (axis.range.is_empty()) return axis;
  // A location may have a start at each of hundreds of values. Those within a unit share a peak.
  const double apart =
      parameter.multimodal && starts.size() > 32 ? likelihood.unit(index, start_) : 0;
  std::vector<double> taken = {start_[index]};
  for (const Point& start : starts) {
    const auto is_near = [&](double other) { return std::abs(start[index] - other) <= apart; };
    if (std::any_of(taken.begin(), taken.end(), is_near)) continue;
    taken.push_back(start[index]);
    axis.sites.push_back(raised(start[index], variable.power));
  }

  double x = raised(start_[index], variable.power);
  if (!std::isfinite(x)) x = 1;
  double unit = std::min(x - parameter.range.lower, parameter.range.upper - x);
  if (std::isinf(unit)) unit = likelihood.unit(index, start_);
  if (!(unit > 0 && unit < kInf)) unit = 1;
  axis.guess = move_inside(axis.range, {x, unit / std::sqrt(1 + likelihood.weight())});

  // A plateau far below the peak can hold most of the area of a vast box.
  const double middle = axis.range.end[kLeft] / 2 + axis.range.end[kRight] / 2;
  if (std::isfinite(middle) && std::abs(middle - x) > 100 * unit) axis.sites.push_back(middle);
  return axis;
}

Estimate Integrand::operator()(Doubles x) {
  if (++evaluations_ % 16 == 0) {
    check_interrupt();
    if (evaluations_ > (native_ ? kMaxNativeEvaluations : kMaxEvaluations)) {
      throw NumericError("The integral had not settled after " + std::to_string(evaluations_) +
                         " values of the integrand, which may be noisy or full of jumps.");
    }
  }
  double prior = 0;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    Axis& axis = axes_[i];
    if (x[i] != axis.last_x) {
      const Variable& variable = problem_.variables[i];
      theta_[variable.parameter] = raised(x[i], 1 / variable.power);
      axis.last_factor = own_factor(variable, x[i]);
      axis.last_x = x[i];
    }
    prior += axis.last_factor;
  }
  if (problem_.joint_prior) prior += problem_.joint_prior(x);
  if (prior == -kInf) return {};
  const double log_likelihood =
      laplace_ ? laplace_->value(theta_) : problem_.likelihood->value(theta_);
  const double sum = log_likelihood + prior;
  if (!std::isfinite(sum)) return sum < 0 ? Estimate{} : kUnknown;
  return {sum, rounding_ + 2 * kEpsilon * (std::abs(log_likelihood) + std::abs(prior))};
}

Line Integrand::line(std::size_t i, Doubles x) {
  const Axis& axis = axes_[i];
  const Variable& own = problem_.variables[i];
  Line line = {axis.range, axis.guess, axis.sites, axis.kinks, axis.landmarks};
  if (own.power != 1) return line;
  partial_ = problem_.fixed;
  for (std::size_t j = 0; j < size(); ++j) {
    const Variable& variable = problem_.variables[j];
    if (j != i) partial_[variable.parameter] = raised(x[j], 1 / variable.power);
  }
  line.range.cut(problem_.likelihood->feasible(own.parameter, partial_), true);
  if (!axis.landmarks.empty()) {
    for (std::size_t k = 0; k < partial_.size(); ++k) {
      if (is_free(partial_[k])) partial_[k] = start_[k];
    }
    line.unit = problem_.likelihood->unit(own.parameter, partial_);
  }
  return line;
}

const std::optional<Optimum>& Integrand::newton() {
  if (newton_ || size() < 2 || problem_.likelihood->is_native()) return newton_;
  newton_ = optimise(*problem_.likelihood, start_, problem_.fixed);
  std::vector<Point> points = {start_, newton_->theta};
  if (size() <= kMostByQuadrature) {  // sampling has a search of its own
    const std::vector<Point> others =
        other_peaks(*problem_.likelihood, problem_.fixed, start_, *newton_);
    points.insert(points.end(), others.begin(), others.end());
  }
  for (std::size_t i = 0; i < size(); ++i) {
    for (const Point& theta : points)
      axes_[i].sites.push_back(theta[problem_.variables[i].parameter]);
  }
  return newton_;
}

std::vector<std::size_t> Integrand::nesting() const {
  std::vector<std::size_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](std::size_t i) {
    const std::size_t index = problem_.variables[i].parameter;
    return std::pair(depth(problem_.likelihood->parameters()[index]), index);
  };
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return key(a) < key(b); });
  return order;
}

}  // namespace yudo::integration
