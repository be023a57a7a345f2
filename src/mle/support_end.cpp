#include "mle/support_end.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mle/coordinates.h"
#include "mle/likelihood_view.h"
#include "mle/termination.h"

namespace yudo {
namespace {

// The likelihood with one parameter set so that the support ends at a given value.
class Tied final : public LikelihoodView {
 public:
  Tied(const LogLikelihood& base, const Family& family, std::size_t index, double end)
      : LikelihoodView(base), family_(family), index_(index), end_(end) {}

  Point completed(Doubles theta) const {
    Point point(theta.begin(), theta.end());
    point[index_] = family_.feasible(index_, theta, {end_, end_}).lower;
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

// The upper end of a censoring interval or of a window that is nearest to `x`, or Inf.
double nearest_interval_end(const Sample& sample, double x) {
  double nearest = kInf;
  for (const auto* tables : {&sample.censored(), &sample.windows()}) {
    for (const Table& rows : *tables) {
      for (const double end : rows.kind == Kind::kBelow ? rows.x : rows.right) {
        if (end > sample.covered().upper && std::abs(end - x) < std::abs(nearest - x))
          nearest = end;
      }
    }
  }
  return nearest;
}

}  // namespace

std::optional<Optimum> maximum_at_corner(const LogLikelihood& likelihood, const Fixed& fixed,
                                         Point theta) {
  const Sample& sample = *LikelihoodView::sample_behind(likelihood);
  const std::size_t shape = fixed.size() - 1;
  const double reached = likelihood.value(theta);
  const double end = sample.family().support(theta, 0).upper;
  // The profile of the shape is convex within about 1 / n of its floor, so it has no maximum there.
  const double floor = likelihood.search_floor(shape);
  const bool is_at_floor =
      is_free(fixed[shape]) && std::abs(theta[shape] - floor) < 0.1 / sample.weight();
  if (!is_at_floor && !(floor < theta[shape] && theta[shape] < -0.99)) return {};
  const double corner = is_at_floor ? sample.covered().upper : nearest_interval_end(sample, end);
  Fixed others = fixed;
  if (is_at_floor) others[shape] = theta[shape] = floor * (1 - 1e-13);
  const auto free = std::find_if(others.begin(), others.end(), is_free);
  if (free == others.end() || std::isinf(corner)) return {};
  const auto index = static_cast<std::size_t>(free - others.begin());
  *free = theta[index];

  // Rounding must leave an exact value inside the support, and an interval's end outside it.
  const double scale = std::abs(theta[shape - 1] / theta[shape]);
  const double margin = 64 * kEpsilon * (std::abs(corner) + scale);
  const auto ending_at = [&](double shift) {
    return Tied(likelihood, sample.family(), index, corner + shift);
  };
  const Tied tied = ending_at(is_at_floor ? margin : -margin);
  Optimum top{is_at_floor ? Termination::kLevelsOff : Termination::kMaximum,
              {},
              -kInf,
              std::vector<int>(fixed.size()),
              Uncertainty::unknown(fixed.size())};
  if (is_at_floor) top.heading[shape] = -1;
  if (count_free(others) > 0) {
    const Coordinates coordinates(tied, std::move(theta), others);
    const NewtonResult newton = newton_maximise(coordinates, coordinates.zero());
    theta = coordinates.parameters(newton.point);
    if (newton.status != Termination::kMaximum && !is_at_floor)
      top = interpret(tied, coordinates, newton);
  }
  top.theta = tied.completed(theta);
  top.value = tied.value(theta);
  const double shift = std::max(1e-7 * scale, 16 * margin);
  const double beside = std::fmax(ending_at(shift).value(theta), ending_at(-shift).value(theta));
  if (!(top.value >= reached - 1e-9) || beside > top.value + 1e-10) return {};
  return top;
}

}  // namespace yudo
