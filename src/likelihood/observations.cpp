#include "likelihood/observations.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "numerics/counts.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

bool is_count(double x) { return x >= 0 && x <= kLargestCount && x == std::floor(x); }

Interval opened_if_missing(double lower, double upper) {
  return {unless_missing(lower, -kInf), unless_missing(upper, kInf)};
}

std::string support_rule(const Support& support) {
  const bool bounded_above = support.range.upper < kInf;
  const std::string lower = to_text(support.range.lower);
  const std::string upper = to_text(support.range.upper);
  if (support.discrete)
    return "counts are whole numbers from " + lower + " to " + (bounded_above ? upper : "2^53");
  if (support.range.lower == -kInf)
    return bounded_above ? "values are below " + upper : "values are finite";
  if (support.mass_at_zero)
    return "values are at least 0" + (bounded_above ? " and below " + upper : "");
  if (bounded_above) return "values lie strictly between " + lower + " and " + upper;
  return "values are " + std::string(support.includes_ends ? "at least " : "above ") + lower;
}

std::string support_remedy(double x, const Support& support) {
  if (support.sized && x > 0 && x < 1) return "Give the number of successes, not their share.";
  if (support.discrete) return "For measurements, choose a continuous family.";
  if (x == support.range.lower || x == support.range.upper) {
    return "If it is a rounded value or one beyond a detection limit, give it as censored, in a "
           "data frame with columns `left` and `right`.";
  }
  return "Shift or rescale the data, or choose a family on the whole line.";
}

class RowChecker {
 public:
  RowChecker(const Observations& data, std::size_t i, const FamilyInfo& family)
      : data_(data), i_(i), family_(family), support_(family.support) {}

  std::optional<Row> row() {
    const double weight = entry(data_.weights, i_, 1);
    if (weight == 0) return {};
    if (weight < 0 || weight == kInf) {
      reject("weights", weight, "a weight is a finite number, 0 or more.");
    }
    const double size = as_read(entry(data_.size, i_, kNaN));
    const double left = as_read(data_.x[i_]);
    const double right = data_.right.empty() ? left : as_read(data_.right[i_]);
    if (std::isnan(weight)) return missing("weights");
    if (std::isnan(left) && std::isnan(right)) return missing("x");
    if (support_.sized) {
      if (std::isnan(size)) return missing("size");
      if (!is_count(size)) reject("size", size, "a number of trials is a whole number, 0 or more.");
      support_.range.upper = size;
    }
    const Interval window = checked_window();
    const bool exact = data_.right.empty() || left == right;
    const Interval value =
        exact ? exact_value(left, window) : censored_value(opened_if_missing(left, right), window);
    return Row{value, opened(window, support_.range), size, weight};
  }

  [[noreturn]] void reject_value(const std::string& rule) const {
    const double left = data_.x[i_];
    const double right = data_.right.empty() ? left : data_.right[i_];
    if (left == right) reject("x", left, rule);
    reject(opened_if_missing(left, right), rule);
  }

 private:
  double as_read(double x) const { return support_.discrete ? nearest_count(x) : x; }

  std::string position() const { return std::to_string(1 + data_.position(i_)); }

  [[noreturn]] void reject(const std::string& argument, const std::string& value,
                           const std::string& rule) const {
    const bool in_rows = !data_.right.empty() || argument == "truncation";
    throw InputError("`" + argument + "` has " + value + (in_rows ? " in row " : " at position ") +
                     position() + ", but " + rule);
  }
  [[noreturn]] void reject(const std::string& argument, double value,
                           const std::string& rule) const {
    reject(argument, "the value " + to_text(value), rule);
  }
  [[noreturn]] void reject(Interval value, const std::string& rule) const {
    reject("x", "left = " + to_text(value.lower) + " and right = " + to_text(value.upper), rule);
  }

  std::optional<Row> missing(const std::string& argument) const {
    if (data_.skip_missing) return {};
    const bool both_ends = argument == "x" && !data_.right.empty();
    reject(argument, both_ends ? "both ends open or missing" : "a missing value (NA or NaN)",
           "every row must be known. Use `na.rm = TRUE` to leave such rows out.");
  }

  Interval given_window() const {
    return opened_if_missing(as_read(entry(data_.lower, i_, kNaN)),
                             as_read(entry(data_.upper, i_, kNaN)));
  }

  std::string window_rule() const {
    return "that lies outside its truncation window, " + to_text(given_window().lower) + " to " +
           to_text(given_window().upper) + ", where nothing could have been seen.";
  }

  Interval checked_window() const {
    const auto [lower, upper] = given_window();
    if (lower > upper || (lower == upper && !support_.discrete)) {
      reject("truncation", "the limits " + to_text(lower) + " and " + to_text(upper),
             "the lower limit must be below the upper.");
    }
    if (support_.circular && std::isinf(lower) != std::isinf(upper)) {
      reject("truncation", "the limits " + to_text(lower) + " and " + to_text(upper),
             "a window of angles is an arc, so it needs both its ends.");
    }
    return support_.discrete ? Interval{std::ceil(lower), std::floor(upper)}
                             : Interval{lower, upper};
  }

  Interval exact_value(double x, Interval window) const {
    if (std::isinf(x)) {
      reject("x", x,
             "values must be finite. For one known only to lie beyond a limit, give a data frame "
             "with columns `left` and `right`.");
    }
    if (support_.sized && x > support_.range.upper) {
      reject("x", x,
             "successes cannot exceed `size`, which is " + to_text(support_.range.upper) + ".");
    }
    if (!support_.contains(x)) {
      reject("x", x,
             "in the " + family_.name + " family " + support_rule(support_) + ". " +
                 support_remedy(x, support_));
    }
    if (x < window.lower || x > window.upper) reject("x", x, window_rule());
    return {x, x};
  }

  Interval censored_value(Interval given, Interval window) const {
    if (given.lower > given.upper) reject(given, "left cannot be above right.");
    if (given.lower == -kInf && given.upper == kInf) {
      reject(given, "a row with both ends open says nothing. Leave it out.");
    }
    const auto is_empty = [&](Interval range) {
      return range.lower > range.upper ||
             (range.lower == range.upper && (!support_.discrete || std::isinf(range.lower)));
    };
    if (support_.mass_at_zero && given.lower < 0 && given.upper == 0) return exact_value(0, window);
    Interval value = given;
    if (support_.discrete) value = {std::floor(given.lower) + 1, std::floor(given.upper)};
    value = intersect(value, support_.range);
    if (is_empty(value)) {
      reject(given, "no value of the " + family_.name +
                        " family lies in (left, right]: " + support_rule(support_) + ".");
    }
    value = intersect(value, window);
    if (is_empty(value)) reject(given, window_rule());
    if (value.lower == value.upper) return value;
    Interval open = opened(value, support_.range);
    if (support_.mass_at_zero && given.lower == 0) open.lower = value.lower;  // it rules out 0
    return open;
  }

  const Observations& data_;
  std::size_t i_;
  const FamilyInfo& family_;
  Support support_;
};

template <class Source>
std::vector<double> gather(const Source& from, const std::vector<std::size_t>& rows) {
  std::vector<double> chosen(from.empty() ? 0 : rows.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = from[rows[i]];
  return chosen;
}

std::vector<double> gather_unless_common(Doubles from, const std::vector<std::size_t>& rows) {
  return from.size() == 1 ? std::vector<double>{from[0]} : gather(from, rows);
}

}  // namespace

std::optional<Row> fully_checked_row(const Observations& data, std::size_t i,
                                     const FamilyInfo& family) {
  return RowChecker(data, i, family).row();
}

void reject_row(const Observations& data, std::size_t i, const FamilyInfo& family,
                const std::string& rule) {
  RowChecker(data, i, family).reject_value(rule);
}

OwnedObservations select_rows(const Observations& from, std::vector<std::size_t> rows) {
  OwnedObservations chosen{gather(from.x, rows),
                           gather(from.right, rows),
                           gather_unless_common(from.size, rows),
                           gather(from.weights, rows),
                           gather_unless_common(from.lower, rows),
                           gather_unless_common(from.upper, rows),
                           from.skip_missing,
                           std::move(rows)};
  for (std::size_t& position : chosen.positions) position = from.position(position);
  return chosen;
}

}  // namespace yudo
