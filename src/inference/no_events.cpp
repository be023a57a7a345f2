#include "inference/no_events.h"

#include "likelihood/row_block.h"
#include "likelihood/row_terms.h"

namespace yudo {

// Where the signed root is nearly normal, the rows' changes have a variance of twice the fall. Half
// of that comes from the rows that gain, so their squares add up to the fall.
bool falls_for_want_of_events(const LogLikelihood& likelihood, Doubles top, Doubles lower) {
  constexpr double kMostShare = 0.05;
  double fall = 0;
  double squared_gains = 0;
  for (const auto& block : likelihood.row_blocks()) {
    const Rows& rows = block->rows();
    const Jet change = row_terms(block->family(), block->parameters(lower), rows) -
                       row_terms(block->family(), block->parameters(top), rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double gain = change.value(i);
      fall -= rows[i].weight * gain;
      if (gain > 0) squared_gains += rows[i].weight * gain * gain;
    }
  }
  return squared_gains < kMostShare * fall;
}

}  // namespace yudo
