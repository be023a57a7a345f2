#include "regression/response.h"

#include <algorithm>
#include <cmath>

#include "likelihood/row_terms.h"
#include "likelihood/sample.h"
#include "numerics/errors.h"
#include "numerics/memory.h"
#include "regression/row_differences.h"

namespace yudo {
namespace {

constexpr std::size_t kKinds = 4;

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

void gather(const PredictorValues& all, Span<const std::uint16_t> positions,
            PredictorValues& some) {
  some.resize(all.size());
  for (std::size_t k = 0; k < all.size(); ++k) {
    const bool is_shared = all[k].size() == 1;
    some[k].resize(is_shared ? 1 : positions.size());
    for (std::size_t i = 0; i < some[k].size(); ++i)
      some[k][i] = all[k][is_shared ? 0 : positions[i]];
  }
}

void scatter(const Jet& part, double sign, Span<const std::uint16_t> positions, Jet& terms) {
  for (std::size_t k = 0; k < std::min(part.view().slots, terms.view().slots); ++k) {
    const double* from = part.data() + k * part.rows();
    double* to = terms.data() + k * terms.rows();
    for (std::size_t i = 0; i < positions.size(); ++i) to[positions[i]] += sign * from[i];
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
  } else {
    sort_rows(family);
  }
  check_total_weight(data, weight_);
}

void Response::sort_rows(const Family& family) {
  const Observations data = data_;
  const double shift = left_of(family, {0, 0});
  const auto add = [&](std::size_t i, const Row& row, Interval range, std::size_t first_group) {
    const auto ends =
        static_cast<unsigned>(range.lower > -kInf) + 2 * static_cast<unsigned>(range.upper < kInf);
    if (ends == 0) return;
    const auto kind =
        static_cast<Kind>(ends * static_cast<unsigned>(first_group > 0 || !row.is_exact()));
    Group& group = groups_[first_group + static_cast<std::size_t>(kind)];
    if (group.positions.empty()) {
      group.rows.kind = kind;
      reserve_long(group.rows.x, data.x.size());
      reserve_long(group.positions, data.x.size());
    }
    const std::array<double, kKinds> x = {range.lower, range.lower + shift, range.upper,
                                          range.lower + shift};
    group.rows.x.push_back(x[static_cast<std::size_t>(kind)]);
    if (kind == Kind::kBetween) group.rows.right.push_back(range.upper);
    if (!data.size.empty()) group.rows.size.push_back(row.size);
    group.positions.push_back(static_cast<std::uint16_t>(i));
  };
  const FamilyInfo& info = family.info();
  for (std::size_t first = 0;; first += block_rows_) {
    for (Group& group : groups_) group.starts.push_back(group.positions.size());
    if (first >= data.x.size()) return;
    check_interrupt();
    for (std::size_t i = 0; i < std::min(block_rows_, data.x.size() - first); ++i) {
      const std::optional<Row> row = checked_row(data, first + i, info);
      if (!row) continue;
      weight_ += row->weight;
      add(i, *row, row->value, 0);
      if (!data.lower.empty()) add(i, *row, row->window, kKinds);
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
  for (std::size_t g = 0; g < groups_.size(); ++g) {
    const Group& group = groups_[g];
    const std::size_t start = group.starts[first / block_rows_];
    const std::size_t length = group.starts[first / block_rows_ + 1] - start;
    if (length == 0) continue;
    const Span<const std::uint16_t> positions(&group.positions[start], length);
    gather(values, positions, some);
    Jet part = terms_of(design, group.rows.view().stretch(start, length), some, derivatives);
    if (g >= kKinds) discard_lost_digits(part);
    scatter(part, g < kKinds ? 1 : -1, positions, terms);
  }
  return terms;
}

}  // namespace yudo
