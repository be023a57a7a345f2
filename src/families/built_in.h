// Makes a Family of a law.
#ifndef YUDO_FAMILIES_BUILT_IN_H
#define YUDO_FAMILIES_BUILT_IN_H

#include "families/whole_line.h"

namespace yudo {

template <template <class> class Law>
class BuiltIn final : public Family {
 public:
  BuiltIn() { info_.has_closed_form = Law<double>::kClosedForm; }

  const FamilyInfo& info() const override { return info_; }

  Interval support(Doubles theta, double size) const override {
    return Line<double>(info_.support, theta, size).support();
  }

  void evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                Span<double> logs) const override {
    evaluate_as(part, theta, x, size, logs);
  }
  void evaluate(Part part, Span<const Jet> theta, Doubles x, Doubles size,
                Span<Jet> logs) const override {
    evaluate_as(part, theta, x, size, logs);
  }

  std::optional<Batch> evaluate_batch(Part part, bool in_logs, Doubles theta,
                                      Doubles x) const override {
    if (info_.support.sized) return {};
    return Line<double>(info_.support, theta, kNaN).evaluate_batch(part, in_logs, x);
  }

  void quantile(Tail tail, Doubles theta, Doubles p, Doubles size, Span<double> x) const override {
    in_runs(theta, size, p.size(), [&](const auto& law, std::size_t first, std::size_t count) {
      law.quantile(tail, p.subspan(first, count), x.subspan(first, count));
    });
  }

  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const override {
    in_runs(theta, size, x.size(), [&](const auto& law, std::size_t first, std::size_t count) {
      law.draw(random, x.subspan(first, count));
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

  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override {
    return Law<double>::guesses(values, fixed);
  }

  double unit(std::size_t index, Doubles theta) const override {
    return Law<double>::unit(index, theta);
  }

  Interval feasible(std::size_t index, Doubles theta, Interval covered) const override {
    return intersect(info_.parameters[index].range, Law<double>::feasible(index, theta, covered));
  }

 private:
  template <class Real>
  using Line = WholeLine<Law, Real>;

  // Calls visit(law, first, count) on runs of values that share a size and fit in the cache.
  template <class Real, class Visit>
  void in_runs(Span<const Real> theta, Doubles size, std::size_t total, Visit visit) const {
    for (std::size_t first = 0; first < total;) {
      const std::size_t most = std::min(kBlockSize, total - first);
      std::size_t count = size.size() > 1 ? 1 : most;
      while (count < most && size[first + count] == size[first]) ++count;
      visit(Line<Real>(info_.support, theta, entry(size, first, kNaN)), first, count);
      first += count;
    }
  }

  template <class Real>
  void evaluate_as(Part part, Span<const Real> theta, Doubles x, Doubles size,
                   Span<Real> logs) const {
    in_runs(theta, size, x.size(), [&](const auto& law, std::size_t first, std::size_t count) {
      for (std::size_t i = first; i < first + count; ++i) {
        logs[i] =
            part == Part::kDensity ? law.log_density(x[i]) : law.log_tail(x[i], tail_of(part));
      }
    });
  }

  FamilyInfo info_ = Law<double>::info();
};

}  // namespace yudo

#endif
