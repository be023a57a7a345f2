// The ways in which a family can sum its log density, or a log tail, over a sample.
#ifndef YUDO_FAMILIES_SUMS_H
#define YUDO_FAMILIES_SUMS_H

#include <memory>
#include <type_traits>
#include <utility>

#include "families/family.h"
#include "kernels/reduce.h"
#include "kernels/standard.h"

namespace yudo {

// Gives both of a Sum's functions from one template, total<Real>(theta).
template <class Derived>
class SumOver : public Sum {
 public:
  double at(Doubles theta) const final { return derived().total(theta); }
  Jet at(Span<const Jet> theta) const final { return derived().total(theta); }

 private:
  const Derived& derived() const { return static_cast<const Derived&>(*this); }
};

// Adds up sum_stretch(first, count) over stretches that cover `total` terms, in a fixed order.
template <class Real, class SumStretch>
Real sum_stretches(const Family& family, std::size_t total, SumStretch sum_stretch) {
  constexpr std::size_t kStretch = 1024;
  // A family written in R is called once, on all the values.
  if (total <= kStretch || !family.is_native()) return sum_stretch(0, total);
  std::vector<Real> sums((total + kStretch - 1) / kStretch);
  parallel_for(sums.size(), sums.size() > 3, [&](std::size_t i) {
    sums[i] = sum_stretch(i * kStretch, std::min(kStretch, total - i * kStretch));
  });
  Real sum = 0;
  for (const Real& stretch_sum : sums) sum += stretch_sum;
  return sum;
}

template <class Real>
Real weighted_sum(const std::vector<Real>& terms, const Values& values, std::size_t first) {
  Real sum = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) sum += terms[i] * values.weight(first + i);
  return sum;
}

// Value by value, through Family::evaluate().
template <class Real>
Real sum_each(const Family& family, Part part, Span<const Real> theta, const Values& values);

// From the summary alone, by Law::mean_log_density().
template <template <class> class Law>
class SufficientSum final : public SumOver<SufficientSum<Law>> {
 public:
  explicit SufficientSum(const Summary& summary) : summary_(summary) {}

  template <class Real>
  Real total(Span<const Real> theta) const {
    return Law<Real>::mean_log_density(theta, summary_) * summary_.weight;
  }

 private:
  Summary summary_;
};

// The sum of one standard function of z = (y - location) / scale over a sample, on the vector
// kernels. y is either x or log(x / reference). A negative scale mirrors the function.
class StandardSum {
 public:
  template <class Function>
  static StandardSum of(const Values& values) {
    return {values, run<Function>};
  }
  template <class Function>
  static StandardSum of_logs(const Values& values) {
    StandardSum sum = of<Function>(values);
    sum.take_logs();
    return sum;
  }

  // NaN if some z is too large for the kernels, or beyond an end that the shape sets.
  template <class Real>
  Real operator()(const Real& location, const Real& scale, const Real& shape = 0) const;

  double weight() const { return values_.summary.weight; }
  double mean() const { return values_.summary.mean; }
  double reference() const { return reference_; }
  const Values* logs() const { return logs_ ? &values_ : nullptr; }

 private:
  using Sums = std::array<double, 10>;
  using Kernel = Sums (*)(const Values&, double location, double precision, double shape,
                          bool derivatives);

  template <class Function>
  static Sums run(const Values& values, double location, double precision, double shape,
                  bool derivatives) {
    const standard::Terms<Function> terms{location, precision, shape};
    if (!derivatives) return {reduce(SumOf<standard::FirstTerm<Function>>{{terms}}, values).sum[0]};
    const auto totals = reduce(SumOf<standard::Terms<Function>>{terms}, values);
    Sums sums{};
    std::copy(totals.sum.begin(), totals.sum.end(), sums.begin());
    return sums;
  }

  StandardSum(const Values& values, Kernel kernel) : values_(values), kernel_(kernel) {}
  void take_logs();

  Values values_;
  Kernel kernel_;
  double reference_ = 1;
  std::unique_ptr<double[]> logs_;  // NOLINT(*-c-arrays): a vector would first fill it with zeros
};

// What a law is asked to sum.
struct SumRequest {
  const Family& family;
  Part part;
  const Values& values;
};

// formula(theta, prepared), or the sum value by value wherever that is NaN. `Prepared` is a
// StandardSum, or is made of them.
template <class Prepared, class Formula>
class VectorSum final : public SumOver<VectorSum<Prepared, Formula>> {
 public:
  VectorSum(const SumRequest& request, Prepared prepared, Formula formula)
      : family_(request.family),
        part_(request.part),
        values_(request.values),
        prepared_(std::move(prepared)),
        formula_(formula) {}

  const Values* logs() const override {
    if constexpr (std::is_same_v<Prepared, StandardSum>) return prepared_.logs();
    return nullptr;
  }

  template <class Real>
  Real total(Span<const Real> theta) const {
    const Real sum = formula_(theta, prepared_);
    if (!std::isnan(value_of(sum))) return sum;
    // A search often steps past an end of the support, which the extremes show without a pass.
    const std::array extremes = {values_.summary.min, values_.summary.max};
    if (values_.size.empty() &&
        value_of(sum_each(family_, part_, theta, Values{Doubles(extremes)})) == -kInf)
      return -kInf;
    return sum_each(family_, part_, theta, values_);
  }

 private:
  const Family& family_;
  Part part_;
  Values values_;
  Prepared prepared_;
  Formula formula_;
};

template <class Prepared, class Formula>
std::unique_ptr<Sum> vector_sum(const SumRequest& request, Prepared prepared, Formula formula) {
  return std::make_unique<VectorSum<Prepared, Formula>>(request, std::move(prepared), formula);
}

}  // namespace yudo

#endif
