#include <algorithm>

#include "arguments.h"
#include "bindings.h"
#include "families/distribution.h"
#include "families/registry.h"
#include "families/submodels.h"

namespace {

using Rcpp::Named;

template <class Get>
SEXP over_parameters(const yudo::FamilyInfo& info, Get get) {
  std::vector<decltype(get(info.parameters[0]))> values;
  for (const yudo::Parameter& parameter : info.parameters) values.push_back(get(parameter));
  return Rcpp::wrap(values);
}

Rcpp::List describe(const yudo::FamilyInfo& info) {
  Rcpp::List spec = Rcpp::List::create(
      Named("name") = info.name, Named("aliases") = info.aliases,
      Named("support") = std::vector{info.support.range.lower, info.support.range.upper},
      Named("includes_ends") = info.support.includes_ends,
      Named("moving_support") = info.support.moves, Named("discrete") = info.support.discrete,
      Named("sized") = info.support.sized);
  spec["parameters"] = over_parameters(info, [](const auto& p) { return p.name; });
  spec["lower"] = over_parameters(info, [](const auto& p) { return p.range.lower; });
  spec["upper"] = over_parameters(info, [](const auto& p) { return p.range.upper; });
  spec["closed"] = over_parameters(info, [](const auto& p) { return p.closed; });
  spec["regular"] = over_parameters(info, [](const auto& p) { return p.regular; });
  spec["second_spelling"] = over_parameters(info, [](const auto& p) { return p.alias; });
  spec["power"] = over_parameters(info, [](const auto& p) { return p.alias_power; });
  return spec;
}

yudo::Tail check_tail(SEXP lower) {
  return yudo::check_flag(lower, "lower.tail") ? yudo::Tail::kLower : yudo::Tail::kUpper;
}

template <class Fill>
SEXP filled(SEXP distribution, R_xlen_t count, Fill fill) {
  Rcpp::NumericVector out(Rcpp::no_init(count));
  yudo::guarded([&] { fill(yudo::read_distribution(distribution), yudo::writable(out)); });
  return out;
}

// A distribution with a size for each value must be asked about just so many.
void check_sizes(SEXP distribution, R_xlen_t count, const char* name) {
  const yudo::Doubles sizes = yudo::doubles(yudo::field(distribution, "size"));
  if (sizes.size() <= 1) return;
  yudo::require_intact(std::all_of(sizes.begin(), sizes.end(), yudo::is_number_of_trials));
  yudo::package_function("check_sizes")(distribution, static_cast<double>(count), name);
}

// The functions of a family written in R can fail.
SEXP check_computed(SEXP result, SEXP distribution, const char* what, SEXP asked) {
  if (TYPEOF(yudo::field(distribution, "family")) == STRSXP) return result;
  const Rcpp::Shield<SEXP> kept(result);
  return yudo::package_function("check_computed")(kept, distribution, what, asked);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_families() {
  Rcpp::List specs;
  for (const yudo::Family* family : yudo::built_in_families()) {
    specs.push_back(describe(family->info()));
  }
  specs.push_back(describe(yudo::built_in_family("point_mass").info()));
  return specs;
}

// See embedded(). Empty if the smaller family is not nested in the larger.
// [[Rcpp::export(rng = false)]]
SEXP cpp_embedded(const std::string& larger, const std::string& smaller,
                  const std::vector<double>& theta) {
  return yudo::guarded([&] {
    const yudo::FamilyInfo& inner = yudo::built_in_family(smaller).info();
    yudo::require_intact(theta.size() == inner.parameters.size());
    return yudo::to_r(
        yudo::embedded(yudo::built_in_family(larger).info(), inner, theta).value_or(yudo::Point()));
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_support(SEXP distribution) {
  return filled(distribution, 2, [](const yudo::Distribution& d, yudo::Span<double> out) {
    const double size =
        d.size.empty() ? yudo::kNaN : *std::max_element(d.size.begin(), d.size.end());
    const yudo::Interval support = d.family->support(d.theta, size);
    out[0] = support.lower;
    out[1] = support.upper;
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_density(SEXP distribution, SEXP at, SEXP log) {
  const Rcpp::NumericVector x = yudo::check_doubles(at, "at");
  check_sizes(distribution, x.size(), "at");
  const bool in_logs = yudo::check_flag(log, "log");
  const auto fill = [&](const auto& d, auto out) {
    yudo::evaluate(d, yudo::Part::kDensity, yudo::doubles(x), in_logs, out);
  };
  return check_computed(filled(distribution, x.size(), fill), distribution, "density", x);
}

// NaN if there are no values.
// [[Rcpp::export(rng = false)]]
double cpp_log_joint_density(SEXP distribution, SEXP values) {
  const Rcpp::NumericVector x = yudo::check_doubles(values, "x");
  return yudo::guarded([&] {
    if (x.size() == 0) return yudo::kNaN;
    check_sizes(distribution, x.size(), "x");
    return yudo::log_joint_density(yudo::read_distribution(distribution), yudo::doubles(x));
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_cdf(SEXP distribution, SEXP q, SEXP lower, SEXP log) {
  const Rcpp::NumericVector x = yudo::check_doubles(q, "q");
  check_sizes(distribution, x.size(), "q");
  const yudo::Tail tail = check_tail(lower);
  const bool in_logs = yudo::check_flag(log, "log.p");
  const auto fill = [&](const auto& d, auto out) {
    yudo::evaluate(d, yudo::part_of(tail), yudo::doubles(x), in_logs, out);
  };
  return check_computed(filled(distribution, x.size(), fill), distribution, "cdf", x);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_quantile(SEXP distribution, SEXP probs, SEXP lower) {
  const Rcpp::NumericVector p = yudo::check_doubles(probs, "probs");
  if (std::any_of(p.begin(), p.end(), [](double each) { return each < 0 || each > 1; })) {
    yudo::package_function("check_probabilities")(p, "probs");
  }
  check_sizes(distribution, p.size(), "probs");
  const yudo::Tail tail = check_tail(lower);
  const auto fill = [&](const auto& d, auto out) {
    yudo::quantiles(d, tail, yudo::doubles(p), out);
  };
  return check_computed(filled(distribution, p.size(), fill), distribution, "quantile", p);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_simulate(SEXP distribution, SEXP nsim, double seed) {
  const R_xlen_t count = yudo::check_count(nsim, "nsim");
  check_sizes(distribution, count, "nsim");
  const auto fill = [&](const auto& d, auto out) { yudo::simulate(d, yudo::as_seed(seed), out); };
  return check_computed(filled(distribution, count, fill), distribution, "draws", R_NilValue);
}
