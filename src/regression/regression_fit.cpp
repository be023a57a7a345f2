#include "regression/regression_fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mle/chunked_fit.h"
#include "mle/failure.h"
#include "mle/search.h"
#include "numerics/errors.h"
#include "regression/edge_profiles.h"
#include "regression/moving_support.h"
#include "regression/separation.h"
#include "regression/subsample.h"

namespace yudo {
namespace {

// Where one row's worth of data leaves a coefficient this many units uncertain, it may be infinite.
constexpr double kMostUncertain = 3e3;
// With more coefficients than these, following some to infinity costs more than asking first.
constexpr std::size_t kManyCoefficients = 50;

RegressionFit interior_regression(Optimum top) {
  LimitingModel limit{{}, {}, top.theta, top.uncertainty};
  return {{std::move(top.theta), top.value, std::move(top.uncertainty)}, std::move(limit)};
}

void set_coefficient(RegressionFit& fit, std::size_t i, double value) {
  const std::size_t count = fit.estimate.size();
  fit.estimate[i] = value;
  fit.uncertainty.se[i] = kNaN;
  for (std::size_t j = 0; j < count; ++j)
    fit.uncertainty.correlation[i * count + j] = fit.uncertainty.correlation[j * count + i] = kNaN;
}

void set_infinite(RegressionFit& fit, const Point& direction) {
  for (std::size_t i = 0; i < direction.size(); ++i) {
    if (direction[i] != 0) set_coefficient(fit, i, std::copysign(kInf, direction[i]));
  }
}

bool is_clear_maximum(const RegressionLikelihood& likelihood, const Optimum& top) {
  for (std::size_t i = 0; i < top.theta.size() && top.is_maximum(); ++i) {
    if (top.uncertainty.se[i] * std::sqrt(likelihood.weight()) >
        kMostUncertain * likelihood.unit(i, top.theta))
      return false;
  }
  return top.is_maximum();
}

// Where the rows lie on the regression line, rounding alone keeps their spread above 0. The sign is
// that a change in the last digits of the main predictor changes their log densities, either way.
void check_not_perfect(const RegressionLikelihood& likelihood, const Point& theta) {
  constexpr double kLastDigits = 100 * kEpsilon;
  const Design& design = likelihood.design();
  if (design.family->info().support.discrete || design.predictors.empty()) return;
  const Predictor& main = design.predictors[0];
  if (!design.parameter_of(main).regular) return;
  double size = main.link == LinkKind::kIdentity ? 0 : 1;
  for (std::size_t j = 0; j < main.x.width(); ++j) {
    size += likelihood.decomposition(0).factor().col(static_cast<Eigen::Index>(j)).norm() *
            std::abs(theta[main.first + j]);
  }
  const std::vector<double> before = likelihood.row_values(theta, [](PredictorValues&) {});
  const auto changes = [&](int side) {
    const std::vector<double> after = likelihood.row_values(theta, [&](PredictorValues& values) {
      for (double& value : values[0]) value += side * kLastDigits * size;
    });
    const auto is_steady = [](double a, double b) { return !(std::abs(a - b) > 1); };
    return !std::equal(before.begin(), before.end(), after.begin(), is_steady);
  };
  if (changes(1) && changes(-1)) {
    throw NoMleError(
        "it rises without bound as the spread falls to 0, because the model fits some values "
        "exactly");
  }
}

// Only so precise a fit can be a perfect one.
bool is_very_precise(const RegressionLikelihood& likelihood, const Optimum& top) {
  constexpr double kTenDigits = 1e-10;
  for (std::size_t i = 0; i < top.theta.size(); ++i) {
    if (top.uncertainty.se[i] < kTenDigits * std::abs(top.theta[i])) return true;
  }
  return top.value > -std::log(kTenDigits) * likelihood.weight();
}

class RegressionSearch {
 public:
  RegressionSearch(const RegressionLikelihood& likelihood, const Fixed& fixed)
      : likelihood_(likelihood), fixed_(fixed) {
    if (likelihood.design().chunks != nullptr) check_smooth_for_chunks(likelihood, fixed);
  }

  RegressionFit run(std::vector<Point> good_starts) const {
    if (good_starts.empty() && fixed_.size() > kManyCoefficients) {
      const Optimum rough = improve(likelihood_, likelihood_.starts(fixed_)[0], fixed_);
      if (std::optional<RegressionFit> fit = at_infinity(rough, true)) return *std::move(fit);
      good_starts = {rough.theta};
    }
    std::vector<Optimum> optima;
    for (const Point& start : good_starts) {
      if (!(likelihood_.design().family->info().support.moves && likelihood_.value(start) == -kInf))
        optima.push_back(optimise_over_kinks(likelihood_, start, fixed_));
    }
    sort_by_height(optima);
    if (!optima.empty() && is_clear_maximum(likelihood_, optima[0]))
      return verified(std::move(optima[0]));
    std::optional<RegressionFit> limit = best_submodel();
    const double asymptote = limit ? limit->log_likelihood : kNaN;
    const bool has_levelled = !optima.empty() && optima[0].termination == Termination::kLevelsOff;
    if (!has_levelled) add_searches(asymptote, optima);
    return decide(std::move(optima), std::move(limit));
  }

 private:
  void add_searches(double asymptote, std::vector<Optimum>& optima) const {
    std::vector<Point> starts = likelihood_.starts(fixed_);
    if (!likelihood_.is_native()) {
      optima.push_back(optimise(likelihood_, starts[0], fixed_));
      return;
    }
    // Under truncation, no start can be dismissed by its height.
    const double rows = likelihood_.is_truncated() ? kInf : likelihood_.weight();
    for (Optimum& found :
         optimise_from_each(likelihood_, std::move(starts), fixed_, rows, asymptote))
      optima.push_back(std::move(found));
    search_beside_poles(likelihood_, fixed_, optima);
    search_towards_edges(likelihood_, fixed_, asymptote, optima);
  }

  RegressionFit verified(Optimum top) const {
    if (is_very_precise(likelihood_, top)) check_not_perfect(likelihood_, top.theta);
    return interior_regression(std::move(top));
  }

  // As without covariates, a spike yields to a regular maximum.
  bool is_spurious(const Optimum& optimum) const {
    return optimum.termination == Termination::kUnbounded ||
           (!optimum.is_maximum() && likelihood_.design().family->info().unbounded);
  }

  void sort_by_height(std::vector<Optimum>& optima) const {
    const auto height = [&](const Optimum& optimum) {
      return optimum.value + (optimum.is_maximum() ? tolerance(likelihood_, optimum.value) : 0);
    };
    std::stable_sort(optima.begin(), optima.end(),
                     [&](const Optimum& a, const Optimum& b) { return height(a) > height(b); });
  }

  // The highest search that ends in a fit decides, unless a higher one shows that there is none.
  RegressionFit decide(std::vector<Optimum> optima, std::optional<RegressionFit> limit) const {
    sort_by_height(optima);
    const auto noting_spike = [&](RegressionFit fit) {
      const Optimum& spike = optima[0];
      const bool has_edge = !spike.heading.empty() || spike.termination == Termination::kCornered;
      if (has_edge && spike.value > fit.log_likelihood + 1e-3)
        fit.higher_edge = describe_edge(likelihood_, spike);
      return fit;
    };
    for (const Optimum& top : optima) {
      const bool is_clear = is_clear_maximum(likelihood_, top);
      const double slack = tolerance(likelihood_, top.value) * (is_clear ? 1e-3 : 1);
      if (limit && limit->log_likelihood >= top.value - slack) return noting_spike(*limit);
      if (!is_clear) {
        if (std::optional<RegressionFit> fit = at_infinity(top, false)) return noting_spike(*fit);
      }
      if (top.is_maximum()) return noting_spike(verified(top));
      if (!is_spurious(top)) break;
    }
    if (optima[0].value > -kInf && !likelihood_.design().family->info().support.moves)
      check_not_perfect(likelihood_, optima[0].theta);
    if (likelihood_.design().chunks != nullptr) throw_no_maximum_in_chunks(likelihood_, optima[0]);
    throw_no_maximum(likelihood_, optima[0]);
  }

  std::optional<RegressionFit> best_submodel() const {
    std::optional<RegressionFit> best;
    for (const Submodel& submodel : likelihood_.design().family->info().submodels) {
      std::optional<RegressionFit> fit = fit_submodel(submodel);
      if (fit && (!best || fit->log_likelihood > best->log_likelihood)) best = std::move(fit);
    }
    return best;
  }

  std::optional<RegressionFit> fit_submodel(const Submodel& submodel) const {
    const auto smaller = at_submodel(likelihood_.design(), submodel, fixed_.size());
    if (!smaller) return {};
    for (const Point& direction : smaller->directions) {
      for (std::size_t i = 0; i < direction.size(); ++i) {
        if (direction[i] != 0 && !is_free(fixed_[i])) return {};
      }
    }
    try {
      RegressionFit fit = fit_limit({smaller->design, likelihood_.response().data(), names()}, {});
      for (const Point& direction : smaller->directions) set_infinite(fit, direction);
      fit.limit.submodels.insert(fit.limit.submodels.begin(), submodel.family);
      return fit;
    } catch (const Error&) {
      return {};  // it has no maximum, or rules out a row
    }
  }

  // Short of a search's end, only rows that are certain in the limit show that it is the maximum.
  std::optional<RegressionFit> at_infinity(const Optimum& top, bool is_rough) const {
    if (!(top.value > -kInf)) return {};
    const std::optional<Separation> found = find_separation(likelihood_, fixed_, top.theta);
    if (!found || (is_rough && !found->is_certain)) return {};
    if (*std::max_element(found->weights.begin(), found->weights.end()) == 0) {
      // Those are the rows of a coreset, which may lack the few that overlap.
      if (likelihood_.design().chunks != nullptr && !shows_separation(top.value)) return {};
      throw NoMleError(
          "the covariates predict every row perfectly (complete separation), so it rises towards 1 "
          "as the coefficients grow");
    }
    Design design = likelihood_.design();
    design.directions.push_back(found->direction);
    Observations data = likelihood_.response().data();
    data.weights = found->weights;
    RegressionFit fit;
    try {
      fit = fit_limit({std::move(design), data, names()}, {top.theta});
    } catch (const NumericError&) {
      if (found->is_certain) throw;
      return {};  // the limit is not smooth, as a half-normal is not in its location
    }
    if (fit.log_likelihood < top.value - tolerance(likelihood_, top.value)) return {};
    set_infinite(fit, found->direction);
    fit.limit.directions.insert(fit.limit.directions.begin(), found->direction);
    return fit;
  }

  // In a limiting model, the coefficients that the data no longer identify are NaN.
  RegressionFit fit_limit(const RegressionLikelihood& limit, std::vector<Point> starts) const {
    const Fixed identified = limit.with_aliased(fixed_);
    for (Point& start : starts) limit.move_to(identified, start);
    if (starts.empty()) starts = subsample_starts(limit, identified);
    RegressionFit fit = RegressionSearch(limit, identified).run(starts);
    for (std::size_t i = 0; i < fixed_.size(); ++i) {
      if (is_free(fixed_[i]) && !is_free(identified[i])) set_coefficient(fit, i, kNaN);
    }
    for (std::size_t k = 0; k < limit.design().predictors.size(); ++k) {
      const Predictor& predictor = limit.design().predictors[k];
      const FreeColumns free = limit.free_columns(k, fixed_);
      for (std::size_t j = 0; j < predictor.x.width(); ++j) {
        const Vector null = free.is_aliased(j) ? free.null_vector(j) : Vector();
        for (std::size_t i = 0; i < static_cast<std::size_t>(null.size()); ++i) {
          if (null[static_cast<Eigen::Index>(i)] != 0 &&
              !std::isinf(fit.estimate[predictor.first + i]))
            set_coefficient(fit, predictor.first + i, kNaN);
        }
      }
    }
    return fit;
  }

  const std::vector<std::string>& names() const { return likelihood_.names(); }

  const RegressionLikelihood& likelihood_;
  const Fixed& fixed_;
};

}  // namespace

RegressionFit maximise(const RegressionLikelihood& likelihood, const Fixed& fixed) {
  RegressionFit fit = RegressionSearch(likelihood, fixed).run(subsample_starts(likelihood, fixed));
  fit.edge = describe_ends(likelihood.parameters(), fit.estimate, fixed);
  return fit;
}

}  // namespace yudo
