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

// Empty if the row has weight 0, or is missing and may be skipped. Throws if it breaks a rule.
std::optional<Row> checked_row(const Observations& data, std::size_t i, const FamilyInfo& family);

// Throws InputError, with the row's value and position and the rule that it breaks.
[[noreturn]] void reject_row(const Observations& data, std::size_t i, const FamilyInfo& family,
                             const std::string& rule);

// A copy of some rows of other observations.
class Selection {
 public:
  Selection(const Observations& from, std::vector<std::size_t> rows);

  Observations view() const;

 private:
  std::vector<double> x_, right_, size_, weights_, lower_, upper_;
  std::vector<std::size_t> positions_;
  bool skip_missing_;
};

}  // namespace yudo

#endif
