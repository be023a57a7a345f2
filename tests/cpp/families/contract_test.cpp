// What every family in the registry promises, from ordinary parameters to absurd ones.
#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <sstream>

#include "families/distribution.h"
#include "families/registry.h"
#include "kernels/target.h"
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
  return range.upper == kInf ? size : size / (1 + size);
}

Distribution random_law(const Family& family, Random& random, double decades) {
  for (;;) {
    Distribution law{&family, {}};
    for (const Parameter& parameter : family.info().parameters) {
      const bool at_end = parameter.closed && decades > 4 && random.uniform() < 0.2;
      const double end = parameter.range.upper == 1 && random.uniform() < 0.5 ? 1 : 0;
      law.theta.push_back(at_end ? end : inside(parameter.range, random, decades));
    }
    if (family.info().support.sized) {
      law.size = {std::floor(std::pow(10, std::min(decades, 15.0) * random.uniform()))};
    }
    const Interval support = family.support(law.theta, entry(law.size, 0, kNaN));
    if (support.lower < (family.info().support.discrete ? kInf : support.upper)) return law;
  }
}

std::string describe(const Distribution& law) {
  std::ostringstream text;
  text.precision(17);
  text << law.family->info().name;
  for (const double value : law.theta) text << ' ' << value;
  for (const double size : law.size) text << " size " << size;
  return text.str();
}

// Calls check(law, x) on random laws of every family, with values drawn from them and from
// anywhere.
template <class Check>
void for_random_laws(int count, double decades, Check check) {
  Random random(1);
  for (const Family* family : built_in_families()) {
    for (int i = 0; i < count; ++i) {
      const Distribution law = random_law(*family, random, decades);
      INFO(describe(law));
      std::vector<double> x(3);
      simulate(law, random(), x);
      for (int k = 0; k < 3; ++k) {
        const double value = inside(family->info().support.range, random, decades);
        x.push_back(family->info().support.discrete ? std::floor(value) : value);
      }
      check(law, x);
    }
  }
}

double log_of(Part part, const Distribution& law, double x) {
  double result = 0;
  law.family->evaluate(part, law.theta, {&x, 1}, law.size, {&result, 1});
  return result;
}

bool rounding_matters(Part part, const Distribution& law, double x) {
  if (law.family->info().support.discrete) return false;
  const auto change = [&](double by) {
    return std::abs(log_of(part, law, x * (1 + by)) - log_of(part, law, x));
  };
  return change(1e-15) > 1e-11 || change(-1e-15) > 1e-11;
}

// The unit in which the solver moves a parameter.
double unit_of(const Distribution& law, std::size_t i) {
  const Interval range = law.family->info().parameters[i].range;
  if (range.lower == -kInf) return law.family->unit(i, law.theta);
  const double room = std::min(law.theta[i], range.upper - law.theta[i]);
  return room > 0 ? room : 1;
}

Jet jet_of(Part part, const Distribution& law, double x, const Point& theta) {
  std::vector<Jet> jets;
  for (std::size_t i = 0; i < theta.size(); ++i) {
    jets.push_back(Jet::variable(theta[i], i, unit_of(law, i)));
  }
  Jet result;
  law.family->evaluate(part, jets, {&x, 1}, law.size, {&result, 1});
  return result;
}

bool has_nan(const Jet& jet) {
  const auto is_nan = [](double x) { return std::isnan(x); };
  return std::any_of(jet.first.begin(), jet.first.end(), is_nan) ||
         std::any_of(jet.second.begin(), jet.second.end(), is_nan);
}

Approx near(double expected, double tolerance) {
  return Approx(expected).epsilon(tolerance).margin(tolerance);
}

TEST_CASE("no draw, density or tail is NaN, and the tails add up to 1") {
  for (const double decades : {8, 40, 300}) {
    for_random_laws(100, decades, [](const Distribution& law, const std::vector<double>& values) {
      for (const double x : values) {
        INFO("x " << x);
        CHECK_FALSE(std::isnan(log_of(Part::kDensity, law, x)));
        const double lower = log_of(Part::kLowerTail, law, x);
        const double upper = log_of(Part::kUpperTail, law, x);
        CHECK(std::max(lower, upper) <= 0);
        CHECK(exp(lower) + exp(upper) == near(1, 1e-12));
      }
    });
  }
}

TEST_CASE("batches agree with values taken one by one, on both sets of kernels") {
  allow_avx2(GENERATE(false, true));
  for (const double decades : {1, 4, 60}) {
    for_random_laws(100, decades, [](const Distribution& law, const std::vector<double>& x) {
      for (const Part part : kParts) {
        std::vector<double> plain(x.size());
        evaluate(law, part, x, false, plain);
        for (std::size_t i = 0; i < x.size(); ++i) {
          INFO("part " << static_cast<int>(part) << " x " << x[i]);
          const double expected = log_of(part, law, x[i]);
          if (rounding_matters(part, law, x[i])) continue;
          CHECK(plain[i] == Approx(exp(expected)).epsilon(1e-10).margin(1e-200));
        }
      }
    });
  }
}

TEST_CASE("quantiles are where the tails cross their probabilities") {
  const std::vector<double> p = {1e-300, 1e-20, 1e-4, 0.3, 0.5, 0.9};
  for (const double decades : {1, 8, 300}) {
    for_random_laws(30, decades, [&](const Distribution& law, const std::vector<double>&) {
      for (const Tail tail : {Tail::kLower, Tail::kUpper}) {
        std::vector<double> x(p.size());
        quantiles(law, tail, p, x);
        for (std::size_t i = 0; i < p.size(); ++i) {
          INFO("tail " << static_cast<int>(tail) << " p " << p[i] << " x " << x[i]);
          CHECK_FALSE(std::isnan(x[i]));
          if (decades > 8 || std::abs(x[i]) > 1e290 || std::abs(x[i]) < 1e-290) continue;
          const bool discrete = law.family->info().support.discrete;
          const double location = law.family->info().support.range.lower < 0 ? law.theta[0] : 0;
          const double slack = 1e-12 * (std::abs(x[i]) + std::abs(location));
          const double before = log_of(part_of(tail), law, x[i] - slack);
          const double after =
              log_of(part_of(tail), law, x[i] + (discrete && x[i] < 1e12 ? 0 : slack));
          CHECK(std::min(before, after) <= log(p[i]) * (1 - 1e-11));
          CHECK(std::max(before, after) >= log(p[i]) * (1 + 1e-11));
        }
      }
    });
  }
}

TEST_CASE("derivatives agree with differences") {
  for_random_laws(30, 1.5, [](const Distribution& law, const std::vector<double>& values) {
    constexpr double kStep = 1e-6;
    const double x = values[0];
    // Next to an end of the support that the parameters move, differences say nothing.
    const Interval support = law.family->support(law.theta, entry(law.size, 0, kNaN));
    const double margin = std::min(x - support.lower, support.upper - x);
    if (law.family->info().support.moves && margin < 0.1 * (1 + std::abs(x))) return;
    for (const Part part : kParts) {
      const Jet jet = jet_of(part, law, x, law.theta);
      if (std::isinf(jet.value)) continue;
      for (std::size_t i = 0; i < law.theta.size(); ++i) {
        INFO("part " << static_cast<int>(part) << " x " << x << " parameter " << i);
        const auto moved = [&](double step) {
          Point theta = law.theta;
          theta[i] += step * unit_of(law, i);
          return jet_of(part, law, x, theta);
        };
        const Jet slope = (moved(kStep) - moved(-kStep)) / (2 * kStep);
        CHECK(jet.first[i] == near(slope.value, 1e-5));
        for (std::size_t j = 0; j < law.theta.size(); ++j) {
          CHECK(jet.curvature(i, j) == near(slope.first[j], 1e-5));
        }
      }
    }
  });
}

// Past these sizes the derivatives themselves can overflow.
TEST_CASE("derivatives are never NaN beside a finite value") {
  for (const double decades : {8, 45}) {
    for_random_laws(30, decades, [](const Distribution& law, const std::vector<double>& values) {
      for (const Part part : kParts) {
        for (const double x : values) {
          const Jet jet = jet_of(part, law, x, law.theta);
          INFO("part " << static_cast<int>(part) << " x " << x << " value " << jet.value);
          CHECK_FALSE((std::isfinite(jet.value) && has_nan(jet)));
        }
      }
    });
  }
}

TEST_CASE("draws and tails do not depend on the number of threads") {
  const auto run = [](const Distribution& law) {
    std::vector<double> x(40000);
    simulate(law, 1, x);
    std::vector<double> tails(x.size());
    evaluate(law, Part::kUpperTail, x, false, tails);
    return tails;
  };
  Random random(1);
  for (const Family* family : built_in_families()) {
    const Distribution law = random_law(*family, random, 1);
    INFO(describe(law));
    set_host({[] { return std::size_t{3}; }});
    const std::vector<double> threaded = run(law);
    set_host({});
    CHECK((threaded == run(law)));
  }
}

}  // namespace
}  // namespace yudo
