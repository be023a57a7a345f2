#include "numerics/threads.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <system_error>
#include <vector>

namespace yudo {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds kPollPeriod(50);

Host host;
Clock::time_point last_poll;

struct Cancelled {};

// The calling thread's part in a threaded loop, if it has one.
struct Membership {
  std::atomic<bool>* cancelled = nullptr;
  bool is_worker = false;
};
thread_local Membership membership;

class Joined {
 public:
  Joined(std::atomic<bool>& cancelled, bool is_worker) { membership = {&cancelled, is_worker}; }
  Joined(const Joined&) = delete;
  Joined& operator=(const Joined&) = delete;
  ~Joined() { membership = {}; }
};

}  // namespace

void set_host(const Host& new_host) { host = new_host; }

void check_interrupt() {
  if (membership.cancelled != nullptr && *membership.cancelled) throw Cancelled();
  if (membership.is_worker) return;
  const Clock::time_point now = Clock::now();
  if (now - last_poll < kPollPeriod) return;
  last_poll = now;
  host.throw_if_interrupted();
}

void parallel_for(std::size_t count, bool threaded, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto take_tasks = [&] {
    for (std::size_t i = next++; i < count; i = next++) {
      check_interrupt();
      task(i);
    }
  };
  const bool may_start_threads = threaded && membership.cancelled == nullptr;
  const std::size_t threads = may_start_threads ? std::min(count, host.thread_limit()) : 1;
  if (threads <= 1) return take_tasks();

  std::atomic<bool> cancelled = false;
  std::vector<std::future<void>> workers;  // their destructors join
  const auto take_part = [&](bool is_worker, const auto& work) {
    const Joined joined(cancelled, is_worker);
    try {
      work();
    } catch (const Cancelled&) {
      return;  // the thread that cancelled has the exception to report
    } catch (...) {
      cancelled = true;
      throw;
    }
  };
  workers.reserve(threads);
  for (std::size_t i = 1; i < threads; ++i) {
    try {
      workers.push_back(std::async(std::launch::async, [&] { take_part(true, take_tasks); }));
    } catch (const std::system_error&) {
      break;  // the system has no thread to spare, so those that have started share the tasks
    }
  }
  take_part(false, [&] {
    take_tasks();
    for (const auto& worker : workers) {
      while (worker.wait_for(kPollPeriod) != std::future_status::ready) check_interrupt();
    }
  });
  for (auto& worker : workers) worker.get();
}

}  // namespace yudo
