// Local searches of a log-likelihood, in terms of its parameters. None of them throws for want of
// a maximum: each says how it ended.
#ifndef YUDO_MLE_OPTIMUM_H
#define YUDO_MLE_OPTIMUM_H

#include <cmath>
#include <functional>
#include <vector>

#include "likelihood/log_likelihood.h"

namespace yudo {

enum class Termination {
  kMaximum,    // verified by score and curvature
  kLevelsOff,  // rises towards an edge, to a limit
  kUnbounded,  // rises towards an edge, with no sign of a limit
  kCornered,   // rises as an end of the support closes in on an observation
  kFlat,       // the data do not identify the parameters
  kStalled,    // none of these could be shown
};

// Standard errors and correlations are kept apart because a covariance can overflow.
struct Uncertainty {
  std::vector<double> se;           // for each parameter; NaN if it is fixed or not regular
  std::vector<double> correlation;  // a square matrix over all the parameters

  static Uncertainty unknown(std::size_t count) {
    return {std::vector<double>(count, kNaN), std::vector<double>(count * count, kNaN)};
  }
};

struct Optimum {
  Termination termination = Termination::kStalled;
  Point theta;  // the highest point reached
  double value = -kInf;
  // Short of a maximum, whether each parameter falls (-1), stays (0) or rises (1) on the way to the
  // edge or along the flat.
  std::vector<int> heading{};
  Uncertainty uncertainty{};  // at a maximum

  bool is_maximum() const { return termination == Termination::kMaximum; }
  bool levels_off() const { return termination == Termination::kLevelsOff; }
  bool is_unbounded() const { return termination == Termination::kUnbounded; }
  bool is_stalled() const { return termination == Termination::kStalled; }
};

// Shares of a log-likelihood's terms within which two values are level.
constexpr double kLevelRounding = 1e-14;  // the same sum, at points a rounding error apart
constexpr double kLevel = 1e-10;          // what Newton's method may leave of a rise
constexpr double kLevelMaxima = 1e-9;     // the same, where derivatives are differences
constexpr double kLevelLimits = 1e-8;     // a limit, and a search that ended on the way to it
constexpr double kLevelEdges = 1e-5;      // two such searches, which stop sooner or later by chance

// Log-likelihoods this close to `value` are level with it.
inline double tolerance(const LogLikelihood& likelihood, double value, double share = kLevel) {
  return std::isfinite(value) ? share * (std::abs(value) + likelihood.weight()) : 0;
}

// The highest of the searches that are chosen, or null. Of level ones, it is the first.
template <class Optima, class Chosen>
auto* highest_of(const LogLikelihood& likelihood, Optima& optima, Chosen chosen, double share = 0) {
  decltype(optima.data()) best = nullptr;
  for (auto& each : optima) {
    const double clear = each.value - tolerance(likelihood, each.value, share);
    if (std::invoke(chosen, each) && (best == nullptr || clear > best->value)) best = &each;
  }
  return best;
}

inline std::ptrdiff_t count_free(const Fixed& fixed) {
  return std::count_if(fixed.begin(), fixed.end(), is_free);
}

// A parameter's range, cut off at its search floor unless `value` is already below that.
Interval searched_range(const LogLikelihood& likelihood, std::size_t index, double value);

// Whether it ends at a parameter's search floor, past which the likelihood is unbounded.
bool heads_for_search_floor(const LogLikelihood& likelihood, const Optimum& optimum);

// Whether the likelihood has kinks or jumps in any free parameter.
bool has_free_kinks(const LogLikelihood& likelihood, const Fixed& fixed);

// Newton's method on the free parameters, which are taken to be smooth. `start` has every
// parameter, and need not be a point at which the data are possible. For `asymptote`, see
// newton_maximise().
Optimum optimise(const LogLikelihood& likelihood, Point start, const Fixed& fixed,
                 double asymptote = kNaN);

// The same, for free parameters of any kind.
Optimum optimise_over_kinks(const LogLikelihood& likelihood, Point start, const Fixed& fixed,
                            double asymptote = kNaN);

// A point within about 0.001 of the same local maximum, at a fraction of the cost. It is not
// verified, and it stops short of an edge, where the likelihood still has a slope to follow.
Optimum improve(const LogLikelihood& likelihood, Point start, const Fixed& fixed);

// Searches from each start that is promising enough for a sample of this many observations, the
// highest first. With Inf, every start is promising.
std::vector<Optimum> optimise_from_each(const LogLikelihood& likelihood, std::vector<Point> starts,
                                        const Fixed& fixed, double observations,
                                        double asymptote = kNaN);

}  // namespace yudo

#endif
