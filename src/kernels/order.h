// What needs the values' order: medians, and a sorted sketch for starting values.
#ifndef YUDO_KERNELS_ORDER_H
#define YUDO_KERNELS_ORDER_H

#include <vector>

#include "kernels/values.h"

namespace yudo {

struct Weighted {
  double x, weight;
  bool operator<(const Weighted& other) const { return x < other.x; }
};

// `wanted` of the positions 0, ..., count - 1: one from each equal stretch, at an irregular offset
// so that neither sorted nor periodic data mislead.
std::vector<std::size_t> spread_positions(std::size_t count, std::size_t wanted);

// The weighted median, in linear time. Where the weight divides exactly, the midpoint.
double median(const Values& values);

// At most a few hundred sorted values that stand for all of them.
class Sketch {
 public:
  explicit Sketch(const Values& values);

  const std::vector<double>& sorted() const { return sorted_; }
  double quantile(double p) const;
  // The narrowest interval that holds this share of the values, and at least two of them.
  Interval shortest(double share) const;
  // Half the interquartile range or, where ties make that 0, some positive spread.
  double spread() const;

 private:
  std::vector<double> sorted_;
  double sd_;
};

}  // namespace yudo

#endif
