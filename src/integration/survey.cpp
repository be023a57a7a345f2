#include "integration/survey.h"

#include <algorithm>
#include <map>

#include "integration/chart.h"

namespace yudo::integration {
namespace {

constexpr std::size_t kFewLandmarks = 48;  // so many are all visited; of more, a third as many

// The number with the fewest digits in an interval. That is where people put a prior's spike.
double roundest(double lower, double upper) {
  if (!(lower < upper)) return lower;
  const double step = std::pow(10, std::ceil(std::log10(upper - lower)));
  const double round = std::ceil(lower / step) * step;
  return round <= upper ? round : std::ceil(lower / (step / 10)) * (step / 10);
}

// The values of an integrand at the places worth a look, in order.
class Survey {
 public:
  Survey(const LogFunction& f, const Range& range, Peak guess)
      : f_(f), guess_(guess), chart_(range, guess.x) {
    add(guess.x);
  }

  const std::vector<Site>& sites() const { return sites_; }
  bool found_nothing() const { return highest_ == -kInf; }

  void add(double x) {
    if (x > last_usable(chart_.range(), kLeft) && x < last_usable(chart_.range(), kRight)) {
      insert(visit(x));
    }
  }

  // A point in each of a row of stretches that grow by a constant factor from the guess outwards.
  void add_ladder(double first, double factor, int rungs) {
    double u = first * guess_.width / chart_.central_stretch();
    double previous = 0;
    for (int i = 0; i < rungs && (u < 20 || chart_.range().is_whole_line()); ++i, u *= factor) {
      add(roundest(chart_.x(-u), chart_.x(-previous)));
      add(roundest(chart_.x(previous), chart_.x(u)));
      previous = u;
    }
  }

  // Visits a spread of the points, then closes in on the gaps next to high ones.
  void add_high(Doubles all, double unit, bool are_kinks) {
    const double* first = std::upper_bound(all.begin(), all.end(), chart_.range().end[kLeft]);
    const double* last =
        std::lower_bound(first, static_cast<const double*>(all.end()), chart_.range().end[kRight]);
    if (first == last) return;
    const Doubles points(first, static_cast<std::size_t>(last - first));
    std::map<std::size_t, Site> seen;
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
    const std::vector<Site> known = sites_;
    for (std::size_t i = 1; i < known.size(); ++i) {
      if (known[i - 1].is_kink || known[i].is_kink) continue;
      add_between(known[i - 1], known[i]);
    }
  }

  // The lowest site between two peaks may lie on the flank of one. If the range were cut there, the
  // sum over the other would die out before it came to the rest of that flank.
  void deepen_valleys() {
    for (int round = 0; round < 4; ++round) {
      std::vector<std::pair<Site, Site>> gaps;
      for (std::size_t i = 1; i + 1 < sites_.size(); ++i) {
        const Site& site = sites_[i];
        const double rise = std::max(sites_[i - 1].height, sites_[i + 1].height) - site.height;
        if (!site.is_kink && is_high(site) && rise > 1 &&
            is_valley(sites_[i - 1], site, sites_[i + 1])) {
          gaps.insert(gaps.end(), {{sites_[i - 1], site}, {site, sites_[i + 1]}});
        }
      }
      for (const auto& [left, right] : gaps) add_between(left, right);
    }
  }

 private:
  void add_between(const Site& left, const Site& right) {
    const Chart local(chart_.range(), left.x);
    add(local.x(local.u(right.x) / 2));
  }

  Site visit(double x) {
    const Estimate value = f_(x, kRough);
    const double height =
        std::isnan(value.log_value) ? -kInf : value.log_value + chart_.log_stretch(x);
    highest_ = std::max(highest_, height);
    return {x, value, height};
  }

  void insert(const Site& site) {
    const auto at = std::lower_bound(sites_.begin(), sites_.end(), site.x,
                                     [](const Site& known, double x) { return known.x < x; });
    if (at == sites_.end() || at->x != site.x) {
      sites_.insert(at, site);
    } else if (site.is_kink) {
      at->is_kink = true;
    }
  }

  bool is_high(const Site& site) const { return site.height > highest_ - kIrrelevant; }

  // Gaps beside the guess count as high: its peak may be too narrow to raise their ends.
  bool close_in(Doubles points, double unit, std::map<std::size_t, Site>& seen) {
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
  Chart chart_;
  std::vector<Site> sites_;
  double highest_ = -kInf;
};

}  // namespace

bool is_valley(const Site& top, const Site& site, const Site& next) {
  const double noise = 1e-3 + site.value.error + next.value.error;
  return top.height > site.height + noise && next.height > site.height + noise;
}

std::vector<Site> survey(const LogFunction& f, const Line& line, Peak guess) {
  Survey found(f, line.range, guess);
  for (const double x : line.sites) found.add(x);
  found.add_high(line.kinks, 0, true);
  found.add_high(line.landmarks, line.unit, false);
  if (!line.landmarks.empty()) {  // truncation can raise a plateau beyond them all
    const double first = line.landmarks[0];
    const double last = line.landmarks[line.landmarks.size() - 1];
    if (last - first > 8 * line.unit) {
      found.add(first - (last - first) / 8);
      found.add(last + (last - first) / 8);
    }
  }
  found.add_midpoints();
  if (line.search == Search::kBrief) found.add_ladder(4, 2.5, 9);
  if (line.search == Search::kModerate) found.add_ladder(0.5, 2, 12);
  if (line.search >= Search::kThorough || found.found_nothing())
    found.add_ladder(1.0 / 64, 1.4, 80);
  if (line.search == Search::kDense) found.add_ladder(0.5, 1.06, 100);
  found.deepen_valleys();
  return found.sites();
}

}  // namespace yudo::integration
