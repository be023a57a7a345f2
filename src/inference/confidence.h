// The confidence interval of a parameter or of any function of the parameters. Every interval that
// yudo gives for a fit comes from here.
#ifndef YUDO_INFERENCE_CONFIDENCE_H
#define YUDO_INFERENCE_CONFIDENCE_H

#include <functional>
#include <memory>
#include <optional>

#include "families/family.h"
#include "inference/penalised.h"
#include "mle/optimum.h"

namespace yudo {

// The bindings name these in the same order.
enum class Side { kBoth, kLower, kUpper };
enum class Method { kAdjusted, kProfile, kWald };

struct Confidence {
  double level = 0.95;
  Side side = Side::kBoth;  // with one bound, the other limit is the end of the range
  Method method = Method::kAdjusted;
};

struct Limits {
  double lower, upper;
  Method method;  // kProfile too where an adjustment had no basis, on either side
};

// A family's parameters, from those of a likelihood: a regression's at one row, for example.
using FamilyParameters = std::function<Point(Doubles)>;

// The values that a function takes on the way up the spike of a likelihood at these parameters.
using ValuesOnSpike = std::function<Interval(Doubles)>;

// One object serves many quantities, and keeps the work that they share.
class Intervals {
 public:
  // `top` is the maximum or, if it does not end as kMaximum, the supremum at an edge. The
  // likelihood must outlive this. For `expects_other_modes`, see Region.
  Intervals(const LogLikelihood& likelihood, Fixed fixed, Optimum top, Confidence confidence,
            bool expects_other_modes = false);
  ~Intervals();

  // The estimate or, at a boundary, a point a little inside it.
  const Point& anchor() const;
  const Confidence& confidence() const;

  Limits of_parameter(std::size_t index) const;
  // The function's values lie in `range`, and strictly inside it at the anchor. A limit that is
  // not `wanted` is left at the end of the range, and the other keeps its level.
  Limits of_function(const ParameterFunction& function, Interval range = {},
                     Side wanted = Side::kBoth, const ValuesOnSpike& on_spike = {}) const;
  // For a probability strictly between 0 and 1. `size` is empty or has one entry.
  Limits of_quantile(const Family& family, double p, Doubles size,
                     const FamilyParameters& at = {}) const;

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

// The `top` of a likelihood that has no maximum, but levels off towards an edge or along a ridge.
// Empty if it was not seen to.
std::optional<Optimum> supremum(const LogLikelihood& likelihood, const Fixed& fixed);

}  // namespace yudo

#endif
