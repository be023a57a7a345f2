#include "kernels/order.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace yudo {
namespace {

constexpr std::size_t kSketchSize = 256;

std::vector<Weighted> sorted_pairs(const Values& values, const std::vector<std::size_t>& rows) {
  std::vector<Weighted> pairs(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    pairs[i] = {values.x[rows[i]], values.weight(rows[i])};
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

// `count` quantiles, at the middles of equal shares of the weight.
std::vector<double> even_quantiles(const std::vector<Weighted>& sorted, std::size_t count) {
  double total = 0;
  for (const Weighted& pair : sorted) total += pair.weight;
  std::vector<double> quantiles(count);
  std::size_t i = 0;
  double passed = sorted[0].weight;
  for (std::size_t k = 0; k < count; ++k) {
    const double target = total * (static_cast<double>(k) + 0.5) / static_cast<double>(count);
    while (passed < target && i + 1 < sorted.size()) passed += sorted[++i].weight;
    quantiles[k] = sorted[i].x;
  }
  return quantiles;
}

}  // namespace

std::vector<std::size_t> spread_positions(std::size_t count, std::size_t wanted) {
  std::vector<std::size_t> positions(std::min(count, wanted));
  if (wanted >= count) {
    std::iota(positions.begin(), positions.end(), 0);
    return positions;
  }
  const double stretch = static_cast<double>(count) / static_cast<double>(wanted);
  for (std::size_t k = 0; k < wanted; ++k) {
    // Multiples of the golden ratio, modulo 1, fill the unit interval evenly.
    const double offset = static_cast<double>((k * 0x9E3779B97F4A7C15ULL) >> 40) * 0x1p-24;
    positions[k] = static_cast<std::size_t>((static_cast<double>(k) + offset) * stretch);
  }
  return positions;
}

Sketch::Sketch(const Values& values) : sd_(values.summary.sd) {
  if (values.weights.empty()) {
    const std::vector<std::size_t> rows = spread_positions(values.count(), kSketchSize);
    sorted_.reserve(rows.size());
    for (const std::size_t row : rows) sorted_.push_back(values.x[row]);
    std::sort(sorted_.begin(), sorted_.end());
  } else {
    const auto count = static_cast<std::size_t>(std::min<double>(
        kSketchSize, std::max(values.summary.weight, static_cast<double>(values.count()))));
    sorted_ = even_quantiles(
        sorted_pairs(values, spread_positions(values.count(), 16 * kSketchSize)), count);
  }
}

double Sketch::quantile(double p) const {
  const double rank = p * static_cast<double>(sorted_.size() - 1);
  const double below = sorted_[static_cast<std::size_t>(rank)];
  const double above = sorted_[static_cast<std::size_t>(std::ceil(rank))];
  return below + (rank - std::floor(rank)) * (above - below);
}

Interval Sketch::shortest(double share) const {
  const auto span = std::max<std::size_t>(
      1, static_cast<std::size_t>(share * static_cast<double>(sorted_.size())));
  Interval best{sorted_.front(), sorted_.back()};
  for (std::size_t i = 0; i + span < sorted_.size(); ++i) {
    const double width = sorted_[i + span] - sorted_[i];
    if (width > 0 && width < best.upper - best.lower) best = {sorted_[i], sorted_[i + span]};
  }
  return best;
}

double Sketch::spread() const {
  for (const double tail : {0.25, 0.1, 0.0}) {
    const double width = quantile(1 - tail) - quantile(tail);
    if (width > 0) return width / 2;
  }
  return sd_;
}

}  // namespace yudo
