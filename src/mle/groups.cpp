#include "mle/groups.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>
#include <utility>

#include "mle/fit.h"
#include "numerics/errors.h"
#include "numerics/memory.h"
#include "numerics/radix_sort.h"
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

void write_fit(const Fit& fit, double weight, std::size_t group, const GroupFits& fits) {
  fits.weight[group] = weight;
  fits.log_likelihood[group] = fit.log_likelihood;
  for (std::size_t k = 0; k < fit.estimate.size(); ++k) {
    fits.estimate[k][group] = fit.estimate[k];
    fits.se[k][group] = fit.uncertainty.se[k];
  }
}

std::optional<Remark> fit_one(const Family& family, const Observations& data, const Fixed& fixed,
                              std::size_t group, const GroupFits& fits) {
  try {
    const Sample sample(family, data);
    Fit fit = maximise(sample, fixed);
    write_fit(fit, sample.weight(), group, fits);
    if (fit.edge.empty()) return {};
    return Remark{group, nullptr, std::move(fit.edge)};
  } catch (const Error& error) {
    const Fit none{Point(fixed.size(), kNaN), kNaN, Uncertainty::unknown(fixed.size())};
    write_fit(none, weight_present(data), group, fits);
    return Remark{group, error.kind(), error.what()};
  }
}

std::optional<Remark> fit_group(const Family& family, const Observations& data,
                                const Grouping& grouping, const Fixed& fixed, std::size_t group,
                                const GroupFits& fits) {
  const auto first = static_cast<std::size_t>(group == 0 ? 0 : grouping.ends[group - 1]);
  const std::size_t count = static_cast<std::size_t>(grouping.ends[group]) - first;
  const Span<const int> rows =
      grouping.rows.empty() ? grouping.rows : grouping.rows.subspan(first, count);
  const auto row = [&](std::size_t i) { return static_cast<std::size_t>(rows[i] - 1); };
  // Rows that follow one another are read in place.
  if (rows.empty() || row(count - 1) - row(0) == count - 1) {
    Observations in_place = slice(data, rows.empty() ? first : row(0), count);
    if (!rows.empty()) in_place.first_position = row(0);
    return fit_one(family, in_place, fixed, group, fits);
  }
  std::vector<std::size_t> scattered(count);
  for (std::size_t i = 0; i < count; ++i) scattered[i] = row(i);
  return fit_one(family, select_rows(data, std::move(scattered)).view(), fixed, group, fits);
}

}  // namespace

std::vector<int> group_rows(const std::vector<LabelKey>& labels, Span<int> rows) {
  struct Labelled {
    std::uint64_t key;
    std::size_t row;
  };
  std::vector<Labelled> items;
  reserve_long(items, rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    poll_at(i);
    items.push_back({labels.back()(i), i});
  }
  // The sort is stable, so the label that is sorted last comes first.
  for (auto label = labels.rbegin(); label != labels.rend(); ++label) {
    for (std::size_t i = 0; label != labels.rbegin() && i < items.size(); ++i) {
      poll_at(i);
      items[i].key = (*label)(items[i].row);
    }
    radix_sort(items, [](const Labelled& item) { return item.key; });
  }
  std::vector<int> ends;
  for (std::size_t i = 0; i < items.size(); ++i) {
    poll_at(i);
    rows[i] = static_cast<int>(items[i].row + 1);
    const auto differs = [&](const LabelKey& label) {
      return label(items[i].row) != label(items[i + 1].row);
    };
    if (i + 1 == items.size() || items[i].key != items[i + 1].key ||
        std::any_of(labels.begin() + 1, labels.end(), differs))
      ends.push_back(static_cast<int>(i + 1));
  }
  return ends;
}

std::vector<Remark> fit_groups(const Family& family, const Observations& data,
                               const Grouping& grouping, const Fixed& fixed,
                               const GroupFits& fits) {
  const std::size_t groups = grouping.ends.size();
  std::vector<Remark> remarks;
  std::mutex guard;
  constexpr std::size_t kRowsWorthAThread = 5000;  // where each fit costs as much as 20 more rows
  // A lone group is left to use the threads itself.
  const bool threaded =
      family.is_thread_safe() && groups > 1 && 20 * groups + data.x.size() > kRowsWorthAThread;
  // Neighbouring groups go to one thread, so that two do not write to the same cache lines.
  const std::size_t batch = std::clamp<std::size_t>(groups / 256, 1, 64);
  parallel_for((groups + batch - 1) / batch, threaded, [&](std::size_t task) {
    for (std::size_t g = task * batch; g < std::min(groups, (task + 1) * batch); ++g) {
      if (std::optional<Remark> remark = fit_group(family, data, grouping, fixed, g, fits)) {
        const std::lock_guard<std::mutex> lock(guard);
        remarks.push_back(*std::move(remark));
      }
    }
  });
  return remarks;
}

}  // namespace yudo
