#include "families/distribution.h"

#include <algorithm>
#include <numeric>

#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr std::size_t kStretch = 2048;

// Calls work(first, count, sizes) on stretches of `total` values. A family written in R is called
// once.
template <class Work>
void in_stretches(const Distribution& distribution, std::size_t total, Work work) {
  const Doubles sizes(distribution.size);
  if (total <= kStretch || !distribution.family->is_thread_safe()) return work(0, total, sizes);
  const std::size_t stretches = (total + kStretch - 1) / kStretch;
  parallel_for(stretches, stretches > 16, [&](std::size_t i) {
    const std::size_t first = i * kStretch;
    const std::size_t count = std::min(kStretch, total - first);
    work(first, count, sizes.size() > 1 ? sizes.subspan(first, count) : sizes);
  });
}

}  // namespace

void evaluate(const Distribution& distribution, Part part, Doubles x, bool in_logs,
              Span<double> out) {
  in_stretches(distribution, out.size(), [&](std::size_t first, std::size_t count, Doubles sizes) {
    const auto function = in_logs ? &Family::evaluate : &Family::evaluate_plain;
    (distribution.family->*function)(part, distribution.theta, x.subspan(first, count), sizes,
                                     out.subspan(first, count));
  });
}

void evaluate(const Distribution& distribution, const Quantity& quantity, Doubles at,
              Span<double> out) {
  in_stretches(distribution, out.size(), [&](std::size_t first, std::size_t count, Doubles sizes) {
    quantity.evaluate(*distribution.family, distribution.theta, at.subspan(first, count), sizes,
                      out.subspan(first, count));
  });
}

double log_joint_density(const Distribution& distribution, Doubles x) {
  std::vector<double> sums(x.size() / kStretch + 1);
  in_stretches(distribution, x.size(), [&](std::size_t first, std::size_t count, Doubles sizes) {
    std::vector<double> logs(count);
    distribution.family->evaluate(Part::kDensity, distribution.theta, x.subspan(first, count),
                                  sizes, logs);
    sums[first / kStretch] = std::reduce(logs.begin(), logs.end());
  });
  return std::reduce(sums.begin(), sums.end());
}

void quantiles(const Distribution& distribution, Tail tail, Doubles p, Span<double> out) {
  in_stretches(distribution, out.size(), [&](std::size_t first, std::size_t count, Doubles sizes) {
    distribution.family->quantile(tail, distribution.theta, p.subspan(first, count), sizes,
                                  out.subspan(first, count));
  });
}

void simulate(const Distribution& distribution, std::uint64_t seed, Span<double> out) {
  in_stretches(distribution, out.size(), [&](std::size_t first, std::size_t count, Doubles sizes) {
    Random random(seed, first / kStretch);
    distribution.family->draw(random, distribution.theta, sizes, out.subspan(first, count));
  });
}

}  // namespace yudo
