// Residuals and new samples of a regression, in which each row has its own distribution.
#ifndef YUDO_REGRESSION_RESAMPLING_H
#define YUDO_REGRESSION_RESAMPLING_H

#include <memory>
#include <vector>

#include "inference/censoring.h"
#include "inference/goodness.h"
#include "inference/transform.h"
#include "regression/fitted_regression.h"

namespace yudo {

// Gives work() each row's number and its parameters of fitted.family(), in order.
void for_each_distribution(const FittedRegression& fitted,
                           const std::function<void(std::size_t, Doubles)>& work);

// The rows that are in use, with their fitted distributions.
class FittedRows {
 public:
  // `family` is the model's, by whose rules the rows are read. `fitted` must outlive this.
  FittedRows(const FittedRegression& fitted, const Family& family, const Observations& data);

  const Rows& rows() const { return rows_; }
  // Where each of them is in the data.
  const std::vector<std::size_t>& positions() const { return positions_; }
  double weight() const;

  std::vector<Transform> transforms() const;
  double distance(Statistic statistic) const;
  // A value within its row's window for each unit of weight, which must be whole.
  void draw(Random& random, Span<double> x) const;
  // Puts 0 or an infinity for each such value that only stands for one, at a boundary.
  void take_limits(Span<double> x) const;

 private:
  Distribution distribution(std::size_t k) const;

  const FittedRegression& fitted_;
  Rows rows_;
  std::vector<std::size_t> positions_;
  std::vector<double> parameters_;  // one row's after another
};

// Fits a regression to samples like its own. They are as Resampler describes, and every row keeps
// its covariates.
class RegressionResampler {
 public:
  using Measure =
      std::function<void(const RegressionLikelihood&, const Observations&, const RegressionFit&)>;

  // All the arguments must outlive this. The weights must be whole numbers.
  RegressionResampler(const RegressionLikelihood& likelihood, const Observations& data,
                      const Fixed& fixed, const FittedRegression& fitted, bool parametric);

  // The number of rows in a sample.
  double length() const { return repeated_ ? rows_.weight() : static_cast<double>(count()); }
  // Throws an Error if the sample has no fit.
  void replicate(Random& random, const Measure& measure) const;

 private:
  std::size_t count() const { return data_.x.size(); }
  void refit(const Design& design, const Observations& data, const Measure& measure) const;
  std::vector<double> draw_weights(Random& random) const;
  OwnedObservations draw_values(Random& random) const;

  const RegressionLikelihood& likelihood_;
  Observations data_;
  const Fixed& fixed_;
  FittedRows rows_;
  std::optional<SelectedRows> repeated_;  // if parametric, each row as often as its weight
  std::unique_ptr<Censoring> censoring_;
};

}  // namespace yudo

#endif
