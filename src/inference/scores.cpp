#include "inference/scores.h"

#include <algorithm>

#include "likelihood/row_terms.h"

namespace yudo {
std::vector<double> row_scores(const Distribution& distribution, const Observations& data,
                               std::size_t index, double se) {
  const Family& family = *distribution.family;
  std::vector<double> scores;
  for_each_stretch(data, family.info(), [&](const Rows& rows) {
    if (family.has_exact_derivatives()) {
      auto theta = constants(distribution.theta);
      theta[index] = Jet::variable(distribution.theta[index], 0, se);
      const Jet logs = row_terms(family, theta, rows);
      for (std::size_t i = 0; i < rows.size(); ++i) scores.push_back(logs.slope(0, i) / se);
      return;
    }
    const Interval range = family.info().parameters[index].range;
    Point up = distribution.theta;
    Point down = distribution.theta;
    constexpr double kShare = 1e-4;  // a central difference then has about 8 digits
    const double step = kShare * std::min({se, up[index] - range.lower, range.upper - up[index]});
    up[index] += step;
    down[index] -= step;
    const Jet change =
        row_terms(family, constants(up), rows) - row_terms(family, constants(down), rows);
    for (const double rise : change.values()) scores.push_back(rise / (up[index] - down[index]));
  });
  return scores;
}

}  // namespace yudo
