// A likelihood times a prior, as a function of its free parameters in the chosen parameterisations.
#ifndef YUDO_INTEGRATION_INTEGRAND_H
#define YUDO_INTEGRATION_INTEGRAND_H

#include <optional>
#include <string>
#include <vector>

#include "families/family.h"
#include "integration/univariate.h"
#include "likelihood/log_likelihood.h"
#include "likelihood/sample.h"

namespace yudo::integration {

constexpr std::size_t kMostByQuadrature = 3;

struct Variable {
  std::string name;
  std::size_t parameter = 0;
  double power = 1;  // the variable is the parameter raised to this: 2 for var, -1 for scale
  Interval box{};
  std::optional<Distribution> prior{};
  double prior_power = 1;  // the prior is a distribution for the variable raised to this
  // For a moment, the integrand is multiplied by |x - origin|^order.
  double order = 0;
  double origin = 0;
};

struct Problem {
  const LogLikelihood* likelihood = nullptr;
  Fixed fixed;
  std::vector<Variable> variables;
  std::function<double(Doubles)> joint_prior{};  // its log, if there is one
  Point estimate{};  // of a fit, if there is one: it may lie on another peak than the start
  // Parameters at which the likelihood gives a number that is not its value, if there are any.
  std::function<bool(Doubles)> is_out_of_reach{};
  // If the model can find one, a direction of the parameters that are free in its argument, in
  // which the likelihood tends to a positive limit. Otherwise empty.
  std::function<Point(const Fixed&)> recession{};
};

// Thrown as soon as the integral is known to be infinite, as a variable tends to `end`.
struct Divergence {
  std::size_t variable;
  double end;
};

class Integrand {
 public:
  explicit Integrand(Problem problem);

  std::size_t size() const { return coordinates_.size(); }
  const std::string& name(std::size_t i) const { return problem_.variables[i].name; }
  bool has_own_prior(std::size_t i) const { return problem_.variables[i].prior.has_value(); }
  bool is_native() const { return native_; }
  const Problem& problem() const { return problem_; }

  // The log at x, with its rounding error; and the log of all its factors but the likelihood.
  Estimate operator()(Doubles x);
  double log_prior(Doubles x);
  // The integrand as a function of variable i, with the others at x.
  LogFunction slice(std::size_t i, Point x) {
    return [this, i, x](double value, double /*log_floor*/) mutable {
      x[i] = value;
      return (*this)(x);
    };
  }

  // From the variables to all the model's parameters, and back.
  Point parameters_at(Doubles x) const;
  Point variables_at(Doubles theta) const;
  const Point& start() const { return start_; }
  const Parameter& parameter(std::size_t i) const {
    return problem_.likelihood->parameters()[problem_.variables[i].parameter];
  }

  // What is known of variable i when the others are at x, where NaN stands for any value.
  Domain domain(std::size_t i, Doubles x);

  // The variable's range, and a point of high likelihood in it, whatever the others are.
  const Range& range(std::size_t i) const { return coordinates_[i].range; }
  Peak guess(std::size_t i) const { return coordinates_[i].guess; }
  std::vector<double> widths() const;  // of all the guesses

  // A point near the guess that is no special one, such as a tied observation.
  Point typical() const;

  // A value of variable i at which a search has found a peak, for every later domain().
  void add_candidate(std::size_t i, double x) { coordinates_[i].candidates.push_back(x); }

  // The variables in the order in which they are best nested, outermost first.
  std::vector<std::size_t> nesting() const;

 private:
  struct Coordinate {
    Range range;
    Peak guess;
    std::vector<double> candidates, kinks, landmarks;
    double last_x = kNaN;  // outer variables seldom change, so their own factors are kept
    double last_factor = 0;
  };

  Coordinate describe(const Variable& variable, const std::vector<Point>& starts) const;

  Problem problem_;
  std::function<double(Doubles)> sorted_likelihood_;  // see FamilyInfo
  std::vector<Coordinate> coordinates_;
  Point start_, theta_;
  double rounding_;
  bool native_;
  std::size_t evaluations_ = 0;
};

// Points spread over a distribution: at least one, and first its median and its lowest percentile.
std::vector<double> spread_of(const Distribution& distribution);

// Where a density may have a kink, in order: at the values of its irregular parameters.
std::vector<double> kinks_of(const Distribution& distribution);

// The sample that a likelihood is of, or null.
const Sample* sample_of(const LogLikelihood& likelihood);

double log_density(const Distribution& distribution, double x);

}  // namespace yudo::integration

#endif
