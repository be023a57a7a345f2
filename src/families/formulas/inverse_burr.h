// The inverse Burr distribution, or Dagum: F(x) = (1 + (x / scale)^-shape2)^-shape1.
// See Kleiber and Kotz (2003), Statistical Size Distributions in Economics and Actuarial Sciences,
// chapter 6.
#ifndef YUDO_FAMILIES_FORMULAS_INVERSE_BURR_H
#define YUDO_FAMILIES_FORMULAS_INVERSE_BURR_H

#include "families/burr_form.h"

namespace yudo {

template <class Real>
class InverseBurr : public BurrForm<Real, Tail::kLower> {
 public:
  static FamilyInfo info() {
    FamilyInfo info = InverseBurr::info_as("inverse_burr", {"invburr", "dagum"});
    info.submodels = {{"loglogistic", {{"shape1", 1}, {"shape2", "shape"}}},
                      {"frechet", {{"shape1", kInf}, {"scale", 0}, {"shape2", "shape"}}},
                      {"power_function", {{"shape1", 0}, {"shape2", kInf}, {"scale", "max"}}}};
    return info;
  }

  using BurrForm<Real, Tail::kLower>::BurrForm;

  static KnownMoments moments(double shape1, double shape2, double scale) {
    return with_upper_index(shape2, {InverseBurr::mean(shape1, shape2, scale)});
  }
};

}  // namespace yudo

#endif
