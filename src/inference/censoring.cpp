#include "inference/censoring.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

#include "numerics/memory.h"
#include "numerics/radix_sort.h"
#include "numerics/sort.h"

namespace yudo {
namespace {

// Numbers that never fall, with a guide table that leaves a search only a few to read. A binary
// search of millions would miss the cache at most of its steps.
class GuidedSearch {
 public:
  GuidedSearch() = default;
  explicit GuidedSearch(std::vector<double> values) : values_(std::move(values)) {
    if (values_.empty()) return;
    least_ = log_distance(*std::min(values_.begin() + 1, values_.end() - 1));
    while ((log_distance(values_.back()) - least_) >> shift_ > values_.size()) ++shift_;
    starts_.resize(cell(values_.back()) + 2);
    for (const double x : values_) ++starts_[cell(x) + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  }

  double operator[](std::size_t i) const { return values_[i]; }
  std::size_t size() const { return values_.size(); }

  std::size_t count_up_to(double x) const {
    if (values_.empty() || x < values_.front()) return 0;
    if (!(x < values_.back())) return values_.size();
    const double* first = values_.data();
    const std::size_t own = cell(x);
    return static_cast<std::size_t>(
        std::upper_bound(first + starts_[own], first + starts_[own + 1], x) - first);
  }

 private:
  // From the first value. The bits of a double are its log, roughly.
  std::uint64_t log_distance(double x) const { return ordered_bits(x - values_.front()); }
  std::size_t cell(double x) const {
    return (std::max(log_distance(x), least_) - least_) >> shift_;
  }

  std::vector<double> values_;
  std::vector<std::size_t> starts_;  // of each cell's values
  std::uint64_t least_ = 0;
  unsigned shift_ = 0;
};

// Each row has a threshold, from which on its value is censored. A censored row shows its own. That
// of an exact row lies beyond its value, and is drawn from the thresholds' product-limit estimate:
// the conditional bootstrap of Davison and Hinkley. Censoring on the left is the mirror image.
class OneSided final : public Censoring {
 public:
  OneSided(const Rows& rows, bool discrete, bool on_right)
      : discrete_(discrete), on_right_(on_right) {
    struct Change {
      double place, censored, joining;  // the rows at risk change just after this place
    };
    std::vector<Change> changes;
    reserve_long(changes, 2 * rows.size());
    double at_risk = 0;
    for (const Row& row : rows) {
      poll_at(static_cast<std::size_t>(&row - rows.data()));
      changes.push_back({last_seen(row), row.is_exact() ? 0 : row.weight, -row.weight});
      const double entry = std::min(mirrored(row.window).lower, last_seen(row));
      if (entry == -kInf) {
        at_risk += row.weight;
      } else {
        changes.push_back({entry, 0, row.weight});
      }
    }
    radix_sort(changes, [](const Change& change) { return ordered_bits(change.place); });
    std::vector<double> thresholds;
    std::vector<double> hazards{0};
    for (auto next = changes.begin(); next != changes.end();) {
      poll_at(static_cast<std::size_t>(next - changes.begin()));
      Change all = {next->place, 0, 0};
      for (; next != changes.end() && next->place == all.place; ++next) {
        all.censored += next->censored;
        all.joining += next->joining;
      }
      if (all.censored > 0 && at_risk > 0 && all.place > -kInf) {
        const double hazard = -std::log1p(-std::min(all.censored / at_risk, 1 - kEpsilon));
        thresholds.push_back(all.place);
        hazards.push_back(hazards.back() + hazard);
      }
      at_risk += all.joining;
    }
    thresholds_ = GuidedSearch(std::move(thresholds));
    hazards_ = GuidedSearch(std::move(hazards));
  }

  Interval record(const Row& row, double x, Random& random) const override {
    const double value = on_right_ ? x : -x;
    double threshold = last_seen(row);
    if (row.is_exact()) {
      const double further = random.exponential();
      if (value < threshold) return {x, x};
      const double hazard = hazards_[thresholds_.count_up_to(threshold)] + further;
      const std::size_t reached = hazards_.count_up_to(hazard);
      if (reached == hazards_.size()) return {x, x};
      threshold = thresholds_[reached - 1];
    }
    return value >= threshold ? mirrored({threshold, kInf}) : Interval{x, x};
  }

 private:
  Interval mirrored(Interval range) const {
    return on_right_ ? range : Interval{-range.upper, -range.lower};
  }

  // A threshold that ties with an exact value lies beyond it, unless they are counts.
  double last_seen(const Row& row) const {
    const double place = mirrored(row.value).lower;
    return row.is_exact() && !discrete_ ? std::nextafter(place, -kInf) : place;
  }

  bool discrete_, on_right_;
  GuidedSearch thresholds_;
  GuidedSearch hazards_;  // cumulative: before the first threshold, and after each
};

// Classes that are the same for every row. A value between them is exact, or if no row is, it falls
// in a class that happened to be empty.
class Classes final : public Censoring {
 public:
  Classes(const Rows& rows, bool discrete) : gap_(discrete ? 1 : 0) {
    for (const Row& row : rows) {
      // A count on its own is a class too.
      if (row.is_exact()) has_exact_ = true;
      if (!row.is_exact() || discrete) classes_.push_back(row.value);
    }
    sort_long(classes_, [](Interval a, Interval b) {
      return a.lower < b.lower || (a.lower == b.lower && a.upper < b.upper);
    });
    const auto same = [](Interval a, Interval b) {
      return a.lower == b.lower && a.upper == b.upper;
    };
    classes_.erase(std::unique(classes_.begin(), classes_.end(), same), classes_.end());
  }

  bool explains(const Rows& rows) const {
    // Ends such as x - 0.05 and x + 0.05 meet only to within rounding.
    const auto overlap = [&](Interval a, Interval b) {
      const double slack = std::isinf(a.upper) ? 0 : 4 * kEpsilon * std::abs(a.upper);
      return a.upper + gap_ - slack > b.lower;
    };
    const auto is_hidden = [&](const Row& row) {
      const auto next = first_reaching(row.value.lower);
      return row.is_exact() && next != classes_.end() && next->lower < row.value.lower &&
             row.value.lower < next->upper;
    };
    return std::adjacent_find(classes_.begin(), classes_.end(), overlap) == classes_.end() &&
           std::none_of(rows.begin(), rows.end(), is_hidden);
  }

  Interval record(const Row& /*row*/, double x, Random& /*random*/) const override {
    const auto next = first_reaching(x);
    if (next != classes_.end() && next->lower <= x) return *next;
    if (has_exact_) return {x, x};
    return {next == classes_.begin() ? -kInf : std::prev(next)->upper + gap_,
            next == classes_.end() ? kInf : next->lower - gap_};
  }

 private:
  std::vector<Interval>::const_iterator first_reaching(double x) const {
    return std::partition_point(classes_.begin(), classes_.end(),
                                [x](Interval range) { return range.upper < x; });
  }

  double gap_;  // between the ends of neighbouring classes
  bool has_exact_ = false;
  std::vector<Interval> classes_;
};

}  // namespace

std::unique_ptr<Censoring> censoring_of(const Rows& rows, bool discrete) {
  for (const bool on_right : {true, false}) {
    const auto is_open = [on_right](const Row& row) {
      return row.is_exact() ||
             (on_right ? row.value.upper >= row.window.upper : row.value.lower <= row.window.lower);
    };
    if (std::all_of(rows.begin(), rows.end(), is_open))
      return std::make_unique<OneSided>(rows, discrete, on_right);
  }
  auto classes = std::make_unique<Classes>(rows, discrete);
  if (!classes->explains(rows)) return nullptr;
  return classes;
}

}  // namespace yudo
