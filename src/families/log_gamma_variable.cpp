#include "families/log_gamma_variable.h"

#include "numerics/tail_root.h"

namespace yudo {
namespace {

// Below these sizes of q, rounding the gamma variable would cost v too many digits.
constexpr double kLeastForQuantile = 0.01;
constexpr double kLeastForDraw = 1e-4;

// Newton's method on the log of the smaller tail, which is concave.
double nearly_normal_quantile(double q, const Target& target) {
  const LogGammaVariable<double> variable(q);
  const double z = target.normal_score();
  double v = z * (1 - q * z / 6 * (1 - q * z / 6)) - q / 3;
  for (int round = 0; round < 10; ++round) {
    const double log_tail = variable.tail(v, {target.tail});
    const double step =
        sign_of(target.tail) * (log_tail - target.log_p) * exp(log_tail - variable.log_density(v));
    v += step;
    if (std::abs(step) < 1e-9) break;
  }
  return v;
}

double bounded(double q) {
  return std::clamp(q, -log_gamma_variable::kGreatestQ, log_gamma_variable::kGreatestQ);
}

}  // namespace

double log_gamma_variable_quantile(double q, double p, Tail tail) {
  if (q == 0) return normal_quantile(p, tail);
  if (std::abs(q) < kLeastForQuantile) return nearly_normal_quantile(q, {p, tail});
  q = bounded(q);
  const double shape = 1 / (q * q);
  const Tail of_gamma = q > 0 ? tail : opposite(tail);
  // Near 0 the lower tail is G^shape / shape!, and G itself may underflow.
  constexpr double kLogNearZero = -40;
  const double log_lower = Target(p, of_gamma).log_of(Tail::kLower) + log_factorial(shape);
  if (log_lower < kLogNearZero * shape) return log_lower * q - log(shape) / q;
  return log_ratio(gamma_quantile(shape, p, of_gamma), shape) / q;
}

double draw_log_gamma_variable(double q, Random& random) {
  if (std::abs(q) < kLeastForDraw)
    return log_gamma_variable_quantile(q, random.uniform(), Tail::kUpper);
  q = bounded(q);
  const double shape = 1 / (q * q);
  if (shape >= 1) return log(random.gamma(shape) / shape) / q;
  return (random.log_gamma(shape) - log(shape)) / q;
}

double skewness_of(const Values& values) {
  const Summary& data = values.summary;
  double sum = 0;
  for (std::size_t i = 0; i < values.count(); ++i) {
    const double z = (values.x[i] - data.mean) / data.sd;
    sum += values.weight(i) * z * z * z;
  }
  return std::isfinite(sum) ? sum / data.weight : 0;
}

Table logs_of(const Values& values) {
  Table logs{
      std::vector<double>(values.count()), {values.weights.begin(), values.weights.end()}, {}};
  write_log_ratios(values, 1, logs.x.data());
  return logs;
}

}  // namespace yudo
