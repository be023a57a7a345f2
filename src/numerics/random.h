// Random numbers that depend only on a seed and a stream number, whatever the platform and the
// number of threads.
#ifndef YUDO_NUMERICS_RANDOM_H
#define YUDO_NUMERICS_RANDOM_H

#include <array>
#include <cstdint>

#include "numerics/constants.h"
#include "numerics/span.h"

namespace yudo {

class Random {
 public:
  // Streams of one seed are independent, and cheap to open: use one per replicate or per block.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0);

  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }

  // xoshiro256++ (Blackman and Vigna 2021), whose period of 2^256 - 1 keeps streams apart.
  result_type operator()() {
    const std::uint64_t result = rotate_left(state_[0] + state_[3], 23) + state_[0];
    const std::uint64_t shifted = state_[1] << 17U;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = rotate_left(state_[3], 45);
    return result;
  }

  // Strictly between 0 and 1.
  double uniform() { return (static_cast<double>((*this)() >> 12U) + 0.5) * kEpsilon; }
  double normal();
  double exponential();
  double gamma(double shape);      // rate 1
  double log_gamma(double shape);  // the log of such a draw, which tiny shapes underflow
  double poisson(double mean);
  double binomial(double size, double prob);

  // Many draws, which share their set-up.
  void poisson(double mean, Span<double> counts);
  void binomial(double size, double prob, Span<double> counts);

 private:
  static std::uint64_t rotate_left(std::uint64_t bits, unsigned places) {
    return (bits << places) | (bits >> (64U - places));
  }

  std::array<std::uint64_t, 4> state_{};
};

}  // namespace yudo

#endif
