// What a regression says of each row's distribution: a family, and a linear predictor for each of
// its parameters that is not fixed.
#ifndef YUDO_REGRESSION_DESIGN_H
#define YUDO_REGRESSION_DESIGN_H

#include <string>
#include <vector>

#include "families/family.h"
#include "kernels/inverse_link.h"
#include "likelihood/chunks.h"
#include "likelihood/observations.h"
#include "regression/model_matrix.h"

namespace yudo {

// The link of a parameter's power equals x times the coefficients, plus the offset.
struct Predictor {
  std::size_t parameter;
  double power;
  LinkKind link;
  ModelMatrix x;
  Doubles offset;     // one for each row, or none
  std::size_t first;  // the position of its first coefficient among all of them

  // Its own part of a value for every coefficient.
  Doubles own(Doubles all) const { return all.subspan(first, x.width()); }
  // Its value in one row, given every coefficient.
  double at(std::size_t row, Doubles coefficients) const;
  bool is_constant() const { return x.width() == 1 && x.columns[0] == nullptr && offset.empty(); }
  // A value so far out that the distribution is its limit, to rounding.
  double far() const { return link == LinkKind::kIdentity ? 1e100 : 200; }
};

// A value for each predictor in each row of a block, or one for all the rows.
using PredictorValues = std::vector<std::vector<double>>;

struct Design {
  const Family* family;
  Fixed fixed;  // of the family's parameters
  std::vector<Predictor> predictors;
  std::size_t rows;
  // In a limiting model, the directions in which the coefficients have gone to infinity, each one
  // infinitely faster than the next.
  std::vector<Point> directions{};
  std::vector<std::string> submodels{};  // that lead from the user's family to this one
  const Chunks* chunks = nullptr;        // if the rows are only their coreset

  const Parameter& parameter_of(const Predictor& predictor) const {
    return family->info().parameters[predictor.parameter];
  }
  // The one that has this coefficient. Null if a submodel has no use for it.
  const Predictor* predictor_at(std::size_t index) const;
  InverseLink inverse_link(const Predictor& predictor) const;
  // The predictor at which the parameter has this value.
  double link(const Predictor& predictor, double parameter) const;

  // Whether the directions take a row's predictor to -Inf (-1), to Inf (1) or to neither (0).
  int edge(const Predictor& predictor, std::size_t row) const;
  // A block's values of a predictor, from its columns there and their coefficients. Infinite ones
  // are far().
  void predict(const Predictor& predictor, const ColumnBlock& block, const double* coefficients,
               std::size_t first, Span<double> out) const;
  // The parameter that they give, with derivatives in the coordinate, if there is one. It stays
  // within its range, and is empty if any of them is NaN.
  std::optional<Jet> parameter(const Predictor& predictor, Doubles values,
                               std::optional<std::size_t> coordinate) const;
};

// The same likelihood, by way of the log odds if the family has a formula in them.
Design in_log_odds(Design design);

// A row's combination of the columns, or 0 if that is only rounding error.
double combination(const ModelMatrix& x, std::size_t row, Doubles coefficients);

// The design under a submodel at an edge of the family, with the same coefficients in the same
// places. Empty if the covariates or the fixed parameters rule that edge out.
struct SubmodelDesign {
  Design design;
  std::vector<Point> directions;  // one for each intercept that is infinite there
};
std::optional<SubmodelDesign> at_submodel(const Design& design, const Submodel& submodel,
                                          std::size_t coefficients);

// The design of a coreset, as if its rows were all the data.
inline Design without_chunks(Design design) {
  design.chunks = nullptr;
  return design;
}

// Some rows of a regression, with their own storage.
class SelectedRows {
 public:
  SelectedRows(const Design& design, const Observations& data, std::vector<std::size_t> rows);
  SelectedRows(const SelectedRows&) = delete;
  SelectedRows& operator=(const SelectedRows&) = delete;

  const Design& design() const { return design_; }
  Observations data() const { return data_.view(); }

 private:
  std::vector<std::vector<double>> columns_;
  Design design_;
  OwnedObservations data_;
};

}  // namespace yudo

#endif
