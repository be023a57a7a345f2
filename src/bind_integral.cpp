#include <algorithm>
#include <utility>

#include "bindings.h"
#include "integration/density.h"
#include "integration/integral.h"
#include "integration/marginal.h"
#include "numerics/threads.h"
#include "regression/overflow.h"
#include "regression/separation.h"

namespace {

using yudo::Doubles;
using yudo::doubles;
using yudo::field;
using yudo::require_intact;
namespace integration = yudo::integration;

// The integrand that R's new_problem() describes, with all that it refers to.
class OwnedIntegrand {
 public:
  explicit OwnedIntegrand(SEXP problem) : integrand_(read(problem)) {}
  integration::Integrand& operator*() { return integrand_; }

  // The variable at R's position `which`.
  integration::Nested with_outermost(int which) {
    return integration::with_outermost(integrand_, yudo::read_index(which, integrand_.size()));
  }

  integration::Integral total(std::uint64_t seed) {
    if (density_) {
      if (auto found = density_->integral_from_end(integrand_.problem().variables.front().box))
        return *std::move(found);
    }
    return integration::integrate(integrand_, seed);
  }

 private:
  integration::Problem read(SEXP list) {
    integration::Problem problem;
    if (SEXP model = field(list, "model"); model != R_NilValue) {
      problem.likelihood = &model_.emplace(model).likelihood();
      problem.fixed = model_->fixed();
      if (const yudo::RegressionLikelihood* regression = model_->regression()) {
        problem.is_out_of_reach = [regression](Doubles theta) {
          return overflows(regression->design(), theta);
        };
        problem.recession = [regression, fixed = problem.fixed](const yudo::Fixed& held) {
          return direction_of_recession(*regression, fixed, held);
        };
      }
      if (SEXP estimate = field(list, "estimate"); estimate != R_NilValue) {
        const Doubles theta = doubles(estimate, problem.fixed.size());
        if (problem.likelihood->admits(theta)) problem.estimate.assign(theta.begin(), theta.end());
      }
    } else if (SEXP distribution = field(list, "distribution");
               Rf_inherits(distribution, "yudo_mvnormal") != 0) {
      row_ = yudo::read_density_of_row(distribution);
      problem.likelihood = row_.get();
      problem.fixed.assign(row_->parameters().size(), yudo::kNaN);
    } else {
      problem.likelihood = &density_.emplace(own(distribution));
      problem.fixed = {yudo::kNaN};
    }
    read_variables(list, problem);
    if (SEXP prior = field(list, "joint_prior"); prior != R_NilValue) {
      problem.joint_prior = [call = yudo::package_function("log_joint_prior"), prior](Doubles x) {
        return Rcpp::as<double>(call(prior, Rcpp::NumericVector(x.begin(), x.end())));
      };
    }
    return problem;
  }

  // There is one variable for each free parameter.
  void read_variables(SEXP list, integration::Problem& problem) {
    const std::vector<std::string> names = yudo::read_strings(field(list, "over"));
    const auto indices = yudo::integers(field(list, "index"));
    SEXP priors = field(list, "priors");
    require_intact(indices.size() == names.size());
    require_intact(
        priors == R_NilValue ||
        (TYPEOF(priors) == VECSXP && Rf_xlength(priors) == static_cast<R_xlen_t>(names.size())));
    yudo::Fixed taken = problem.fixed;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const auto number = [&](const char* name) {
        return doubles(field(list, name), names.size())[i];
      };
      integration::Variable variable = {names[i],
                                        yudo::read_index(indices[i], taken.size()),
                                        number("power"),
                                        {number("lower"), number("upper")}};
      if (priors != R_NilValue && VECTOR_ELT(priors, static_cast<R_xlen_t>(i)) != R_NilValue) {
        variable.prior = own(VECTOR_ELT(priors, static_cast<R_xlen_t>(i)));
        variable.prior_power = number("prior_power");
      }
      if (field(list, "order") != R_NilValue) {
        variable.order = number("order");
        variable.origin = number("origin");
      }
      require_intact(yudo::is_free(std::exchange(taken[variable.parameter], 0)) &&
                     !std::isnan(variable.box.lower) && !std::isnan(variable.box.upper) &&
                     std::isnormal(variable.power * variable.prior_power));
      problem.variables.push_back(variable);
    }
    require_intact(std::none_of(taken.begin(), taken.end(), yudo::is_free));
  }

  const yudo::Distribution& own(SEXP distribution) {
    return distributions_.emplace_back(yudo::read_distribution(distribution));
  }

  std::optional<yudo::Model> model_;
  std::vector<yudo::OwnedDistribution> distributions_;
  std::optional<integration::DensityOfOne> density_;
  std::unique_ptr<yudo::LogLikelihood> row_;
  integration::Integrand integrand_;
};

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_integrate(SEXP problem, double seed) {
  OwnedIntegrand integrand(problem);
  const auto found = integrand.total(yudo::as_seed(seed));
  const auto [log_value, error] = found.estimate;
  std::string direction;
  if (const auto& where = found.divergence) {
    direction = (*integrand).name(where->variable) + " -> " + yudo::to_text(where->end);
  }
  return yudo::named_list({{"log_value", log_value},
                           {"rel_error", error},
                           {"direction", direction},
                           {"draws", found.draws.x},
                           {"log_weights", found.draws.log_weights}});
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_sum_mass(SEXP distribution, double lower, double upper) {
  const auto sum = integration::sum_mass(yudo::read_distribution(distribution), {lower, upper});
  return yudo::named_list({{"log_value", sum.log_value}, {"rel_error", sum.error}});
}

// A point at which the likelihood is high, or from which a user's starts.
// [[Rcpp::export(rng = false)]]
SEXP cpp_typical_point(SEXP problem) { return yudo::to_r((*OwnedIntegrand(problem)).typical()); }

// The points are the columns of a matrix.
// [[Rcpp::export(rng = false)]]
SEXP cpp_log_integrand(SEXP problem, SEXP points) {
  OwnedIntegrand integrand(problem);
  const std::size_t size = (*integrand).size();
  require_intact(size > 0);
  std::vector<double> logs(doubles(points).size() / size);
  for (std::size_t i = 0; i < logs.size(); ++i) {
    logs[i] = integration::log_anywhere(*integrand, doubles(points).subspan(i * size, size));
  }
  return yudo::to_r(logs);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_log_marginal(SEXP problem, int which, SEXP at) {
  OwnedIntegrand integrand(problem);
  integration::Nested nested = integrand.with_outermost(which);
  std::vector<double> values = yudo::copy_of(doubles(at));
  for (double& x : values) x = integration::log_anywhere(nested, x);
  return yudo::to_r(values);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_marginal(SEXP problem, int which, SEXP at, bool invert, bool lower) {
  OwnedIntegrand integrand(problem);
  integration::Nested nested = integrand.with_outermost(which);
  const integration::Marginal distribution(nested, 0);
  const yudo::Tail tail = lower ? yudo::Tail::kLower : yudo::Tail::kUpper;
  std::vector<double> values = yudo::copy_of(doubles(at));
  for (double& x : values) {
    yudo::check_interrupt();
    x = invert ? distribution.quantile(x, tail) : distribution.cdf(x, tail);
  }
  return yudo::to_r(values);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_draw_jointly(SEXP problem, SEXP scores) {
  OwnedIntegrand integrand(problem);
  require_intact((*integrand).size() > 0);
  return yudo::to_r(integration::draw_jointly(*integrand, doubles(scores)));
}

// [[Rcpp::export(rng = false)]]
double cpp_tail_shape(const std::vector<double>& logs) {
  constexpr std::size_t kLeastWeights = 100;  // the estimate uses the largest 30 of so many
  return logs.size() < kLeastWeights ? NA_REAL : integration::tail_shape(logs);
}
