#include "inference/bootstrap.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "numerics/errors.h"
#include "numerics/link.h"
#include "numerics/threads.h"

namespace yudo {

std::map<std::size_t, std::string> bootstrap(const Resampler& resampler, const Fixed& fixed,
                                             const BootstrapPlan& plan, const Recorder& record) {
  using Clock = std::chrono::steady_clock;
  const std::thread::id caller = std::this_thread::get_id();
  Clock::time_point reported = Clock::now();
  std::atomic<std::size_t> done = 0;
  std::map<std::size_t, std::string> failures;
  std::mutex guard;

  constexpr double kRowsWorthAThread = 1e4;  // where each fit costs as much as 100 more rows
  const double work = static_cast<double>(plan.times) * (resampler.length() + 100);
  parallel_for(plan.times, resampler.family().is_native() && work > kRowsWorthAThread,
               [&](std::size_t i) {
                 Random random(plan.seed, i);
                 const OwnedObservations replicate = resampler.draw(random);
                 try {
                   record(i, replicate.view(),
                          maximise(Sample(resampler.family(), replicate.view()), fixed));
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

double spread_of(const Family& family, Doubles estimate, Doubles se, std::size_t index) {
  const Parameter& parameter = family.info().parameters[index];
  if (parameter.regular) return se[index];
  return Link(parameter.range, estimate[index], family.unit(index, estimate)).unit();
}

}  // namespace yudo
