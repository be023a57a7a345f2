#include "integration/sorted_laplace.h"

#include <algorithm>

#include "kernels/order.h"
#include "likelihood/sample_likelihood.h"
#include "numerics/sort.h"

namespace yudo::integration {

std::optional<SortedLaplace> SortedLaplace::of(const LogLikelihood& likelihood) {
  const Sample* sample = built_in_sample(likelihood);
  if (sample == nullptr || sample->family().info().name != "laplace") return std::nullopt;
  if (!sample->is_complete() || !sample->has_exact()) return std::nullopt;
  const Values& values = sample->exact();
  std::vector<Weighted> rows(values.count());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = {values.x[i], values.weight(i)};
  sort_long(rows);

  // Distances to the left build up rightwards, and the others leftwards, so that nothing cancels.
  SortedLaplace sorted;
  sorted.knots_.resize(rows.size());
  for (const bool rightwards : {true, false}) {
    long double weight = 0;
    long double distance = 0;
    for (std::size_t step = 0; step < rows.size(); ++step) {
      const std::size_t i = rightwards ? step : rows.size() - 1 - step;
      if (step > 0) distance += weight * std::abs(rows[i].x - rows[rightwards ? i - 1 : i + 1].x);
      Knot& knot = sorted.knots_[i];
      knot.x = rows[i].x;
      knot.distance += static_cast<double>(distance);
      knot.slope += static_cast<double>(rightwards ? weight + rows[i].weight : -weight);
      weight += rows[i].weight;
    }
  }
  return sorted;
}

double SortedLaplace::value(Doubles theta) const {
  const double location = theta[0];
  const double scale = theta[1];
  const double weight = knots_.back().slope;
  const auto next = std::partition_point(knots_.begin(), knots_.end(),
                                         [&](const Knot& knot) { return knot.x <= location; });
  const double slope = next == knots_.begin() ? -weight : next[-1].slope;
  const Knot& lowest = slope < 0 ? *next : next[-1];
  const double distance = lowest.distance + slope * (location - lowest.x);
  return -weight * (kLog2 + std::log(scale)) - distance / scale;
}

}  // namespace yudo::integration
