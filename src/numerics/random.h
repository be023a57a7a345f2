// Random numbers that depend only on a seed and a stream number, whatever the platform and the
// number of threads.
#ifndef YUDO_NUMERICS_RANDOM_H
#define YUDO_NUMERICS_RANDOM_H

#include <array>
#include <cstdint>

namespace yudo {

class Random {
 public:
  // Streams of one seed are independent, and cheap to open: use one per replicate or per block.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0);

  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()();

  double uniform();  // strictly between 0 and 1
  double normal();
  double exponential();
  double gamma(double shape);      // rate 1
  double log_gamma(double shape);  // the log of such a draw, which tiny shapes underflow
  double poisson(double mean);
  double binomial(double size, double prob);

 private:
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace yudo

#endif
