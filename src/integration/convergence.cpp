#include "integration/convergence.h"

#include "integration/tail.h"
#include "numerics/errors.h"

namespace yudo::integration {
namespace {

// Where tails are probed first and last, in u. Inner variables must reach further than outer ones.
constexpr Interval kSliceDistances = {200, kInf};
constexpr Interval kMarginalDistances = {16, 100};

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
      // Inner integrals may fail far out. Under a proper prior, the slices' verdict then stands.
      const bool excused = distances.upper < kInf && integrand_.has_own_prior(variable);
      if (tail.trend == Trend::kUndecided && standing == Standing::kTypical && !excused) {
        undecided_ = integrand_.name(variable) + " -> " + to_text(line.range.end[side]);
      }
    }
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

}  // namespace

void check_slices(Integrand& integrand) {
  Checker checker(integrand);
  const std::size_t size = integrand.size();
  std::vector<double> typical(size);
  for (std::size_t i = 0; i < size; ++i) {
    typical[i] = beside_guess(integrand.range(i), integrand.guess(i));
  }
  const auto check = [&](std::size_t i, std::vector<double> x, Standing standing) {
    const LogFunction slice = [&](double value, double /*log_floor*/) {
      x[i] = value;
      return integrand(x);
    };
    checker.check(slice, integrand.line(i, x), i, kSliceDistances, standing);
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
  checker.report_undecided();
}

}  // namespace yudo::integration
