// The modified likelihood root r* = r + log(q / r) / r of Barndorff-Nielsen (1986), where r is the
// signed root of the likelihood-ratio statistic. It is far nearer to a standard normal variable
// than r is. Here both rise with the quantity, so an upper limit is where r* = z. For q, see
// Brazzale, Davison and Reid (2007), Applied Asymptotics, chapter 8.
#ifndef YUDO_INFERENCE_MODIFIED_ROOT_H
#define YUDO_INFERENCE_MODIFIED_ROOT_H

#include <optional>

#include "inference/canonical.h"
#include "inference/profile.h"

namespace yudo {

// An adjustment of fewer standard errors than this may be left out.
constexpr double kNegligibleAdjustment = 0.01;

// What an interval is for.
struct Estimand {
  ParameterFunction function;
  Interval range{};
  std::optional<std::size_t> index{};  // if it is a parameter
};

struct RootSearch {
  double root = kNaN;      // r where r* has the value sought or, failing that, a first estimate
  double quantity = kNaN;  // there, if the search got there
  Point theta{};

  bool has_converged() const { return !std::isnan(quantity); }
};

class ModifiedRoot {
 public:
  // The region is anchored at its maximum. Parameters that are not regular stay at their estimates.
  explicit ModifiedRoot(const Region& whole);

  // Whether the data are so many that r* is within 0.01 of r.
  static bool is_negligible(const Region& region);

  // Solves r* = goal from a point on the profile or, if `start` is empty, from about r = goal.
  RootSearch solve(const Estimand& estimand, double goal, const Point& start) const;

 private:
  class Search;

  // r* - r at a point of the profile. NaN where it has no basis.
  double adjustment(const Estimand& estimand, const Scale& scale, const Point& theta,
                    double root) const;
  Expansion expansion_of(const Estimand& estimand, const Scale& scale, const Coordinates& at) const;
  double log_irregular_factor(const Point& theta) const;

  Fixed fixed_;  // of the whole region
  Region region_;
  Matrix information_;
  std::optional<CanonicalParameter> phi_;
  Determinant at_top_{};  // the factors of q that belong to the maximum
};

}  // namespace yudo

#endif
