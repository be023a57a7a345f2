#include "integration/poles.h"

#include <algorithm>

#include "integration/support_end.h"
#include "integration/tail.h"
#include "numerics/errors.h"

namespace yudo::integration {
namespace {

constexpr double kLeastSample = 10;   // either tail of the shape's marginal is a power near 3 - n
constexpr double kLeastPower = 1e-9;  // a smaller one cannot be told from 0
constexpr double kShownDigits = 1e6;  // of a critical shape, which that leaves uncertain beyond
constexpr double kLeastRise = 0.01;   // a slope that rounding in a user's function cannot explain
constexpr double kModerateMove = 5;   // in a link; further, a peak may hide next to an end

// The sample, if it has exact values and its family gives the density next to a moving end.
const Sample* sample_with_end(const Integrand& integrand) {
  const Sample* sample = sample_of(*integrand.problem().likelihood);
  const bool suits = sample != nullptr && sample->has_exact() &&
                     sample->family().info().log_density_near_end != nullptr;
  return suits ? sample : nullptr;
}

// The power of the distance from the moving end with which the density goes. NaN if there is none.
double power_at_end(const Integrand& integrand, Doubles x) {
  constexpr double kVeryNear = -0x1p1000;  // as a log, where every slower factor has settled
  const Sample* sample = sample_with_end(integrand);
  if (sample == nullptr) return kNaN;
  const auto near_end = sample->family().info().log_density_near_end;
  const Point theta = integrand.parameters_at(x);
  const double nearer = near_end(theta, 2 * kVeryNear);
  return nearer == -kInf ? kInf : (nearer - near_end(theta, kVeryNear)) / kVeryNear;
}

// The last value of variable i, on the way from x to `outside`, at which `holds`.
template <class Condition>
Point bisect(Point x, std::size_t i, double outside, Condition holds) {
  for (double inside = x[i];;) {
    x[i] = inside / 2 + outside / 2;
    if (x[i] == inside || x[i] == outside) {
      x[i] = inside;
      return x;
    }
    (holds(x) ? inside : outside) = x[i];
  }
}

// At a distance d below the upper end, each tied value gives d^power, and each that is censored
// there d^(power + 1). Their product has a finite area only while its own power is above -1.
void check_greatest(Integrand& integrand, const Sample& sample, const Point& centre) {
  const double tied = sample.weight_at_greatest(sample.exact());
  if (tied <= 1) return;
  const double censored = sample.weight_beyond_greatest();
  const auto diverges = [&](const Point& x) {
    return (tied + censored) * power_at_end(integrand, x) + censored + 1 <= kLeastPower;
  };
  // Whether some variable can bring the end to the greatest value, where the prior is positive.
  const auto has_pole = [&](const Point& x) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      Point moved = x;
      moved[i] = integrand.domain(i, x).range.end[kLeft];
      if (integrand.range(i).contains(moved[i]) && diverges(moved) &&
          integrand.log_prior(moved) > -kInf)
        return true;
    }
    return false;
  };
  for (std::size_t i = 0; i < centre.size(); ++i) {
    if (!integrand.parameter(i).is_shape) continue;  // a fixed shape leaves it to the slices
    std::vector<Point> shapes = moves_of(integrand, centre, i);
    if (!diverges(shapes.front())) continue;
    const Point critical = bisect(shapes.front(), i, shapes.back()[i], diverges);
    shapes = moves_of(integrand, critical, i);
    for (const Point& x : shapes) {
      for (std::size_t other = 0; other < x.size(); ++other) {
        const std::vector<Point> moves = moves_of(integrand, x, other);
        if (std::any_of(moves.begin(), moves.end(), has_pole))
          throw Divergence{i, std::round(critical[i] * kShownDigits) / kShownDigits};
      }
    }
  }
}

// A user declares no end that moves, so the ends of a slice are found by bisection.
void check_hidden_ends(Integrand& integrand, const Point& x, std::size_t i) {
  const LogFunction f = integrand.slice(i, x);
  const RangeLink link(integrand.range(i), x[i]);
  double last = kNaN;
  double last_log = kNaN;
  for (const Point& moved : moves_of(integrand, x, i, 2 * kModerateMove)) {
    const double log = f(moved[i], kRough).log_value;
    if (!std::isnan(last) && std::isfinite(log) != std::isfinite(last_log)) {
      const EndBracket bracket = std::isfinite(log) ? EndBracket{kLeft, moved[i], last}
                                                    : EndBracket{kRight, last, moved[i]};
      const double height =
          (std::isfinite(log) ? log : last_log) + link.log_jacobian(bracket.inside);
      Range range = integrand.range(i);
      const double end = range.end[bracket.side] =
          locate_end(f, link, bracket, height - kIrrelevant).x;
      const FarTail tail =
          follow_tail(f, RangeLink(range, bracket.inside), bracket.side, {kInf, kInf}, kRough);
      if (tail.trend == Trend::kRises && tail.slope > kLeastRise) {
        throw NumericError(
            "The integral seems to diverge: for some values of the other parameters, the integrand "
            "has a pole of infinite area at " +
            integrand.name(i) + " = " + to_text(end) +
            ". Keep the parameters from there with `lower` and `upper`.");
      }
    }
    last = moved[i];
    last_log = log;
  }
}

}  // namespace

std::vector<Point> moves_of(Integrand& integrand, const Point& x, std::size_t i, double furthest) {
  const auto is_possible = [&](const Point& at) { return integrand.log_prior(at) > -kInf; };
  const RangeLink link(integrand.range(i), x[i], integrand.guess(i).width);
  std::vector<Point> moves = {x};
  for (const Side side : kSides) {
    std::reverse(moves.begin(), moves.end());
    for (const double u : {1.1, 2.1, 4.1, 8.1, 16.1, 30.1}) {  // the last is 1e-13 from an end
      if (u > furthest) break;
      Point moved = x;
      moved[i] = link.x(sign(side) * u);
      const bool passed_end = !is_possible(moved) && is_possible(moves.back());
      moves.push_back(passed_end ? bisect(moves.back(), i, moved[i], is_possible) : moved);
      if (passed_end) break;
    }
  }
  return moves;
}

void check_poles(Integrand& integrand, const Point& centre) {
  if (const Sample* sample = sample_with_end(integrand)) check_greatest(integrand, *sample, centre);
  if (integrand.problem().likelihood->is_native() || centre.size() > kMostSearched) return;
  for (std::size_t moved = 0; moved < centre.size(); ++moved) {
    for (const Point& x : moves_of(integrand, centre, moved, kModerateMove)) {
      for (std::size_t i = 0; i < x.size(); ++i) {
        if (i != moved) check_hidden_ends(integrand, x, i);
      }
    }
  }
}

bool vanishes_at_support(const Integrand& integrand, Doubles x) {
  return power_at_end(integrand, x) == kInf;
}

bool falls_with_shape(const Integrand& integrand) {
  const Sample* sample = sample_with_end(integrand);
  return sample != nullptr && sample->windows().empty() &&
         sample->exact().summary.weight >= kLeastSample;
}

}  // namespace yudo::integration
