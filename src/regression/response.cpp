#include "regression/response.h"

#include <algorithm>
#include <cmath>

#include "likelihood/row_terms.h"
#include "likelihood/sample.h"
#include "likelihood/sorter.h"
#include "regression/row_differences.h"

namespace yudo {
namespace {

// The terms of rows of one kind, with the predictors at just those rows.
Jet terms_of(const Design& design, Values rows, const PredictorValues& values, bool derivatives) {
  static constexpr double kOneTrial = 1;
  if (rows.size.empty() && design.family->info().support.sized) rows.size = {&kOneTrial, 1};
  auto theta = constants(design.fixed);
  for (std::size_t k = 0; k < values.size(); ++k) {
    const Predictor& predictor = design.predictors[k];
    std::optional<Jet> parameter =
        design.parameter(predictor, values[k], derivatives ? std::optional(k) : std::nullopt);
    if (!parameter) return Jet(std::vector<double>(rows.count(), -kInf));
    theta[predictor.parameter] = *std::move(parameter);
  }
  return row_terms(*design.family, theta, rows);
}

// In these two, the block starts at row `first`.
void gather(const PredictorValues& all, Span<const std::uint32_t> positions, std::size_t first,
            PredictorValues& some) {
  some.resize(all.size());
  for (std::size_t k = 0; k < all.size(); ++k) {
    some[k].assign(all[k].size() == 1 ? 1 : positions.size(), all[k][0]);
    for (std::size_t i = 0; i < positions.size() && all[k].size() > 1; ++i)
      some[k][i] = all[k][positions[i] - first];
  }
}

void scatter(const Jet& part, double sign, Span<const std::uint32_t> positions, std::size_t first,
             Jet& terms) {
  for (std::size_t k = 0; k < std::min(part.view().slots, terms.view().slots); ++k) {
    const double* from = part.data() + k * part.rows();
    double* to = terms.data() + k * terms.rows();
    for (std::size_t i = 0; i < positions.size(); ++i) to[positions[i] - first] += sign * from[i];
  }
}

// Far outside a window both logs are huge, and their difference is rounding error.
void discard_lost_digits(Jet& window) {
  constexpr double kLeastLog = -1e10;
  for (std::size_t i = 0; i < window.rows(); ++i) {
    if (window.data()[i] < kLeastLog) window.data()[i] = kNaN;
  }
}

}  // namespace

// A call of R costs as much as a thousand rows, so a family written there has long blocks.
Response::Response(const Family& family, const Observations& data)
    : data_(data), block_rows_(family.is_native() ? kJetRows : kMostBlockRows) {
  Values values{data.x, data.weights, data.size};
  is_complete_ = data.right.empty() && data.lower.empty() &&
                 are_plainly_valid(values, data, family.info().support);
  if (is_complete_) {
    weight_ = values.summary.weight;
    check_radians(family.info().support, values.summary);
  } else {
    sort_rows(family);
  }
  check_total_weight(data, weight_);
}

void Response::sort_rows(const Family& family) {
  Sorter values(family, data_, &Row::value, data_.x.size());
  Sorter windows(family, data_, &Row::window, data_.x.size());
  std::array<std::uint32_t, kSortedAtOnce> positions{};
  std::uint32_t next = 0;
  const auto take = [&](const Rows& rows) {
    double weight = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      while (entry(data_.weights, next, 1) == 0) ++next;
      positions[i] = next++;
      weight += rows[i].weight;
    }
    weight_ += weight;
    values.add(rows, positions);
    if (!data_.lower.empty()) windows.add(rows, positions);
  };
  for_each_stretch(data_, family.info(), take, kSortedAtOnce);
  has_exact_ = !values.tables[0].x.empty();
  for (Sorter* sorter : {&values, &windows}) {
    for (std::size_t kind = 0; kind < sorter->tables.size(); ++kind) {
      if (sorter->tables[kind].x.empty()) continue;
      groups_.push_back({std::move(sorter->tables[kind]), std::move(sorter->positions[kind]),
                         sorter == &windows});
    }
  }
}

Jet Response::terms(const Design& design, std::size_t first, const PredictorValues& values,
                    bool derivatives) const {
  if (design.family->has_exact_derivatives() || !derivatives)
    return formula_terms(design, first, values, derivatives);
  return differenced_terms(values, [&](const PredictorValues& moved) {
    return formula_terms(design, first, moved, false);
  });
}

Jet Response::formula_terms(const Design& design, std::size_t first, const PredictorValues& values,
                            bool derivatives) const {
  const std::size_t count = std::min(block_rows_, data_.x.size() - first);
  if (is_complete_) {
    Values rows = Values{data_.x, {}, data_.size}.stretch(first, count);
    if (rows.x.integers() == nullptr) return terms_of(design, rows, values, derivatives);
    const std::vector<double> converted(rows.x.integers(), rows.x.integers() + count);
    rows.x = converted;
    return terms_of(design, rows, values, derivatives);
  }
  Jet terms(count, derivatives ? values.size() : 0);
  std::fill_n(terms.data(), count * terms.view().slots, 0);
  PredictorValues some;
  for (const Group& group : groups_) {
    const auto rank_of = [&](std::size_t row) {
      const auto found = std::lower_bound(group.positions.begin(), group.positions.end(), row);
      return static_cast<std::size_t>(found - group.positions.begin());
    };
    const std::size_t start = rank_of(first);
    const std::size_t length = rank_of(first + count) - start;
    if (length == 0) continue;
    const Span<const std::uint32_t> positions(&group.positions[start], length);
    gather(values, positions, first, some);
    Jet part = terms_of(design, group.rows.view().stretch(start, length), some, derivatives);
    if (group.is_of_windows) discard_lost_digits(part);
    scatter(part, group.is_of_windows ? -1 : 1, positions, first, terms);
  }
  return terms;
}

}  // namespace yudo
