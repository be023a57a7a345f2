#include "integration/convergence.h"

#include "integration/extremes.h"
#include "integration/tail.h"
#include "numerics/errors.h"

namespace yudo::integration {
namespace {

// Where tails are probed first and last, in u. Inner variables must reach further than outer ones.
constexpr Interval kSliceDistances = {200, kInf};
constexpr Interval kMarginalDistances = {16, 100};
constexpr double kNearby = 12;

// What a finding there says about the whole integral.
enum class Standing {
  kTypical,  // everything counts
  kNear,     // a slope may be level only because it shrinks with the variable held
  kRemote,   // a peak may also lie closer to an end than doubles can show
  kAtEdge,   // the same, but a slope that vanishes at an end other than 0 leaves a divergence
};

bool proves_divergence(const FarTail& tail, Standing standing, double end) {
  if (standing == Standing::kTypical)
    return tail.trend == Trend::kRises || tail.trend == Trend::kLevel;
  // Far from its guess, one variable can push another's peak a long way out.
  if (is_rounded(end) ? standing != Standing::kNear : tail.distance < kFarOut) return false;
  return tail.trend == Trend::kRises ||
         (tail.trend == Trend::kLevel && standing == Standing::kAtEdge);
}

struct Station {
  double x;
  Standing standing;
};

// A guess may be a special point, such as a tied observation, where a slice diverges on its own.
double beside_guess(const Range& range, Peak guess) {
  const Chart chart(range, guess.x);
  return chart.x(0.0618 * guess.width / chart.central_stretch());
}

std::vector<Station> stations(const Range& range, Peak guess) {
  const Chart chart(range, guess.x);
  std::vector<Station> found;
  for (const Side side : kSides) {
    for (const double u : {4.1, 12.1, 30.1}) {
      const double x = chart.x(sign(side) * u * (range.is_whole_line() ? guess.width : 1));
      Standing standing = u < 5 || range.is_whole_line() ? Standing::kNear : Standing::kRemote;
      if (u > 30 && is_rounded(range.end[side])) standing = Standing::kAtEdge;
      found.push_back({x, standing});
    }
  }
  return found;
}

class Checker {
 public:
  explicit Checker(const Integrand& integrand) : integrand_(integrand) {}

  void check(const LogFunction& f, const Line& line, std::size_t variable, Interval distances,
             Standing standing) {
    if (line.range.is_empty()) return;
    const Peak guess = move_inside(line.range, line.guess);
    const Chart chart(line.range, guess.x, guess.width);
    for (const Side side : kSides) {
      if (!line.range.open[side]) continue;
      const FarTail tail = follow_tail(f, chart, side, distances, kRough);
      if (proves_divergence(tail, standing, line.range.end[side])) {
        throw Divergence{variable, side, line.range.end[side]};
      }
      // A user's function may be NaN not far off, as 0 * log(0) is. Integration sees if that
      // matters.
      if (!integrand_.is_native() && tail.distance < kNearby) continue;
      // Inner integrals may fail far out. Under a proper prior, the slices' verdict then stands.
      const bool excused = distances.upper < kInf &&
                           (integrand_.has_own_prior(variable) || falls_with_shape(integrand_));
      if (tail.trend == Trend::kUndecided && standing == Standing::kTypical && !excused) {
        undecided_ = integrand_.name(variable) + " -> " + to_text(line.range.end[side]);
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
void check_ray(Integrand& integrand, const std::vector<double>& typical) {
  const std::optional<Optimum>& newton = integrand.newton();
  if (!newton) return;
  std::vector<double> heading(integrand.size());
  std::optional<Divergence> towards;
  for (std::size_t i = 0; i < heading.size(); ++i) {
    heading[i] = newton->theta[integrand.problem().variables[i].parameter];
    const Side side = heading[i] < 0 ? kLeft : kRight;
    const double end = integrand.range(i).end[side];
    heading[i] *= std::isinf(end) ? 1 + 1e-5 * std::sin(static_cast<double>(i)) : 0;
    if (std::abs(heading[i]) > (towards ? std::abs(heading[towards->variable]) : 0)) {
      towards = {i, side, end};
    }
  }
  if (!towards) return;
  const LogFunction ray = [&](double distance, double /*log_floor*/) {
    std::vector<double> x = typical;
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += distance * heading[i];
    return integrand(x);
  };
  const FarTail tail = follow_tail(ray, Chart({{0, kInf}}, 1), kRight, kSliceDistances, kRough);
  if (proves_divergence(tail, Standing::kNear, kInf)) {
    throw Divergence{towards->variable, towards->side, towards->end};
  }
}

// The line through x, without those of its ends at which the likelihood is known to vanish.
Line line_to_check(Integrand& integrand, std::size_t i, std::vector<double> x) {
  Line line = integrand.line(i, x);
  for (const Side side : kSides) {
    x[i] = line.range.end[side];
    if (x[i] != integrand.range(i).end[side] && vanishes_at_support(integrand, x)) {
      line.range.open[side] = false;
    }
  }
  return line;
}

}  // namespace

void check_slices(Integrand& integrand) {
  Checker checker(integrand);
  const std::size_t size = integrand.size();
  std::vector<double> typical(size);
  for (std::size_t i = 0; i < size; ++i) {
    typical[i] = beside_guess(integrand.range(i), integrand.guess(i));
  }
  integrand(typical);  // a function that always fails should be reported at a sensible point
  const auto check = [&](std::size_t i, std::vector<double> x, Standing standing) {
    const LogFunction slice = [&](double value, double /*log_floor*/) {
      x[i] = value;
      return integrand(x);
    };
    checker.check(slice, line_to_check(integrand, i, x), i, kSliceDistances, standing);
  };
  for (std::size_t i = 0; i < size; ++i) check(i, typical, Standing::kTypical);
  for (std::size_t moved = 0; moved < size && size > 1; ++moved) {
    std::vector<double> x = typical;
    for (const Station& station : stations(integrand.range(moved), integrand.guess(moved))) {
      x[moved] = station.x;
      for (std::size_t i = 0; i < size; ++i) {
        if (i != moved) check(i, x, station.standing);
      }
    }
  }
  check_ray(integrand, typical);
  checker.report_undecided();
}

void check_marginals(Integrand& integrand, Nested& nested) {
  Checker checker(integrand);
  const auto check = [&](std::size_t level, Standing standing) {
    checker.check(nested.marginal(level), nested.line(level), nested.variable(level),
                  kMarginalDistances, standing);
  };
  if (nested.depth() > 2) {
    const Line outer = nested.line(0);
    nested.hold(0, beside_guess(outer.range, outer.guess));
    check(1, Standing::kTypical);
    for (const Station& station : stations(outer.range, outer.guess)) {
      nested.hold(0, station.x);
      check(1, station.standing);
    }
  }
  if (nested.depth() > 1) check(0, Standing::kTypical);
  if (const std::optional<Optimum>& newton = integrand.newton()) checker.check_limit(*newton);
  checker.report_undecided();
}

}  // namespace yudo::integration
