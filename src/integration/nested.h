// An integral over several variables, as one integral inside another. Any number will do, but each
// multiplies the cost by some tens.
#ifndef YUDO_INTEGRATION_NESTED_H
#define YUDO_INTEGRATION_NESTED_H

#include <map>
#include <vector>

#include "integration/integrand.h"

namespace yudo::integration {

// Level 0 is the outermost variable. Each function at a level takes the variables outside it as
// they were last fixed, and integrates out those inside it.
class Nested {
 public:
  Nested(Integrand& integrand, std::vector<std::size_t> order, double tolerance);

  std::size_t depth() const { return order_.size(); }
  std::size_t variable(std::size_t level) const { return order_[level]; }
  void fix(std::size_t level, double x) { x_[order_[level]] = x; }

  Domain domain(std::size_t level);
  LogFunction marginal(std::size_t level);
  Area integrate(std::size_t level, double log_floor, std::vector<DensityTable>* tables = nullptr);

 private:
  void follow_peaks(std::size_t level, Domain& domain);
  Estimate inner(std::size_t level, double x, double log_floor);

  Integrand& integrand_;
  std::vector<std::size_t> order_;
  double tolerance_;
  std::vector<double> x_;
  // For each level, the integrals so far, by the value of the variable outside it.
  std::vector<std::map<double, Area>> areas_;
  std::vector<std::vector<double>> candidates_;  // of the last integral at each level
};

}  // namespace yudo::integration

#endif
