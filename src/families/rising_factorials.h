// The negative binomial and the beta-binomial are ratios of rising factorials,
// r (r + 1) ... (r + k - 1) = r^k exp(sum of log(1 + j / r) over j < k). So the weight of the
// counts above each j is a sufficient statistic, and for modest counts a short one.
#ifndef YUDO_FAMILIES_RISING_FACTORIALS_H
#define YUDO_FAMILIES_RISING_FACTORIALS_H

#include <numeric>
#include <utility>

#include "families/formula.h"

namespace yudo {

class RisingFactorials {
 public:
  // Whether counts up to `largest` take less time this way than value by value. The terms cancel by
  // a factor of about k log k, which limits k too.
  static bool suit(double largest, const Values& values) {
    return largest <= std::min(2000.0, 100.0 * static_cast<double>(values.count()));
  }

  // From the weight that the sample has on each count, from 0 up.
  explicit RisingFactorials(std::vector<double> weight_on)
      : j_(weight_on.size()), weight_above_(std::move(weight_on)) {
    std::iota(j_.begin(), j_.end(), 0.0);
    double above = 0;
    for (auto weight = weight_above_.rbegin(); weight != weight_above_.rend(); ++weight) {
      above += std::exchange(*weight, above);
      total_count_ += *weight;
    }
  }

  // The weighted sum over the sample of the log rising factorial, less k log r.
  template <class Real>
  Real operator()(const Real& r) const {
    Values terms{j_, weight_above_};
    terms.summary.weight = 1;  // so that the mean is the sum
    return chain(mean_log1p(terms, value_of(r)), log(r));
  }
  double total_count() const { return total_count_; }
  double log_factorials() const { return (*this)(1.0); }

 private:
  std::vector<double> j_, weight_above_;
  double total_count_ = 0;
};

}  // namespace yudo

#endif
