#include "families/distribution.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "kernels/statistics.h"
#include "numerics/counts.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr std::size_t kStretch = 2048;

// Calls work(first, count, sizes) on stretches of `total` values. A family written in R is called
// once.
template <class Work>
void in_stretches(const Distribution& law, std::size_t total, Work work) {
  const Doubles sizes(law.size);
  if (total <= kStretch || !law.family->is_native()) return work(0, total, sizes);
  const std::size_t stretches = (total + kStretch - 1) / kStretch;
  parallel_for(stretches, stretches > 16, [&](std::size_t i) {
    const std::size_t first = i * kStretch;
    const std::size_t count = std::min(kStretch, total - first);
    work(first, count, sizes.size() > 1 ? sizes.subspan(first, count) : sizes);
  });
}

// One function of one law, by the quickest of three routes.
class Evaluation {
 public:
  Evaluation(const Distribution& law, Part part, bool in_logs, Doubles sizes)
      : family_(*law.family), theta_(law.theta), sizes_(sizes), part_(part), in_logs_(in_logs) {}

  void run(Doubles x, Span<double> out) const {
    if (std::all_of(theta_.begin(), theta_.end(), is_ordinary)) {
      const std::optional<Batch> batch = family_.evaluate_batch(part_, in_logs_, theta_, x);
      if (batch) return from_batch(*batch, x, out);
    }
    if (family_.info().support.discrete && sizes_.size() <= 1) return once_for_each_count(x, out);
    one_by_one(x, out);
  }

 private:
  void one_by_one(Doubles x, Span<double> out) const {
    std::vector<double> counts;
    if (family_.info().support.discrete) {
      counts.assign(x.begin(), x.end());
      for (double& k : counts)
        k = part_ == Part::kDensity ? nearest_count(k) : count_at_or_below(k);
      x = counts;
    }
    family_.evaluate(part_, theta_, x, sizes_, out);
    if (!in_logs_) exponentiate(out);
  }

  std::vector<double> one_by_one(const std::vector<double>& x) const {
    std::vector<double> results(x.size());
    one_by_one(x, results);
    return results;
  }

  // Takes the batch's results where its formula holds, and works out the others.
  void from_batch(const Batch& batch, Doubles x, Span<double> out) const {
    Interval inside = family_.support(theta_, kNaN);
    if (family_.info().support.discrete) inside.lower -= kSmallest;  // its least count is no limit
    std::vector<std::size_t> positions;
    std::vector<double> others;
    std::copy_n(batch.data(), batch.size(), out.begin());
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (inside.lower < x[i] && x[i] < inside.upper && is_ordinary(x[i]) && !std::isnan(out[i])) {
        continue;
      }
      positions.push_back(i);
      others.push_back(x[i]);
    }
    if (others.empty()) return;
    const std::vector<double> results = one_by_one(others);
    for (std::size_t k = 0; k < results.size(); ++k) out[positions[k]] = results[k];
  }

  // Counts repeat. A small table, indexed by a count's last bits, says where it was last seen.
  void once_for_each_count(Doubles x, Span<double> out) const {
    std::array<std::size_t, 512> last_seen{};
    std::vector<double> distinct;
    std::vector<std::size_t> source(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      const auto count = static_cast<std::int64_t>(std::abs(x[i]) < kLargestCount ? x[i] : 0);
      std::size_t& seen = last_seen[static_cast<std::size_t>(count) % last_seen.size()];
      if (distinct.empty() || distinct[seen] != x[i]) {
        seen = distinct.size();
        distinct.push_back(x[i]);
      }
      source[i] = seen;
    }
    const std::vector<double> results = one_by_one(distinct);
    for (std::size_t i = 0; i < x.size(); ++i) out[i] = results[source[i]];
  }

  const Family& family_;
  Doubles theta_, sizes_;
  Part part_;
  bool in_logs_;
};

}  // namespace

void evaluate(const Distribution& law, Part part, Doubles x, bool in_logs, Span<double> out) {
  in_stretches(law, out.size(), [&](std::size_t first, std::size_t count, Doubles sizes) {
    Evaluation(law, part, in_logs, sizes).run(x.subspan(first, count), out.subspan(first, count));
  });
}

double log_joint_density(const Distribution& law, Doubles x) {
  std::vector<double> sums(x.size() / kStretch + 1);
  in_stretches(law, x.size(), [&](std::size_t first, std::size_t count, Doubles sizes) {
    std::vector<double> logs(count);
    Evaluation(law, Part::kDensity, true, sizes).run(x.subspan(first, count), logs);
    sums[first / kStretch] = std::reduce(logs.begin(), logs.end());
  });
  return std::reduce(sums.begin(), sums.end());
}

void quantiles(const Distribution& law, Tail tail, Doubles p, Span<double> out) {
  in_stretches(law, out.size(), [&](std::size_t first, std::size_t count, Doubles sizes) {
    law.family->quantile(tail, law.theta, p.subspan(first, count), sizes,
                         out.subspan(first, count));
  });
}

void simulate(const Distribution& law, std::uint64_t seed, Span<double> out) {
  in_stretches(law, out.size(), [&](std::size_t first, std::size_t count, Doubles sizes) {
    Random random(seed, first / kStretch);
    law.family->draw(random, law.theta, sizes, out.subspan(first, count));
  });
}

}  // namespace yudo
