// Refits a model to many new samples. Each has a random stream of its own, so the result does not
// depend on the number of threads.
#ifndef YUDO_INFERENCE_BOOTSTRAP_H
#define YUDO_INFERENCE_BOOTSTRAP_H

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "inference/resampler.h"
#include "mle/fit.h"

namespace yudo {

struct BootstrapPlan {
  std::size_t times;
  std::uint64_t seed;
  // Told the number of replicates done, a few times a second, on the calling thread.
  std::function<void(std::size_t)> report = [](std::size_t) {};
};

// The reason for each replicate that could not be fitted, by its number.
using ReplicateFailures = std::map<std::size_t, std::string>;

struct ReplicateCost {
  double rows;
  bool is_native;  // and so may run on any thread
};

// Calls replicate() with each number and its random stream. One that throws an Error has failed.
ReplicateFailures run_replicates(const BootstrapPlan& plan, ReplicateCost cost,
                                 const std::function<void(std::size_t, Random&)>& replicate);

// Takes a replicate's number, its data and its fit, on any thread.
using Recorder = std::function<void(std::size_t, const Observations&, const Fit&)>;

ReplicateFailures bootstrap(const Resampler& resampler, const Fixed& fixed,
                            const BootstrapPlan& plan, const Recorder& record);

// What the error in an estimate is divided by, to studentise it: its standard error or, for a
// parameter that is not regular, the unit in which that parameter moves.
double spread_of(const Family& family, Doubles estimate, Doubles se, std::size_t index);

}  // namespace yudo

#endif
