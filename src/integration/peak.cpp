#include "integration/peak.h"

#include <algorithm>

#include "integration/range_link.h"

namespace yudo::integration {
namespace {

// A bracket shows the shape of a peak when the log integrand drops by between these at its ends.
constexpr double kLeastDrop = 0.1;
constexpr double kMostDrop = 4;
constexpr int kMostSteps = 400;       // enough to cross the range of doubles and close in again
constexpr double kMostGrowth = 1e30;  // of a bracket, beyond which the integrand is called level
constexpr double kLeastSpan = 64 * kEpsilon;  // of a bracket, as a share of its position
constexpr double kLongestStep = 2;            // in the link of a bounded range: a factor of 7
// A steep end is pulled in to about one width, but by a share of the way within these limits, or by
// the golden section if the top is off centre.
constexpr Interval kPulls = {0.05, 0.5};
constexpr double kGoldenPull = 0.4;

// The highest point so far, with a point on either side.
class Bracket {
 public:
  Bracket(const LogFunction& f, const Range& range, Peak guess)
      : f_(f), link_(range, guess.x), best_(sample(guess.x)) {
    double step = std::max(guess.width, kResolution / 10 * std::abs(guess.x)) / link_.unit();
    if (!range.is_whole_line()) step = std::min(step, kLongestStep);
    for (const Side side : kSides) place(side, step);
  }

  const ScanPoint& best() const { return best_; }
  double drop(Side side) const { return best_.height - ends_[side].height; }
  Side steeper() const { return drop(kLeft) > drop(kRight) ? kLeft : kRight; }
  double noise() const { return 2 * best_.value.error; }
  // Doubles never run out next to 0, so an end of the support there is judged by the first width.
  bool has_collapsed(Side side, double width) const {
    const double scale = std::max(std::abs(best_.x), std::isinf(drop(side)) ? width : 0);
    return std::abs(ends_[side].x - best_.x) <= kLeastSpan * scale;
  }

  // False if it has come to the last usable point, and that is not for having overshot the peak.
  bool advance(Side side, double growth) {
    const double step = span_[side];
    move_to(ends_[side], side);
    place(side, step * growth);
    if (span_[side] > 0) return true;
    const ScanPoint back =
        sample(link_.x(-sign(side) * std::min(kLongestStep, span_[other(side)] / 2)));
    if (!(back.height > best_.height + kLeastChange + noise())) return false;
    move_to(back, other(side));
    return true;
  }

  // The drop to this side is a true jump if as short a step to the other changes nothing.
  // Otherwise the peak is too narrow to be seen.
  Mode at_jump(Side side, double width) {
    place(other(side), span_[side]);
    const bool is_jump =
        drop(other(side)) < kLeastChange && !std::isnan(ends_[side].value.log_value);
    return {{best_.x, width}, is_jump ? best_.value : kUnknown, !is_jump};
  }

  void widen(double growth) {
    const double step = std::max(span_[kLeft], span_[kRight]) * growth;
    for (const Side side : kSides) place(side, step);
  }

  // Tries the top of the parabola through the three points if that promises much, and otherwise
  // pulls in the steeper end.
  void narrow(bool trust_parabola) {
    const Parabola fit = parabola();
    const bool off_centre = std::abs(fit.top) > fit.width;
    const Side steep = steeper();
    const double share = off_centre
                             ? kGoldenPull
                             : std::clamp(1 / std::sqrt(drop(steep)), kPulls.lower, kPulls.upper);
    double u = sign(steep) * span_[steep] * (std::isinf(drop(steep)) ? 0.5 : share);
    if (off_centre && trust_parabola) u = fit.top;
    const Side side = u < 0 ? kLeft : kRight;
    const ScanPoint trial = sample(link_.x(u));
    if (trial.height > best_.height) return move_to(trial, side);
    ends_[side] = trial;
    span_[side] = std::abs(link_.u(trial.x));
  }

  Peak peak() const {
    const Parabola fit = parabola();
    const double span = span_[kLeft] + span_[kRight];
    if (!(fit.width < 2 * span)) return {best_.x, span * link_.unit()};
    const double x = link_.x(std::clamp(fit.top, -span_[kLeft], span_[kRight]));
    return {x, std::exp(link_.log_jacobian(x)) * fit.width};
  }

 private:
  struct Parabola {
    double top, width;
  };

  // In shares of the bracket, whose square may be beyond the range of doubles.
  Parabola parabola() const {
    const double span = span_[kLeft] + span_[kRight];
    const double rise = drop(kLeft) / (span_[kLeft] / span);
    const double fall = drop(kRight) / (span_[kRight] / span);
    return {(rise * span_[kRight] - fall * span_[kLeft]) / (2 * (rise + fall)),
            span / std::sqrt(2 * (rise + fall))};
  }

  ScanPoint sample(double x) const { return link_.look(f_, x); }

  void place(Side side, double step) {
    ends_[side] = sample(link_.x(sign(side) * step));
    span_[side] = std::abs(link_.u(ends_[side].x));
  }

  void move_to(const ScanPoint higher, Side side) {
    ends_[other(side)] = best_;
    best_ = higher;
    link_ = RangeLink(link_.range(), best_.x);
    for (const Side each : kSides) span_[each] = std::abs(link_.u(ends_[each].x));
  }

  const LogFunction& f_;
  RangeLink link_;  // centred on the best point
  ScanPoint best_;
  std::array<ScanPoint, 2> ends_{};
  std::array<double, 2> span_{};  // from the best point to each end, in u
};

}  // namespace

Mode find_peak(const LogFunction& f, const Range& range, Peak guess) {
  guess = move_inside(range, guess);
  Bracket bracket(f, range, guess);
  const Mode at_guess = {guess, bracket.best().value};
  if (bracket.best().height == -kInf) {
    const Side finite = bracket.drop(kLeft) < 0 ? kLeft : kRight;
    if (!(bracket.drop(finite) < 0) || !bracket.advance(finite, 1)) return at_guess;
  }
  double growth = 1;
  bool narrowed = false;
  for (int step = 0; step < kMostSteps; ++step) {
    const Side steep = bracket.steeper();
    const Side gentle = other(steep);
    const double noise = bracket.noise();
    if (bracket.drop(gentle) < -kLeastChange - noise) {
      if (!bracket.advance(gentle, growth *= 2)) return at_guess;
    } else if (noise > kLeastDrop && bracket.drop(gentle) < noise && !narrowed &&
               growth < kMostGrowth) {
      bracket.widen(growth *= 8);  // rounding may be hiding a rise
    } else if (bracket.drop(steep) > kMostDrop + 8 * noise) {
      if (bracket.has_collapsed(steep, guess.width)) return bracket.at_jump(steep, guess.width);
      bracket.narrow(step % 2 == 0);
      narrowed = true;
    } else if (bracket.drop(steep) < kLeastDrop + noise && !narrowed) {
      if (growth >= kMostGrowth) return at_guess;
      const double wanted = 1 / std::sqrt(std::abs(bracket.drop(steep)));
      bracket.widen(std::clamp(wanted, 2.0, growth *= 8));
    } else {
      return {bracket.peak(), bracket.best().value};
    }
  }
  return {guess, kUnknown};
}

}  // namespace yudo::integration
