#include "integration/convergence.h"

#include <algorithm>

#include "integration/poles.h"
#include "integration/tail.h"
#include "numerics/errors.h"

namespace yudo::integration {
namespace {

// Where tails are probed first and last, in u. Inner variables must reach further than outer ones.
constexpr Interval kSliceDistances = {200, kInf};
constexpr Interval kMarginalDistances = {16, 100};
constexpr double kNearby = 12;
// Where the other variables are put, in u: near, remote, and about 1e-13 from an end. They are not
// round numbers, at which a slope is apt to be exactly 0.
constexpr std::array<double, 3> kGridDistances = {4.1, 12.1, 30.1};
constexpr double kRayTurn = 1e-5;  // relative

// What a finding there says about the whole integral.
enum class Position {
  kTypical,  // everything counts
  kNear,     // a slope may be level only because it shrinks with the variable fixed
  kRemote,   // a peak may also lie closer to an end than doubles can show
  kAtEdge,   // the same, but a slope that vanishes at an end other than 0 leaves a divergence
};

bool proves_divergence(const FarTail& tail, Position position, double end) {
  if (position == Position::kTypical)
    return tail.trend == Trend::kRises || tail.trend == Trend::kLevel;
  // Far from its guess, one variable can push another's peak a long way out.
  if (is_rounded(end) ? position != Position::kNear : tail.distance < kFarOut) return false;
  return tail.trend == Trend::kRises ||
         (tail.trend == Trend::kLevel && position == Position::kAtEdge);
}

struct GridPoint {
  double x;
  Position position;
};

std::vector<GridPoint> grid_points(const Range& range, Peak guess) {
  const RangeLink link(range, guess.x);
  std::vector<GridPoint> found;
  for (const Side side : kSides) {
    for (const double u : kGridDistances) {
      const double x = link.x(sign(side) * u * (range.is_whole_line() ? guess.width : 1));
      Position position = u == kGridDistances.front() || range.is_whole_line() ? Position::kNear
                                                                               : Position::kRemote;
      if (u == kGridDistances.back() && is_rounded(range.end[side])) position = Position::kAtEdge;
      found.push_back({x, position});
    }
  }
  return found;
}

class TailTest {
 public:
  explicit TailTest(const Integrand& integrand) : integrand_(integrand) {}

  void check(const LogFunction& f, const Domain& domain, std::size_t variable, Interval distances,
             Position position) {
    if (domain.range.is_empty()) return;
    const Peak guess = move_inside(domain.range, domain.guess);
    const RangeLink link(domain.range, guess.x, guess.width);
    for (const Side side : kSides) {
      if (!domain.range.open[side]) continue;
      const FarTail tail = follow_tail(f, link, side, distances, kRough);
      if (proves_divergence(tail, position, domain.range.end[side])) {
        throw Divergence{variable, domain.range.end[side]};
      }
      // A user's function may be NaN not far off, as 0 * log(0) is. Integration sees if that
      // matters.
      if (!integrand_.is_native() && tail.distance < kNearby) continue;
      // With nearly collinear covariates, one coefficient alone overflows within its own width.
      if (integrand_.problem().is_out_of_reach && !(tail.distance > 0)) continue;
      // Inner integrals may fail far out. Under a proper prior, the slices' result then stands.
      const bool excused = distances.upper < kInf &&
                           (integrand_.has_own_prior(variable) || falls_with_shape(integrand_));
      if (tail.trend == Trend::kUndecided && position == Position::kTypical && !excused) {
        undecided_ = integrand_.name(variable) + " -> " + to_text(domain.range.end[side]);
      }
    }
  }

  // A likelihood that rises to a limit at infinity has a finite area only if it narrows on the way.
  // Far more often it is cut short by an overflow, and would merely seem to.
  void check_limit(const Optimum& newton) {
    if (newton.termination != Termination::kLevelsOff || integrand_.problem().joint_prior) return;
    std::string direction;
    for (std::size_t i = 0; i < integrand_.size(); ++i) {
      const int heading = newton.heading[integrand_.problem().variables[i].parameter];
      if (heading == 0) continue;
      const double end = integrand_.range(i).end[heading < 0 ? kLeft : kRight];
      if (std::isfinite(end) || integrand_.has_own_prior(i)) return;
      direction = integrand_.name(i) + " -> " + to_text(end);
    }
    if (!direction.empty()) undecided_ = direction;
  }

  // Left to the end, since a divergence elsewhere settles the matter.
  void report_undecided() const {
    if (undecided_.empty()) return;
    throw NumericError("Whether the integral converges as " + undecided_ +
                       " is undecided: as far as the integrand can be computed, it neither falls "
                       "nor rises steadily. Limit the range with `lower` and `upper`, or give a "
                       "proper `prior`.");
  }

 private:
  const Integrand& integrand_;
  std::string undecided_;
};

// A logistic regression on separated data is level over a cone, which no slice need enter. The ray
// is turned a little, so that it cannot lie on a ridge with no width.
void check_ray(Integrand& integrand, const Optimum& newton, const Point& typical) {
  std::vector<double> heading(integrand.size());
  std::optional<Divergence> towards;
  for (std::size_t i = 0; i < heading.size(); ++i) {
    heading[i] = newton.theta[integrand.problem().variables[i].parameter];
    const Side side = heading[i] < 0 ? kLeft : kRight;
    const double end = integrand.range(i).end[side];
    heading[i] *= std::isinf(end) ? 1 + kRayTurn * std::sin(static_cast<double>(i)) : 0;
    if (std::abs(heading[i]) > (towards ? std::abs(heading[towards->variable]) : 0)) {
      towards = {i, end};
    }
  }
  if (!towards) return;
  // An optimum at a pole at 0 would give a ray too short to leave the peak.
  const double length =
      std::abs(heading[towards->variable]) / integrand.guess(towards->variable).width;
  for (double& component : heading) component /= length;
  const LogFunction ray = [&](double distance, double /*log_floor*/) {
    std::vector<double> x = typical;
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += distance * heading[i];
    return integrand(x);
  };
  const FarTail tail = follow_tail(ray, RangeLink({{0, kInf}}, 1), kRight, kSliceDistances, kRough);
  if (proves_divergence(tail, Position::kNear, kInf)) throw Divergence(*towards);
}

// The domain through x, without those of its ends at which the likelihood is known to vanish.
Domain domain_to_check(Integrand& integrand, std::size_t i, std::vector<double> x) {
  Domain domain = integrand.domain(i, x);
  for (const Side side : kSides) {
    x[i] = domain.range.end[side];
    if (x[i] != integrand.range(i).end[side] && vanishes_at_support(integrand, x)) {
      domain.range.open[side] = false;
    }
  }
  return domain;
}

}  // namespace

void check_recession(const Integrand& integrand) {
  const Problem& problem = integrand.problem();
  if (!problem.recession || problem.joint_prior) return;
  Fixed held = problem.fixed;
  for (std::size_t i = 0; i < integrand.size(); ++i) {
    const std::size_t index = problem.variables[i].parameter;
    if (integrand.has_own_prior(i) || !integrand.range(i).is_whole_line())
      held[index] = integrand.start()[index];
  }
  if (std::none_of(held.begin(), held.end(), is_free)) return;
  const Point direction = problem.recession(held);
  for (std::size_t i = 0; i < integrand.size() && !direction.empty(); ++i) {
    const double move = direction[problem.variables[i].parameter];
    if (move != 0) throw Divergence{i, move * kInf};
  }
}

void check_slices(Integrand& integrand, const Peaks& peaks) {
  TailTest test(integrand);
  const std::size_t size = integrand.size();
  const Point typical = integrand.typical();
  const auto check = [&](std::size_t i, const Point& x, Position position) {
    test.check(integrand.slice(i, x), domain_to_check(integrand, i, x), i, kSliceDistances,
               position);
  };
  for (std::size_t i = 0; i < size; ++i) check(i, typical, Position::kTypical);
  for (std::size_t moved = 0; moved < size && size > 1; ++moved) {
    std::vector<double> x = typical;
    for (const GridPoint& point : grid_points(integrand.range(moved), integrand.guess(moved))) {
      x[moved] = point.x;
      for (std::size_t i = 0; i < size; ++i) {
        if (i != moved) check(i, x, point.position);
      }
    }
  }
  if (peaks.from_start) check_ray(integrand, *peaks.from_start, typical);
  test.report_undecided();
}

void check_marginals(Integrand& integrand, const Peaks& peaks, Nested& nested) {
  TailTest test(integrand);
  const auto check = [&](std::size_t level, Position position) {
    test.check(nested.marginal(level), nested.domain(level), nested.variable(level),
               kMarginalDistances, position);
  };
  if (nested.depth() > 2) {
    const Domain outer = nested.domain(0);
    nested.fix(0, integrand.typical()[nested.variable(0)]);
    check(1, Position::kTypical);
    for (const GridPoint& point : grid_points(outer.range, outer.guess)) {
      nested.fix(0, point.x);
      check(1, point.position);
    }
  }
  if (nested.depth() > 1) check(0, Position::kTypical);
  if (peaks.from_start) test.check_limit(*peaks.from_start);
  test.report_undecided();
}

}  // namespace yudo::integration
