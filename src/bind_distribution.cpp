#include "bindings.h"
#include "families/distribution.h"
#include "families/registry.h"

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

yudo::Tail tail_of(bool lower) { return lower ? yudo::Tail::kLower : yudo::Tail::kUpper; }

template <class Fill>
SEXP filled(SEXP distribution, R_xlen_t count, Fill fill) {
  Rcpp::NumericVector out(Rcpp::no_init(count));
  yudo::guarded([&] { fill(yudo::read_distribution(distribution), yudo::writable(out)); });
  return out;
}

bool is_plain_law(SEXP distribution) {
  return TYPEOF(yudo::field(distribution, "family")) == STRSXP &&
         Rf_xlength(yudo::field(distribution, "size")) <= 1;
}

bool is_bare(SEXP x, int type) { return TYPEOF(x) == type && !Rf_isObject(x) && !Rf_isArray(x); }

bool is_flag(SEXP x) {
  return is_bare(x, LGLSXP) && Rf_xlength(x) == 1 && LOGICAL_ELT(x, 0) != NA_LOGICAL;
}

}  // namespace

// Whether R's checks of a method's arguments would have nothing to do. They take as long as a
// thousand densities.
// [[Rcpp::export(rng = false)]]
bool cpp_is_plain_call(SEXP distribution, SEXP values, SEXP flag, SEXP other_flag) {
  return is_plain_law(distribution) && is_bare(values, REALSXP) && is_flag(flag) &&
         is_flag(other_flag);
}

// [[Rcpp::export(rng = false)]]
bool cpp_is_plain_draw(SEXP distribution, SEXP count, double most) {
  if (!(is_bare(count, REALSXP) || is_bare(count, INTSXP)) || Rf_xlength(count) != 1) return false;
  const double draws = Rf_asReal(count);
  return is_plain_law(distribution) && draws >= 0 && draws <= most && draws == std::floor(draws);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_families() {
  Rcpp::List specs;
  for (const yudo::Family* family : yudo::built_in_families()) {
    specs.push_back(describe(family->info()));
  }
  specs.push_back(describe(yudo::built_in_family("point_mass").info()));
  return specs;
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_support(SEXP distribution) {
  return filled(distribution, 2, [](const yudo::Distribution& law, yudo::Span<double> out) {
    const double size =
        law.size.empty() ? yudo::kNaN : *std::max_element(law.size.begin(), law.size.end());
    const yudo::Interval support = law.family->support(law.theta, size);
    out[0] = support.lower;
    out[1] = support.upper;
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_density(SEXP distribution, SEXP x, bool log) {
  return filled(distribution, Rf_xlength(x), [&](const auto& law, auto out) {
    yudo::evaluate(law, yudo::Part::kDensity, yudo::doubles(x), log, out);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_cdf(SEXP distribution, SEXP x, bool lower, bool log) {
  return filled(distribution, Rf_xlength(x), [&](const auto& law, auto out) {
    yudo::evaluate(law, yudo::part_of(tail_of(lower)), yudo::doubles(x), log, out);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_quantile(SEXP distribution, SEXP p, bool lower) {
  return filled(distribution, Rf_xlength(p), [&](const auto& law, auto out) {
    yudo::quantiles(law, tail_of(lower), yudo::doubles(p), out);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_simulate(SEXP distribution, double count, double seed) {
  return filled(distribution, static_cast<R_xlen_t>(count),
                [&](const auto& law, auto out) { yudo::simulate(law, yudo::as_seed(seed), out); });
}
