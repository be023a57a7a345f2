// Data as the user gave them, and the rules that each row must meet.
#ifndef YUDO_LIKELIHOOD_OBSERVATIONS_H
#define YUDO_LIKELIHOOD_OBSERVATIONS_H

#include <optional>
#include <string>
#include <vector>

#include "families/family.h"
#include "kernels/values.h"

namespace yudo {

// Views, not yet checked. Each of the spans after `right` is empty, or has one entry for all the
// rows, or one for each; `weights` is empty or has one for each.
struct Observations {
  Column x;         // the values or, with `right`, their left ends
  Doubles right{};  // a value lies in (x, right] unless they are equal; NaN is an open end
  Doubles size{};
  Doubles weights{};
  Doubles lower{}, upper{};  // the truncation window, both ends included
  bool skip_missing = false;
  Span<const std::size_t> positions{};  // where the user would find each row, if not in order
  std::size_t first_position = 0;       // and where the first, if they are

  std::size_t position(std::size_t i) const {
    return positions.empty() ? first_position + i : positions[i];
  }
};

// A checked row. An open end is infinite. For counts, all four ends are whole and all included.
struct Row {
  Interval value;  // cut to the window and the support; equal ends for an exact value
  Interval window;
  double size, weight;

  bool is_exact() const { return value.lower == value.upper; }
};

// An end at or beyond the support's rules nothing out.
inline Interval opened(Interval range, Interval support) {
  return {range.lower <= support.lower ? -kInf : range.lower,
          range.upper >= support.upper ? kInf : range.upper};
}

// Empty if the row has weight 0, or is missing and may be skipped. Throws if it breaks a rule.
std::optional<Row> fully_checked_row(const Observations& data, std::size_t i,
                                     const FamilyInfo& family);

// Writes a row of measurements that no rule touches, far sooner. False for any other row.
[[gnu::always_inline]] inline bool read_plain_row(const Observations& data, std::size_t i,
                                                  const Support& support, Row& row) {
  // No test here depends on whether the row is censored, which the processor could not foresee.
  const Interval window = {entry(data.lower, i, -kInf), entry(data.upper, i, kInf)};
  const double top = std::min(window.upper, support.range.upper);
  const double left = data.x[i];
  const double right = std::min(top, data.right.empty() ? left : data.right[i]);  // top for NaN
  const double weight = entry(data.weights, i, 1);
  row = {{left, right}, opened(window, support.range), kNaN, weight};
  return !support.discrete && !support.circular && support.range.lower < left &&
         window.lower <= left && left < top && left <= right && (top == kInf || right < top) &&
         weight > 0 && weight < kInf;
}

// By the sooner of the two.
[[gnu::always_inline]] inline std::optional<Row> checked_row(const Observations& data,
                                                             std::size_t i,
                                                             const FamilyInfo& family) {
  Row row{};
  return read_plain_row(data, i, family.support, row) ? row : fully_checked_row(data, i, family);
}

// Throws InputError, with the row's value and position and the rule that it breaks.
[[noreturn]] void reject_row(const Observations& data, std::size_t i, const FamilyInfo& family,
                             const std::string& rule);

// Observations with their own storage: some rows of others, or a resample.
struct OwnedObservations {
  std::vector<double> x, right, size, weights, lower, upper;
  bool skip_missing = false;
  std::vector<std::size_t> positions{};

  Observations view() const {
    return {x, right, size, weights, lower, upper, skip_missing, positions};
  }
};

OwnedObservations select_rows(const Observations& from, std::vector<std::size_t> rows);

}  // namespace yudo

#endif
