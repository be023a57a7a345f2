// A formula for single values, extended to the whole line and to every probability.
#ifndef YUDO_FAMILIES_WHOLE_LINE_H
#define YUDO_FAMILIES_WHOLE_LINE_H

#include "families/formula.h"
#include "families/inversion.h"
#include "numerics/angles.h"
#include "numerics/counts.h"

namespace yudo {

template <template <class> class F, class Real>
class WholeLine {
 public:
  WholeLine(const Support& of_family, const F<Real>& formula)
      : formula_(formula),
        support_(intersect(of_family.range, {formula.support().lower, formula.support().upper})),
        discrete_(of_family.discrete),
        circular_(of_family.circular),
        open_at_zero_(of_family.range.lower == 0 && !of_family.includes_ends) {}

  Interval support() const { return support_; }

  Real log_density(double x) const {
    if (discrete_) x = nearest_count(x);
    if (circular_) x = onto_turn(x, support_);
    const bool inside = support_.lower <= x && x <= support_.upper && std::isfinite(x);
    if (!inside || (discrete_ && x != std::floor(x))) return std::isnan(x) ? x : -kInf;
    if (x == 0 && open_at_zero_) return formula_.log_density_at_zero();
    return formula_.log_density(x);
  }

  Real log_tail(double x, Tail tail) const {
    if (discrete_) x = count_at_or_below(x);
    if (circular_) x = onto_turn(x, support_);
    if (std::isnan(x)) return x;
    if (!discrete_ && support_.lower >= support_.upper) return -kInf;  // not a distribution at all
    if (x >= support_.upper) return tail == Tail::kLower ? 0 : -kInf;
    const bool below = discrete_ ? x < support_.lower : x <= support_.lower;
    if (below) return tail == Tail::kLower ? -kInf : 0;
    return formula_.tail(x, {tail});
  }

  void quantile(Tail tail, Doubles p, Span<double> x) const {
    if constexpr (F<Real>::kQuantiles == Quantiles::kFormula) {
      write_quantiles([&](double one, Tail side) { return formula_.quantile(one, side); }, support_,
                      p, tail, x);
    } else if constexpr (F<Real>::kQuantiles == Quantiles::kSolver) {
      write_quantiles(formula_.solver(), support_, p, tail, x);
    } else {
      write_quantiles(
          count_quantile([&](double at, Tail side) { return log_tail(at, side); },
                         [&](double one, Tail side) { return formula_.rough_quantile(one, side); },
                         support_, p, tail),
          support_, p, tail, x);
    }
  }

  bool draw(Random& random, Span<double> x) const {
    if constexpr (!std::is_same_v<decltype(formula_.draw_many(random, x)), Absent>) {
      formula_.draw_many(random, x);
    } else if constexpr (!std::is_same_v<decltype(formula_.draw(random)), Absent>) {
      for (double& value : x) value = formula_.draw(random);
    } else {
      return false;
    }
    return true;
  }

 private:
  F<Real> formula_;
  Interval support_;
  bool discrete_, circular_, open_at_zero_;
};

}  // namespace yudo

#endif
