// A cheap global search of a log-likelihood, for all that lies above a cutoff. It traces the
// profile of each parameter in rough steps, as Bates and Watts (1988, chapter 6) do, and goes on
// below the cutoff in case the profile rises again. Each new maximum is traced from in its turn.
// A fit takes the maxima, and an interval starts its searches from the points.
#ifndef YUDO_MLE_EXPLORATION_H
#define YUDO_MLE_EXPLORATION_H

#include <map>
#include <vector>

#include "mle/optimum.h"
#include "numerics/link.h"

namespace yudo {

// On a link scale, a factor of 1e5 from the centre. A profile that is level there stays level.
constexpr double kHorizon = 12;

// In a larger, complete sample, no single value makes a mode or a bulge in the region of its own.
constexpr double kTinySample = 25;

// Successive points above the cutoff, along which one parameter moves in one direction.
struct Trace {
  std::size_t index;
  std::vector<Point> points{};
  std::vector<double> distances{};  // that the parameter has moved, on its link scale
  bool is_endless = false;          // whether it stays above the cutoff to the end of the range
};

// Whether a search has run towards a point at which the likelihood is unbounded, as opposed to a
// maximum or a bounded edge. `top` is the highest log-likelihood among those, and `se` is as below.
bool is_spike(const LogLikelihood& likelihood, const Optimum& optimum, double top, Doubles se);

// Whether a search of a user's likelihood ended on a pole, where the value is only as high as
// rounding allows. `se` holds the standard errors at the maximum, or NaN.
bool is_on_pole(const LogLikelihood& likelihood, const Optimum& optimum, Doubles se);

// How far the log-likelihood may fall between two maxima of about the same height.
inline double valley_depth(const LogLikelihood& likelihood) {
  return 10 + 0.1 * likelihood.weight();
}

class Exploration {
 public:
  // Starts from `centre`, which is strictly inside the parameters' ranges and at or near a maximum.
  // A trace ends `depth` below the cutoff. For `asymptote`, see newton_maximise(). The likelihood
  // must outlive this.
  Exploration(const LogLikelihood& likelihood, Fixed fixed, const Optimum& centre, double cutoff,
              double depth, double asymptote = kNaN);

  // Goes on from the end of another search, if that is new.
  void add(const Optimum& found) { add(found, found); }
  // Traces across each trace so far, at each of its points, to find the outline of the region.
  void add_cross_sections();

  // The distinct local maxima and bounded edges above the cutoff.
  const std::vector<Optimum>& maxima() const { return maxima_; }
  // Spikes that a trace reached with no step below the cutoff.
  const std::vector<Optimum>& nearby_spikes() const { return nearby_spikes_; }
  const std::vector<Trace>& traces() const { return traces_; }
  // The greatest difference in any parameter, on its link scale. Far out, all values count as one.
  double distance(const Point& a, const Point& b) const;
  // Whether a point is on the slope of a spike. A rough step can land there across a gap in the
  // region.
  bool leads_to_spike(const Point& theta) const;
  // Whether a location is so far from the centre that the log-likelihood has lost its digits.
  bool is_too_far(const Point& theta) const;

 private:
  class Tracer;

  void add(const Optimum& found, const Optimum& from);
  bool is_spike(const Optimum& found) const;
  // Whether a scale has become so small that the family is its limit there, to the last digit.
  bool is_at_limit(const Point& theta) const;
  void trace_from(const Optimum& from, const Fixed& fixed, double depth);

  const LogLikelihood& likelihood_;
  Fixed fixed_;
  double top_, cutoff_, depth_, asymptote_;
  std::vector<Link> links_;
  std::vector<Optimum> maxima_, nearby_spikes_;
  std::vector<Trace> traces_;
  std::vector<std::size_t> vanishing_;  // the parameters that are 0 in a limit of the family
  std::size_t edges_left_;              // to trace from
  bool has_met_spike_ = false;
  mutable std::map<Point, bool> leads_to_spike_;
};

}  // namespace yudo

#endif
