// Every function here takes a fit, as R holds it.
#include "bindings.h"
#include "inference/bootstrap.h"
#include "inference/draws.h"
#include "inference/goodness.h"
#include "inference/intervals.h"
#include "inference/scores.h"
#include "inference/transform.h"
#include "numerics/memory.h"

namespace yudo {
namespace {

// The region within `drop` of a fit's log-likelihood.
struct FittedRegion {
  FittedRegion(SEXP fit, double drop)
      : model(field(fit, "model")),
        top(read_optimum(fit, model)),
        region(model.likelihood(), model.fixed(), top, top.value - drop) {
    if (field(fit, "higher_edge") != R_NilValue) region.expect_other_modes();
  }

  // The index of the free parameter at R's position.
  std::size_t parameter(int position) const {
    const std::size_t index = read_index(position, model.fixed().size());
    require_intact(is_free(model.fixed()[index]));
    return index;
  }

  Model model;
  Optimum top;
  Region region;
};

// The two limits of each interval, one interval after another.
SEXP limits_to_r(const std::vector<Interval>& intervals) {
  std::vector<double> limits;
  for (const Interval& found : intervals) limits.insert(limits.end(), {found.lower, found.upper});
  return to_r(limits);
}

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

// `plan` has `times`, `seed` and the function `report`. Each replicate gives `width` values.
template <class Measure>
SEXP replicates_to_r(const Resampler& resampler, const Fixed& fixed, SEXP plan, std::size_t width,
                     Measure measure) {
  const auto times = static_cast<std::size_t>(read_number(field(plan, "times")));
  const Rcpp::Function report(field(plan, "report"));
  std::vector<double> values(times * width, kNaN);
  const auto failures =
      bootstrap(resampler, fixed,
                {times, as_seed(read_number(field(plan, "seed"))),
                 [&](std::size_t done) { report(static_cast<double>(done)); }},
                [&](std::size_t i, const Observations& data, const Fit& fit) {
                  measure(data, fit, Span<double>(values).subspan(i * width, width));
                });
  std::vector<double> failed;
  std::vector<std::string> reasons;
  for (const auto& [i, reason] : failures) {
    failed.push_back(static_cast<double>(i + 1));
    reasons.push_back(reason);
  }
  return named_list({{"values", to_r(values)}, {"failed", failed}, {"reasons", reasons}});
}

}  // namespace
}  // namespace yudo

// [[Rcpp::export(rng = false)]]
SEXP cpp_parameter_intervals(SEXP fit, double drop, const std::vector<int>& index) {
  const yudo::FittedRegion read(fit, drop);
  std::vector<std::size_t> indices(index.size());
  std::transform(index.begin(), index.end(), indices.begin(),
                 [&](int position) { return read.parameter(position); });
  return yudo::limits_to_r(yudo::parameter_intervals(read.region, indices));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_quantile_intervals(SEXP fit, double drop, const std::vector<double>& probs, SEXP size) {
  const yudo::FittedRegion read(fit, drop);
  yudo::require_intact(read.model.of_sample() != nullptr);
  const yudo::Family& family = read.model.of_sample()->sample().family();
  return yudo::limits_to_r(
      yudo::quantile_intervals(read.region, family, probs, yudo::doubles(size)));
}

// `fun` takes a vector of all the parameters, and gives one double.
// [[Rcpp::export(rng = false)]]
SEXP cpp_function_interval(SEXP fit, double drop, Rcpp::Function fun) {
  const auto function = [&](yudo::Doubles theta) {
    return Rf_asReal(fun(Rcpp::RObject(yudo::to_r(theta))));
  };
  const yudo::FittedRegion read(fit, drop);
  return yudo::limits_to_r({yudo::function_interval(read.region, function)});
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_anchor(SEXP fit, double drop) {
  return yudo::to_r(yudo::FittedRegion(fit, drop).region.anchor().theta);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_profile(SEXP fit, double drop, int index, std::size_t points) {
  const yudo::FittedRegion read(fit, drop);
  return yudo::path_to_r(yudo::profile_curve(read.region, read.parameter(index), points));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_outline(SEXP fit, double drop, int first, int second, std::size_t slices) {
  const yudo::FittedRegion read(fit, drop);
  return yudo::path_to_r(
      yudo::outline(read.region, read.parameter(first), read.parameter(second), slices));
}

// Each replicate gives every parameter, and then 1 if it is at a boundary.
// [[Rcpp::export(rng = false)]]
SEXP cpp_bootstrap(SEXP fit, SEXP plan, bool parametric) {
  const yudo::Fitted read(fit);
  const yudo::Distribution& fitted = read.distribution;
  const yudo::Resampler resampler(*read.family, read.data,
                                  parametric ? fitted : yudo::Distribution());
  const auto measure = [](const yudo::Observations&, const yudo::Fit& refit, auto out) {
    *std::copy(refit.estimate.begin(), refit.estimate.end(), out.begin()) =
        refit.edge.empty() ? 0 : 1;
  };
  return yudo::replicates_to_r(resampler, read.fixed, plan, read.fixed.size() + 1, measure);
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
  return yudo::replicates_to_r({*read.family, read.data, read.distribution}, read.fixed, plan, 1,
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

// A row that takes up a stretch of (0, 1) draws its place there from R's generator.
// [[Rcpp::export]]
SEXP cpp_residuals(SEXP fit) {
  const yudo::Fitted read(fit);
  std::vector<double> scores;
  yudo::reserve_long(scores, read.data.x.size());
  yudo::for_each_stretch(read.data, read.family->info(), [&](const yudo::Rows& rows) {
    for (const yudo::Transform& row : yudo::transforms(read.distribution, rows)) {
      const auto [below, above] = row.is_point() ? row.from : row.at(R::runif(0, 1));
      scores.push_back(R::qnorm(std::min(below, above), 0, 1, below < above ? 1 : 0, 1));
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
