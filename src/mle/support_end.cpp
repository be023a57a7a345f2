#include "mle/support_end.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "families/mixture.h"
#include "mle/coordinates.h"
#include "mle/likelihood_view.h"
#include "mle/termination.h"

namespace yudo {
namespace {

// Beyond these shapes, the probability next to the upper or the lower end rises too abruptly for
// Newton's method.
constexpr Interval kGentleShapes = {-0.99, 3};
constexpr double kAboveFloor = 1e-13;  // relative; on the floor itself a density may be 0 / 0
// Shares of the distance from the location to the end.
constexpr double kNearCorner = 1e-4;  // within which a lower end has been stopped by an interval
constexpr double kProbe = 1e-7;  // to each side of a corner, where the likelihood must be lower
// What a corner may lose in log-likelihood: to rounding, and to a maximum within a probe of it.
constexpr double kUpperCornerLoss = 1e-9;
constexpr double kLowerCornerLoss = 1e-7;

// The likelihood with one parameter set so that the support ends at a given value.
class Tied final : public LikelihoodView {
 public:
  Tied(const LogLikelihood& base, const Family& family, std::size_t index, double end)
      : LikelihoodView(base), family_(family), index_(index), end_(end) {}

  Point completed(Doubles theta) const {
    Point point(theta.begin(), theta.end());
    const Interval feasible = family_.feasible(index_, theta, {end_, end_});
    point[index_] = feasible.lower > -kInf ? feasible.lower : feasible.upper;
    return point;
  }
  double value(Doubles theta) const override {
    const Point point = completed(theta);
    return admits(point) ? LikelihoodView::value(point) : -kInf;
  }
  bool has_exact_derivatives() const override { return false; }

 private:
  const Family& family_;
  std::size_t index_;
  double end_;
};

// The end of a censoring interval or of a window, beyond the data on that side, that is nearest to
// `x`. Inf if there is none.
double nearest_interval_end(const Sample& sample, double x, int side) {
  const double covered = side > 0 ? sample.covered().upper : sample.covered().lower;
  double nearest = kInf;
  for (const auto* tables : {&sample.censored(), &sample.windows()}) {
    for (const Table& rows : *tables) {
      if (rows.kind == (side > 0 ? Kind::kAbove : Kind::kBelow)) continue;
      for (const double end : side > 0 && rows.kind == Kind::kBetween ? rows.right : rows.x) {
        if (side * (end - covered) > 0 && std::abs(end - x) < std::abs(nearest - x)) nearest = end;
      }
    }
  }
  return nearest;
}

}  // namespace

// A mixture's support is not that of its last component.
bool has_corners(const LogLikelihood& likelihood) {
  if (likelihood.parameters().back().search_floor == -kInf) return false;
  const Sample* sample = LikelihoodView::sample_behind(likelihood);
  return sample != nullptr && mixture_within(sample->family()) == nullptr;
}

std::optional<Optimum> maximum_at_corner(const LogLikelihood& likelihood, const Fixed& fixed,
                                         Point theta) {
  const Sample& sample = *LikelihoodView::sample_behind(likelihood);
  const std::size_t shape = fixed.size() - 1;
  const double reached = likelihood.value(theta);
  const int side = theta[shape] < 0 ? 1 : -1;
  const Interval support = sample.family().support(theta, 0);
  const double end = side > 0 ? support.upper : support.lower;
  const double scale = std::abs(theta[shape - 1] / theta[shape]);
  // The profile of the shape is convex within about 1 / n of its floor, so it has no maximum there.
  const double floor = likelihood.search_floor(shape);
  const bool is_at_floor =
      is_free(fixed[shape]) && std::abs(theta[shape] - floor) < 0.1 / sample.weight();
  const bool is_steep = side > 0 ? floor < theta[shape] && theta[shape] < kGentleShapes.lower
                                 : theta[shape] > kGentleShapes.upper &&
                                       end != sample.family().info().support.range.lower;
  if (!is_at_floor && !is_steep) return {};
  const double corner =
      is_at_floor ? sample.covered().upper : nearest_interval_end(sample, end, side);
  if (side < 0 && !(std::abs(corner - end) < kNearCorner * scale)) return {};
  Fixed others = fixed;
  if (is_at_floor) others[shape] = theta[shape] = floor * (1 - kAboveFloor);
  const auto free = std::find_if(others.begin(), others.end(), is_free);
  if (free == others.end() || std::isinf(corner)) return {};
  const auto index = static_cast<std::size_t>(free - others.begin());
  *free = theta[index];

  // Rounding must leave an exact value inside the support, and an interval's end outside it.
  const double margin = 64 * kEpsilon * (std::abs(corner) + scale);
  const auto ending_at = [&](double shift) {
    return Tied(likelihood, sample.family(), index, corner + shift);
  };
  const Tied tied = ending_at(is_at_floor ? margin : -side * margin);
  Optimum top{is_at_floor ? Termination::kLevelsOff : Termination::kMaximum,
              {},
              -kInf,
              std::vector<int>(fixed.size())};
  if (is_at_floor) top.heading[shape] = -1;
  if (count_free(others) > 0) {
    const Coordinates coordinates(tied, std::move(theta), others);
    const NewtonResult newton = newton_maximise(coordinates, coordinates.zero());
    if (!is_at_floor) top = interpret(tied, coordinates, newton);
    theta = is_at_floor ? coordinates.parameters(newton.point) : top.theta;
  }
  top.uncertainty = Uncertainty::unknown(fixed.size());
  top.theta = tied.completed(theta);
  top.value = tied.value(theta);
  const double shift = std::max(kProbe * scale, 16 * margin);
  const double beside = std::fmax(ending_at(shift).value(theta), ending_at(-shift).value(theta));
  if (!(top.value >= reached - (side > 0 ? kUpperCornerLoss : kLowerCornerLoss)) ||
      beside > top.value + kLevel)
    return {};
  return top;
}

}  // namespace yudo
