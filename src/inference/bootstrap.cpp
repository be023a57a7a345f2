#include "inference/bootstrap.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "numerics/errors.h"
#include "numerics/link.h"
#include "numerics/threads.h"

namespace yudo {

ReplicateFailures run_replicates(const BootstrapPlan& plan, ReplicateCost cost,
                                 const std::function<void(std::size_t, Random&)>& replicate) {
  using Clock = std::chrono::steady_clock;
  const std::thread::id caller = std::this_thread::get_id();
  Clock::time_point reported = Clock::now();
  std::atomic<std::size_t> done = 0;
  ReplicateFailures failures;
  std::mutex guard;

  constexpr double kRowsWorthAThread = 1e4;  // where each fit costs as much as 100 more rows
  const double work = static_cast<double>(plan.times) * (cost.rows + 100);
  parallel_for(plan.times, cost.is_native && work > kRowsWorthAThread, [&](std::size_t i) {
    Random random(plan.seed, i);
    try {
      replicate(i, random);
    } catch (const Error& error) {
      const std::lock_guard<std::mutex> lock(guard);
      failures[i] = error.what();
    }
    ++done;
    if (std::this_thread::get_id() == caller &&
        Clock::now() - reported > std::chrono::milliseconds(200)) {
      reported = Clock::now();
      plan.report(done);
    }
  });
  return failures;
}

ReplicateFailures bootstrap(const Resampler& resampler, const Fixed& fixed,
                            const BootstrapPlan& plan, const Recorder& record) {
  const ReplicateCost cost{resampler.length(), resampler.family().is_native()};
  return run_replicates(plan, cost, [&](std::size_t i, Random& random) {
    const OwnedObservations replicate = resampler.draw(random);
    record(i, replicate.view(), maximise(Sample(resampler.family(), replicate.view()), fixed));
  });
}

double spread_of(const Family& family, Doubles estimate, Doubles se, std::size_t index) {
  const Parameter& parameter = family.info().parameters[index];
  if (parameter.regular) return se[index];
  return Link(parameter.range, estimate[index], family.unit(index, estimate)).unit();
}

}  // namespace yudo
