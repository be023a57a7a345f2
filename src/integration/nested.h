// Integrals over up to three variables, as one integral inside another.
#ifndef YUDO_INTEGRATION_NESTED_H
#define YUDO_INTEGRATION_NESTED_H

#include <map>
#include <vector>

#include "integration/integrand.h"

namespace yudo::integration {

// Thrown as soon as the integral is known to be infinite towards one end of a variable's range.
struct Divergence {
  std::size_t variable;
  Side side;
  double end;
};

// Level 0 is the outermost variable. Each function at a level takes the variables outside it as
// they were last held, and integrates out those inside it.
class Nested {
 public:
  Nested(Integrand& integrand, std::vector<std::size_t> order, double tolerance);

  std::size_t depth() const { return order_.size(); }
  std::size_t variable(std::size_t level) const { return order_[level]; }
  void hold(std::size_t level, double x) { x_[order_[level]] = x; }

  Line line(std::size_t level);
  LogFunction marginal(std::size_t level);
  Area integrate(std::size_t level, double log_floor, std::vector<PieceTable>* tables = nullptr);

 private:
  void follow_peaks(std::size_t level, Line& line);
  Estimate inner(std::size_t level, double x, double log_floor);

  Integrand& integrand_;
  std::vector<std::size_t> order_;
  double tolerance_;
  std::vector<double> x_;
  // For each level, the integrals so far, by the value of the variable outside it.
  std::vector<std::map<double, Area>> areas_;
  std::vector<std::vector<double>> sites_;  // of the last line at each level
};

}  // namespace yudo::integration

#endif
