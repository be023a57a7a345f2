// A likelihood times a prior, as a function of its free parameters in the chosen spellings.
#ifndef YUDO_INTEGRATION_INTEGRAND_H
#define YUDO_INTEGRATION_INTEGRAND_H

#include <optional>
#include <string>
#include <vector>

#include "families/family.h"
#include "integration/line.h"
#include "integration/sorted_laplace.h"
#include "mle/optimum.h"

namespace yudo::integration {

constexpr std::size_t kMostByQuadrature = 3;

struct Variable {
  std::string name;
  std::size_t parameter = 0;
  double power = 1;  // the variable is the parameter raised to this: 2 for var, -1 for scale
  Interval box{};
  std::optional<Distribution> prior{};
  double prior_power = 1;  // the prior is a law for the variable raised to this
  // For a moment, the integrand is multiplied by |x - origin|^order.
  double order = 0;
  double origin = 0;
};

struct Problem {
  const LogLikelihood* likelihood = nullptr;
  Fixed fixed;
  std::vector<Variable> variables;
  std::function<double(Doubles)> joint_prior{};  // its log, if there is one
};

class Integrand {
 public:
  explicit Integrand(Problem problem);

  std::size_t size() const { return axes_.size(); }
  const std::string& name(std::size_t i) const { return problem_.variables[i].name; }
  bool has_own_prior(std::size_t i) const { return problem_.variables[i].prior.has_value(); }
  bool is_native() const { return native_; }
  const Problem& problem() const { return problem_; }

  // The log at x, with its rounding error.
  Estimate operator()(Doubles x);

  // What is known of variable i when the others are at x, where NaN stands for any value.
  Line line(std::size_t i, Doubles x);

  // The variable's range, and a point of high likelihood in it, whatever the others are.
  const Range& range(std::size_t i) const { return axes_[i].range; }
  Peak guess(std::size_t i) const { return axes_[i].guess; }

  // How a user's likelihood of several parameters rises from its start; nothing for any other. The
  // first call climbs, and every line() after it has as sites the start and the peaks found.
  const std::optional<Optimum>& newton();

  // The variables in the order in which they are best nested, outermost first.
  std::vector<std::size_t> nesting() const;

 private:
  struct Axis {
    Range range;
    Peak guess;
    std::vector<double> sites, kinks, landmarks;
    double last_x = kNaN;  // outer variables seldom change, so their own factors are kept
    double last_factor = 0;
  };

  Axis describe(const Variable& variable, const std::vector<Point>& starts) const;

  Problem problem_;
  std::optional<SortedLaplace> laplace_;
  std::vector<Axis> axes_;
  Point start_, theta_, partial_;
  double rounding_;
  bool native_;
  std::optional<Optimum> newton_;
  std::size_t evaluations_ = 0;
};

// Points spread over a law: at least one, and first its median and its lowest percentile.
std::vector<double> spread_of(const Distribution& law);

// Whether a law's density has a kink at its median, as the Laplace has.
bool has_central_kink(const Distribution& law);

double log_density(const Distribution& law, double x);

}  // namespace yudo::integration

#endif
