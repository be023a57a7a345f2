// Whether the functions of a user's family describe one distribution.
#ifndef YUDO_FAMILIES_CUSTOM_CHECK_H
#define YUDO_FAMILIES_CUSTOM_CHECK_H

#include <string>
#include <vector>

#include "families/custom_family.h"

namespace yudo {

// What is wrong with the family at `theta`, as the end of a sentence, or nothing if no fault can be
// shown. The data say where to look: their exact `values`, and the `limits` of censored ones.
//
// With no cdf, the density and its atoms must total 1. With a cdf the two must agree, and then that
// may jump, or end below 1. A quantile function must invert the cdf.
std::string find_fault(const CustomFamily& family, Doubles theta, std::vector<double> values,
                       const std::vector<double>& limits);

}  // namespace yudo

#endif
