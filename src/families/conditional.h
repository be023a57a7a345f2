// A family's distributions, given that the value lies in a window.
#ifndef YUDO_FAMILIES_CONDITIONAL_H
#define YUDO_FAMILIES_CONDITIONAL_H

#include <memory>
#include <utility>
#include <vector>

#include "families/family.h"

namespace yudo {

// The window includes its ends, as a truncation window does. Where it has no mass, every result is
// NaN. It serves to describe a distribution: truncated data are fitted through their rows.
class Conditional final : public Family {
 public:
  // The base must outlive it, unless it is shared.
  Conditional(const Family& base, Interval window) : base_(base), window_(window) {}
  Conditional(std::shared_ptr<const Family> base, Interval window)
      : base_(*base), owner_(std::move(base)), window_(window) {}

  const FamilyInfo& info() const override { return base_.info(); }
  bool is_native() const override { return base_.is_native(); }
  Interval support(Doubles theta, double size) const override;
  void evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                Span<double> logs) const override;
  void quantile(Tail tail, Doubles theta, Doubles p, Doubles size, Span<double> x) const override;
  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const override;
  KnownMoments moments(Doubles theta, double size) const override;
  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override {
    return base_.guesses(values, fixed);
  }

  // The log of the window's probability under the base.
  double log_mass(Doubles theta, Doubles size) const { return cut(theta, size).log_mass; }

 private:
  // The window under one distribution. Its probabilities are differences of the base's `tail`,
  // which is the smaller there: `outer` is its log with the window, and `inner` without.
  struct Cut {
    Interval support;
    Tail tail;
    double outer, inner, log_mass;
  };

  bool cuts(Tail side, Doubles theta, double size) const;
  Cut cut(Doubles theta, Doubles size) const;
  void evaluate(const Cut& cut, Part part, Doubles theta, Doubles x, Doubles size,
                Span<double> logs) const;
  void invert(Tail tail, Doubles theta, Doubles p, Doubles size, bool exact_at_jumps,
              Span<double> x) const;

  const Family& base_;
  std::shared_ptr<const Family> owner_;
  Interval window_;
};

}  // namespace yudo

#endif
