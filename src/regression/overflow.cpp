#include "regression/overflow.h"

#include <algorithm>
#include <array>

namespace yudo {

bool overflows(const Design& design, Doubles coefficients) {
  std::array<double, kJetRows> values{};
  ColumnBlock block;
  for (const Predictor& predictor : design.predictors) {
    const InverseLink link = design.inverse_link(predictor);
    const std::size_t rows = predictor.is_constant() ? 1 : design.rows;
    for (std::size_t first = 0; first < rows; first += kJetRows) {
      const Span<double> own(values.data(), std::min(kJetRows, rows - first));
      block.view(predictor.x, first);
      design.predict(predictor, block, predictor.own(coefficients).data(), first, own);
      const auto [least, most] = std::minmax_element(own.begin(), own.end());
      for (const double value : {*least, *most}) {
        if (!design.parameter_of(predictor).admits(link.at(value).value())) return true;
      }
    }
  }
  return false;
}

}  // namespace yudo
