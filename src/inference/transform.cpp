#include "inference/transform.h"

#include <algorithm>
#include <cmath>

#include "families/distribution.h"

namespace yudo {
namespace {

// A difference of probabilities that is this share of them still has 13 digits.
constexpr double kLeastShare = 1e-3;

// Value by value and in logs, which holds however far out the value or the window is.
std::vector<LogTails> far_tails(const Distribution& law, const Rows& rows, Doubles x) {
  const Family& family = *law.family;
  const std::vector<double> sizes = sizes_of(family, rows);
  std::vector<double> below(rows.size());
  std::vector<double> above(rows.size());
  std::vector<double> window(rows.size());
  if (std::any_of(rows.begin(), rows.end(), is_truncated)) {
    const Ends ends(family, rows, &Row::window);
    below = log_interval_masses<double>(family, law.theta, ends.left, x, sizes);
    above = log_interval_masses<double>(family, law.theta, x, ends.right, sizes);
    window = log_interval_masses<double>(family, law.theta, ends.left, ends.right, sizes);
  } else {
    family.evaluate(Part::kLowerTail, law.theta, x, sizes, below);
    family.evaluate(Part::kUpperTail, law.theta, x, sizes, above);
  }
  std::vector<LogTails> tails(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    tails[i] = {std::min(below[i] - window[i], 0.0), std::min(above[i] - window[i], 0.0)};
  return tails;
}

// On the vector kernels, or once if the points are all the same, as the ends of windows often are.
Batch cdf_at(const Distribution& law, Doubles x) {
  Batch p(x);
  const bool all_same = law.size.size() <= 1 &&
                        std::adjacent_find(x.begin(), x.end(), std::not_equal_to<>()) == x.end();
  const Span<double> out(p.data(), all_same ? 1 : x.size());
  evaluate(law, Part::kLowerTail, x.subspan(0, out.size()), false, out);
  std::fill(out.end(), p.data() + p.size(), p[0]);
  return p;
}

}  // namespace

// Each tail is the larger of its two ends, less a share of the way to the smaller.
LogTails Transform::at(double share) const {
  return {to.below + std::log1p((1 - share) * std::expm1(from.below - to.below)),
          from.above + std::log1p(share * std::expm1(to.above - from.above))};
}

std::vector<LogTails> tails_within(const Distribution& law, const Rows& rows, Doubles x) {
  const Distribution sized{law.family, law.theta, sizes_of(*law.family, rows)};
  const Ends window(*law.family, rows, &Row::window);
  const Batch first = cdf_at(sized, window.left);
  const Batch last = cdf_at(sized, window.right);
  const Batch share = (cdf_at(sized, x) - first) / (last - first);
  const Batch below = log(share);
  const Batch above = log1p(-share);

  std::vector<LogTails> tails(rows.size());
  std::vector<std::size_t> far;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    tails[i] = {below[i], above[i]};
    const double lesser = std::min(share[i], 1 - share[i]) * (last[i] - first[i]);
    if (!(lesser > kLeastShare * last[i] && is_ordinary(lesser))) far.push_back(i);
  }
  Rows far_rows;
  std::vector<double> far_x;
  for (const std::size_t i : far) {
    far_rows.push_back(rows[i]);
    far_x.push_back(x[i]);
  }
  const std::vector<LogTails> found = far_tails(law, far_rows, far_x);
  for (std::size_t k = 0; k < far.size(); ++k) tails[far[k]] = found[k];
  return tails;
}

std::vector<Transform> transforms(const Distribution& law, const Rows& rows) {
  const Ends value(*law.family, rows, &Row::value);
  const std::vector<LogTails> from = tails_within(law, rows, value.left);
  const std::vector<LogTails> to =
      value.left == value.right ? from : tails_within(law, rows, value.right);
  std::vector<Transform> all(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    all[i] = {from[i], value.left[i] == value.right[i] ? from[i] : to[i]};
  }
  return all;
}

}  // namespace yudo
