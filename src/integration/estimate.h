// The types and tolerances that the parts of the integrator share.
#ifndef YUDO_INTEGRATION_ESTIMATE_H
#define YUDO_INTEGRATION_ESTIMATE_H

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <utility>

#include "numerics/constants.h"

namespace yudo::integration {

// A positive number by its log, which is NaN if it could not be computed.
struct Estimate {
  double log_value = -kInf;
  double error = 0;  // relative
};

constexpr Estimate kUnknown = {kNaN, 0};

inline Estimate operator+(const Estimate& a, const Estimate& b) {
  if (a.log_value < b.log_value) return b + a;
  if (b.log_value == -kInf) return a;
  const double ratio = std::exp(b.log_value - a.log_value);
  return {a.log_value + std::log1p(ratio), (a.error + ratio * b.error) / (1 + ratio)};
}

// An integrand, which may itself be an integral. An absolute error of exp(log_floor) does not
// matter to the caller.
using LogFunction = std::function<Estimate(double x, double log_floor)>;

constexpr double kRough = kInf;   // the floor that asks for two or three digits
constexpr double kExact = -kInf;  // the floor that asks for the full relative tolerance

constexpr double kIrrelevant = 60;  // this far below the highest point, in logs, a feature is lost
constexpr double kLeastChange = 1e-3;  // two logs that differ by less are taken to be level

// An error is good enough if it is below either bound.
struct Goal {
  double tolerance;
  double log_floor = kExact;
};

enum Side : std::size_t { kLeft, kRight };
constexpr std::array<Side, 2> kSides = {kLeft, kRight};
constexpr Side other(Side side) { return side == kLeft ? kRight : kLeft; }
constexpr double sign(Side side) { return side == kLeft ? -1 : 1; }

// An integrand is smooth up to a closed end, and may be evaluated there. At an open end it may be
// infinite or undefined.
struct Range {
  std::array<double, 2> end = {-kInf, kInf};
  std::array<bool, 2> open = {true, true};

  bool is_empty() const { return !(end[kLeft] < end[kRight]); }
  bool contains(double x) const { return end[kLeft] < x && x < end[kRight]; }
  bool is_whole_line() const { return std::isinf(end[kLeft]) && std::isinf(end[kRight]); }

  // Keeps the part that lies within `limits`.
  void cut(Interval limits, bool opens) {
    const std::array<double, 2> ends = {limits.lower, limits.upper};
    for (const Side side : kSides) {
      if (ends[side] == end[side]) open[side] = open[side] || opens;
      if (sign(side) * ends[side] < sign(side) * end[side]) {
        end[side] = ends[side];
        open[side] = opens;
      }
    }
  }
};

// Where an integrand is high, and a distance over which it changes.
struct Peak {
  double x = 0;
  double width = 1;
};

// The few items with the highest keys, lowest first.
template <class Item>
struct Highest {
  std::size_t most;
  std::multimap<double, Item> items{};

  bool has_room_for(double key) const { return items.size() < most || key > items.begin()->first; }
  void add(double key, Item item) {
    if (key > -kInf) items.emplace(key, std::move(item));
    if (items.size() > most) items.erase(items.begin());
  }
};

}  // namespace yudo::integration

#endif
