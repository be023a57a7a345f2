// Some rows of a likelihood, for what needs each row's own terms and not only their total.
#ifndef YUDO_LIKELIHOOD_ROW_BLOCK_H
#define YUDO_LIKELIHOOD_ROW_BLOCK_H

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "likelihood/rows.h"

namespace yudo {

// The likelihood's parameters reach a row through a few coordinates, such as a regression's linear
// predictors. Each parameter moves one coordinate, in proportion.
class RowBlock {
 public:
  // A few hundred rows, each of positive weight.
  RowBlock(const Family& family, Rows rows) : family_(family), rows_(std::move(rows)) {}
  virtual ~RowBlock() = default;

  const Family& family() const { return family_; }
  const Rows& rows() const { return rows_; }

  // The family's parameters, shared or by row, with their derivatives in the coordinates.
  virtual std::vector<Jet> parameters(Doubles theta) const = 0;

  // The coordinate that theta[index] moves, if any, and its slope in theta[index] at each row.
  virtual std::optional<std::size_t> column(std::size_t index, Span<double> slopes) const = 0;

 private:
  const Family& family_;
  Rows rows_;
};

using RowBlocks = std::vector<std::shared_ptr<const RowBlock>>;

// Blocks of rows that share the family's own parameters, each of which is a coordinate.
RowBlocks shared_blocks(const Family& family, const Rows& rows);
RowBlocks shared_blocks(const Family& family, const Observations& data);

}  // namespace yudo

#endif
