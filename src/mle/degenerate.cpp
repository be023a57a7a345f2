#include "mle/degenerate.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "likelihood/sample_likelihood.h"
#include "mle/failure.h"
#include "numerics/errors.h"

namespace yudo {

void check_rows_possible(const Sample& sample, const Fixed& fixed, const Point& theta) {
  const Observations& data = sample.observations();
  const FamilyInfo& family = sample.family().info();
  const auto are_impossible = [&](const std::vector<std::size_t>& rows) {
    const OwnedObservations chosen = select_rows(data, rows);
    return SampleLikelihood(Sample(sample.family(), chosen.view())).value(theta) == -kInf;
  };
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < data.x.size(); ++i) {
    if (checked_row(data, i, family)) rows.push_back(i);
  }
  while (rows.size() > 1) {
    const auto middle = rows.begin() + static_cast<std::ptrdiff_t>(rows.size() / 2);
    std::vector<std::size_t> first_half(rows.begin(), middle);
    rows = are_impossible(first_half) ? std::move(first_half) : std::vector(middle, rows.end());
  }
  if (!are_impossible(rows)) return;

  const bool native = sample.family().is_native();
  const std::string point = describe_point(
      family.parameters, theta, [&](std::size_t i) { return !native || !is_free(fixed[i]); });
  if (point.empty()) return;
  reject_row(data, rows[0], family,
             "the " + family.name + " family cannot produce it with " + point +
                 (native ? ". Change `fixed`, or leave the row out."
                         : ", and no point tried makes all the data possible. Check `density`, or "
                           "give a better `start`."));
}

void check_within_doubles(const Sample& sample, const Point& reached) {
  // Such a family's likelihood is bounded once the values differ. But a Gompertz rate, for one,
  // falls exponentially as they lie further from 0.
  constexpr double kUnderflowing = 1e-290;
  const FamilyInfo& family = sample.family().info();
  // Rows that are all open at one end can instead draw the mass out to both ends.
  const auto is_closed = [](const Table& rows) { return rows.kind == Kind::kBetween; };
  const bool has_closed_row = sample.has_exact() || std::any_of(sample.censored().begin(),
                                                                sample.censored().end(), is_closed);
  const bool is_bounded = family.concentrating.size() == reached.size() && has_closed_row &&
                          sample.windows().empty() &&
                          sample.covered().lower < sample.covered().upper;
  for (std::size_t i = 0; i < reached.size() && is_bounded; ++i) {
    if (family.parameters[i].range.lower == 0 && reached[i] < kUnderflowing) {
      throw NumericError("No maximum could be found, because `" + family.parameters[i].name +
                         "` would be too small for a double. Shift or rescale `x`.");
    }
  }
  const Summary& exact = sample.exact().summary;
  const double reach = std::max(-exact.min, exact.max);
  if (reach > 1e300 || (reach > 0 && reach < 1e-300)) {
    throw NumericError("No maximum could be found, and values as far from 1 as " + to_text(reach) +
                       " can put an estimate beyond the range of a double. Rescale `x`.");
  }
}

void check_not_degenerate(const Sample& sample, const Fixed& fixed) {
  const FamilyInfo& family = sample.family().info();
  const Interval covered = sample.covered();
  if (covered.lower < covered.upper) return;
  if (std::all_of(fixed.begin(), fixed.end(), is_free) && !sample.has_exact()) {
    if (covered.lower == kInf && !family.support.sized) {
      throw NoMleError(
          "every value is right-censored, so it keeps rising as the distribution moves to larger "
          "values");
    }
    if (covered.upper == -kInf && !family.support.discrete) {
      throw NoMleError(
          "every value is left-censored, so it keeps rising as the distribution moves to smaller "
          "values");
    }
  }
  const auto& needed = family.concentrating;
  if (needed.empty() || !std::all_of(needed.begin(), needed.end(), [&](const std::string& name) {
        return is_free(fixed[family.index_of(name)]);
      })) {
    return;
  }
  if (!sample.has_exact()) {
    throw NoMleError(
        "the censoring intervals all overlap, so it keeps rising as the distribution concentrates "
        "where they do");
  }
  throw NoMleError(
      std::string(sample.censored().empty() ? "every value is " : "every value could be ") +
      to_text(covered.lower) +
      ", so it rises without bound as the distribution concentrates there");
}

}  // namespace yudo
