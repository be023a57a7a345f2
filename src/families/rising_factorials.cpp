#include "families/rising_factorials.h"

#include <numeric>
#include <utility>

namespace yudo {

RisingFactorials::RisingFactorials(std::vector<double> weight_on) {
  double above = 0;
  for (auto weight = weight_on.rbegin(); weight != weight_on.rend(); ++weight) {
    above += std::exchange(*weight, above);
    total_count_ += *weight;
  }
  weight_above_.x.resize(weight_on.size());
  std::iota(weight_above_.x.begin(), weight_above_.x.end(), 0.0);
  weight_above_.weights = std::move(weight_on);
  Values values = weight_above_.view();
  values.summary = {total_count_, 0, weight_above_.x.back()};
  logs_ = StandardSum::of<standard::Log1p>(values);
}

}  // namespace yudo
