// The one extra statistic of a family of positive values that needs the mean of their logs.
#ifndef YUDO_FAMILIES_MEAN_LOG_H
#define YUDO_FAMILIES_MEAN_LOG_H

#include "families/formula.h"

namespace yudo {

struct WithMeanLog : Formula<1> {
  static constexpr bool kSufficient = true;
  enum Extra { kMeanLog };
  static void summarise(const Values& values, Summary& data) {
    data.extra[kMeanLog] = mean_log_ratio(values, 1);
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    whole.extra[kMeanLog] =
        mean_over(parts, whole, [](const Summary& part) { return part.extra[kMeanLog]; });
  }
};

}  // namespace yudo

#endif
