// Runs a family's formula over a block of rows, a Pack at a time.
#ifndef YUDO_FAMILIES_FORMULA_KERNEL_H
#define YUDO_FAMILIES_FORMULA_KERNEL_H

#include <tuple>

#include "families/standard_sample.h"
#include "kernels/dispatch.h"
#include "kernels/jet_arithmetic.h"

namespace yudo {

// What is asked of a formula.
struct FormulaTask {
  enum class Result {
    kLogs,           // of the part
    kProbabilities,  // of a tail of a continuous distribution
    kQuantiles,      // of a tail, at the block's probabilities
    kStandardTotals  // see standard_sample.h; theta[0] has the location, precision and shape
  };

  Result result;
  Part part;
  bool derivatives;
  const Support* support;
  const JetView* theta;
  double* out;  // laid out as a Jet
};

template <class Real>
[[gnu::noinline]] Real read_row(const JetView& jet, std::size_t row) {
  const auto slot = [&](std::size_t k) { return read_slot<Value<Real>>(jet, k, row); };
  if constexpr (kHasDerivatives<Real>) {
    return Real::build(slot);
  } else {
    return slot(0);
  }
}

// Calls visit(k, slot k).
template <class Real, class Visit>
void for_each_slot(const Real& x, Visit visit) {
  if constexpr (kHasDerivatives<Real>) {
#pragma GCC unroll 32
    for (std::size_t k = 0; k < Real::kSlots; ++k) visit(k, x.slots[k]);
  } else {
    visit(0, x);
  }
}

// For the last rows of a block, which do not fill a Pack. Out of line, it is compiled only once.
template <class Real>
[[gnu::noinline]] void write_last_rows(Real term, double* out, std::size_t rows, std::size_t row) {
  for_each_slot(
      term, [&](std::size_t k, Pack slot) { store_first(out + k * rows + row, rows - row, slot); });
}

// The formula under parameter(0), parameter(1) and so on.
template <class F, class Parameter, class Size, std::size_t... K>
F make_formula(Parameter parameter, const Size& size, std::index_sequence<K...> /*indices*/) {
  if constexpr (F::kSized) {
    return F(parameter(K)..., size);
  } else {
    return F(parameter(K)...);
  }
}

// The same at a row, or at a Pack of rows from there on.
template <template <class> class F, class Real>
[[gnu::noinline, gnu::flatten]] F<Real> formula_at(const JetView* theta, const Values& rows,
                                                   std::size_t row) {
  const JetView sizes{rows.size.data(), rows.size.size(), rows.size.empty() ? 0U : 1U};
  return make_formula<F<Real>>([&](std::size_t k) { return read_row<Real>(theta[k], row); },
                               read_slot<Value<Real>>(sizes, 0, row),
                               std::make_index_sequence<F<Real>::kParameters>());
}

inline bool differs_by_row(const JetView* theta, std::size_t parameters, const Values& rows) {
  return rows.size.size() > 1 ||
         std::any_of(theta, theta + parameters, [](const JetView& x) { return x.rows > 1; });
}

// Each copy of the kernels that give a result for each row is a sixth of the time to install. So
// AVX-512 uses those of AVX2, and has its own only for totals. Where there are AVX paths, few
// processors take the baseline, and it leaves every row to be taken singly.
#if YUDO_LANES == 8 || \
    (YUDO_LANES == 2 && defined(YUDO_HAS_AVX_PATHS) && !defined(YUDO_FULL_BASELINE))
constexpr bool kHasRowKernels = false;
#else
constexpr bool kHasRowKernels = true;
#endif

// A row that is not strictly inside the support, or whose result is not finite, is left as NaN.
template <template <class> class F>
struct FormulaKernel {
  using Result = bool;  // whether any row was left so
  static constexpr std::size_t kParameters = F<double>::kParameters;
  FormulaTask task;

  bool run(const Values& rows) const {
    if (task.result == FormulaTask::Result::kStandardTotals)
      return task.derivatives ? add_up<true>(rows) : add_up<false>(rows);
    if constexpr (kHasRowKernels)
      return task.derivatives ? run_as<FixedJet<Pack, kParameters>>(rows) : run_as<Pack>(rows);
    std::fill_n(task.out, rows.count(), kNaN);
    return true;
  }

 private:
  enum class Function { kDensity, kTail, kQuantile };

  template <bool kDerivatives>
  bool add_up(const Values& rows) const {
    using Summand = typename F<double>::Summand;
    if constexpr (!std::is_same_v<Summand, Absent> && !F<double>::kSufficient) {
      using Terms = StandardTerms<Summand, F<double>::kSummandHasShape, kDerivatives>;
      const auto totals = SumOf<Terms>{read_as<Terms>(task.theta[0].data)}.run(rows);
      std::memcpy(task.out, &totals, sizeof totals);
    }
    return false;
  }

  // Parameters that differ by row give a formula for each Pack. Several are made before any is
  // used, so that the processor can work on them together.
  template <class Real>
  bool run_as(const Values& rows) const {
    constexpr std::size_t kAtOnce = 16;
    const std::size_t step = differs_by_row(task.theta, kParameters, rows) ? kLanes : rows.count();
    alignas(F<Real>) std::byte room[kAtOnce * sizeof(F<Real>)];
    auto* const formulas = reinterpret_cast<F<Real>*>(room);
    bool left_some = false;
    for (std::size_t first = 0; first < rows.count(); first += kAtOnce * step) {
      const std::size_t last = std::min(first + kAtOnce * step, rows.count());
      for (std::size_t i = first, k = 0; i < last; i += step, ++k)
        new (formulas + k) F<Real>(formula_at<F, Real>(task.theta, rows, i));
      if (task.part == Part::kDensity) {
        left_some |= run_rows<Function::kDensity, Real>(formulas, step, rows, first, last);
      } else if (task.result != FormulaTask::Result::kQuantiles) {
        left_some |= run_rows<Function::kTail, Real>(formulas, step, rows, first, last);
      } else if constexpr (!kHasDerivatives<Real> && F<Real>::kQuantiles == Quantiles::kFormula) {
        left_some |= run_rows<Function::kQuantile, Real>(formulas, step, rows, first, last);
      }
    }
    return left_some;
  }

  // Each formula serves `step` rows. What is copied or restricted here, the compiler can see to be
  // the same for all of them.
  template <Function Asked, class Real>
  [[gnu::noinline, gnu::flatten]] bool run_rows(const F<Real>* __restrict formula, std::size_t step,
                                                const Values& block, std::size_t first,
                                                std::size_t last) const {
    const Values rows{block.x};
    double* const out = task.out;
    const Wanted wanted{tail_of(task.part), task.result == FormulaTask::Result::kLogs};
    const Support support = *task.support;
    const double half = support.discrete ? 0.5 : 0;
    Mask all_done = Pack(0) == 0;
    for (std::size_t i = first; i < last; ++formula) {
      const Bounds<Pack> range = {max(Pack(support.range.lower), formula->support().lower),
                                  min(Pack(support.range.upper), formula->support().upper)};
      const Bounds<Pack> open =
          Asked == Function::kQuantile
              ? Bounds<Pack>{0, 1}
              : Bounds<Pack>{range.lower - half,
                             range.upper + (Asked == Function::kDensity ? half : 0)};
      for (const std::size_t end = std::min(i + step, last); i < end; i += kLanes) {
        const Pack x = values_at(rows, i);
        Mask done = x > open.lower && x < open.upper;
        if (Asked != Function::kQuantile && support.discrete) done = done && x == ceil(x);
        done = write(done, term_at<Asked>(*formula, x, wanted, range), out, rows.count(), i);
        all_done = all_done && done;
      }
    }
    return any(!all_done);
  }

  template <Function Asked, class Real>
  static Real term_at(const F<Real>& formula, Pack x, Wanted wanted, const Bounds<Pack>& range) {
    if constexpr (Asked == Function::kQuantile) {
      return min(range.upper, max(range.lower, formula.quantile(x, wanted.tail)));
    } else if constexpr (Asked == Function::kTail) {
      return formula.tail(x, wanted);
    } else {
      return formula.log_density(x);
    }
  }

  // Gives the lanes that are done: those that were, and are finite.
  template <class Real>
  static Mask write(Mask done, Real term, double* out, std::size_t rows, std::size_t i) {
    Pack probe = -0.0;
    for_each_slot(term, [&](std::size_t, Pack slot) { probe += slot; });
    done = done && abs(probe) < kInf;
    term = only(done, term);
    if (rows - i < kLanes) {
      write_last_rows(term, out, rows, i);
    } else {
      for_each_slot(term,
                    [&](std::size_t k, Pack slot) { store(out + k * rows + i, kLanes, slot); });
    }
    return done;
  }
};

}  // namespace yudo

#endif
