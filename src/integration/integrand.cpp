#include "integration/integrand.h"

#include <algorithm>
#include <numeric>

#include "kernels/ties.h"
#include "likelihood/sample_likelihood.h"
#include "numerics/errors.h"
#include "numerics/threads.h"

namespace yudo::integration {
namespace {

// Enough for any integral that settles; one that does not would otherwise run for hours.
constexpr std::size_t kMaxNativeEvaluations = 200'000'000;
constexpr std::size_t kMaxEvaluations = 20'000'000;
constexpr std::size_t kFewStarts = 32;  // so many are all kept as candidates for peaks
constexpr double kVastBox = 100;        // in units, from the guess to the middle of a box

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

// A value of the prior's own variable as one of ours. Only positive parameters have powers.
double from_prior(const Variable& variable, double y) {
  return variable.prior_power == 1 ? y : raised(std::max(y, 0.0), 1 / variable.prior_power);
}

// Locations go innermost, since their peaks are narrowest and most often several. Shapes go
// outermost, since they decide how the tails of the others fall. A user declares no shapes, but
// usually gives them their customary names.
int depth(const Parameter& parameter) {
  if (parameter.is_shape || parameter.name.rfind("shape", 0) == 0 || parameter.name == "df")
    return 0;
  return std::isinf(parameter.range.lower) ? 2 : 1;
}

// The range of a direction, with each open end put one turn from the other end.
Interval one_turn(Interval box, double centre) {
  if (box.lower == -kInf && box.upper == kInf) return {centre - kPi, centre + kPi};
  return {box.lower == -kInf ? box.upper - 2 * kPi : box.lower,
          box.upper == kInf ? box.lower + 2 * kPi : box.upper};
}

}  // namespace

double log_density(const Distribution& distribution, double x) {
  double result = 0;
  distribution.family->evaluate(Part::kDensity, distribution.theta, {&x, 1}, distribution.size,
                                {&result, 1});
  return result;
}

std::vector<double> spread_of(const Distribution& distribution) {
  const std::array<double, 3> p = {0.5, 0.01, 0.9999};
  std::vector<double> x(p.size());
  distribution.family->quantile(Tail::kLower, distribution.theta, p, distribution.size, x);
  if (distribution.family->is_native()) return x;
  // A user's distribution may have no quantiles, but one of its parameters often says where it is.
  x.insert(x.end(), distribution.theta.begin(), distribution.theta.end());
  x.erase(std::remove_if(x.begin(), x.end(), [](double y) { return std::isnan(y); }), x.end());
  return x;
}

std::vector<double> kinks_of(const Distribution& distribution) {
  const FamilyInfo& family = distribution.family->info();
  std::vector<double> kinks;
  for (std::size_t k = 0; k < family.parameters.size() && !family.support.moves; ++k) {
    if (!family.parameters[k].regular) kinks.push_back(distribution.theta[k]);
  }
  std::sort(kinks.begin(), kinks.end());
  return kinks;
}

const Sample* sample_of(const LogLikelihood& likelihood) {
  const auto* of_sample = dynamic_cast<const SampleLikelihood*>(&likelihood);
  return of_sample != nullptr ? &of_sample->sample() : nullptr;
}

Integrand::Integrand(Problem problem)
    : problem_(std::move(problem)),
      theta_(problem_.fixed),
      rounding_(kEpsilon * (8 + 2 * problem_.likelihood->weight())),
      native_(problem_.likelihood->is_native() && !problem_.joint_prior) {
  if (problem_.variables.empty()) return;
  for (const Variable& variable : problem_.variables) {
    if (variable.prior && !variable.prior->family->is_native()) native_ = false;
  }
  const Sample* sample = sample_of(*problem_.likelihood);
  if (sample != nullptr && sample->is_complete() && sample->has_exact()) {
    if (const auto prepare = sample->family().info().sorted_likelihood) {
      const Table values = tabulate(sample->exact(), false);
      sorted_likelihood_ = prepare(values.x, values.weights);
    }
  }
  std::vector<Point> starts = problem_.likelihood->starts(problem_.fixed);
  if (!problem_.estimate.empty()) starts.push_back(problem_.estimate);
  start_ = starts.front();
  for (const Variable& variable : problem_.variables)
    coordinates_.push_back(describe(variable, starts));
}

Integrand::Coordinate Integrand::describe(const Variable& variable,
                                          const std::vector<Point>& starts) const {
  const LogLikelihood& likelihood = *problem_.likelihood;
  const std::size_t index = variable.parameter;
  const Parameter& parameter = likelihood.parameters()[index];
  Coordinate coordinate;
  coordinate.range.cut(parameter.range, true);  // a parameter has one range under both its names
  if (variable.power == 1) {
    coordinate.range.cut(likelihood.feasible(index, problem_.fixed), true);
    (parameter.regular ? coordinate.landmarks : coordinate.kinks) = likelihood.landmarks(index);
  }
  coordinate.range.cut(variable.box, !native_);
  const Sample* sample = sample_of(likelihood);
  if (index == 0 && sample != nullptr && sample->family().info().support.circular &&
      !variable.prior && !problem_.joint_prior)
    coordinate.range.cut(one_turn(variable.box, start_[0]), true);
  if (const auto& prior = variable.prior) {
    const Interval support = prior->family->support(prior->theta, kNaN);
    const double one_end = from_prior(variable, support.lower);
    const double other_end = from_prior(variable, support.upper);
    coordinate.range.cut({std::min(one_end, other_end), std::max(one_end, other_end)}, true);
    for (const double y : spread_of(*prior))
      coordinate.candidates.push_back(from_prior(variable, y));
    for (const double y : kinks_of(*prior)) {
      const double kink = from_prior(variable, y);
      coordinate.kinks.insert(
          std::lower_bound(coordinate.kinks.begin(), coordinate.kinks.end(), kink), kink);
    }
  }
  if (coordinate.range.is_empty()) return coordinate;
  // A location may have a start at each of hundreds of values. Those within a unit share a peak.
  const double apart =
      parameter.multimodal && starts.size() > kFewStarts ? likelihood.unit(index, start_) : 0;
  std::vector<double> taken = {start_[index]};
  for (const Point& start : starts) {
    const auto is_near = [&](double other) { return std::abs(start[index] - other) <= apart; };
    if (std::any_of(taken.begin(), taken.end(), is_near)) continue;
    taken.push_back(start[index]);
    coordinate.candidates.push_back(raised(start[index], variable.power));
  }

  double x = raised(start_[index], variable.power);
  if (!std::isfinite(x)) x = 1;
  double unit = std::min(x - parameter.range.lower, parameter.range.upper - x);
  if (std::isinf(unit)) unit = likelihood.unit(index, start_);
  if (!(unit > 0 && unit < kInf)) unit = 1;
  coordinate.guess = move_inside(coordinate.range, {x, unit / std::sqrt(1 + likelihood.weight())});

  // A plateau far below the peak can hold most of the area of a vast box.
  const double middle = coordinate.range.end[kLeft] / 2 + coordinate.range.end[kRight] / 2;
  if (std::isfinite(middle) && std::abs(middle - x) > kVastBox * unit)
    coordinate.candidates.push_back(middle);
  return coordinate;
}

double Integrand::log_prior(Doubles x) {
  double prior = 0;
  for (std::size_t i = 0; i < coordinates_.size(); ++i) {
    Coordinate& coordinate = coordinates_[i];
    if (x[i] != coordinate.last_x) {
      const Variable& variable = problem_.variables[i];
      theta_[variable.parameter] = raised(x[i], 1 / variable.power);
      coordinate.last_factor = own_factor(variable, x[i]);
      coordinate.last_x = x[i];
    }
    prior += coordinate.last_factor;
  }
  return problem_.joint_prior ? prior + problem_.joint_prior(x) : prior;
}

Estimate Integrand::operator()(Doubles x) {
  if (++evaluations_ % 16 == 0) {
    check_interrupt();
    if (evaluations_ > (native_ ? kMaxNativeEvaluations : kMaxEvaluations)) {
      throw NumericError("The integral had not settled after " + std::to_string(evaluations_) +
                         " values of the integrand, which may be noisy or full of jumps.");
    }
  }
  const double prior = log_prior(x);  // which also sets theta_
  if (prior == -kInf) return {};
  if (problem_.is_out_of_reach && problem_.is_out_of_reach(theta_)) return kUnknown;
  const double log_likelihood =
      sorted_likelihood_ ? sorted_likelihood_(theta_) : problem_.likelihood->value(theta_);
  const double sum = log_likelihood + prior;
  if (!std::isfinite(sum)) return sum < 0 ? Estimate{} : kUnknown;
  return {sum, rounding_ + 2 * kEpsilon * (std::abs(log_likelihood) + std::abs(prior))};
}

Domain Integrand::domain(std::size_t i, Doubles x) {
  const Coordinate& coordinate = coordinates_[i];
  const Variable& own = problem_.variables[i];
  Domain domain = {coordinate.range, coordinate.guess, coordinate.candidates, coordinate.kinks,
                   coordinate.landmarks};
  if (own.power != 1) return domain;
  Point partial = parameters_at(x);
  partial[own.parameter] = kNaN;
  domain.range.cut(problem_.likelihood->feasible(own.parameter, partial), true);
  if (!coordinate.landmarks.empty()) {
    for (std::size_t k = 0; k < partial.size(); ++k) {
      if (is_free(partial[k])) partial[k] = start_[k];
    }
    domain.unit = problem_.likelihood->unit(own.parameter, partial);
  }
  return domain;
}

Point Integrand::parameters_at(Doubles x) const {
  Point theta = problem_.fixed;
  for (std::size_t i = 0; i < size(); ++i)
    theta[problem_.variables[i].parameter] = raised(x[i], 1 / problem_.variables[i].power);
  return theta;
}

Point Integrand::variables_at(Doubles theta) const {
  Point x;
  for (const Variable& variable : problem_.variables)
    x.push_back(raised(theta[variable.parameter], variable.power));
  return x;
}

std::vector<double> Integrand::widths() const {
  std::vector<double> all(size());
  for (std::size_t i = 0; i < size(); ++i) all[i] = guess(i).width;
  return all;
}

Point Integrand::typical() const {
  constexpr double kOddShare = 0.0618;  // of a width
  Point x;
  for (const Coordinate& each : coordinates_) {
    const RangeLink link(each.range, each.guess.x);
    x.push_back(link.x(kOddShare * each.guess.width / link.unit()));
  }
  return x;
}

std::vector<std::size_t> Integrand::nesting() const {
  std::vector<std::size_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](std::size_t i) {
    return std::pair(depth(parameter(i)), problem_.variables[i].parameter);
  };
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return key(a) < key(b); });
  return order;
}

}  // namespace yudo::integration
