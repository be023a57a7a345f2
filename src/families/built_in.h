// Makes a Family of a law. What is the same for every law is here: values outside the support,
// sizes that vary, and the defaults for quantiles and draws.
#ifndef YUDO_FAMILIES_BUILT_IN_H
#define YUDO_FAMILIES_BUILT_IN_H

#include <optional>
#include <type_traits>

#include "families/inversion.h"
#include "families/law.h"

namespace yudo {

template <template <class> class Law>
class BuiltIn final : public Family {
 public:
  const FamilyInfo& info() const override { return info_; }

  Interval support(Doubles theta, double size) const override {
    return Bounded<double>(info_.support, theta, size).support;
  }

  void evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                Span<double> logs) const override {
    evaluate_as(part, theta, x, size, logs);
  }
  void evaluate(Part part, Span<const Jet> theta, Doubles x, Doubles size,
                Span<Jet> logs) const override {
    evaluate_as(part, theta, x, size, logs);
  }

  void quantile(Tail tail, Doubles theta, Doubles p, Doubles size, Span<double> x) const override {
    for_each(theta, size, p.size(),
             [&](const Bounded<double>& law, std::size_t i) { x[i] = law.quantile(p[i], tail); });
  }

  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const override {
    for_each(theta, size, x.size(), [&](const Bounded<double>& law, std::size_t i) {
      x[i] = law.law.draw(random);
      if (std::isnan(x[i])) x[i] = law.quantile(random.uniform(), Tail::kUpper);
    });
  }

  std::unique_ptr<Sum> sum(Part part, const Values& values) const override {
    if constexpr (Law<double>::kSufficient) {
      if (part == Part::kDensity) return std::make_unique<SufficientSum<Law>>(values.summary);
    }
    std::unique_ptr<Sum> fast = Law<double>::fast_sum({*this, part, values});
    return fast ? std::move(fast) : Family::sum(part, values);
  }

  bool summarise(Values& values) const override {
    Law<double>::summarise(values, values.summary);
    return Law<double>::kSufficient;
  }

  std::vector<Point> guesses(const Values& values, const Held& held) const override {
    return Law<double>::guesses(values, held);
  }

  double unit(std::size_t index, Doubles theta) const override {
    return Law<double>::unit(index, theta);
  }

  Interval feasible(std::size_t index, Doubles theta, Interval covered) const override {
    return intersect(info_.parameters[index].range, Law<double>::feasible(index, theta, covered));
  }

 private:
  // A law extended to the whole line.
  template <class Real>
  struct Bounded {
    Law<Real> law;
    Interval support;
    bool discrete;

    Bounded(const Support& of_family, Span<const Real> theta, double size)
        : law(make(theta, size)),
          support(intersect(of_family.range, law.support())),
          discrete(of_family.discrete) {}

    static Law<Real> make(Span<const Real> theta, [[maybe_unused]] double size) {
      if constexpr (std::is_constructible_v<Law<Real>, Span<const Real>, double>) {
        return Law<Real>(theta, size);
      } else {
        return Law<Real>(theta);
      }
    }

    Real log_density(double x) const {
      const bool inside = support.lower <= x && x <= support.upper && std::isfinite(x);
      if (inside && (!discrete || x == std::floor(x))) return law.log_density(x);
      return std::isnan(x) ? x : -kInf;
    }

    Real log_tail(double x, Tail tail) const {
      if (discrete) x = std::floor(x);
      if (std::isnan(x)) return x;
      if (!discrete && support.lower >= support.upper) return -kInf;  // not a law at all
      if (x >= support.upper) return tail == Tail::kLower ? 0 : -kInf;
      if (discrete ? x < support.lower : x <= support.lower)
        return tail == Tail::kLower ? -kInf : 0;
      return law.log_tail(x, tail);
    }

    double quantile(double p, Tail tail) const {
      if (std::isnan(p)) return p;
      if (p == 0 || p == 1)
        return (p == 0) == (tail == Tail::kLower) ? support.lower : support.upper;
      const double x = law.quantile(p, tail);
      if (!std::isnan(x)) return x;
      return invert_tail([this](double at, Tail side) { return log_tail(at, side); }, support,
                         discrete, p, tail);
    }
  };

  // Calls visit(law, i), with a new law whenever the size changes.
  template <class Real, class Visit>
  void for_each(Span<const Real> theta, Doubles size, std::size_t count, Visit visit) const {
    for (std::size_t i = 0; i < count;) {
      const Bounded<Real> law(info_.support, theta, entry(size, i, kNaN));
      std::size_t end = size.size() > 1 ? i + 1 : count;
      while (end < count && size[end] == size[i]) ++end;
      for (; i < end; ++i) visit(law, i);
    }
  }

  template <class Real>
  void evaluate_as(Part part, Span<const Real> theta, Doubles x, Doubles size,
                   Span<Real> logs) const {
    const Tail tail = part == Part::kLowerTail ? Tail::kLower : Tail::kUpper;
    for_each(theta, size, x.size(), [&](const Bounded<Real>& law, std::size_t i) {
      logs[i] = part == Part::kDensity ? law.log_density(x[i]) : law.log_tail(x[i], tail);
    });
  }

  FamilyInfo info_ = Law<double>::info();
};

}  // namespace yudo

#endif
