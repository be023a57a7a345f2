// A regression's checked responses, and their log-likelihoods under given values of the predictors.
// The rows stay in the order of the model matrix, so each block is sorted into kinds by itself.
#ifndef YUDO_REGRESSION_RESPONSE_H
#define YUDO_REGRESSION_RESPONSE_H

#include <array>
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
  bool has_exact() const { return is_complete_ || !groups_[0].positions.empty(); }
  // Blocks start at the multiples of this.
  std::size_t block_rows() const { return block_rows_; }

  // The log-likelihood of each row of a block, without its weight, and 0 if that is 0. Its
  // derivatives, if they are wanted, have a coordinate for each predictor.
  Jet terms(const Design& design, std::size_t first, const PredictorValues& values,
            bool derivatives) const;

 private:
  // The values, or the windows, of one kind.
  struct Group {
    Table rows;
    std::vector<std::uint16_t> positions;  // within their blocks
    std::vector<std::size_t> starts;       // of each block's rows, and then their number
  };

  void sort_rows(const Family& family);
  Jet formula_terms(const Design& design, std::size_t first, const PredictorValues& values,
                    bool derivatives) const;

  Observations data_;
  std::size_t block_rows_;
  double weight_ = 0;
  bool is_complete_ = false;     // every row is an exact value, to be read where it is
  std::array<Group, 8> groups_;  // by Kind: four of values, and then four of windows
};

}  // namespace yudo

#endif
