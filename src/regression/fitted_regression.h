// A regression with its coefficients known: a distribution for each of some rows.
#ifndef YUDO_REGRESSION_FITTED_REGRESSION_H
#define YUDO_REGRESSION_FITTED_REGRESSION_H

#include <vector>

#include "regression/regression_fit.h"

namespace yudo {

class FittedRegression {
 public:
  // The design is of the model as it was fitted, over any rows. Throws InputError if the limit is
  // not one of that model.
  FittedRegression(Design design, const LimitingModel& limit);

  // At a boundary these are a submodel's, or have directions.
  const Design& design() const { return limit_; }
  const Family& family() const { return *limit_.family; }
  const Point& coefficients() const { return coefficients_; }

  // The parameters of family() in at most kMostBlockRows rows, as row_terms() takes them. Where a
  // predictor is infinite, a parameter is at the end of its range if that is a distribution, and
  // otherwise so near it that the distribution is the limit.
  std::vector<Jet> parameters(std::size_t first, std::size_t count) const;
  Point parameters(std::size_t row) const;
  // A quantity of a row's distribution, with 0 or an infinity where it only stands for one.
  double in_the_limit(std::size_t row, double quantity) const;

  // The predictors of the model as it was fitted.
  std::size_t predictor_count() const { return whole_.predictors.size(); }
  // One of them in every row. It may be infinite.
  void linear_predictor(std::size_t k, Span<double> out) const;
  // The power of its parameter that it stands for.
  void linked_parameter(std::size_t k, Span<double> out) const;

 private:
  Design whole_, limit_;
  Point coefficients_;
};

// The family's parameters in one row, under any finite coefficients.
Point parameters_at(const Design& design, std::size_t row, Doubles coefficients);

}  // namespace yudo

#endif
