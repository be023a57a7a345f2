#include "integration/mode_scan.h"

#include <algorithm>
#include <map>

namespace yudo::integration {
namespace {

constexpr std::size_t kFewLandmarks = 48;  // so many are all visited; of more, a third as many

// Cells that grow by a constant factor from the guess outwards. The first is in widths of the peak.
struct Grid {
  double first, factor;
  int count;
};
constexpr Grid kBriefGrid = {4, 2.5, 9};
constexpr Grid kModerateGrid = {0.5, 2, 12};
constexpr Grid kThoroughGrid = {1.0 / 64, 1.4, 80};
constexpr Grid kDenseGrid = {0.5, 1.06, 100};
constexpr double kGridReach = 20;  // in u, towards a finite end; the tests of the tails go further
constexpr int kValleyRounds = 4;   // each halves the gaps beside a valley
constexpr double kBeyondLandmarks = 1.0 / 8;  // of their range, where a plateau is looked for

// The number with the fewest digits in an interval. That is where people put a prior's spike.
double roundest(double lower, double upper) {
  if (!(lower < upper)) return lower;
  const double step = std::pow(10, std::ceil(std::log10(upper - lower)));
  const double round = std::ceil(lower / step) * step;
  return round <= upper ? round : std::ceil(lower / (step / 10)) * (step / 10);
}

// The values of an integrand at the places worth a look, in order.
class ModeScan {
 public:
  ModeScan(const LogFunction& f, const Range& range, Peak guess)
      : f_(f), guess_(guess), link_(range, guess.x) {
    add(guess.x);
  }

  const std::vector<ScanPoint>& points() const { return points_; }
  bool found_nothing() const { return highest_ == -kInf; }

  void add(double x) {
    if (x > last_usable(link_.range(), kLeft) && x < last_usable(link_.range(), kRight)) {
      insert(visit(x));
    }
  }

  void add_grid(Grid grid) {
    const auto [first, factor, count] = grid;
    double u = first * guess_.width / link_.unit();
    double previous = 0;
    for (int i = 0; i < count && (u < kGridReach || link_.range().is_whole_line());
         ++i, u *= factor) {
      add(roundest(link_.x(-u), link_.x(-previous)));
      add(roundest(link_.x(previous), link_.x(u)));
      previous = u;
    }
  }

  // Visits a spread of the points, then closes in on the gaps next to high ones.
  void add_high(Doubles all, double unit, bool are_kinks) {
    const double* first = std::upper_bound(all.begin(), all.end(), link_.range().end[kLeft]);
    const double* last =
        std::lower_bound(first, static_cast<const double*>(all.end()), link_.range().end[kRight]);
    if (first == last) return;
    const Doubles points(first, static_cast<std::size_t>(last - first));
    std::map<std::size_t, ScanPoint> seen;
    const std::size_t stride =
        points.size() <= kFewLandmarks ? 1 : 3 * points.size() / kFewLandmarks;
    for (std::size_t i = 0; i < points.size(); i += stride) {
      if (i == 0 || points[i] - seen.rbegin()->second.x > unit) seen.emplace(i, visit(points[i]));
    }
    if (seen.rbegin()->first + 1 < points.size()) seen.emplace(points.size() - 1, visit(last[-1]));
    while (close_in(points, unit, seen)) {
    }
    for (auto at = seen.begin(); at != seen.end(); ++at) {
      at->second.is_kink = are_kinks;
      if (is_high(at->second) || (at != seen.begin() && is_high(std::prev(at)->second)) ||
          (std::next(at) != seen.end() && is_high(std::next(at)->second))) {
        insert(at->second);
      }
    }
  }

  // A point between each pair of neighbours shows whether a valley divides them.
  void add_midpoints() {
    const std::vector<ScanPoint> known = points_;
    for (std::size_t i = 1; i < known.size(); ++i) {
      if (known[i - 1].is_kink || known[i].is_kink) continue;
      add_between(known[i - 1], known[i]);
    }
  }

  // The lowest point between two peaks may lie on the flank of one. If the range were cut there,
  // the sum over the other would die out before it came to the rest of that flank.
  void deepen_valleys() {
    for (int round = 0; round < kValleyRounds; ++round) {
      std::vector<std::pair<ScanPoint, ScanPoint>> gaps;
      for (std::size_t i = 1; i + 1 < points_.size(); ++i) {
        const ScanPoint& point = points_[i];
        const double rise = std::max(points_[i - 1].height, points_[i + 1].height) - point.height;
        if (!point.is_kink && is_high(point) && rise > 1 &&
            is_valley(points_[i - 1], point, points_[i + 1])) {
          gaps.insert(gaps.end(), {{points_[i - 1], point}, {point, points_[i + 1]}});
        }
      }
      for (const auto& [left, right] : gaps) add_between(left, right);
    }
  }

 private:
  void add_between(const ScanPoint& left, const ScanPoint& right) {
    const RangeLink local(link_.range(), left.x);
    add(local.x(local.u(right.x) / 2));
  }

  ScanPoint visit(double x) {
    const ScanPoint point = link_.look(f_, x);
    highest_ = std::max(highest_, point.height);
    return point;
  }

  void insert(const ScanPoint& point) {
    const auto at = std::lower_bound(points_.begin(), points_.end(), point.x,
                                     [](const ScanPoint& known, double x) { return known.x < x; });
    if (at == points_.end() || at->x != point.x) {
      points_.insert(at, point);
    } else if (point.is_kink) {
      at->is_kink = true;
    }
  }

  bool is_high(const ScanPoint& point) const { return point.height > highest_ - kIrrelevant; }

  // Gaps beside the guess count as high: its peak may be too narrow to raise their ends.
  bool close_in(Doubles points, double unit, std::map<std::size_t, ScanPoint>& seen) {
    const std::size_t before = seen.size();
    for (auto left = seen.begin(), right = std::next(left); right != seen.end(); left = right++) {
      const bool has_more = points[right->first - 1] - left->second.x > unit;
      const bool holds_guess = left->second.x <= guess_.x && guess_.x <= right->second.x;
      if (has_more && (is_high(left->second) || is_high(right->second) || holds_guess)) {
        const std::size_t middle = (left->first + right->first) / 2;
        seen.emplace_hint(right, middle, visit(points[middle]));
      }
    }
    return seen.size() > before;
  }

  const LogFunction& f_;
  Peak guess_;
  RangeLink link_;
  std::vector<ScanPoint> points_;
  double highest_ = -kInf;
};

}  // namespace

bool is_valley(const ScanPoint& top, const ScanPoint& point, const ScanPoint& next) {
  const double noise = kLeastChange + point.value.error + next.value.error;
  return top.height > point.height + noise && next.height > point.height + noise;
}

std::vector<ScanPoint> scan_for_modes(const LogFunction& f, const Domain& domain, Peak guess) {
  ModeScan found(f, domain.range, guess);
  for (const double x : domain.candidates) found.add(x);
  found.add_high(domain.kinks, 0, true);
  found.add_high(domain.landmarks, domain.unit, false);
  if (!domain.landmarks.empty()) {  // truncation can raise a plateau beyond them all
    const double first = domain.landmarks[0];
    const double last = domain.landmarks[domain.landmarks.size() - 1];
    const double beyond = (last - first) * kBeyondLandmarks;
    if (beyond > domain.unit) {
      found.add(first - beyond);
      found.add(last + beyond);
    }
  }
  found.add_midpoints();
  if (domain.search == Search::kBrief) found.add_grid(kBriefGrid);
  if (domain.search == Search::kModerate) found.add_grid(kModerateGrid);
  if (domain.search >= Search::kThorough || found.found_nothing()) found.add_grid(kThoroughGrid);
  if (domain.search == Search::kDense) found.add_grid(kDenseGrid);
  found.deepen_valleys();
  return found.points();
}

}  // namespace yudo::integration
