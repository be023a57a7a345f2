#include "inference/scores.h"

#include <algorithm>
#include <iterator>

#include "inference/rows.h"

namespace yudo {
namespace {

// Tails are asked for only where a row needs them, since a custom family may have none.
template <class Real>
std::vector<Real> row_logs(const Family& family, Span<const Real> theta, const Rows& rows) {
  Rows exact;
  std::copy_if(rows.begin(), rows.end(), std::back_inserter(exact),
               [](const Row& row) { return row.is_exact(); });
  std::vector<Real> densities(exact.size());
  family.evaluate(Part::kDensity, theta, Ends(family, exact, &Row::value).right,
                  sizes_of(family, exact), densities);
  std::vector<Real> logs(rows.size());
  if (exact.size() < rows.size()) logs = log_masses(family, theta, rows, &Row::value);
  for (std::size_t i = 0, k = 0; i < rows.size(); ++i) {
    if (rows[i].is_exact()) logs[i] = densities[k++];
  }
  if (std::any_of(rows.begin(), rows.end(), is_truncated)) {
    const std::vector<Real> windows = log_masses(family, theta, rows, &Row::window);
    for (std::size_t i = 0; i < rows.size(); ++i) logs[i] -= windows[i];
  }
  return logs;
}

}  // namespace

std::vector<double> row_scores(const Distribution& law, const Observations& data, std::size_t index,
                               double se) {
  const Family& family = *law.family;
  std::vector<double> scores;
  for_each_stretch(data, family.info(), [&](const Rows& rows) {
    if (family.is_native()) {
      std::vector<Jet> theta(law.theta.begin(), law.theta.end());
      theta[index] = Jet::variable(law.theta[index], 0, se);
      for (const Jet& log : row_logs<Jet>(family, theta, rows)) scores.push_back(log.first[0] / se);
      return;
    }
    const Interval range = family.info().parameters[index].range;
    Point up = law.theta;
    Point down = law.theta;
    const double step = 1e-4 * std::min({se, up[index] - range.lower, range.upper - up[index]});
    up[index] += step;
    down[index] -= step;
    const std::vector<double> high = row_logs<double>(family, up, rows);
    const std::vector<double> low = row_logs<double>(family, down, rows);
    for (std::size_t i = 0; i < rows.size(); ++i)
      scores.push_back((high[i] - low[i]) / (up[index] - down[index]));
  });
  return scores;
}

}  // namespace yudo
