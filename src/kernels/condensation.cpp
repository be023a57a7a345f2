#include "kernels/condensation.h"

#include <cstdint>

#include "kernels/order.h"
#include "kernels/reduce.h"
#include "kernels/ties.h"

namespace yudo {
namespace {

// There are from half as many bins to so many. Intervals have fewer bins of their left ends, each
// with so many of widths, two to a doubling.
constexpr std::uint64_t kBins = 384;
constexpr std::uint64_t kIntervalBins = 96;
constexpr std::int64_t kWidths = 16;

// A place on the line, which rises as the log of the distance from a finite end of the support, or
// else from about the median. The bits of a double are its log, roughly.
struct LogScale {
  Interval ends;
  double least;  // distance

  Bits operator()(Pack x) const {
    return max(x - ends.lower, least).bits() - max(ends.upper - x, least).bits();
  }
};

std::size_t width_class(std::uint64_t width, std::uint64_t whole) {
  const auto log_of = [](std::uint64_t length) {
    return static_cast<std::int64_t>(Pack(static_cast<double>(length)).bits()[0] >> 51U);
  };
  return static_cast<std::size_t>(
      std::clamp<std::int64_t>(log_of(whole) - log_of(width), 0, kWidths - 1));
}

void append(Table& table, double x, double right, double weight) {
  table.x.push_back(x);
  table.weights.push_back(weight);
  if (table.kind == Kind::kBetween) table.right.push_back(right);
}

class Bin {
 public:
  void add(double x, double weight) {
    if (weight_ == 0) first_ = x;
    const double d = x - first_;
    weight_ += weight;
    powers_ = {powers_[0] + weight * d, powers_[1] + weight * d * d,
               powers_[2] + weight * d * d * d};
  }
  void add_interval(double x, double right, double weight) {
    add(x, weight);
    const double width = weight * (right - x);
    widths_ = {widths_[0] + width, widths_[1] + width * (x - first_)};
  }

  // The nodes are the roots of the quadratic that is orthogonal to 1 and to x. Their widths are
  // those of the least-squares line.
  void append_nodes(Table& table) const {
    if (weight_ == 0) return;
    const double mean = powers_[0] / weight_;
    const double variance = powers_[1] / weight_ - mean * mean;
    const double skew = (powers_[2] / weight_ - mean * (3 * variance + mean * mean)) / variance / 2;
    const double radius = std::sqrt(skew * skew + variance);
    const double width = widths_[0] / weight_;
    const double slope = (widths_[1] / weight_ - width * mean) / variance;
    const auto node = [&](double offset, double widening, double share) {
      const double x = first_ + (mean + offset);
      append(table, x, x + std::max(width + widening, width / 2), weight_ * share);
    };
    if (!(radius > std::abs(skew) && radius < kInf)) return node(0, 0, 1);
    for (const double side : {-radius, radius})
      node(skew + side, slope * (skew + side), (1 - skew / side) / 2);
  }

 private:
  double weight_ = 0, first_ = 0;
  std::array<double, 3> powers_{};  // weighted sums, of the distance d from the first value
  std::array<double, 2> widths_{};  // and of the width, and the width times d
};

// The bins span a sketch of the values, but for its ends.
class Bins {
 public:
  Bins(const Values& rows, Interval support) : place_{support, 0} {
    const Sketch sketch({rows.x});
    if (std::isinf(support.lower) && std::isinf(support.upper)) {
      const double middle = sketch.quantile(0.5);
      place_ = {{middle - sketch.spread(), middle + sketch.spread()}, sketch.spread()};
    }
    start_ = place_(sketch.sorted().front())[0] + 1;
    whole_ = place_(sketch.sorted().back())[0] + 1 - start_;
    const bool has_widths = rows.kind == Kind::kBetween;
    while (whole_ >> shift_ > (has_widths ? kIntervalBins : kBins)) ++shift_;
    count_ = rows.count() > 2 * kBins ? whole_ >> shift_ : 0;
    bins_.resize(count_ * (has_widths ? kWidths : 1));
    table_.kind = rows.kind;
  }

  // All the places are found first, so that no load waits to learn where the last store went.
  void add(const Values& block) {
    std::array<std::uint64_t, kBlockSize> places;  // NOLINT(*-member-init): written, then read
    const LogScale place = place_;
    for (std::size_t i = 0, count = block.count(); i < count; i += kLanes) {
      const Bits found = place(values_at(block, i)) - start_;
      std::memcpy(&places[i], &found, sizeof found);
    }
    const Values rows = block;
    for (std::size_t i = 0; i < rows.count(); ++i) {
      const double x = rows.x.reals()[i];
      const std::size_t bin = places[i] >> shift_;
      if (bin >= count_) {
        append(table_, x, entry(rows.right, i, kNaN), rows.weight(i));
      } else if (rows.kind != Kind::kBetween) {
        bins_[bin].add(x, rows.weight(i));
      } else {
        const std::uint64_t width = place(rows.right[i])[0] - start_ - places[i];
        bins_[bin + count_ * width_class(width, whole_)].add_interval(x, rows.right[i],
                                                                      rows.weight(i));
      }
    }
  }

  Table table() && {
    pool_repeats(table_);
    for (const Bin& bin : bins_) bin.append_nodes(table_);
    return std::move(table_);
  }

 private:
  LogScale place_;
  std::uint64_t start_ = 0, whole_ = 0;  // the first place, and the length of them all
  unsigned shift_ = 0;                   // from a place to its bin
  std::size_t count_ = 0;
  std::vector<Bin> bins_;
  Table table_;  // the rows that are in no bin
};

}  // namespace

Table condensed(const Values& rows, Interval support) {
  Bins bins(rows, support);
  add_blocks(rows, false, [&](const Values& block, std::size_t /*first*/) {
    bins.add(block);
    return Totals<0>();
  });
  return std::move(bins).table();
}

}  // namespace yudo
