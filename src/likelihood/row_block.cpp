#include "likelihood/row_block.h"

#include <algorithm>

namespace yudo {
namespace {

class SharedBlock final : public RowBlock {
 public:
  using RowBlock::RowBlock;

  std::vector<Jet> parameters(Doubles theta) const override {
    std::vector<Jet> jets;
    jets.reserve(theta.size());
    for (std::size_t k = 0; k < theta.size(); ++k) jets.push_back(Jet::variable(theta[k], k));
    return jets;
  }

  std::optional<std::size_t> column(std::size_t index, Span<double> slopes) const override {
    std::fill(slopes.begin(), slopes.end(), 1);
    return index;
  }
};

}  // namespace

RowBlocks shared_blocks(const Family& family, const Rows& rows) {
  const std::size_t most = family.is_native() ? kJetRows : kRowsAtOnce;  // each block calls R
  RowBlocks blocks;
  for (std::size_t first = 0; first < rows.size(); first += most) {
    const Row* begin = rows.data() + first;
    blocks.push_back(std::make_shared<SharedBlock>(
        family, Rows(begin, begin + std::min(most, rows.size() - first))));
  }
  return blocks;
}

RowBlocks shared_blocks(const Family& family, const Observations& data) {
  const bool is_worth_pooling = family.info().support.discrete || !family.is_native();
  return shared_blocks(family,
                       (is_worth_pooling ? pooled_rows : checked_rows)(data, family.info()));
}

}  // namespace yudo
