// The Burr distribution of type XII: 1 - F(x) = (1 + (x / scale)^shape2)^-shape1.
// See Kleiber and Kotz (2003), Statistical Size Distributions in Economics and Actuarial Sciences,
// chapter 6.
#ifndef YUDO_FAMILIES_FORMULAS_BURR_H
#define YUDO_FAMILIES_FORMULAS_BURR_H

#include "families/burr_form.h"

namespace yudo {

template <class Real>
class Burr : public BurrForm<Real, Tail::kUpper> {
 public:
  static FamilyInfo info() {
    FamilyInfo info = Burr::info_as("burr", {"burr12", "singh_maddala"});
    info.submodels = {{"loglogistic", {{"shape1", 1}, {"shape2", "shape"}}},
                      {"lomax", {{"shape2", 1}, {"shape1", "shape"}}},
                      {"weibull", {{"shape1", kInf}, {"scale", kInf}, {"shape2", "shape"}}},
                      {"pareto", {{"shape1", 0}, {"shape2", kInf}, {"scale", "min"}}}};
    return info;
  }

  using BurrForm<Real, Tail::kUpper>::BurrForm;

  static KnownMoments moments(double shape1, double shape2, double scale) {
    return with_upper_index(shape1 * shape2, {Burr::mean(shape1, shape2, scale)});
  }
};

}  // namespace yudo

#endif
