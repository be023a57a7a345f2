#ifndef YUDO_FAMILIES_LAWS_LOMAX_H
#define YUDO_FAMILIES_LAWS_LOMAX_H

#include "families/law.h"

namespace yudo {

template <class Real>
class Lomax : public LawDefaults {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "lomax", {"pareto2"}, {as_shape(positive("shape")), positive("scale")}, kNonNegative};
    info.limits = {{"exponential", "shape, scale -> Inf", {kInf, kInf}, {-1}}};
    info.has_ridge = true;
    return info;
  }

  explicit Lomax(Span<const Real> theta)
      : shape_(theta[0]), scale_(theta[1]), log_peak_(log_ratio(shape_, scale_)) {}

  template <class X>
  auto log_density(X x) const {
    return log_peak_ - (shape_ + 1.0) * log1p_scaled(std::move(x));
  }

  Real log_tail(double x, Tail tail) const {
    const Real stretched = log1p_scaled(x);
    return log_tail_from_hazard(shape_ * stretched, tail, [&] {
      return log(shape_) +
             (value_of(stretched) < kSmallest ? log_ratio(x, scale_) : log(stretched));
    });
  }
  Batch cdf(Batch x, Tail tail) const {
    return tail_from_hazard(shape_ * log1p_scaled(std::move(x)), tail);
  }

  Batch quantile(Batch p, Tail tail) const {
    return scale_ * expm1(log_upper(std::move(p), tail) / -shape_);
  }

  static std::unique_ptr<Sum> fast_sum(const SumRequest& request) {
    if (request.part == Part::kLowerTail) return nullptr;
    const bool density = request.part == Part::kDensity;
    return vector_sum(request, StandardSum::of<standard::Log1p>(request.values),
                      [density](auto theta, const StandardSum& sum) {
                        const auto logs = sum({}, theta[1]);
                        if (!density) return -theta[0] * logs;
                        return log_ratio(theta[0], theta[1]) * sum.weight() -
                               (theta[0] + 1.0) * logs;
                      });
  }

  // The likelihood can have more than one mode in the scale, and the scale fixes the best shape.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const StandardSum logs = StandardSum::of<standard::Log1p>(values);
    const auto at_scale = [&](double scale) -> Point {
      return {data.weight / logs(0.0, scale), scale};
    };
    if (!is_free(fixed[1])) return {at_scale(fixed[1])};
    const double excess = data.sd / data.mean * data.sd / data.mean - 1;
    const double least_excess = 0.5 / sqrt(data.weight + 100);  // a fraction of its standard error
    std::vector<Point> guesses = {at_scale(data.mean * (1 + 2 / std::max(excess, least_excess)))};
    const double least = data.min > 0 ? data.min : data.mean / 1000;
    const double ratio = std::max(30.0, std::pow(data.mean, 0.125) / std::pow(least, 0.125));
    if (values.count() < 50 || data.min == 0 || excess > 10 || !is_free(fixed[0])) {
      for (double scale = data.mean / 3; scale > least / 3; scale /= ratio) {
        guesses.push_back(at_scale(scale));
      }
    } else {
      guesses.push_back(at_scale(data.mean * exp(mean_log_ratio(values, data.mean))));
    }
    return guesses;
  }

 private:
  Real log1p_scaled(double x) const {
    return x > 1e20 * value_of(scale_) ? log_ratio<Real>(x, scale_) : log1p(Real(x) / scale_);
  }
  Batch log1p_scaled(Batch x) const { return log1p(std::move(x) / scale_); }

  Real shape_, scale_, log_peak_;
};

}  // namespace yudo

#endif
