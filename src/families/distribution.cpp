#include "families/distribution.h"

#include <algorithm>

#include "kernels/statistics.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr std::size_t kStretch = 2048;

// Calls work(first, sizes, its part of `out`). A family written in R is called once.
template <class Work>
void in_stretches(const Distribution& law, Span<double> out, Work work) {
  const Doubles sizes(law.size);
  if (out.size() <= kStretch || !law.family->is_native()) return work(0, sizes, out);
  const std::size_t stretches = (out.size() + kStretch - 1) / kStretch;
  parallel_for(stretches, stretches > 16, [&](std::size_t i) {
    const std::size_t first = i * kStretch;
    const std::size_t count = std::min(kStretch, out.size() - first);
    work(first, sizes.size() > 1 ? sizes.subspan(first, count) : sizes, out.subspan(first, count));
  });
}

}  // namespace

void evaluate(const Distribution& law, Part part, Doubles x, bool in_logs, Span<double> out) {
  in_stretches(law, out, [&](std::size_t first, Doubles sizes, Span<double> logs) {
    law.family->evaluate(part, law.theta, x.subspan(first, logs.size()), sizes, logs);
    if (!in_logs) exponentiate(logs);
  });
}

void quantiles(const Distribution& law, Tail tail, Doubles p, Span<double> out) {
  in_stretches(law, out, [&](std::size_t first, Doubles sizes, Span<double> x) {
    law.family->quantile(tail, law.theta, p.subspan(first, x.size()), sizes, x);
  });
}

void simulate(const Distribution& law, std::uint64_t seed, Span<double> out) {
  in_stretches(law, out, [&](std::size_t first, Doubles sizes, Span<double> x) {
    Random random(seed, first / kStretch);
    law.family->draw(random, law.theta, sizes, x);
  });
}

}  // namespace yudo
