// Student's t distribution, moved and stretched: f(x) is in proportion to (1 + z^2 / df)^-((df + 1)
// / 2), with z = (x - location) / scale. See Johnson, Kotz and Balakrishnan, Continuous Univariate
// Distributions, chapter 28.
#ifndef YUDO_FAMILIES_FORMULAS_STUDENT_H
#define YUDO_FAMILIES_FORMULAS_STUDENT_H

#include "families/standard_sample.h"
#include "numerics/beta_tail.h"

namespace yudo {

// Past this, 1 + z^2 is z^2, which may itself overflow.
constexpr double kFarOut = 1e10;

// 1 / (1 + z^2), of which the t density is a power.
struct CauchyKernel {
  template <class Real>
  static Real log_density(const Real& z) {
    return -log1p_square(z);
  }
};

// Starts for a location, a scale and degrees of freedom. With a heavy tail, each cluster of the
// data can have a mode of its own.
inline std::vector<Point> heavy_tailed_guesses(const Values& values, const Fixed& fixed,
                                               double df) {
  const Sketch sketch(values);
  // The upper quartile of the standard t, to within a few per cent down to df = 1 / 2.
  const auto quartile = [](double degrees) { return 0.6745 * exp(0.4 / degrees); };
  const double first_df = is_free(df) ? 5 : df;
  std::vector<Point> guesses = {
      {sketch.quantile(0.5), sketch.spread() / quartile(std::max(first_df, 0.5)), first_df}};
  // With the location and scale both free and df >= 1 there is one mode (Kent and Tyler 1991).
  if (is_free(fixed[0]) && is_free(fixed[1]) && df >= 1) return guesses;

  for (const double share : {0.5, 0.35, 0.2, 0.1}) {
    const Interval cluster = sketch.shortest(share);
    const double half_width = (cluster.upper - cluster.lower) / 2;
    guesses.push_back({cluster.lower + half_width, half_width * 0.7, 0.2 + share});
  }
  if (is_free(fixed[0]) && (!is_free(fixed[1]) || df < 1)) {
    // A scale that is narrow beside the data needs a heavy tail to reach them.
    const double scale = fixed_or(fixed, 1, sketch.spread() / 4);
    const double reaching_df = 1 / log1p(sketch.spread() / scale + 0.1);
    for (const double x : sketch.sorted()) guesses.push_back({x, scale, reaching_df});
  }
  return guesses;
}

template <class Real>
class Student : public Formula<3> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"t",
                    {"student"},
                    {multimodal(real("location")), positive("scale"), as_shape(positive("df"))},
                    kRealLine,
                    "location",
                    {"location", "scale"}};
    info.submodels = {{"normal", {{"df", kInf}, {"location", "mean"}, {"scale", "sd"}}},
                      {"cauchy", {{"df", 1}}}};
    info.unbounded = true;
    return info;
  }

  static KnownMoments moments(double location, double scale, double df) {
    return with_tail_indices(df, df,
                             {location, scale * std::sqrt(1 + 2 / (df - 2)), 0, 6 / (df - 4)});
  }

  Student(const Real& location, const Real& scale, const Real& df)
      : location_(location), scale_(scale), df_(df), stretch_(value_of(scale) / scale / sqrt(df)) {
    // The constant in Stirling's form, which does not cancel when df is large.
    const Real half = df * 0.5;
    log_peak_ = stirling_error(half + 0.5) - stirling_error(half) + half * log1pmx(1 / df) -
                kLogRoot2Pi - log(scale);
  }

  Real log_density(Value<Real> x) const {
    const Real ratio = ratio_at(x);
    return from_kernel(rarely(abs(value_of(ratio)) > kFarOut)
                           ? 2 * log_ratio(scale_, abs(x - location_)) + log(df_)
                           : Summand::log_density(ratio));
  }
  using Summand = CauchyKernel;
  Real mean_log_density(const StandardSample& sample) const {
    const Real width = scale_ * sqrt(df_);
    return value_of(width) < kInf ? from_kernel(sample.mean(location_, width)) : Real(kNaN);
  }

  // 1 / (1 + z^2 / df) is a beta variable. Near the centre and far out that loses the point.
  [[gnu::noinline]] Real tail(Value<Real> x, Wanted wanted) const {
    const Real distance = abs(x - location_);
    Real ratio = abs(ratio_at(x));
    const auto is_above = x > value_of(location_);
    if constexpr (std::is_same_v<Real, Pack>) {
      if (!wanted.in_logs && !any(df_ <= kStudentNearlyNormal)) {
        const Pack y = (df_ - 0.5) * log1p(ratio * ratio);
        return from_smaller_tail(wanted, normal_beyond(sqrt(y) * student_stretch(y, df_)),
                                 is_above);
      }
    }
    const Real log_density_of_log = log_density(x) + log(distance);
    if (rarely(value_of(ratio) > kFarOut, ratio))
      return from_log_tail(wanted, log_density_of_log - log(df_), is_above);
    const Real square = ratio * ratio;
    const auto by_series = [&] {
      return log(0.5 -
                 exp(log_peak_ + log(scale_)) * (distance / scale_) * (1 - (df_ + 1) * square / 6));
    };
    const auto by_beta = [&] {
      const Real inverse = 1 / (square + 1);
      return log_beta_tail<Real>(df_ * 0.5, 0.5, inverse, square * inverse, Tail::kLower,
                                 &log_density_of_log) -
             kLog2;
    };
    return from_log_tail(wanted,
                         branch(value_of(square) * (value_of(df_) + 1) < 1e-8, by_series, by_beta),
                         is_above);
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const {
    return [this, standard = student_quantile(df_)](double p, Tail tail) {
      return location_ + scale_ * standard(p, tail);
    };
  }

  double draw(Random& random) const {
    // A gamma variable of small shape underflows, and so is drawn in logs.
    const double root = df_ >= 2 ? sqrt(random.gamma(df_ / 2)) : exp(random.log_gamma(df_ / 2) / 2);
    return location_ + scale_ * (random.normal() * sqrt(0.5) * sqrt(df_) / root);
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    std::vector<Point> guesses = heavy_tailed_guesses(values, fixed, fixed[2]);
    if (is_free(fixed[2])) guesses.push_back({values.summary.mean, values.summary.sd, 30});
    return guesses;
  }

 private:
  Real from_kernel(const Real& log_kernel) const {
    return log_peak_ + log_kernel * ((df_ + 1) * 0.5);
  }
  // z / sqrt(df)
  Real ratio_at(Value<Real> x) const { return (x - location_) / value_of(scale_) * stretch_; }

  Real location_, scale_, df_, stretch_, log_peak_;
};

}  // namespace yudo

#endif
