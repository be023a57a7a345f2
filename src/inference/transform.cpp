#include "inference/transform.h"

#include <algorithm>
#include <cmath>

#include "likelihood/row_terms.h"

namespace yudo {
namespace {

bool are_shared(Jets theta) {
  return std::all_of(theta.begin(), theta.end(), [](const Jet& each) { return each.rows() == 1; });
}

std::vector<LogTails> tails_within(const Family& family, Jets theta, const Rows& rows, Doubles x) {
  const Table windows = columns_of(family, rows, &Row::window);
  Jet below;
  Jet above;
  if (std::any_of(rows.begin(), rows.end(), is_truncated)) {
    // An end that all the windows share is evaluated once.
    const auto once_if_shared = [&](Doubles ends) {
      const bool differ =
          std::adjacent_find(ends.begin(), ends.end(), std::not_equal_to<>()) != ends.end();
      return differ || windows.size.size() > 1 || !are_shared(theta) ? ends : ends.subspan(0, 1);
    };
    const Doubles left = once_if_shared(windows.x);
    const Doubles right = once_if_shared(windows.right);
    const Jet visible = log_masses(family, theta, left, right, windows.size);
    below = log_masses(family, theta, left, x, windows.size) - visible;
    above = log_masses(family, theta, x, right, windows.size) - visible;
  } else {
    below = family.terms(Part::kLowerTail, theta, {x, {}, windows.size});
    above = family.terms(Part::kUpperTail, theta, {x, {}, windows.size});
  }
  std::vector<LogTails> tails(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    tails[i] = {std::min(below.value(i), 0.0), std::min(above.value(i), 0.0)};
  return tails;
}

}  // namespace

// Each tail is the larger of its two ends, less a share of the way to the smaller.
LogTails Transform::at(double share) const {
  return {to.below + std::log1p((1 - share) * std::expm1(from.below - to.below)),
          from.above + std::log1p(share * std::expm1(to.above - from.above))};
}

std::vector<LogTails> tails_within(const Distribution& distribution, const Rows& rows, Doubles x) {
  return tails_within(*distribution.family, constants(distribution.theta), rows, x);
}

std::vector<Transform> transforms(const Distribution& distribution, const Rows& rows) {
  return transforms(*distribution.family, constants(distribution.theta), rows);
}

std::vector<Transform> transforms(const Family& family, Jets theta, const Rows& rows) {
  Table value = columns_of(family, rows, &Row::value);
  // An amount of exactly 0 has a range of probabilities, as a count has.
  for (std::size_t i = 0; family.info().support.mass_at_zero && i < rows.size(); ++i)
    value.x[i] -= value.right[i] == 0 ? 1 : 0;
  const std::vector<LogTails> from = tails_within(family, theta, rows, value.x);
  // Only censored rows and counts have a second end, and those that are right-censored share it.
  const bool may_share = are_shared(theta);
  Rows wide;
  std::vector<std::size_t> positions;
  std::vector<double> ends;
  std::vector<std::size_t> end_of(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (value.x[i] == value.right[i]) continue;
    if (wide.empty() || !may_share || value.right[i] != ends.back() ||
        !share_size_and_window(rows[i], wide.back())) {
      wide.push_back(rows[i]);
      positions.push_back(i);
      ends.push_back(value.right[i]);
    }
    end_of[i] = ends.size() - 1;
  }
  std::vector<LogTails> to;
  if (!wide.empty()) {
    std::vector<Jet> theirs;
    for (const Jet& parameter : theta) theirs.push_back(parameter.at(positions));
    to = tails_within(family, theirs, wide, ends);
  }
  std::vector<Transform> all(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    all[i] = {from[i], value.x[i] == value.right[i] ? from[i] : to[end_of[i]]};
  return all;
}

}  // namespace yudo
