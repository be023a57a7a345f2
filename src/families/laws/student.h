#ifndef YUDO_FAMILIES_LAWS_STUDENT_H
#define YUDO_FAMILIES_LAWS_STUDENT_H

#include "families/law.h"

namespace yudo {

// log(1 + (a / (b c))^2), where the product or the square may overflow.
template <class Real>
Real log1p_square_of_ratio(const Real& a, const Real& b, const Real& c) {
  const Real ratio = a / b / c;
  if (std::abs(value_of(ratio)) <= 1e10) return standard_at<standard::Log1pSquare>(ratio);
  return (log_ratio<Real>(value_of(a) < 0 ? -a : a, b) - log(c)) * 2.0;
}
inline Batch log1p_square_of_ratio(Batch a, double b, double c) {
  return standard_at<standard::Log1pSquare>(std::move(a) / (b * c));
}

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
class Student : public LawDefaults {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"t",
                    {"student"},
                    {multimodal(real("location")), positive("scale"), as_shape(positive("df"))},
                    kRealLine,
                    {0, 1}};
    info.limits = {{"normal", "df -> Inf", {kNaN, kNaN, kInf}, {0, 1}}};
    info.unbounded = true;
    return info;
  }

  explicit Student(Span<const Real> theta)
      : location_(theta[0]), scale_(theta[1]), df_(theta[2]), root_df_(sqrt(df_)) {
    // The constant in Stirling's form, which does not cancel when df is large.
    const Real half = df_ * 0.5;
    log_peak_ = stirling_error(half + 0.5) - stirling_error(half) + half * log1pmx(Real(1) / df_) -
                kLogRoot2Pi - log(scale_);
  }

  template <class X>
  auto log_density(X x) const {
    return log_peak_ -
           (df_ + 1.0) * 0.5 * log1p_square_of_ratio(std::move(x) - location_, scale_, root_df_);
  }

  Real log_tail(double x, Tail tail) const {
    const bool above = x > value_of(location_);
    const Real distance = above ? x - location_ : location_ - x;
    return as_tail(tail, log_tail_beyond(x, distance), above ? Tail::kUpper : Tail::kLower);
  }
  Batch cdf(const Batch& x, Tail tail) const {
    const Batch distance = each(x - location_, [](double offset) { return std::abs(offset); });
    return tail_from_beyond(tail_beyond(x, distance), x - location_, tail);
  }

  Batch quantile(Batch p, Tail tail) const {
    const Quantile standard = student_quantile(df_);
    return location_ + scale_ * each(std::move(p), [&](double one) { return standard(one, tail); });
  }

  double draw(Random& random) const {
    // A gamma variable of small shape underflows, and so is drawn in logs.
    const double root = df_ >= 2 ? sqrt(random.gamma(df_ / 2)) : exp(random.log_gamma(df_ / 2) / 2);
    return location_ + scale_ * (random.normal() * sqrt(0.5) * root_df_ / root);
  }

  static std::unique_ptr<Sum> fast_sum(const SumRequest& request) {
    if (request.part != Part::kDensity) return nullptr;
    return vector_sum(request, StandardSum::of<standard::Log1pSquare>(request.values),
                      [](auto theta, const StandardSum& sum) {
                        return Student<std::decay_t<decltype(theta[0])>>(theta).total(sum);
                      });
  }
  Real total(const StandardSum& sum) const {
    return log_peak_ * sum.weight() - (df_ + 1.0) * 0.5 * sum(location_, scale_ * root_df_);
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    std::vector<Point> guesses = heavy_tailed_guesses(values, fixed, fixed[2]);
    if (is_free(fixed[2])) guesses.push_back({values.summary.mean, values.summary.sd, 30});
    return guesses;
  }

 private:
  Real log_tail_beyond(double x, const Real& distance) const {
    const Real ratio = distance / scale_ / root_df_;
    // Near the centre and far out, the beta function's argument loses the point.
    if (value_of(ratio) * sqrt(value_of(df_) + 1) < 1e-4) {
      const Real bend = 1.0 - (df_ + 1.0) * ratio * ratio / 6.0;
      return log(0.5 - exp(log_peak_) * distance * bend);
    }
    if (value_of(ratio) > 1e10) return log_density(x) + log_ratio(distance, df_);
    const Real square = ratio * ratio;
    return log_beta_tail<Real>(df_ * 0.5, 0.5, Real(1) / (square + 1.0), square / (square + 1.0),
                               Tail::kLower) -
           kLog2;
  }

  Batch tail_beyond(const Batch& x, const Batch& distance) const {
    const Batch ratio = distance / (scale_ * root_df_);
    const Batch square = ratio * ratio;
    if (df_ > kStudentNearlyNormal) {
      const auto as_normal = [&](double y) { return sqrt(y) * student_stretch(y, df_); };
      return normal_beyond(each((df_ - 0.5) * log1p(square), as_normal));
    }
    const Batch inverse = 1 / (1 + square);
    return 0.5 * beta_tail(df_ / 2, 0.5, inverse, square * inverse,
                           exp(log_density(x) + log(distance)), Tail::kLower);
  }

  Real location_, scale_, df_, root_df_, log_peak_;
};

}  // namespace yudo

#endif
