#include <algorithm>

#include "arguments.h"
#include "bindings.h"
#include "families/distribution.h"
#include "families/moments.h"
#include "families/parameterisation.h"
#include "families/registry.h"
#include "families/submodels.h"
#include "quantity_bindings.h"

namespace {

// One member of each parameter, as an R vector.
template <class Get>
Rcpp::RObject of_each(const std::vector<yudo::Parameter>& parameters, Get get) {
  std::vector<decltype(get(parameters[0]))> values(parameters.size());
  std::transform(parameters.begin(), parameters.end(), values.begin(), get);
  return Rcpp::wrap(values);
}

// Adds the names and ranges of parameters to a `spec` (see R/families.R).
Rcpp::List with_ranges(Rcpp::List spec, const std::vector<yudo::Parameter>& parameters) {
  spec["parameters"] = of_each(parameters, [](const auto& p) { return p.name; });
  spec["lower"] = of_each(parameters, [](const auto& p) { return p.range.lower; });
  spec["upper"] = of_each(parameters, [](const auto& p) { return p.range.upper; });
  spec["closed"] = of_each(parameters, [](const auto& p) { return p.closed; });
  return spec;
}

Rcpp::List describe(const yudo::FamilyInfo& info) {
  const yudo::Support& support = info.support;
  Rcpp::List spec =
      yudo::named_list({{"name", info.name},
                        {"aliases", info.aliases},
                        {"support", std::vector{support.range.lower, support.range.upper}},
                        {"includes_ends", support.includes_ends},
                        {"moving_support", support.moves},
                        {"discrete", support.discrete},
                        {"mass_at_zero", support.mass_at_zero},
                        {"sized", support.sized},
                        {"main_parameter", info.main_parameter}});
  constexpr std::array kRoles = {"candidate", "by name", "limit"};
  spec["role"] = kRoles[static_cast<std::size_t>(info.role)];
  if (support.circular) spec["circular"] = true;
  spec = with_ranges(spec, info.parameters);
  spec["regular"] = of_each(info.parameters, [](const auto& p) { return p.regular; });
  spec["second_spelling"] = of_each(info.parameters, [](const auto& p) { return p.alias; });
  spec["power"] = of_each(info.parameters, [](const auto& p) { return p.alias_power; });
  return spec;
}

yudo::Tail check_tail(SEXP lower) {
  return yudo::check_flag(lower, "lower.tail") ? yudo::Tail::kLower : yudo::Tail::kUpper;
}

// A distribution with a size for each value must be asked about just so many.
void check_sizes(SEXP distribution, R_xlen_t count, const char* name) {
  const yudo::Doubles sizes = yudo::doubles(yudo::field(distribution, "size"));
  if (sizes.size() <= 1) return;
  yudo::require_intact(std::all_of(sizes.begin(), sizes.end(), yudo::is_number_of_trials));
  yudo::package_function("check_sizes")(distribution, static_cast<double>(count), name);
}

// `count` values from fill(distribution, out). The functions of a family written in R can fail.
template <class Fill>
SEXP computed(SEXP distribution, R_xlen_t count, const char* what, SEXP asked, Fill fill) {
  const Rcpp::NumericVector out(Rcpp::no_init(count));
  fill(yudo::read_distribution(distribution), yudo::writable(out));
  if (TYPEOF(yudo::field(distribution, "family")) == STRSXP) return out;
  return yudo::package_function("check_computed")(out, distribution, what, asked);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_families() {
  Rcpp::List specs;
  for (const yudo::Family* family : yudo::built_in_families()) {
    specs.push_back(describe(family->info()));
  }
  for (const yudo::Family* limit : yudo::limit_families()) specs.push_back(describe(limit->info()));
  return specs;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_describe_family(SEXP family) { return describe(yudo::read_family(family)->info()); }

// A family's parameterisations other than the default, under their full names.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_parameterisations(const std::string& family) {
  const yudo::FamilyInfo& info = yudo::built_in_family(family).info();
  Rcpp::List all;
  for (const yudo::Parameterisation& each : info.parameterisations)
    all[full_name(info, each)] = with_ranges(Rcpp::List(), each.parameters);
  return all;
}

// See embedded(). Empty if the smaller family is not nested in the larger.
// [[Rcpp::export(rng = false)]]
SEXP cpp_embedded(SEXP larger, SEXP smaller, const std::vector<double>& theta) {
  const auto inner = yudo::read_family(smaller);
  yudo::require_intact(theta.size() == inner->info().parameters.size());
  return yudo::to_r(yudo::embedded(yudo::read_family(larger)->info(), inner->info(), theta)
                        .value_or(yudo::Point()));
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_support(SEXP distribution) {
  const yudo::OwnedDistribution d = yudo::read_distribution(distribution);
  const double size = d.size.empty() ? yudo::kNaN : *std::max_element(d.size.begin(), d.size.end());
  const yudo::Interval support = d.family->support(d.theta, size);
  return {support.lower, support.upper};
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_density(SEXP distribution, SEXP at, SEXP log) {
  const Rcpp::NumericVector x = yudo::check_doubles(at, "at");
  check_sizes(distribution, x.size(), "at");
  const bool in_logs = yudo::check_flag(log, "log");
  return computed(distribution, x.size(), "density", x, [&](const auto& d, auto out) {
    yudo::evaluate(d, yudo::Part::kDensity, yudo::doubles(x), in_logs, out);
  });
}

// NaN if there are no values.
// [[Rcpp::export(rng = false)]]
double cpp_log_joint_density(SEXP distribution, SEXP values) {
  const Rcpp::NumericVector x = yudo::check_doubles(values, "x");
  if (x.size() == 0) return yudo::kNaN;
  check_sizes(distribution, x.size(), "x");
  return yudo::log_joint_density(yudo::read_distribution(distribution), yudo::doubles(x));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_cdf(SEXP distribution, SEXP q, SEXP lower, SEXP log) {
  const Rcpp::NumericVector x = yudo::check_doubles(q, "q");
  check_sizes(distribution, x.size(), "q");
  const yudo::Tail tail = check_tail(lower);
  const bool in_logs = yudo::check_flag(log, "log.p");
  return computed(distribution, x.size(), "cdf", x, [&](const auto& d, auto out) {
    yudo::evaluate(d, yudo::part_of(tail), yudo::doubles(x), in_logs, out);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_quantile(SEXP distribution, SEXP probs, SEXP lower) {
  const Rcpp::NumericVector p = yudo::check_doubles(probs, "probs");
  if (std::any_of(p.begin(), p.end(), [](double each) { return each < 0 || each > 1; })) {
    yudo::package_function("check_probabilities")(p, "probs");
  }
  check_sizes(distribution, p.size(), "probs");
  const yudo::Tail tail = check_tail(lower);
  return computed(distribution, p.size(), "quantile", p, [&](const auto& d, auto out) {
    yudo::quantiles(d, tail, yudo::doubles(p), out);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_simulate(SEXP distribution, SEXP nsim, double seed) {
  const R_xlen_t count = yudo::check_count(nsim, "nsim");
  check_sizes(distribution, count, "nsim");
  return computed(distribution, count, "draws", R_NilValue,
                  [&](const auto& d, auto out) { yudo::simulate(d, yudo::as_seed(seed), out); });
}

// NaN where the quantity has no value, or cannot be computed.
// [[Rcpp::export(rng = false)]]
SEXP cpp_quantity(SEXP distribution, SEXP quantity) {
  const yudo::Doubles at = yudo::doubles(yudo::field(quantity, "at"));
  const Rcpp::NumericVector out(Rcpp::no_init(static_cast<R_xlen_t>(at.size())));
  check_sizes(distribution, out.size(), "newdata");
  yudo::evaluate(yudo::read_distribution(distribution), yudo::read_quantity(quantity), at,
                 yudo::writable(out));
  return out;
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_distribution_moments(SEXP distribution) {
  const yudo::OwnedDistribution d = yudo::read_distribution(distribution);
  yudo::require_intact(d.size.size() <= 1);
  return yudo::copy_of(yudo::moments_of(*d.family, d.theta, yudo::entry(d.size, 0, yudo::kNaN)));
}
