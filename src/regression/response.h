// A regression's checked responses, and their log-likelihoods under given values of the predictors.
// The rows stay in the order of the model matrix, so each kind remembers where its rows are.
#ifndef YUDO_REGRESSION_RESPONSE_H
#define YUDO_REGRESSION_RESPONSE_H

#include <cstdint>
#include <vector>

#include "regression/design.h"

namespace yudo {

class Response {
 public:
  // Throws InputError at the first row that breaks a rule. The observations must outlive this.
  Response(const Family& family, const Observations& data);

  const Observations& data() const { return data_; }
  double weight() const { return weight_; }
  bool has_exact() const { return has_exact_; }
  // Blocks start at the multiples of this.
  std::size_t block_rows() const { return block_rows_; }

  // The log-likelihood of each row of a block, without its weight, and 0 if that is 0. Its
  // derivatives, if they are wanted, have a coordinate for each predictor.
  Jet terms(const Design& design, std::size_t first, const PredictorValues& values,
            bool derivatives) const;

 private:
  // The values of one kind, or the windows, whose terms are subtracted.
  struct Group {
    Table rows;
    std::vector<std::uint32_t> positions;
    bool is_of_windows;
  };

  void sort_rows(const Family& family);
  Jet formula_terms(const Design& design, std::size_t first, const PredictorValues& values,
                    bool derivatives) const;

  Observations data_;
  std::size_t block_rows_;
  double weight_ = 0;
  bool is_complete_ = false;  // every row is an exact value, to be read where it is
  bool has_exact_ = true;
  std::vector<Group> groups_;
};

}  // namespace yudo

#endif
