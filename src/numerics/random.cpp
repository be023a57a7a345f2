#include "numerics/random.h"

#include <algorithm>
#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <cmath>

#include "numerics/count_terms.h"

namespace yudo {
namespace {

// One step of SplitMix64 (Steele, Lea and Flood 2014), which spreads a seed over all the bits.
std::uint64_t split_mix(std::uint64_t& counter) {
  std::uint64_t bits = counter += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

// Counts with a smaller mean than this are drawn by inversion, and the others by rejection.
constexpr double kLeastForRejection = 10;

// Each count is the least whose lower tail reaches a uniform draw. `mass` is that at 0, and
// ratio(k) is the mass at k over that at k - 1.
template <class Ratio>
void counts_by_inversion(Random& random, double mass, double most, Ratio ratio,
                         Span<double> counts) {
  // The tails are worked out as far as they are needed, or until only rounding is left.
  std::array<double, 64> tails;  // NOLINT(*-member-init): written before it is read
  tails[0] = mass;
  std::size_t last = 0;
  const auto search = [&](double u, std::size_t k) {
    for (; u > tails[k]; ++k) {
      if (k < last) continue;
      if (mass < 1e-18 || static_cast<double>(k) >= most || k + 1 == tails.size()) break;
      mass *= ratio(static_cast<double>(++last));
      tails[last] = tails[k] + mass;
    }
    return k;
  };
  if (counts.size() < 64) {
    for (double& count : counts) count = static_cast<double>(search(random.uniform(), 0));
    return;
  }
  // Chen and Asau's guide table: a search that starts from it seldom takes a step.
  constexpr std::size_t kCells = 256;
  std::array<std::size_t, kCells> guide{};
  for (std::size_t i = 1; i < kCells; ++i)
    guide[i] = search(static_cast<double>(i) / kCells, guide[i - 1]);
  for (double& count : counts) {
    const double u = random.uniform();
    count = static_cast<int>(search(u, guide[static_cast<unsigned>(u * kCells)]));
  }
}

// Transformed rejection with a squeeze: Hormann (1993), "The transformed rejection method for
// generating Poisson random variables" and "The generation of binomial random variates". Boost's
// versions lose their digits at large means, where the saddle-point masses here do not.
struct Hat {
  double mean, most;
  double a, b, shift, height, squeeze;

  template <class LogMass>
  double draw(Random& random, LogMass log_mass) const {
    const double whole = std::floor(mean);
    while (true) {
      const double u = random.uniform() - 0.5;
      const double v = random.uniform();
      const double margin = 0.5 - std::abs(u);
      const double count = whole + std::floor((2 * a / margin + b) * u + (mean - whole + shift));
      if (margin >= 0.07 && v <= squeeze) return count;
      if (count < 0 || count > most) continue;
      if (log(v * height / (a / (margin * margin) + b)) <= log_mass(count)) return count;
    }
  }
};

// Past this mean the spread of counts is lost in their rounding.
constexpr double kLargestRandomMean = 1e30;

}  // namespace

// The first word fixes the seed and the second then fixes the stream, so no two states are alike.
Random::Random(std::uint64_t seed, std::uint64_t stream) {
  state_[0] = split_mix(seed);
  stream ^= state_[0];
  state_[1] = split_mix(stream);
  state_[2] = split_mix(stream);
  state_[3] = split_mix(stream);
}

double Random::normal() { return boost::random::normal_distribution<double>()(*this); }

double Random::exponential() { return boost::random::exponential_distribution<double>()(*this); }

// Marsaglia and Tsang (2000), with the test rewritten so that huge shapes keep their digits.
double Random::gamma(double shape) {
  if (!std::isfinite(shape)) return shape;
  if (!(shape > 0)) return 0;
  if (shape < 1) {
    const double larger = gamma(shape + 1);
    return larger * exp(-exponential() / shape);
  }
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

double Random::poisson(double mean) {
  double count = 0;
  poisson(mean, {&count, 1});
  return count;
}

double Random::binomial(double size, double prob) {
  double count = 0;
  binomial(size, prob, {&count, 1});
  return count;
}

void Random::poisson(double mean, Span<double> counts) {
  if (!(mean > 0 && mean < kLargestRandomMean))
    return std::fill(counts.begin(), counts.end(), mean);
  if (mean < kLeastForRejection) {
    const auto ratio = [mean](double k) { return mean / k; };
    return counts_by_inversion(*this, exp(-mean), kInf, ratio, counts);
  }
  const double b = 0.931 + 2.53 * sqrt(mean);
  const Hat hat{mean,
                kInf,
                0.02483 * b - 0.059,
                b,
                0.43,
                1.1239 + 1.1328 / (b - 3.4),
                0.9277 - 3.6224 / (b - 2)};
  for (double& count : counts) {
    count = hat.draw(*this, [mean](double k) { return log_poisson_term(k, mean); });
  }
}

void Random::binomial(double size, double prob, Span<double> counts) {
  if (prob > 0.5) {
    binomial(size, 1 - prob, counts);
    for (double& count : counts) count = size - count;
    return;
  }
  const double mean = size * prob;
  if (!(mean > 0 && mean < kLargestRandomMean))
    return std::fill(counts.begin(), counts.end(), mean);
  if (mean < kLeastForRejection) {
    const double at_zero = exp(size * log1p(-prob));
    const auto ratio = [size, odds = prob / (1 - prob)](double k) {
      return (size + 1 - k) * odds / k;
    };
    return counts_by_inversion(*this, at_zero, size, ratio, counts);
  }
  const double sd = sqrt(mean * (1 - prob));
  const double b = 1.15 + 2.53 * sd;
  const auto log_mass = [=](double k) { return log_binomial_term(k, size - k, prob, 1 - prob); };
  const double peak = exp(log_mass(std::floor(mean + prob)));
  const Hat hat{
      mean,          size, 0.0248 * b + 0.01 * prob - 0.0873, b, 0.5, (2.83 + 5.1 / b) * sd * peak,
      0.92 - 4.2 / b};
  for (double& count : counts) count = hat.draw(*this, log_mass);
}

}  // namespace yudo
