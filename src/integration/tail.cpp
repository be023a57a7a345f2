#include "integration/tail.h"

#include <algorithm>
#include <optional>

namespace yudo::integration {
namespace {

constexpr double kSpacing = 4;         // between the three points of a probe, in u
constexpr double kLeastSlope = 1e-9;   // a smaller one cannot be told from 0
constexpr double kLevelWithin = 1e-4;  // a slope of 0 must be known this well
constexpr double kSettled = 1.0 / 20;  // a slope that drifts by a smaller share has settled
constexpr double kLasting = 1.0 / 50;  // and a rise lasts if it would lose less over its distance
constexpr double kOutwards = 2.5;      // each probe is this many times as far out as the last
constexpr double kClearOfNoise = 4;    // a slope must be this many times its error
constexpr double kFadingWithin =
    4;  // a slope of -k / u diverges for k = 1, and is suspect to this k

struct Probe {
  FarTail tail;
  bool steady = false;  // whether the slope has settled or is steepening
  bool vanishes() const { return tail.height.log_value == -kInf; }
};

// `drift` is the change in slope from the stretch before. If it kept up, it would change the slope
// by `projected` over the distance already covered.
Trend trend_of(const FarTail& tail, double drift, double noise) {
  const double slope = tail.slope;
  const double projected = drift * tail.distance / kSpacing;
  if (std::abs(slope) <= std::max(tail.slope_error, kLeastSlope) &&
      tail.slope_error < kLevelWithin) {
    return Trend::kLevel;
  }
  // A rise that is still steepening nearby may be the flank of another peak.
  const bool keeps_rising = drift < 0 ? drift > -noise || -projected < slope * kLasting
                                      : drift < noise + slope * kSettled || tail.distance > kFarOut;
  if (slope > noise && keeps_rising) return Trend::kRises;
  if (slope < -noise && drift < noise) return Trend::kFalls;
  // 1 / (x log x) has the slope -1 / u, which is negative everywhere, yet it diverges.
  const bool fades = -slope * tail.distance < kFadingWithin && slope + 2 * projected > 0;
  return slope + tail.slope_error < 0 && !fades ? Trend::kFalls : Trend::kUndecided;
}

// Nothing, if the integrand is unknown there or too noisy to show a slope.
std::optional<Probe> probe(const LogFunction& f, const RangeLink& link, Side side, double distance,
                           double log_floor) {
  std::array<double, 3> u{};
  std::array<Estimate, 3> height;
  for (std::size_t i = 0; i < 3; ++i) {  // outermost first
    const double inwards = static_cast<double>(i) * std::min(kSpacing, distance / 4);
    const double x = link.x(sign(side) * (distance - inwards));
    u[i] = sign(side) * link.u(x);
    height[i] = f(x, log_floor);
    height[i].log_value += link.log_jacobian(x);
    if (i == 0 && height[i].log_value == -kInf) return Probe{{Trend::kFalls, u[0], {}, 0, 0}, true};
    if (!std::isfinite(height[i].log_value)) return std::nullopt;
  }
  const double slope = (height[0].log_value - height[1].log_value) / (u[0] - u[1]);
  const double drift = slope - (height[1].log_value - height[2].log_value) / (u[1] - u[2]);
  const double noise = (height[0].error + 2 * height[1].error + height[2].error) / (u[0] - u[1]);
  if (!(noise < kLevelWithin || kClearOfNoise * noise < std::abs(slope))) return std::nullopt;
  FarTail tail = {Trend::kUndecided, u[0], height[0], slope, std::abs(drift) + noise};
  tail.drift = std::max(std::abs(drift) - noise, 0.0);
  tail.trend = trend_of(tail, drift, noise);
  return Probe{tail, drift < noise - slope * kSettled};
}

// Of the area under a falling line.
double log_error(const FarTail& tail) {
  if (tail.height.log_value == -kInf) return -kInf;
  const double error = std::min(tail.height.error - tail.slope_error / tail.slope, 1.0);
  return tail.height.log_value + std::log(error / -tail.slope);
}

bool suffices(const std::optional<Probe>& found, double log_floor) {
  return found && found->tail.trend == Trend::kFalls && found->steady &&
         log_error(found->tail) <= log_floor;
}

// A sudden zero after a long divergent trend is overflow, and not the end of the support. Next to
// a rounded end, a zero or a less certain slope comes from the rounding.
bool is_artefact(const Probe& found, const FarTail& before, bool near_rounded_end) {
  if (near_rounded_end) return found.vanishes() || found.tail.slope_error > before.slope_error;
  return found.vanishes() && before.distance > kFarOut && before.trend != Trend::kFalls;
}

// A noisier look at the same slope does not undo a finding of divergence.
FarTail supersede(const FarTail& before, FarTail further) {
  const bool agrees = std::abs(further.slope - before.slope) <= further.slope_error;
  if (further.trend == Trend::kUndecided && before.trend != Trend::kFalls && agrees) {
    further.trend = before.trend;
  }
  return further;
}

// A pure power is best measured well away from the rounding next to its pole.
FarTail retreat(const LogFunction& f, const RangeLink& link, Side side, FarTail best) {
  while (best.distance > 2 * kSpacing) {
    const std::optional<Probe> found = probe(f, link, side, best.distance - kSpacing, kExact);
    if (!suffices(found, log_error(best))) break;
    best = found->tail;
  }
  return best;
}

}  // namespace

FarTail follow_tail(const LogFunction& f, const RangeLink& link, Side side, Interval distances,
                    double log_floor) {
  const double reach = link.reach(side);
  const double furthest = std::min(reach, distances.upper);
  const double end = link.range().end[side];
  const double clean = is_rounded(end) ? std::max(reach - kRoundingZone, reach / 2) : reach;
  double blocked = kInf;  // the nearest distance at which the integrand was of no use
  FarTail best;
  double distance = std::min(distances.lower, clean);
  while (distance > 1) {
    std::optional<Probe> found = probe(f, link, side, distance, kRough);
    if (!suffices(found, log_floor)) found = probe(f, link, side, distance, kExact);
    if (found) {
      if (is_artefact(*found, best, distance > clean)) break;
      best = supersede(best, found->tail);
      if (suffices(found, log_floor) || distance >= furthest) break;
    } else {
      blocked = distance;
    }
    if (blocked - best.distance < kSpacing) break;
    distance = std::isfinite(blocked) ? (best.distance + blocked) / 2
               : distance < clean     ? std::min(kOutwards * distance, clean)
                                      : std::min(distance + kSpacing, reach);
  }
  const bool may_improve =
      clean < reach && best.trend == Trend::kFalls && log_error(best) > log_floor;
  return may_improve ? retreat(f, link, side, best) : best;
}

}  // namespace yudo::integration
