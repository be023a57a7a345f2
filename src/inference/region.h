// The likelihood region: the parameters whose log-likelihood is at least a cutoff. A profile
// interval is the range of some quantity over it.
#ifndef YUDO_INFERENCE_REGION_H
#define YUDO_INFERENCE_REGION_H

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "inference/penalised.h"
#include "inference/scale.h"
#include "mle/optimum.h"

namespace yudo {

class Mixture;

// The spread of a function of the parameters.
struct DeltaMethod {
  double se = 0;         // from the parameters that have standard errors
  double rest = 0;       // roughly, from the other free ones; 0 if it does not depend on them
  double curvature = 0;  // the sizes of its second derivatives in standard errors, added up
};

class Region {
 public:
  // `top` is the maximum over the free parameters. If it is at an edge, it does not end as
  // kMaximum. The likelihood must outlive the region.
  Region(const LogLikelihood& likelihood, Fixed fixed, Optimum top, double cutoff);

  const LogLikelihood& likelihood() const { return likelihood_; }
  // The same to within 1e-5, and in a small region of many rows far quicker: see surrogate.h.
  const LogLikelihood& quick_likelihood() const;
  const Fixed& fixed() const { return fixed_; }
  double top() const { return top_; }
  double cutoff() const { return cutoff_; }
  // Whether a log-likelihood is no higher than the top, as it is everywhere but up a spike.
  bool is_below_top(double value) const { return value <= std::max(top_, ceiling_) + kSlack; }
  bool contains(double value) const { return value > cutoff_ && is_below_top(value); }
  // Takes in another maximum, or a bounded edge. The top rises to an edge of a family whose
  // estimate is a local maximum by convention. Anything else that is higher throws NumericError.
  void include(const Optimum& found);
  // Throws the same if a point above the top leads to such a place, and not up a spike.
  void check_not_above_top(const Optimum& at) const;
  // The part of the region in which one more parameter is fixed, with its maximum.
  Region cross_section(std::size_t index, const Optimum& maximum) const;
  // A point of the region, strictly inside the parameters' ranges: the maximum, if that is one.
  const Optimum& anchor() const { return anchor_; }

  // Whether the maximum lies at an edge where a parameter has this value, or no longer matters.
  bool reaches(std::size_t index, double end) const {
    return estimate_[index] == end || std::isnan(estimate_[index]);
  }

  // Whether the data pin every parameter down so closely that the region has no room for a second
  // mode or a second branch. Each standard error is then under `share` of its natural unit, which
  // by default takes about a thousand observations.
  bool is_small(double share = 0.03) const;
  // Whether the data are so many that no second mode comes near the first, however wide the region.
  bool has_one_mode() const;
  // The mixture whose likelihood this is, or null. Its maxima are many, and each has a copy under
  // every other labelling, so its region is only the part about the estimate.
  const Mixture* mixture() const;
  // How far a mixture's components are out of order, and beyond the limit on their spreads. Its
  // region has only the points where neither is positive, unless the anchor is no such point.
  const std::vector<ParameterFunction>& bounds() const { return bounds_; }
  bool is_within_bounds(Doubles theta) const;
  // For a fit that has seen a higher edge, whatever the size of its sample.
  void expect_other_modes() { expects_other_modes_ = true; }

  // Scales with their origins at the anchor, where the function must lie inside its range.
  Scale scale_of(std::size_t index) const;
  Scale scale_of(const ParameterFunction& function, Interval range) const;

  // At the anchor, by central differences over a share of a standard error.
  DeltaMethod delta_method(const ParameterFunction& function, double share = 1e-4) const;

 private:
  const std::vector<std::pair<Point, Point>>& uncorrelated_steps() const;
  DeltaMethod along_axes(const ParameterFunction& function, double share) const;
  // By which a search may pass a top that lies at an edge, and was only approached.
  static constexpr double kSlack = 1e-3;

  Optimum near_the_edge(Optimum top) const;
  std::optional<Optimum> tethered_to(const std::vector<Point>& starts) const;
  Point towards_the_edge(Point start) const;
  void check_not_higher(const Optimum& found) const;
  double natural_unit(std::size_t index) const;
  double spread(std::size_t index) const;

  const LogLikelihood& likelihood_;
  Fixed fixed_;
  double top_, cutoff_;
  double ceiling_ = -kInf;  // of a cross-section: the top of the whole region
  Point estimate_;
  Optimum anchor_;
  std::vector<ParameterFunction> bounds_;
  mutable std::optional<std::vector<std::pair<Point, Point>>> steps_;
  mutable std::optional<std::shared_ptr<const LogLikelihood>> surrogate_;
  bool expects_other_modes_ = false;
};

}  // namespace yudo

#endif
