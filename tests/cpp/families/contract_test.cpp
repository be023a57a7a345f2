// What every family in the registry promises, from ordinary parameters to absurd ones.
#include <algorithm>
#include <boost/mp11/algorithm.hpp>
#include <catch2/catch.hpp>
#include <cmath>
#include <sstream>

#include "families/catalogue.h"
#include "families/distribution.h"
#include "families/registry.h"
#include "families/submodels.h"
#include "families/whole_line.h"
#include "kernels/dispatch.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr std::array kParts = {Part::kDensity, Part::kLowerTail, Part::kUpperTail};

// A power of ten within `decades` of 1. One time in three it is an ordinary one.
double magnitude(Random& random, double decades) {
  const double reach = random.uniform() < 1.0 / 3 ? std::min(decades, 1.0) : decades;
  return std::pow(10, reach * (2 * random.uniform() - 1));
}

double inside(Interval range, Random& random, double decades) {
  const double size = magnitude(random, decades);
  if (range.lower == -kInf) return random.uniform() < 0.5 ? size : -size;
  if (range.upper < kInf) return std::min(size / (1 + size), std::nextafter(1.0, 0.0));
  return std::max(range.lower + size, std::nextafter(range.lower, kInf));
}

Distribution random_distribution(const Family& family, Random& random, double decades) {
  for (;;) {
    Distribution distribution{&family, {}};
    for (const Parameter& parameter : family.info().parameters) {
      const bool at_end = parameter.closed && decades > 4 && random.uniform() < 0.2;
      const double end = parameter.range.upper == 1 && random.uniform() < 0.5 ? 1 : 0;
      distribution.theta.push_back(at_end ? end : inside(parameter.range, random, decades));
    }
    if (family.info().support.sized) {
      distribution.size = {std::floor(std::pow(10, std::min(decades, 15.0) * random.uniform()))};
    }
    const Interval support = family.support(distribution.theta, entry(distribution.size, 0, kNaN));
    if (support.lower < (family.info().support.discrete ? kInf : support.upper))
      return distribution;
  }
}

std::string describe(const Distribution& distribution) {
  std::ostringstream text;
  text.precision(17);
  text << distribution.family->info().name;
  for (const double value : distribution.theta) text << ' ' << value;
  for (const double size : distribution.size) text << " size " << size;
  return text.str();
}

// In the order of the catalogue, with those that are only limits.
std::vector<const Family*> all_families() {
  std::vector<const Family*> all = built_in_families();
  all.insert(all.end(), limit_families().begin(), limit_families().end());
  return all;
}

// A point mass has nothing to check, and the binomial in its log odds is never fitted.
std::vector<const Family*> checked_families() {
  std::vector<const Family*> all = all_families();
  for (const char* name : {"point_mass", "binomial_log_odds"})
    all.erase(std::find(all.begin(), all.end(), &built_in_family(name)));
  return all;
}

// Calls check(distribution, x) on random distributions of every family, with values drawn from them
// and from anywhere.
template <class Check>
void for_random_distributions(int count, double decades, Check check) {
  Random random(1);
  for (const Family* family : checked_families()) {
    for (int i = 0; i < count; ++i) {
      const Distribution distribution = random_distribution(*family, random, decades);
      INFO(describe(distribution));
      std::vector<double> x(3);
      simulate(distribution, random(), x);
      for (int k = 0; k < 3; ++k) {
        const double value = inside(family->info().support.range, random, decades);
        x.push_back(family->info().support.discrete ? std::floor(value) : value);
      }
      check(distribution, x);
    }
  }
}

double log_of(Part part, const Distribution& distribution, double x) {
  double result = 0;
  distribution.family->evaluate(part, distribution.theta, {&x, 1}, distribution.size, {&result, 1});
  return result;
}

bool rounding_matters(Part part, const Distribution& distribution, double x) {
  if (distribution.family->info().support.discrete) return false;
  const auto change = [&](double by) {
    return std::abs(log_of(part, distribution, x * (1 + by)) - log_of(part, distribution, x));
  };
  return change(1e-15) > 1e-11 || change(-1e-15) > 1e-11;
}

// The unit in which the solver moves a parameter.
double unit_of(const Distribution& distribution, std::size_t i) {
  const Interval range = distribution.family->info().parameters[i].range;
  if (range.lower == -kInf) return distribution.family->unit(i, distribution.theta);
  const double room =
      std::min(distribution.theta[i] - range.lower, range.upper - distribution.theta[i]);
  return room > 0 ? room : 1;
}

Jet jet_of(Part part, const Distribution& distribution, double x, const Point& theta) {
  std::vector<Jet> jets;
  for (std::size_t i = 0; i < theta.size(); ++i) {
    jets.push_back(Jet::variable(theta[i], i, unit_of(distribution, i)));
  }
  return distribution.family->terms(part, jets, {Doubles(&x, 1), {}, distribution.size});
}

bool has_nan(const Jet& jet) {
  const JetView view = jet.view();
  return std::any_of(view.data, view.data + view.slots, [](double x) { return std::isnan(x); });
}

Approx near(double expected, double tolerance) {
  return Approx(expected).epsilon(tolerance).margin(tolerance);
}

TEST_CASE("no draw, density or tail is NaN, and the tails add up to 1") {
  for (const double decades : {8, 40, 300}) {
    for_random_distributions(
        100, decades, [](const Distribution& distribution, const std::vector<double>& values) {
          for (const double x : values) {
            INFO("x " << x);
            CHECK_FALSE(std::isnan(log_of(Part::kDensity, distribution, x)));
            const double lower = log_of(Part::kLowerTail, distribution, x);
            const double upper = log_of(Part::kUpperTail, distribution, x);
            CHECK(std::max(lower, upper) <= 0);
            CHECK(exp(lower) + exp(upper) == near(1, 1e-12));
          }
        });
  }
}

// The formula on one value at a time, with all its guards, and with derivatives.
template <template <class> class F>
Jet one_value(FormulaKernel<F> /*kernel*/, const Distribution& distribution, Part part, double x) {
  using Real = FixedJet<double, F<double>::kParameters>;
  const auto parameter = [&](std::size_t k) {
    return Real::variable(distribution.theta[k], k, unit_of(distribution, k));
  };
  const WholeLine<F, Real> line(
      distribution.family->info().support,
      make_formula<F<Real>>(parameter, entry(distribution.size, 0, kNaN),
                            std::make_index_sequence<F<double>::kParameters>()));
  const Real found = part == Part::kDensity ? line.log_density(x) : line.log_tail(x, tail_of(part));
  Jet jet(1, distribution.theta.size());
  std::copy(std::begin(found.slots), std::end(found.slots), jet.data());
  return jet;
}

Jet one_value(const Distribution& distribution, Part part, double x) {
  const std::vector<const Family*> all = all_families();
  const auto place = static_cast<std::size_t>(
      std::find(all.begin(), all.end(), distribution.family) - all.begin());
  return boost::mp11::mp_with_index<boost::mp11::mp_size<Catalogue>>(place, [&](auto i) {
    return one_value(boost::mp11::mp_at<Catalogue, decltype(i)>{}, distribution, part, x);
  });
}

// Whether each slot is within `tolerance` of the largest of its order, or of 1.
void check_slots(const Jet& found, std::size_t row, const Jet& expected, double tolerance) {
  CHECK(found.value(row) == near(expected.value(), 1e-11));
  if (!std::isfinite(expected.value())) return;
  double size = 1;
  for (std::size_t k = 0; k < expected.view().slots; ++k)
    size = std::max(size, std::abs(expected.slot(k, 0)));
  for (std::size_t k = 1; k < expected.view().slots && size < 1e100; ++k)
    CHECK(found.slot(k, row) == Approx(expected.slot(k, 0)).epsilon(0).margin(tolerance * size));
}

TEST_CASE("vectors agree with values taken one by one, on every instruction set") {
  limit_instruction_set(
      GENERATE(InstructionSet::kBaseline, InstructionSet::kAvx2, InstructionSet::kAvx512));
  for (const double decades : {1, 4, 60, 300}) {
    for_random_distributions(
        40, decades, [&](const Distribution& distribution, const std::vector<double>& x) {
          std::vector<Jet> theta;
          for (std::size_t k = 0; k < distribution.theta.size(); ++k)
            theta.push_back(Jet::variable(distribution.theta[k], k, unit_of(distribution, k)));
          for (const Part part : kParts) {
            std::vector<double> plain(x.size());
            evaluate(distribution, part, x, false, plain);
            const Jet terms = distribution.family->terms(part, theta, {x, {}, distribution.size});
            for (std::size_t i = 0; i < x.size(); ++i) {
              INFO("part " << static_cast<int>(part) << " x " << x[i]);
              if (rounding_matters(part, distribution, x[i])) continue;
              const Jet expected = one_value(distribution, part, x[i]);
              CHECK(plain[i] == Approx(exp(expected.value())).epsilon(1e-10).margin(1e-200));
              if (decades <= 4) check_slots(terms, i, expected, 1e-8);
            }
          }
        });
  }
}

TEST_CASE("parameters given by row give each row the terms of its own distribution") {
  Random random(2);
  for (const Family* family : checked_families()) {
    std::vector<Distribution> distributions;
    std::vector<double> x(21);
    std::vector<double> sizes;
    for (double& value : x) {
      distributions.push_back(random_distribution(*family, random, 1));
      simulate(distributions.back(), random(), {&value, 1});
      sizes.insert(sizes.end(), distributions.back().size.begin(), distributions.back().size.end());
    }
    std::vector<Jet> theta;
    for (std::size_t k = 0; k < family->info().parameters.size(); ++k) {
      theta.emplace_back(x.size(), k + 1);
      for (std::size_t i = 0; i < x.size(); ++i)
        theta[k].assign({&i, 1},
                        Jet::variable(distributions[i].theta[k], k, unit_of(distributions[i], k)));
    }
    for (const Part part : kParts) {
      const Jet terms = family->terms(part, theta, {x, {}, sizes});
      for (std::size_t i = 0; i < x.size(); ++i) {
        INFO(describe(distributions[i]) << " part " << static_cast<int>(part) << " x " << x[i]);
        if (!rounding_matters(part, distributions[i], x[i]))
          check_slots(terms, i, one_value(distributions[i], part, x[i]), 1e-8);
      }
    }
  }
}

TEST_CASE("prepared sums, merged summaries too, are the totals of their rows' terms") {
  Random random(3);
  for (const Family* family : checked_families()) {
    const Distribution distribution = random_distribution(*family, random, 0.5);
    INFO(describe(distribution));
    std::vector<double> x(301);
    simulate(distribution, 1, x);
    for (double& value : x) value = std::min(value, 1e15);  // some never fail
    std::vector<Jet> theta;
    for (std::size_t k = 0; k < distribution.theta.size(); ++k)
      theta.push_back(Jet::variable(distribution.theta[k], k, unit_of(distribution, k)));
    const Jet expected = family->terms(Part::kDensity, theta, {x, {}, distribution.size}).total({});
    const auto summarised = [&](std::size_t first, std::size_t count) {
      Values values = Values{x, {}, distribution.size}.stretch(first, count);
      summarise(values);
      const bool suffices = family->summarise(values);
      return std::pair(suffices, values);
    };
    auto [is_sufficient, all] = summarised(0, x.size());
    if (const auto sum = family->prepared_sum(all)) check_slots(sum->at(theta), 0, expected, 1e-9);
    if (!is_sufficient) continue;
    all.summary = family->merged(std::array{summarised(0, 1).second.summary,
                                            summarised(1, 100).second.summary,
                                            summarised(101, 200).second.summary});
    check_slots(family->prepared_sum(all)->at(theta), 0, expected, 1e-9);
  }
}

void check_crossing(const Distribution& distribution, Tail tail, double p, double x) {
  if (std::abs(x) > 1e290 || std::abs(x) < 1e-290) return;
  const Support& support = distribution.family->info().support;
  const double location = support.range.lower < 0 ? distribution.theta[0] : 0;
  const double slack = 1e-12 * (std::abs(x) + std::abs(location));
  const Interval turn =
      support.circular ? distribution.family->support(distribution.theta, kNaN) : Interval{};
  const auto moved = [&](double by) {
    return log_of(part_of(tail), distribution, std::clamp(x + by, turn.lower, turn.upper));
  };
  const double before = moved(support.discrete ? -std::max(slack, 1.0) : -slack);
  const double after = moved(support.discrete && x < 1e12 ? 0 : slack);
  CHECK(std::min(before, after) <= log(p) * (1 - 1e-11));
  CHECK(std::max(before, after) >= log(p) * (1 + 1e-11));
}

TEST_CASE("quantiles are where the tails cross their probabilities") {
  const std::vector<double> p = {1e-300, 1e-20, 1e-4, 0.3, 0.5, 0.9};
  for (const double decades : {1, 8, 300}) {
    for_random_distributions(
        30, decades, [&](const Distribution& distribution, const std::vector<double>&) {
          for (const Tail tail : {Tail::kLower, Tail::kUpper}) {
            std::vector<double> x(p.size());
            quantiles(distribution, tail, p, x);
            for (std::size_t i = 0; i < p.size(); ++i) {
              INFO("tail " << static_cast<int>(tail) << " p " << p[i] << " x " << x[i]);
              CHECK_FALSE(std::isnan(x[i]));
              if (decades <= 8) check_crossing(distribution, tail, p[i], x[i]);
            }
          }
        });
  }
}

TEST_CASE("every name that a family declares is one of its parameters") {
  for (const Family* family : checked_families()) {
    const FamilyInfo& info = family->info();
    INFO(info.name);
    std::vector<std::string> names = {""};
    for (const Parameter& parameter : info.parameters)
      names.insert(names.end(), {parameter.name, parameter.alias});
    for (const Parameterisation& other : info.parameterisations) {
      for (const Parameter& parameter : other.parameters) names.push_back(parameter.name);
    }
    CHECK_THAT(names, Catch::VectorContains(info.main_parameter));
    for (const std::string& name : info.concentrating)
      CHECK(info.index_of(name) < info.parameters.size());
    for (const Submodel& submodel : info.submodels) {
      const FamilyInfo& smaller = family_of(submodel).info();
      std::vector<bool> is_set;
      for (const std::size_t source : sources_in(info, submodel))
        is_set.push_back(source < smaller.parameters.size());
      for (const Restriction& each : submodel.restrictions) {
        if (each.source.empty()) is_set.at(info.index_of(each.parameter)) = true;
      }
      CHECK(is_set == std::vector<bool>(is_set.size(), true));
    }
  }
}

TEST_CASE("derivatives agree with differences") {
  for_random_distributions(
      30, 1.5, [](const Distribution& distribution, const std::vector<double>& values) {
        constexpr double kStep = 1e-6;
        const double x = values[0];
        // Next to an end of the support that the parameters move, differences say nothing.
        const Interval support =
            distribution.family->support(distribution.theta, entry(distribution.size, 0, kNaN));
        const double margin = std::min(x - support.lower, support.upper - x);
        if (distribution.family->info().support.moves && margin < 0.1 * (1 + std::abs(x))) return;
        for (const Part part : kParts) {
          const Jet jet = jet_of(part, distribution, x, distribution.theta);
          if (std::isinf(jet.value())) continue;
          for (std::size_t i = 0; i < distribution.theta.size(); ++i) {
            INFO("part " << static_cast<int>(part) << " x " << x << " parameter " << i);
            const auto moved = [&](double step) {
              Point theta = distribution.theta;
              theta[i] += step * unit_of(distribution, i);
              return jet_of(part, distribution, x, theta);
            };
            const Jet slope = (moved(kStep) - moved(-kStep)) / (2 * kStep);
            CHECK(jet.slope(i) == near(slope.value(), 1e-5));
            for (std::size_t j = 0; j < distribution.theta.size(); ++j) {
              CHECK(jet.curvature(i, j) == near(slope.slope(j), 1e-5));
            }
          }
        }
      });
}

// Past these sizes the derivatives themselves can overflow.
TEST_CASE("derivatives are never NaN beside a finite value") {
  for (const double decades : {8, 45}) {
    for_random_distributions(
        30, decades, [](const Distribution& distribution, const std::vector<double>& values) {
          for (const Part part : kParts) {
            for (const double x : values) {
              const Jet jet = jet_of(part, distribution, x, distribution.theta);
              INFO("part " << static_cast<int>(part) << " x " << x << " value " << jet.value());
              CHECK_FALSE((std::isfinite(jet.value()) && has_nan(jet)));
            }
          }
        });
  }
}

TEST_CASE("draws and tails do not depend on the number of threads") {
  const auto run = [](const Distribution& distribution) {
    std::vector<double> x(40000);
    simulate(distribution, 1, x);
    std::vector<double> tails(x.size());
    evaluate(distribution, Part::kUpperTail, x, false, tails);
    return tails;
  };
  Random random(1);
  for (const Family* family : checked_families()) {
    const Distribution distribution = random_distribution(*family, random, 1);
    INFO(describe(distribution));
    set_host({[] { return std::size_t{3}; }});
    const std::vector<double> threaded = run(distribution);
    set_host({});
    CHECK((threaded == run(distribution)));
  }
}

}  // namespace
}  // namespace yudo
