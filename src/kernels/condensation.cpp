#include "kernels/condensation.h"

#include <cstdint>

#include "kernels/order.h"
#include "kernels/ties.h"
#include "numerics/pack.h"

namespace yudo {
namespace {

constexpr std::size_t kBins = 192;
// Intervals have fewer bins of their left ends, each with so many of widths, two to a doubling.
constexpr std::size_t kIntervalBins = 64;
constexpr std::int64_t kWidths = 16;
constexpr std::size_t kStretch = 512;

// A place on the line, which rises as the log of the distance from a finite end of the support, or
// else from about the median. The bits of a double are its log, roughly.
struct LogScale {
  Interval ends;
  double least;  // distance

  double operator()(double x) const {
    const Bits below = max(Pack(x - ends.lower), least).bits();
    const Bits above = max(Pack(ends.upper - x), least).bits();
    return static_cast<double>(static_cast<std::int64_t>(below[0] - above[0]));
  }
};

std::size_t width_class(double width, double whole) {
  const std::int64_t halvings = read_as<std::int64_t>(&whole) - read_as<std::int64_t>(&width);
  return static_cast<std::size_t>(std::clamp<std::int64_t>(halvings >> 51, 0, kWidths - 1));
}

void append(Table& table, double x, double right, double weight) {
  table.x.push_back(x);
  table.weights.push_back(weight);
  if (table.kind == Kind::kBetween) table.right.push_back(right);
}

class Bin {
 public:
  void add(const Values& rows, std::size_t i) {
    if (weight_ == 0) first_ = rows.x[i];
    const double weight = rows.weight(i);
    const double d = rows.x[i] - first_;
    weight_ += weight;
    powers_ = {powers_[0] + weight * d, powers_[1] + weight * d * d,
               powers_[2] + weight * d * d * d};
    if (rows.kind != Kind::kBetween) return;
    const double width = weight * (rows.right[i] - rows.x[i]);
    widths_ = {widths_[0] + width, widths_[1] + width * d};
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

}  // namespace

Table condensed(const Values& rows, Interval support) {
  const Sketch sketch({rows.x});
  const bool is_whole_line = std::isinf(support.lower) && std::isinf(support.upper);
  const double middle = sketch.quantile(0.5);
  const LogScale place =
      is_whole_line
          ? LogScale{{middle - sketch.spread(), middle + sketch.spread()}, sketch.spread()}
          : LogScale{support, 0};
  const Interval binned = {sketch.sorted().front(),
                           rows.count() > 3 * kBins ? sketch.sorted().back() : -kInf};
  const double start = place(binned.lower);
  const double whole = place(sketch.sorted().back()) - start + 1;
  const bool has_widths = rows.kind == Kind::kBetween;
  const std::size_t count = has_widths ? kIntervalBins : kBins;
  const double scale = static_cast<double>(count) / whole;
  std::vector<Bin> bins((count + 1) * (has_widths ? kWidths : 1));  // rounding may reach the last
  const auto bin_of = [&](std::size_t i) -> Bin* {
    if (!(rows.x[i] > binned.lower && rows.x[i] < binned.upper)) return nullptr;
    const double left = place(rows.x[i]);
    Bin* bin = bins.data() + static_cast<int>((left - start) * scale);
    return has_widths ? bin + (count + 1) * width_class(place(rows.right[i]) - left, whole) : bin;
  };
  Table table{{}, {}, {}, {}, rows.kind};
  // A stretch's bins are found first, so that no load waits to learn where the last store went.
  std::array<Bin*, kStretch> chosen{};
  for (std::size_t first = 0; first < rows.count(); first += kStretch) {
    const std::size_t end = std::min(first + kStretch, rows.count());
    for (std::size_t i = first; i < end; ++i) chosen[i - first] = bin_of(i);
    for (std::size_t i = first; i < end; ++i) {
      Bin* bin = chosen[i - first];
      bin != nullptr ? bin->add(rows, i)
                     : append(table, rows.x[i], entry(rows.right, i, kNaN), rows.weight(i));
    }
  }
  pool_repeats(table);
  for (const Bin& bin : bins) bin.append_nodes(table);
  return table;
}

}  // namespace yudo
