// A law extended to the whole line and to every probability, with defaults for what it leaves out.
#ifndef YUDO_FAMILIES_WHOLE_LINE_H
#define YUDO_FAMILIES_WHOLE_LINE_H

#include <optional>
#include <type_traits>

#include "families/inversion.h"
#include "families/law.h"

namespace yudo {

// Whether Member<Law> names a type: that is, whether the law has one of the optional members.
template <template <class> class Member, class Law, class = void>
inline constexpr bool kHas = false;
template <template <class> class Member, class Law>
inline constexpr bool kHas<Member, Law, std::void_t<Member<Law>>> = true;

template <class Law>
using BatchLogDensity = decltype(std::declval<Law>().log_density(std::declval<Batch>()));
template <class Law>
using BatchDensity = decltype(&Law::density);
template <class Law>
using BatchCdf = decltype(&Law::cdf);
template <class Law>
using BatchQuantile = decltype(&Law::quantile);
template <class Law>
using Draw = decltype(&Law::draw);
template <class Law>
using DrawMany = decltype(&Law::draw_many);

template <template <class> class Law, class Real>
class WholeLine {
 public:
  WholeLine(const Support& of_family, Span<const Real> theta, double size)
      : law_(make(theta, size)),
        support_(intersect(of_family.range, law_.support())),
        discrete_(of_family.discrete),
        open_at_zero_(of_family.range.lower == 0 && !of_family.includes_ends) {}

  Interval support() const { return support_; }

  Real log_density(double x) const {
    const bool inside = support_.lower <= x && x <= support_.upper && std::isfinite(x);
    if (!inside || (discrete_ && x != std::floor(x))) return std::isnan(x) ? x : -kInf;
    if (x == 0 && open_at_zero_) return law_.log_density_at_zero();
    return law_.log_density(x);
  }

  Real log_tail(double x, Tail tail) const {
    if (discrete_) x = std::floor(x);
    if (std::isnan(x)) return x;
    if (!discrete_ && support_.lower >= support_.upper) return -kInf;  // not a law at all
    if (x >= support_.upper) return tail == Tail::kLower ? 0 : -kInf;
    const bool below = discrete_ ? x < support_.lower : x <= support_.lower;
    if (below) return tail == Tail::kLower ? -kInf : 0;
    return law_.log_tail(x, tail);
  }

  std::optional<Batch> evaluate_batch(Part part, bool in_logs, Doubles x) const {
    if constexpr (kHas<BatchCdf, Law<Real>>) {
      if (part != Part::kDensity && !in_logs) return law_.cdf(Batch(x), tail_of(part));
    }
    if constexpr (kHas<BatchDensity, Law<Real>>) {
      if (part == Part::kDensity && !in_logs) return law_.density(Batch(x));
    }
    if constexpr (kHas<BatchLogDensity, Law<Real>>) {
      if (part == Part::kDensity) {
        Batch logs = law_.log_density(Batch(x));
        return in_logs ? std::move(logs) : exp(std::move(logs));
      }
    }
    return {};
  }

  void quantile(Tail tail, Doubles p, Span<double> x) const {
    write_quantiles([&](Batch inside) { return quantile(std::move(inside), tail); }, support_, p,
                    tail, x);
  }

  void draw(Random& random, Span<double> x) const {
    if constexpr (kHas<DrawMany, Law<Real>>) {
      law_.draw_many(random, x);
    } else if constexpr (kHas<Draw, Law<Real>>) {
      for (double& value : x) value = law_.draw(random);
    } else {
      for (double& value : x) value = random.uniform();
      quantile(Tail::kUpper, x, x);
    }
  }

 private:
  static Law<Real> make(Span<const Real> theta, [[maybe_unused]] double size) {
    if constexpr (std::is_constructible_v<Law<Real>, Span<const Real>, double>) {
      return Law<Real>(theta, size);
    } else {
      return Law<Real>(theta);
    }
  }

  Batch quantile(Batch p, Tail tail) const {
    if constexpr (kHas<BatchQuantile, Law<Real>>) {
      return law_.quantile(std::move(p), tail);
    } else {
      return count_quantiles([&](double x, Tail side) { return log_tail(x, side); },
                             [&](double one) { return law_.rough_quantile(one, tail); }, support_,
                             p, tail);
    }
  }

  Law<Real> law_;
  Interval support_;
  bool discrete_, open_at_zero_;
};

}  // namespace yudo

#endif
