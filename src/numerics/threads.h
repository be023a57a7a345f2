// Threads and interrupts. Threads are joined within each call, so none exists across a fork.
#ifndef YUDO_NUMERICS_THREADS_H
#define YUDO_NUMERICS_THREADS_H

#include <cstddef>
#include <functional>

namespace yudo {

// What the program that embeds the core decides. Both are called on its own thread only.
struct Host {
  std::size_t (*thread_limit)() = [] { return std::size_t{1}; };
  void (*throw_if_interrupted)() = [] {};
};

void set_host(const Host& host);

// Throws if the user has interrupted, or if another task of the same parallel_for has thrown.
// It asks the host at most every 50 ms and costs about 30 ns, and any thread may call it.
void check_interrupt();

// The same at step i of a loop whose steps are short.
inline void poll_at(std::size_t i) {
  if (i % 4096 == 4095) check_interrupt();
}

// Runs task(0), ..., task(count - 1) in any order, and rethrows the first exception. It uses
// threads if `threaded` is true, unless the caller is itself such a task. Starting a thread costs
// about 50 microseconds. Results must go to a slot per task, so that they do not depend on the
// number of threads.
void parallel_for(std::size_t count, bool threaded, const std::function<void(std::size_t)>& task);

}  // namespace yudo

#endif
