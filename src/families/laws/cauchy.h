#ifndef YUDO_FAMILIES_LAWS_CAUCHY_H
#define YUDO_FAMILIES_LAWS_CAUCHY_H

#include "families/law.h"
#include "families/laws/student.h"

namespace yudo {

template <class Real>
class Cauchy : public LawDefaults {
 public:
  static FamilyInfo info() {
    return {"cauchy", {}, {multimodal(real("location")), positive("scale")}, kRealLine, {0, 1}};
  }

  explicit Cauchy(Span<const Real> theta)
      : location_(theta[0]), scale_(theta[1]), log_peak_(-log(scale_) - kLogPi) {}

  template <class X>
  auto log_density(X x) const {
    return log_peak_ - log1p_square_of_ratio(std::move(x) - location_, scale_, Real(1));
  }
  Batch density(Batch x) const {
    const Batch z = (std::move(x) - location_) / scale_;
    return 1 / (kPi * scale_) / (1 + z * z);
  }

  Real log_tail(double x, Tail tail) const {
    const bool above = x > value_of(location_);
    const Real distance = above ? x - location_ : location_ - x;
    const Real beyond = value_of(distance) > 1e10 * value_of(scale_)
                            ? log_ratio(scale_, distance)
                            : log(arc_cotangent(distance / scale_));
    return as_tail(tail, beyond - kLogPi, above ? Tail::kUpper : Tail::kLower);
  }

  Batch cdf(Batch x, Tail tail) const {
    const Batch z = (std::move(x) - location_) / scale_;
    return tail_from_beyond(each(1 / z, [](double t) { return std::atan(std::abs(t)) / kPi; }), z,
                            tail);
  }

  Batch quantile(Batch p, Tail tail) const {
    const auto standard = [](double lower) {
      if (std::abs(lower - 0.5) < 0.25) return std::tan(kPi * (lower - 0.5));
      return -1 / std::tan(kPi * (lower < 0.5 ? lower : lower - 1));
    };
    return location_ + (tail == Tail::kLower ? scale_ : -scale_) * each(std::move(p), standard);
  }

  double draw(Random& random) const {
    const double numerator = random.normal();
    return location_ + scale_ * (numerator / random.normal());
  }

  static std::unique_ptr<Sum> fast_sum(const SumRequest& request) {
    if (request.part != Part::kDensity) return nullptr;
    return vector_sum(request, StandardSum::of<standard::Log1pSquare>(request.values),
                      [](auto theta, const StandardSum& sum) {
                        return -(log(theta[1]) + kLogPi) * sum.weight() - sum(theta[0], theta[1]);
                      });
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    std::vector<Point> guesses = heavy_tailed_guesses(values, fixed, 1);
    for (Point& guess : guesses) guess.pop_back();
    return guesses;
  }

 private:
  static Real arc_cotangent(const Real& x) {
    const double z = value_of(x);
    const double inverse = 1 / (1 + z * z);
    return chain({std::atan2(1, z), -inverse, 2 * z * inverse * inverse}, x);
  }

  Real location_, scale_, log_peak_;
};

}  // namespace yudo

#endif
