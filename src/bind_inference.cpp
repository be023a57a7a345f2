// Every function here takes a fit, as R holds it.
#include "bindings.h"
#include "inference/bootstrap.h"
#include "inference/draws.h"
#include "inference/goodness.h"
#include "inference/intervals.h"
#include "inference/scores.h"
#include "inference/transform.h"
#include "interval_bindings.h"
#include "numerics/memory.h"
#include "replicate_bindings.h"

namespace yudo {
namespace {

// The index of the free parameter at R's position.
std::size_t free_parameter(const Model& model, int position) {
  const std::size_t index = read_index(position, model.fixed().size());
  require_intact(is_free(model.fixed()[index]));
  return index;
}

// The region within `drop` of a fit's log-likelihood.
struct FittedRegion {
  FittedRegion(SEXP fit, double drop)
      : model(field(fit, "model")),
        top(read_optimum(fit, model)),
        region(model.near_maximum(), model.fixed(), top, top.value - drop) {
    if (field(fit, "higher_edge") != R_NilValue) region.expect_other_modes();
  }

  Model model;
  Optimum top;
  Region region;
};

SEXP path_to_r(const Path& path) { return named_list({{"x", path.x}, {"y", path.y}}); }

// The data of a fit, and its distribution.
struct Fitted {
  explicit Fitted(SEXP fit)
      : family(read_family(field(field(fit, "model"), "family"))),
        data(read_observations(field(fit, "model"))),
        fixed(read_fixed(field(fit, "model"), family->info().parameters)),
        distribution(
            read_distribution(Rcpp::RObject(package_function("fitted_distribution")(fit)))) {}

  std::shared_ptr<const Family> family;
  Observations data;
  Fixed fixed;
  OwnedDistribution distribution;
};

template <class Measure>
SEXP replicate_sample(const Resampler& resampler, const Fixed& fixed, SEXP plan, std::size_t width,
                      Measure measure) {
  return replicates_to_r(plan, width, [&](const BootstrapPlan& steps, Span<double> values) {
    return bootstrap(resampler, fixed, steps,
                     [&](std::size_t i, const Observations& data, const Fit& fit) {
                       measure(data, fit, values.subspan(i * width, width));
                     });
  });
}

const std::vector<std::string> kMethodNames = {"adjusted", "profile", "wald"};

std::size_t read_choice(SEXP choice, const std::vector<std::string>& choices) {
  const std::vector<std::string> given = read_strings(choice);
  require_intact(given.size() == 1);
  const auto found = std::find(choices.begin(), choices.end(), given[0]);
  require_intact(found != choices.end());
  return static_cast<std::size_t>(found - choices.begin());
}

}  // namespace

SEXP replicates_to_r(
    SEXP plan, std::size_t width,
    const std::function<ReplicateFailures(const BootstrapPlan&, Span<double>)>& run) {
  const auto times = static_cast<std::size_t>(read_number(field(plan, "times")));
  const Rcpp::Function report(field(plan, "report"));
  std::vector<double> values(times * width, kNaN);
  const BootstrapPlan steps{times, as_seed(read_number(field(plan, "seed"))),
                            [&](std::size_t done) { report(static_cast<double>(done)); }};
  std::vector<double> failed;
  std::vector<std::string> reasons;
  for (const auto& [i, reason] : run(steps, values)) {
    failed.push_back(static_cast<double>(i + 1));
    reasons.push_back(reason);
  }
  return named_list({{"values", to_r(values)}, {"failed", failed}, {"reasons", reasons}});
}

Confidence read_confidence(SEXP confidence) {
  const double level = read_number(field(confidence, "level"));
  require_intact(level > 0 && level < 1);
  return {level,
          static_cast<Side>(read_choice(field(confidence, "side"), {"both", "lower", "upper"})),
          static_cast<Method>(read_choice(field(confidence, "method"), kMethodNames))};
}

FittedIntervals::FittedIntervals(SEXP fit, SEXP confidence)
    : model(field(fit, "model")),
      intervals(model.near_maximum(), model.fixed(), read_optimum(fit, model),
                read_confidence(confidence), field(fit, "higher_edge") != R_NilValue) {}

SEXP limits_to_r(const std::vector<Limits>& intervals) {
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<std::string> methods;
  for (const Limits& found : intervals) {
    lower.push_back(found.lower);
    upper.push_back(found.upper);
    methods.push_back(kMethodNames[static_cast<std::size_t>(found.method)]);
  }
  return named_list({{"lower", Rcpp::RObject(to_r(lower))},
                     {"upper", Rcpp::RObject(to_r(upper))},
                     {"method", methods}});
}

}  // namespace yudo

// [[Rcpp::export(rng = false)]]
SEXP cpp_parameter_intervals(SEXP fit, SEXP confidence, const std::vector<int>& index) {
  const yudo::FittedIntervals read(fit, confidence);
  std::vector<yudo::Limits> limits;
  limits.reserve(index.size());
  for (const int position : index)
    limits.push_back(read.intervals.of_parameter(yudo::free_parameter(read.model, position)));
  return yudo::limits_to_r(limits);
}

// `fun` takes a vector of all the parameters, and gives one double.
// [[Rcpp::export(rng = false)]]
SEXP cpp_function_interval(SEXP fit, SEXP confidence, Rcpp::Function fun) {
  const auto function = [&](yudo::Doubles theta) {
    return Rf_asReal(fun(Rcpp::RObject(yudo::to_r(theta))));
  };
  const yudo::FittedIntervals read(fit, confidence);
  return yudo::limits_to_r({read.intervals.of_function(function)});
}

// The fields of a fit, for a likelihood that has no maximum. NULL if it has no bound either.
// [[Rcpp::export(rng = false)]]
SEXP cpp_supremum(SEXP model) {
  const yudo::Model read(model);
  const std::optional<yudo::Optimum> top = yudo::supremum(read.likelihood(), read.fixed());
  if (!top) return R_NilValue;
  const yudo::Uncertainty unknown = yudo::Uncertainty::unknown(read.fixed().size());
  return yudo::named_list({{"estimate", top->theta},
                           {"se", unknown.se},
                           {"correlation", unknown.correlation},
                           {"loglik", top->value},
                           {"edge", ""}});
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_anchor(SEXP fit, double drop) {
  return yudo::to_r(yudo::FittedRegion(fit, drop).region.anchor().theta);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_profile(SEXP fit, double drop, int index, std::size_t points) {
  const yudo::FittedRegion read(fit, drop);
  return yudo::path_to_r(
      yudo::profile_curve(read.region, yudo::free_parameter(read.model, index), points));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_outline(SEXP fit, double drop, int first, int second, std::size_t slices) {
  const yudo::FittedRegion read(fit, drop);
  return yudo::path_to_r(yudo::outline(read.region, yudo::free_parameter(read.model, first),
                                       yudo::free_parameter(read.model, second), slices));
}

// Each replicate gives every parameter, then the spread of each, and then 1 if it is at a boundary.
// [[Rcpp::export(rng = false)]]
SEXP cpp_bootstrap(SEXP fit, SEXP plan, bool parametric) {
  const yudo::Fitted read(fit);
  const yudo::Distribution& fitted = read.distribution;
  const yudo::Resampler resampler(*read.family, read.data,
                                  parametric ? fitted : yudo::Distribution());
  const auto measure = [&](const yudo::Observations&, const yudo::Fit& refit, auto out) {
    const std::size_t count = refit.estimate.size();
    for (std::size_t i = 0; i < count; ++i) {
      out[i] = refit.estimate[i];
      out[count + i] = yudo::spread_of(*read.family, refit.estimate, refit.uncertainty.se, i);
    }
    out[2 * count] = refit.edge.empty() ? 0 : 1;
  };
  return yudo::replicate_sample(resampler, read.fixed, plan, 2 * read.fixed.size() + 1, measure);
}

// The same spreads, of the fit itself.
// [[Rcpp::export(rng = false)]]
SEXP cpp_spreads(SEXP fit) {
  const auto family = yudo::read_family(yudo::field(yudo::field(fit, "model"), "family"));
  std::vector<double> spreads(family->info().parameters.size());
  const yudo::Doubles estimate = yudo::doubles(yudo::field(fit, "estimate"), spreads.size());
  const yudo::Doubles se = yudo::doubles(yudo::field(fit, "se"), spreads.size());
  for (std::size_t i = 0; i < spreads.size(); ++i)
    spreads[i] = yudo::spread_of(*family, estimate, se, i);
  return yudo::to_r(spreads);
}

// `statistic` is a position in yudo::Statistic. Without a plan, the fit's own distance.
// [[Rcpp::export(rng = false)]]
SEXP cpp_distances(SEXP fit, SEXP plan, int statistic) {
  const auto kind = static_cast<yudo::Statistic>(yudo::read_index(statistic, 3));
  const yudo::Fitted read(fit);
  if (plan == R_NilValue)
    return Rf_ScalarReal(distance_between(kind, read.distribution, read.data));
  const auto measure = [&](const yudo::Observations& data, const yudo::Fit& refit, auto out) {
    out[0] = distance_between(kind, refit.distribution, data);
  };
  return yudo::replicate_sample({*read.family, read.data, read.distribution}, read.fixed, plan, 1,
                                measure);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_simulate_fit(SEXP fit, R_xlen_t samples, double seed) {
  const auto length = static_cast<R_xlen_t>(yudo::read_number(yudo::field(fit, "nobs")));
  Rcpp::List columns(samples);
  const yudo::Fitted read(fit);
  const yudo::Rows runs = yudo::runs_of(read.data, read.family->info());
  double draws = 0;
  for (const yudo::Row& run : runs) draws += run.weight;
  yudo::require_intact(draws == static_cast<double>(length));
  for (R_xlen_t i = 0; i < samples; ++i) {
    Rcpp::NumericVector values(Rcpp::no_init(length));
    yudo::Random random(yudo::as_seed(seed), static_cast<std::uint64_t>(i));
    yudo::draw_runs(read.distribution, runs, random, yudo::writable(values));
    SET_VECTOR_ELT(columns, i, values);
  }
  return columns;
}

// [[Rcpp::export]]
SEXP cpp_residuals(SEXP fit) {
  const yudo::Fitted read(fit);
  std::vector<double> scores;
  yudo::reserve_long(scores, read.data.x.size());
  yudo::for_each_stretch(read.data, read.family->info(), [&](const yudo::Rows& rows) {
    for (const yudo::Transform& row : yudo::transforms(read.distribution, rows)) {
      scores.push_back(yudo::quantile_residual(row));
    }
  });
  return yudo::to_r(scores);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_row_scores(SEXP fit, int index, double se) {
  const yudo::Fitted read(fit);
  return yudo::to_r(yudo::row_scores(read.distribution, read.data,
                                     yudo::read_index(index, read.fixed.size()), se));
}
