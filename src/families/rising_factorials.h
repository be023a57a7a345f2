// The negative binomial and the beta-binomial are ratios of rising factorials,
// r (r + 1) ... (r + k - 1) = r^k exp(sum of log(1 + j / r) over j < k). Over a sample of modest
// counts, those logs collect into one short vector sum, with a term for each j.
#ifndef YUDO_FAMILIES_RISING_FACTORIALS_H
#define YUDO_FAMILIES_RISING_FACTORIALS_H

#include <optional>
#include <vector>

#include "families/sums.h"

namespace yudo {

class RisingFactorials {
 public:
  // Whether counts up to `largest` take less time this way than value by value. The terms cancel by
  // a factor of about k log k, which limits k too.
  static bool suit(double largest, const Values& values) {
    return largest <= std::min(2000.0, 100.0 * static_cast<double>(values.count()));
  }

  // From the weight that the sample has on each count, from 0 up.
  explicit RisingFactorials(std::vector<double> weight_on);

  // The weighted sum over the sample of the log rising factorial, less k log r.
  template <class Real>
  Real operator()(const Real& r) const {
    return (*logs_)(Real(0), r);
  }
  double total_count() const { return total_count_; }
  double log_factorials() const { return (*this)(1.0); }

 private:
  Table weight_above_;
  std::optional<StandardSum> logs_;
  double total_count_ = 0;
};

}  // namespace yudo

#endif
