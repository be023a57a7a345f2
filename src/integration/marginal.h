// The distribution of one variable under a normalised integrand, and joint draws from it. The
// integral must be known to converge.
#ifndef YUDO_INTEGRATION_MARGINAL_H
#define YUDO_INTEGRATION_MARGINAL_H

#include <vector>

#include "integration/nested.h"

namespace yudo::integration {

// The nesting that puts one variable outermost, so that the others are integrated out.
Nested with_outermost(Integrand& integrand, std::size_t variable);

// The log of the integrand, and of the outermost variable's marginal, at points that users choose:
// -Inf outside the range, and the limit from inside at an end.
double log_anywhere(Integrand& integrand, Doubles point);
double log_anywhere(Nested& nested, double x);

// The distribution of the variable at one level, given those fixed outside it. Each tail is summed
// from its own end, and quantiles hold down to a probability of 1e-15.
class Marginal {
 public:
  Marginal(Nested& nested, std::size_t level);

  double cdf(double x, Tail tail) const;
  double quantile(double p, Tail tail) const;

 private:
  struct Cell {
    std::size_t table, panel;
    double right_end;  // in x
    double scale;      // from the panel's area to probability
    double below = 0;  // the probability of the cells before it
    double above = 0;  // and of those after it
  };

  double cdf(const Cell& cell, double t, Tail tail) const;

  std::vector<DensityTable> tables_;
  std::vector<Cell> cells_;
};

// Turns independent standard normal scores, a column per variable, into draws. Each variable is a
// quantile of its distribution given the ones before; those distributions are computed on a grid
// and interpolated.
std::vector<double> draw_jointly(Integrand& integrand, Doubles scores);

}  // namespace yudo::integration

#endif
