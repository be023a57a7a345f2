#include "mle/groups.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "mle/fit.h"
#include "numerics/errors.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

Observations slice(Observations data, std::size_t first, std::size_t count) {
  for (Doubles* each : {&data.right, &data.size, &data.weights, &data.lower, &data.upper}) {
    if (each->size() == data.x.size()) *each = each->subspan(first, count);
  }
  data.x = data.x.subspan(first, count);
  return data;
}

// The weight of the rows that are not missing, whether or not they break a rule.
double weight_present(const Observations& data) {
  double total = 0;
  for (std::size_t i = 0; i < data.x.size(); ++i) {
    if (!std::isnan(data.x[i]) || !std::isnan(entry(data.right, i, kNaN)))
      total += std::max(unless_missing(entry(data.weights, i, 1), 0), 0.0);
  }
  return total;
}

void fit_one(const Family& family, const Observations& data, const Fixed& fixed, std::size_t group,
             GroupFits& fits) {
  try {
    const Sample sample(family, data);
    Fit fit = maximise(sample, fixed);
    fits.weight[group] = sample.weight();
    fits.log_likelihood[group] = fit.log_likelihood;
    for (std::size_t k = 0; k < fixed.size(); ++k) {
      fits.estimate[k][group] = fit.estimate[k];
      fits.se[k][group] = fit.uncertainty.se[k];
    }
    fits.reason[group] = std::move(fit.edge);
  } catch (const Error& error) {
    fits.weight[group] = weight_present(data);
    fits.failure[group] = error.kind();
    fits.reason[group] = error.what();
  }
}

}  // namespace

GroupFits fit_groups(const Family& family, const Observations& data, const Grouping& grouping,
                     const Fixed& fixed) {
  const std::size_t groups = grouping.ends.size();
  const std::vector<double> unknown(groups, kNaN);
  const std::vector<std::vector<double>> table(fixed.size(), unknown);
  GroupFits fits{unknown,
                 unknown,
                 table,
                 table,
                 std::vector<const char*>(groups),
                 std::vector<std::string>(groups)};
  constexpr std::size_t kRowsWorthAThread = 5000;  // where each fit costs as much as 20 more rows
  // A lone group is left to use the threads itself.
  const bool threaded =
      family.is_thread_safe() && groups > 1 && 20 * groups + data.x.size() > kRowsWorthAThread;
  // Neighbouring groups go to one thread, so that two do not write to the same cache lines.
  const std::size_t batch = std::clamp<std::size_t>(groups / 256, 1, 64);
  parallel_for((groups + batch - 1) / batch, threaded, [&](std::size_t task) {
    for (std::size_t g = task * batch; g < std::min(groups, (task + 1) * batch); ++g) {
      const auto first = static_cast<std::size_t>(g == 0 ? 0 : grouping.ends[g - 1]);
      const std::size_t count = static_cast<std::size_t>(grouping.ends[g]) - first;
      const Span<const int> rows =
          grouping.rows.empty() ? grouping.rows : grouping.rows.subspan(first, count);
      const auto row = [&](std::size_t i) { return static_cast<std::size_t>(rows[i] - 1); };
      // Rows that follow one another are read in place.
      if (rows.empty() || row(count - 1) - row(0) == count - 1) {
        Observations in_place = slice(data, rows.empty() ? first : row(0), count);
        if (!rows.empty()) in_place.first_position = row(0);
        fit_one(family, in_place, fixed, g, fits);
        continue;
      }
      std::vector<std::size_t> scattered(count);
      for (std::size_t i = 0; i < count; ++i) scattered[i] = row(i);
      fit_one(family, select_rows(data, std::move(scattered)).view(), fixed, g, fits);
    }
  });
  return fits;
}

}  // namespace yudo
