#include "likelihood/grid.h"

#include <algorithm>
#include <chrono>

#include "kernels/values.h"
#include "numerics/threads.h"

namespace yudo {

void evaluate_at_points(const LogLikelihood& likelihood, const std::vector<Doubles>& parameters,
                        Span<double> logs) {
  const auto evaluate = [&](std::size_t first, std::size_t end) {
    Point theta(parameters.size());
    for (std::size_t i = first; i < end; ++i) {
      for (std::size_t k = 0; k < theta.size(); ++k) theta[k] = entry(parameters[k], i, kNaN);
      logs[i] = likelihood.value(theta);
    }
  };
  if (logs.empty()) return;
  constexpr double kTaskSeconds = 2e-4;  // four times the cost of starting a thread
  // One point can cost nanoseconds or seconds. The first shows how many make a task.
  const auto start = std::chrono::steady_clock::now();
  evaluate(0, 1);
  const std::chrono::duration<double> cost = std::chrono::steady_clock::now() - start;
  const auto stretch =
      static_cast<std::size_t>(std::clamp(kTaskSeconds / cost.count(), 1.0, 1024.0));
  const std::size_t tasks = (logs.size() - 1 + stretch - 1) / stretch;
  parallel_for(tasks, likelihood.is_thread_safe() && tasks > 8, [&](std::size_t task) {
    evaluate(1 + task * stretch, std::min(logs.size(), 1 + (task + 1) * stretch));
  });
}

}  // namespace yudo
