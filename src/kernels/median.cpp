// Floyd and Rivest's selection: a subsample brackets the median, and one pass keeps what lies
// inside.
#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>
#include <vector>

#include "kernels/order.h"

namespace yudo {
namespace {

// An item is a Weighted or, where all weights are 1, a bare double.
double x_of(double item) { return item; }
double x_of(const Weighted& item) { return item.x; }
double weight_of(double /*item*/) { return 1; }
double weight_of(const Weighted& item) { return item.weight; }

template <class Item>
Item item_at(double x, const Values& values, std::size_t i) {
  if constexpr (std::is_same_v<Item, double>) {
    return x;
  } else {
    return {x, values.weights[i]};
  }
}

template <class Iterator>
double total_weight(Iterator first, Iterator last) {
  if constexpr (std::is_same_v<std::decay_t<decltype(*first)>, double>)
    return static_cast<double>(last - first);
  double total = 0;
  for (; first != last; ++first) total += weight_of(*first);
  return total;
}

// The value with `below` of the weight under it, by repeated partition. NaN if that is not
// strictly among these, since its neighbour might then be missing.
template <class Item>
double select(std::vector<Item>& items, double below, double tolerance) {
  auto first = items.begin();
  auto last = items.end();
  double total = total_weight(first, last);
  if (below <= tolerance || below >= total - tolerance) return kNaN;
  for (;;) {
    // With equal weights this lands on the answer at once. The clamp keeps the time linear.
    const double share = std::clamp(below / total, 0.1, 0.9);
    const auto pivot =
        first + static_cast<std::ptrdiff_t>(share * static_cast<double>(last - first));
    std::nth_element(first, pivot, last);
    const double left = total_weight(first, pivot);
    const double through = left + weight_of(*pivot);
    if (pivot != items.begin() && std::abs(below - left) <= tolerance) {
      return x_of(*std::max_element(items.begin(), pivot)) / 2 + x_of(*pivot) / 2;
    }
    if (below < left) {
      last = pivot;
      total = left;
    } else if (below < through - tolerance || pivot + 1 == items.end()) {
      return x_of(*pivot);
    } else if (below <= through + tolerance || pivot + 1 == last) {
      return x_of(*pivot) / 2 + x_of(*std::min_element(pivot + 1, items.end())) / 2;
    } else {
      first = pivot + 1;
      below -= through;
      total -= through;
    }
  }
}

// The median if it lies inside the bracket, or else NaN.
template <class Item, class Number>
double median_within(const Number* x, const Values& values, Interval bracket) {
  constexpr std::size_t kStretch = 256;
  std::vector<Item> inside;
  std::array<Item, kStretch> kept{};
  std::conditional_t<std::is_same_v<Item, double>, std::size_t, double> below = 0;
  for (std::size_t first = 0; first < values.count(); first += kStretch) {
    const std::size_t end = std::min(values.count(), first + kStretch);
    std::size_t count = 0;
    // No branch depends on the data: half of them would be mispredicted.
#pragma GCC unroll 4
    for (std::size_t i = first; i < end; ++i) {
      const double value = x[i];
      const auto is_below = static_cast<std::size_t>(bracket.lower > value);
      kept[count] = item_at<Item>(value, values, i);
      count += static_cast<std::size_t>(bracket.upper >= value) - is_below;
      if constexpr (std::is_same_v<Item, double>) {
        below += is_below;
      } else {
        below += static_cast<double>(is_below) * values.weights[i];
      }
    }
    inside.insert(inside.end(), kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(count));
  }
  constexpr double kRoundingOfWeights = 1e-14;  // relative; halves this close are equal
  const double weight = values.summary.weight;
  return select(inside, weight / 2 - static_cast<double>(below), kRoundingOfWeights * weight);
}

template <class Item, class Number>
double median_of(const Number* x, const Values& values) {
  if (values.count() > 400) {
    const double wanted = 4 * std::sqrt(values.count());
    std::vector<Item> subsample;
    subsample.reserve(static_cast<std::size_t>(wanted));
    for (const std::size_t i : spread_positions(values.count(), static_cast<std::size_t>(wanted))) {
      subsample.push_back(item_at<Item>(x[i], values, i));
    }
    const double total = total_weight(subsample.begin(), subsample.end());
    const double margin = 1.4 / std::sqrt(wanted);  // nearly three standard errors
    const Interval bracket{select(subsample, total * (0.5 - margin), 0),
                           select(subsample, total * (0.5 + margin), 0)};
    const double found = median_within<Item>(x, values, bracket);
    if (!std::isnan(found)) return found;
  }
  return median_within<Item>(x, values, {});
}

}  // namespace

double median(const Values& values) {
  const auto of = [&](const auto* x) {
    return values.weights.empty() ? median_of<double>(x, values) : median_of<Weighted>(x, values);
  };
  return values.x.integers() != nullptr ? of(values.x.integers()) : of(values.x.reals());
}

}  // namespace yudo
