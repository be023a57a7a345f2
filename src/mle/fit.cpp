#include "mle/fit.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "mle/boundary.h"
#include "mle/closed_form.h"
#include "mle/degenerate.h"
#include "mle/search.h"
#include "mle/verdict.h"

namespace yudo {
namespace {

// The highest maximum, and the highest of the climbs that ended otherwise.
struct Leaders {
  Climb* maximum = nullptr;
  Climb* other = nullptr;

  explicit Leaders(std::vector<Climb>& climbs) {
    for (Climb& climb : climbs) {
      Climb*& leader = climb.ending == Ending::kMaximum ? maximum : other;
      if (leader == nullptr || climb.value > leader->value) leader = &climb;
    }
  }

  bool maximum_is_highest(const LogLikelihood& likelihood) const {
    if (maximum == nullptr) return false;
    return other == nullptr || other->value <= maximum->value + tolerance(likelihood, other->value);
  }
};

Fit interior_fit(Climb& top, const Family* family) {
  Distribution law{family, top.theta};
  return {std::move(top.theta), top.value, std::move(top.uncertainty), {}, std::move(law)};
}

}  // namespace

Fit maximise(const LogLikelihood& likelihood, const Held& held) {
  std::vector<Climb> climbs =
      climb_from_each(likelihood, likelihood.starts(held), held, likelihood.weight());
  const Leaders leaders(climbs);
  if (!leaders.maximum_is_highest(likelihood)) throw_no_maximum(likelihood, *leaders.other);
  return interior_fit(*leaders.maximum, nullptr);
}

Fit maximise(const SampleLikelihood& likelihood, const Held& held) {
  const Family& family = likelihood.sample().family();
  check_not_degenerate(likelihood.sample(), held);
  if (std::optional<Climb> top = closed_form_maximum(likelihood, held))
    return interior_fit(*top, &family);
  std::optional<Fit> limit = best_limit(likelihood, held);
  std::vector<Climb> climbs = search(likelihood, held, limit ? limit->log_likelihood : kNaN);
  const auto level_with_limit = [&](const Climb& climb) {
    return limit && std::abs(climb.value - limit->log_likelihood) <=
                        100 * tolerance(likelihood, climb.value);
  };

  // Where the likelihood is unbounded, the estimate is the highest regular maximum, if there is
  // one.
  const auto is_regular = [&](const Climb& climb) {
    return climb.ending == Ending::kMaximum || level_with_limit(climb);
  };
  if (std::any_of(climbs.begin(), climbs.end(), is_regular)) {
    const auto is_spurious = [&](const Climb& climb) {
      if (is_regular(climb)) return false;
      // Only truncation gives these families a higher edge at which the likelihood is bounded.
      const bool bounded = climb.ending == Ending::kLevelsOff &&
                           !likelihood.sample().windows().empty() &&
                           !heads_for_search_floor(likelihood, climb);
      return climb.ending == Ending::kUnbounded || (family.info().unbounded && !bounded);
    };
    climbs.erase(std::remove_if(climbs.begin(), climbs.end(), is_spurious), climbs.end());
  }

  const Leaders leaders(climbs);
  const bool interior = leaders.maximum_is_highest(likelihood);
  Climb& top = interior ? *leaders.maximum : *leaders.other;
  if (limit) {
    const double slack = tolerance(likelihood, top.value);
    const bool unidentified =
        top.ending == Ending::kFlat && level_with_limit(top) && top.value < -slack;
    if (!unidentified && limit->log_likelihood >= top.value - (interior ? slack / 1000 : slack))
      return *std::move(limit);
  }
  if (interior) return interior_fit(top, &family);
  if (std::optional<Fit> point = fit_at_point_mass(likelihood, held, top)) return *std::move(point);
  if (top.value == -kInf) check_rows_possible(likelihood.sample(), held, top.theta);
  check_within_doubles(likelihood.sample());
  throw_no_maximum(likelihood, top);
}

Fit maximise(const Sample& sample, const Held& held) {
  return maximise(SampleLikelihood(sample), held);
}

}  // namespace yudo
