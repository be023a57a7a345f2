// Blocks of weighted rows, and what one pass learns about them.
#ifndef YUDO_KERNELS_VALUES_H
#define YUDO_KERNELS_VALUES_H

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include "numerics/constants.h"
#include "numerics/span.h"

namespace yudo {

// Doubles or integers, read in place. The most negative integer stands for a missing value.
class Column {
 public:
  static constexpr int kMissingInteger = std::numeric_limits<int>::min();

  Column() = default;
  Column(Doubles reals) : reals_(reals.data()), size_(reals.size()) {}
  Column(const std::vector<double>& reals) : Column(Doubles(reals)) {}
  Column(Span<const int> integers) : integers_(integers.data()), size_(integers.size()) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const double* reals() const { return reals_; }
  const int* integers() const { return integers_; }
  Column subspan(std::size_t first, std::size_t count) const {
    if (integers_ == nullptr) return Doubles(reals_ + first, count);
    return Span<const int>(integers_ + first, count);
  }

  double operator[](std::size_t i) const {
    if (integers_ == nullptr) return reals_[i];
    return integers_[i] == kMissingInteger ? kNaN : integers_[i];
  }

 private:
  const double* reals_ = nullptr;
  const int* integers_ = nullptr;
  std::size_t size_ = 0;
};

// Entry i of an argument that has no entries, one for all the values, or one per value.
inline double entry(Doubles argument, std::size_t i, double absent) {
  if (argument.empty()) return absent;
  return argument[argument.size() == 1 ? 0 : i];
}

// Not std::fmin() or std::fmax(), which pass on a signalling NaN, as R's NA is.
inline double unless_missing(double x, double instead) { return std::isnan(x) ? instead : x; }

struct Summary {
  double weight = 0;
  double min = kInf;
  double max = -kInf;
  double mean = 0;  // NaN if any value is missing
  double sd = 0;    // divisor n
  // What else a family with sufficient statistics needs. Each family names its own.
  std::array<double, 3> extra{};
};

// What a row says of its value X.
enum class Kind {
  kExact,   // X = x
  kAbove,   // X > x
  kBelow,   // X <= x
  kBetween  // x < X <= right
};

// A block of checked rows of one kind, as columns that it does not own.
struct Values {
  Column x;
  Doubles weights{};  // positive, one per value; or empty
  Doubles size{};     // numbers of trials; see entry()
  Doubles right{};
  Kind kind = Kind::kExact;
  Summary summary{};             // once summarise() has set it
  const Values* logs = nullptr;  // of x / summary.mean, if they have been taken already

  std::size_t count() const { return x.size(); }
  double weight(std::size_t i) const { return weights.empty() ? 1 : weights[i]; }
  Values stretch(std::size_t first, std::size_t how_many) const {
    const auto part = [&](Doubles all) {
      return all.size() > 1 ? all.subspan(first, how_many) : all;
    };
    return {x.subspan(first, how_many), part(weights), part(size), part(right), kind};
  }
};

// The same with its own storage.
struct Table {
  std::vector<double> x, weights, size, right{};
  Kind kind = Kind::kExact;

  Values view() const { return {x, weights, size, right, kind}; }
};

}  // namespace yudo

#endif
