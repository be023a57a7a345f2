// Makes a Family of a formula. The vector kernel takes each block first, and the rows that it
// leaves are then taken one at a time.
#ifndef YUDO_FAMILIES_BUILT_IN_H
#define YUDO_FAMILIES_BUILT_IN_H

#include "families/prepared_sum.h"
#include "families/whole_line.h"

namespace yudo {

// All that does not depend on the formula's type.
class CompiledFamily : public Family {
 public:
  // `kernel` is its place in the catalogue.
  CompiledFamily(FamilyInfo info, std::size_t kernel, Quantiles quantiles);

  const FamilyInfo& info() const final { return info_; }
  void evaluate(Part part, Doubles theta, Doubles x, Doubles size, Span<double> logs) const final;
  void evaluate_plain(Part part, Doubles theta, Doubles x, Doubles size,
                      Span<double> out) const final;
  Jet terms(Part part, Jets theta, const Values& rows) const final;
  void quantile(Tail tail, Doubles theta, Doubles p, Doubles size, Span<double> x) const final;
  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const final;

 protected:
  std::unique_ptr<StandardSample> standard_sample(const Values& values, bool on_logs) const;

 private:
  // These two compute the rows whose result is NaN so far.
  virtual void one_at_a_time(const FormulaTask& task, const Values& rows) const = 0;
  virtual void quantile_one_at_a_time(Tail tail, Doubles theta, Doubles p, double size,
                                      Span<double> x) const = 0;
  // False if the formula has no way of its own to draw.
  virtual bool draw_directly(Random& random, Doubles theta, double size, Span<double> x) const = 0;

  void evaluate(Part part, bool in_logs, Doubles theta, const Values& rows, Span<double> out) const;
  bool run_kernel(const FormulaTask& task, const Values& rows) const;
  void fill(const FormulaTask& task, const Values& rows) const;

  FamilyInfo info_;
  std::size_t kernel_;
  Quantiles quantiles_;
};

template <template <class> class F>
class BuiltIn final : public CompiledFamily {
 public:
  [[gnu::cold]] explicit BuiltIn(std::size_t kernel)
      : CompiledFamily(F<double>::info(), kernel, F<double>::kQuantiles) {}

  Interval support(Doubles theta, double size) const override {
    return line_at(theta, size).support();
  }

  KnownMoments moments(Doubles theta, double size) const override {
    return moments_at(theta, size, kIndices);
  }

  bool summarise(Values& values) const override {
    F<double>::summarise(values, values.summary);
    return F<double>::kSufficient;
  }

  Summary merged(Span<const Summary> parts) const override {
    Summary whole = pooled_moments(parts);
    F<double>::merge(parts, whole);
    return whole;
  }

  std::unique_ptr<Sum> prepared_sum(const Values& values) const override {
    const double weight = values.summary.weight;
    if constexpr (F<double>::kSufficient) {
      return sum_of<kParameters>([weight, data = values.summary](const auto&... theta) {
        return formula_of(theta...).mean_log_density(data) * weight;
      });
    } else if constexpr (!std::is_same_v<typename F<double>::Summand, Absent>) {
      std::unique_ptr<StandardSample> sample = standard_sample(values, F<double>::kSummandOnLogs);
      const Values* logs = F<double>::kSummandOnLogs ? &sample->y() : nullptr;
      return sum_of<kParameters>(
          [weight, data = std::move(sample)](const auto&... theta) {
            return formula_of(theta...).mean_log_density(*data) * weight;
          },
          logs);
    } else {
      return F<double>::prepared_sum(values);
    }
  }

  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override {
    return F<double>::guesses(values, fixed);
  }

  double unit(std::size_t index, Doubles theta) const override {
    return F<double>::unit(index, theta);
  }

  Interval feasible(std::size_t index, Doubles theta, Interval covered) const override {
    return intersect(info().parameters[index].range, F<double>::feasible(index, theta, covered));
  }

 private:
  static constexpr std::size_t kParameters = F<double>::kParameters;
  static constexpr std::make_index_sequence<kParameters> kIndices{};

  template <class Real, class... Rest>
  static F<Real> formula_of(const Real& first, const Rest&... rest) {
    const std::array<const Real*, kParameters> theta = {&first, &rest...};
    return make_formula<F<Real>>([&](std::size_t k) -> const Real& { return *theta[k]; }, kNaN,
                                 kIndices);
  }

  template <std::size_t... K>
  static KnownMoments moments_at(Doubles theta, [[maybe_unused]] double size,
                                 std::index_sequence<K...> /*indices*/) {
    if constexpr (F<double>::kSized) {
      return F<double>::moments(theta[K]..., size);
    } else {
      return F<double>::moments(theta[K]...);
    }
  }

  WholeLine<F, double> line_at(Doubles theta, double size) const {
    return {info().support,
            make_formula<F<double>>([&](std::size_t k) { return theta[k]; }, size, kIndices)};
  }

  void quantile_one_at_a_time(Tail tail, Doubles theta, Doubles p, double size,
                              Span<double> x) const override {
    line_at(theta, size).quantile(tail, p, x);
  }

  bool draw_directly(Random& random, Doubles theta, double size, Span<double> x) const override {
    return line_at(theta, size).draw(random, x);
  }

  void one_at_a_time(const FormulaTask& task, const Values& rows) const override {
    task.derivatives ? with_derivatives(task, rows) : one_at_a_time_as<double>(task, rows);
  }

  // Only rows at the ends of the doubles or of the support come here.
  [[gnu::cold]] void with_derivatives(const FormulaTask& task, const Values& rows) const {
    one_at_a_time_as<FixedJet<double, kParameters>>(task, rows);
  }

  template <class Real>
  [[gnu::always_inline]] void one_at_a_time_as(const FormulaTask& task, const Values& rows) const {
    const bool differs = differs_by_row(task.theta, kParameters, rows);
    std::optional<WholeLine<F, Real>> line;
    for (std::size_t i = 0; i < rows.count(); ++i) {
      if (!std::isnan(task.out[i])) continue;
      if (!line || differs) line.emplace(info().support, formula_at<F, Real>(task.theta, rows, i));
      const double x = rows.x.reals()[i];
      for_each_slot(task.part == Part::kDensity ? line->log_density(x)
                                                : line->log_tail(x, tail_of(task.part)),
                    [&](std::size_t k, double slot) { task.out[k * rows.count() + i] = slot; });
      if (task.result == FormulaTask::Result::kProbabilities) task.out[i] = std::exp(task.out[i]);
    }
  }
};

}  // namespace yudo

#endif
