// The log-likelihood of a regression, whose parameters are its coefficients. The row evaluator
// gives each row's derivatives in its predictors, and weighted cross products of the model matrices
// turn those into the score and the Hessian.
#ifndef YUDO_REGRESSION_REGRESSION_LIKELIHOOD_H
#define YUDO_REGRESSION_REGRESSION_LIKELIHOOD_H

#include <optional>
#include <string>
#include <vector>

#include "likelihood/sample_likelihood.h"
#include "regression/response.h"

namespace yudo {

class RegressionLikelihood final : public LogLikelihood {
 public:
  // There is a name for each coefficient. What the design and the observations refer to must
  // outlive this. Throws InputError if a row breaks a rule.
  RegressionLikelihood(Design design, const Observations& data, std::vector<std::string> names);

  const Design& design() const { return design_; }
  const Response& response() const { return response_; }
  bool is_truncated() const { return !response().data().lower.empty(); }
  const std::vector<std::string>& names() const { return names_; }
  const Decomposition& decomposition(std::size_t k) const { return decompositions_[k]; }
  FreeColumns free_columns(std::size_t k, const Fixed& fixed) const {
    return {decompositions_[k], design_.predictors[k].own(fixed)};
  }

  // The same, with 0 for each free coefficient that is aliased or belongs to no predictor.
  Fixed with_aliased(Fixed fixed) const;
  // The family's parameters where each predictor has its mean.
  Point typical_parameters(Doubles theta) const;

  // Each row's log-likelihood without its weight, after `change` has altered the predictors.
  std::vector<double> row_values(Doubles theta,
                                 const std::function<void(PredictorValues&)>& change) const;
  // Each row's score without its weight: a column for each coefficient.
  void row_scores(Doubles theta, Span<double> out) const;

  const std::vector<Parameter>& parameters() const override { return parameters_; }
  double value(Doubles theta) const override;
  double expand(const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override;
  std::vector<Point> starts(const Fixed& fixed) const override;
  std::vector<double> basis(const Fixed& fixed) const override;
  void move_to(const Fixed& fixed, Point& theta) const override;
  std::vector<std::shared_ptr<const RowBlock>> row_blocks() const override;
  double weight() const override { return response_.weight(); }
  bool is_native() const override { return design_.family->is_native(); }
  bool is_thread_safe() const override { return is_native() && design_.chunks == nullptr; }
  bool has_exact_derivatives() const override { return true; }
  bool may_have_several_maxima() const override;
  double unit(std::size_t index, Doubles theta) const override;
  Interval feasible(std::size_t index, Doubles theta) const override;
  double search_floor(std::size_t index) const override;
  std::vector<double> landmarks(std::size_t index) const override;

 private:
  class Pass;

  EdgeModel edge_model() const { return {design_.submodels, design_.directions}; }
  void decompose(const Predictor& predictor);
  bool is_worth_threads() const;
  Matrix to_working(const Matrix& coefficients) const;
  double link_within(const Predictor& predictor, double parameter, int side) const;

  Design design_, in_log_odds_;
  Response response_;
  std::vector<std::string> names_;
  std::vector<Parameter> parameters_;
  std::vector<Decomposition> decompositions_;
  std::vector<double> means_;         // of the columns
  std::vector<double> mean_offsets_;  // of the predictors
  std::vector<double> spreads_;  // each coefficient's standard error in least squares on one row
  // Without covariates, if a parameter has kinks or jumps. They are in the same places.
  std::optional<Sample> plain_sample_;
  std::optional<SampleLikelihood> plain_;
  mutable std::vector<Point> starts_;
};

}  // namespace yudo

#endif
