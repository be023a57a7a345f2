#include "kernels/statistics.h"

#include <algorithm>
#include <cmath>

#include "kernels/logs.h"
#include "kernels/reduce.h"
#include "kernels/scan.h"

namespace yudo {
namespace {

// A product's rounding leaves a mean log good to about 1e-15, so to 12 digits above this.
constexpr double kLargeEnoughForProducts = 1e-3;

// The mean of log((intercept + slope x) / reference) by products, or NaN where they do not apply.
double mean_log_by_products(const Values& values, double intercept, double slope,
                            double reference) {
  if (!values.weights.empty() || values.summary.min < kSmallest) return kNaN;
  const LogProduct kernel{intercept, slope, reference};
  return reduce(kernel, values).sum[0] / values.summary.weight;
}

template <class Terms>
std::array<double, Terms::kCount> means(const Terms& terms, const Values& values) {
  std::array<double, Terms::kCount> sums = reduce(SumOf<Terms>{terms}, values).sum;
  if (std::isnan(sums[0])) sums = SumOf<Terms>{terms}.one_at_a_time(values).sum;
  for (double& sum : sums) sum /= values.summary.weight;
  return sums;
}

template <View Seen>
double gap_unless_large(double by_products, const Values& values, double centre) {
  if (by_products > kLargeEnoughForProducts) return by_products;
  return means(LogGap<Seen>{centre}, values)[0];
}

}  // namespace

bool summarise(Values& values, bool check_whole) {
  Moments moments = reduce(Scan{1, check_whole}, values);
  // Squares overflow or underflow far sooner than the values do.
  const double reach = std::max(-moments.min, moments.max);
  double scale = 1;
  if (reach > 0 && reach < kInf && (reach > 1e120 || reach < 1e-120)) {
    scale = std::ldexp(1, std::min(1000, -std::ilogb(reach)));
    moments = reduce(Scan{scale, check_whole}, values);
  }
  double mean = std::clamp((moments.centre + moments.offset) / scale, moments.min,
                           std::max(moments.min, moments.max));
  if (values.x.integers() != nullptr && moments.min == Column::kMissingInteger) mean = kNaN;
  const double sd = std::sqrt(std::max(0.0, moments.squares) / moments.weight) / scale;
  values.summary = {moments.weight, moments.min, moments.max, mean, sd};
  return moments.whole;
}

Values summarised(const Table& table) {
  Values values = table.view();
  summarise(values);
  return values;
}

Summary pooled_moments(Span<const Summary> parts) {
  Table means;
  for (const Summary& part : parts) {
    means.x.push_back(part.mean);
    means.weights.push_back(part.weight);
  }
  Summary whole = summarised(means).summary;
  for (const Summary& part : parts) {
    whole.min = std::min(whole.min, part.min);
    whole.max = std::max(whole.max, part.max);
    whole.sd = std::hypot(whole.sd, part.sd * std::sqrt(part.weight / whole.weight));
  }
  return whole;
}

double mean_distance(const Values& values, double from) { return means(Distance{from}, values)[0]; }

Curve<double> mean_log1p(const Values& values, double scale) {
  const auto [value, slope, curvature] = means(Log1pRatio{scale}, values);
  return {value, slope, curvature};
}

std::array<double, 4> cumulants(const Values& values, double rate) {
  const std::array<double, 4> sums = means(TiltedPowers{rate, values.summary.max}, values);
  const double mean = sums[1] / sums[0];
  const double variance = sums[2] / sums[0] - mean * mean;
  return {std::log(sums[0]) + rate * values.summary.max, mean, variance,
          sums[3] / sums[0] - mean * (3 * variance + mean * mean)};
}

double mean_log_ratio(const Values& values, double reference) {
  const double by_products = mean_log_by_products(values, 0, 1, reference);
  if (std::abs(by_products) > kLargeEnoughForProducts) return by_products;
  return means(LogPowers{reference}, values)[0];
}

LogMoments log_moments(const Values& values) {
  const Summary& summary = values.summary;
  if (values.logs != nullptr)
    return {summary.mean, values.logs->summary.mean, values.logs->summary.sd};
  // Squares about the geometric mean do not cancel.
  double shift = mean_log_by_products(values, 0, 1, summary.mean);
  if (std::isnan(shift)) shift = mean_log_ratio(values, summary.mean);
  const double half = std::exp(shift / 2);
  const double centre = std::clamp(summary.mean * half * half, summary.min, summary.max);
  const auto [offset, square] = means(LogPowers{centre}, values);
  return {centre, offset, std::sqrt(std::max(0.0, square - offset * offset))};
}

double log_gap(const Values& values) {
  const double mean = values.summary.mean;
  return gap_unless_large<View::kValue>(-mean_log_by_products(values, 0, 1, mean), values, mean);
}

double log_gap_of_complement(const Values& values) {
  const double mean = values.summary.mean;
  // Near 1 the mean's rounding is large beside 1 - mean, and only the direct sum allows for it.
  const double by_products = mean < 0.99 ? -mean_log_by_products(values, 1, -1, 1 - mean) : kNaN;
  return gap_unless_large<View::kComplement>(by_products, values, mean);
}

double log_gap_of_reciprocal(const Values& values, double harmonic_mean) {
  return gap_unless_large<View::kReciprocal>(mean_log_by_products(values, 0, 1, harmonic_mean),
                                             values, harmonic_mean);
}

HarmonicMoments harmonic_moments(const Values& values) {
  const Summary& summary = values.summary;
  const auto [reciprocal, excess] = means(Reciprocals{summary.min, summary.mean}, values);
  return {summary.min / reciprocal, excess * (summary.mean / summary.min)};
}

void write_log_ratios(const Values& values, double reference, double* out) {
  add_blocks(values, values.count() >= kValuesWorthAThread,
             [&](const Values& block, std::size_t first) {
               return run(Transformed<true>{out + first, reference}, block);
             });
  if (std::min(values.summary.min, reference) > kFullPrecision &&
      std::max(values.summary.max, reference) < 1 / kFullPrecision)
    return;
  for (std::size_t i = 0; i < values.count(); ++i) out[i] = log_ratio(values.x[i], reference);
}

void exponentiate(Span<double> logs) { run(Transformed<false>{logs.data(), 1}, {Doubles(logs)}); }

}  // namespace yudo
