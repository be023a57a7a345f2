#include "numerics/random.h"

#include <boost/random/binomial_distribution.hpp>
#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <cmath>

#include "numerics/special.h"

namespace yudo {
namespace {

// Boost's Poisson and binomial draws rest on sums whose rounding grows with the mean or the size.
// Larger ones are first cut down to this.
constexpr double kLargestDirect = 1e8;

// One step of SplitMix64 (Steele, Lea and Flood 2014), which spreads a seed over all the bits.
std::uint64_t split_mix(std::uint64_t& counter) {
  std::uint64_t bits = counter += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

std::uint64_t rotate_left(std::uint64_t bits, unsigned places) {
  return (bits << places) | (bits >> (64U - places));
}

// A binomial count with a small mean, from the geometric gaps between its successes.
double count_successes(Random& random, double size, double prob) {
  const double rate = -log1p(-prob);
  for (double count = 0;; ++count) {
    size -= std::floor(random.exponential() / rate) + 1;
    if (!(size >= 0)) return count;
  }
}

}  // namespace

// The first word fixes the seed and the second then fixes the stream, so no two states are alike.
Random::Random(std::uint64_t seed, std::uint64_t stream) {
  state_[0] = split_mix(seed);
  stream ^= state_[0];
  state_[1] = split_mix(stream);
  state_[2] = split_mix(stream);
  state_[3] = split_mix(stream);
}

// xoshiro256++ (Blackman and Vigna 2021), whose period of 2^256 - 1 keeps streams apart.
Random::result_type Random::operator()() {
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

double Random::uniform() { return (static_cast<double>((*this)() >> 12U) + 0.5) * kEpsilon; }

double Random::normal() { return boost::random::normal_distribution<double>()(*this); }

double Random::exponential() { return boost::random::exponential_distribution<double>()(*this); }

// Marsaglia and Tsang (2000), with the test rewritten so that huge shapes keep their digits.
double Random::gamma(double shape) {
  if (!std::isfinite(shape)) return shape;
  if (shape < 1) return exp(log_gamma(shape));
  const double centre = shape - 1. / 3;
  const double scale = 1 / (3 * sqrt(centre));
  while (true) {
    const double z = normal();
    const double t = scale * z;
    if (t <= -1) continue;
    const double change = t * (3 + t * (3 + t));  // (1 + t)^3 - 1
    const double u = uniform();
    if (u < 1 - 0.0331 * (z * z) * (z * z) || log(u) < 0.5 * z * z + centre * log1pmx(change)) {
      return t < -0.25 ? centre * (1 + t) * (1 + t) * (1 + t) : centre + centre * change;
    }
  }
}

double Random::log_gamma(double shape) {
  if (!(shape >= 0)) return kNaN;
  if (shape >= 1) return log(gamma(shape));
  const double log_larger = log(gamma(shape + 1));
  return log_larger - exponential() / shape;
}

// A large mean is cut down by drawing the time of one arrival near the end (Devroye 1986, X.3).
double Random::poisson(double mean) {
  if (!(mean > 0) || mean == kInf) return mean;
  if (mean <= kLargestDirect) return boost::random::poisson_distribution<int, double>(mean)(*this);
  const double rank = std::floor(mean);
  const double arrival = gamma(rank);
  if (arrival <= mean) return rank + poisson(mean - arrival);
  return rank - 1 - binomial(rank - 1, (arrival - mean) / arrival);
}

// A large size is cut down by drawing the order statistic nearest to prob (Devroye 1986, X.4).
double Random::binomial(double size, double prob) {
  const double mean = size * prob;
  if (!(mean > 0) || mean == kInf) return mean;
  if (prob > 0.5) return size - binomial(size, 1 - prob);
  if (size <= kLargestDirect) {
    return boost::random::binomial_distribution<int, double>(static_cast<int>(size), prob)(*this);
  }
  if (mean < 10) return count_successes(*this, size, prob);
  const double rank = std::floor(mean);
  const double below = gamma(rank);
  const double split = below / (below + gamma(size - rank + 1));
  if (split <= prob) return rank + binomial(size - rank, (prob - split) / (1 - split));
  return rank - 1 - binomial(rank - 1, (split - prob) / split);
}

}  // namespace yudo
