// The kernel behind the arithmetic of a Jet: the chain rule for any number of coordinates.
#ifndef YUDO_KERNELS_JET_ARITHMETIC_H
#define YUDO_KERNELS_JET_ARITHMETIC_H

#include "kernels/jet.h"
#include "kernels/kernel.h"
#include "numerics/logarithms.h"

namespace yudo {

// Slot k of a jet at a row, or at a Pack of rows from there on.
template <class V>
V read_slot(const JetView& jet, std::size_t k, std::size_t row) {
  if (k >= jet.slots) return 0;
  if (jet.rows == 1) return jet.data[k];
  const double* from = jet.data + k * jet.rows + row;
  if constexpr (std::is_same_v<V, Pack>) return load(from, jet.rows - row, *from);
  return *from;
}

struct JetArithmetic {
  enum class Operation {
    kSum,
    kDifference,
    kProduct,
    kQuotient,
    kExp,
    kLog,
    kLog1p,
    kLogSubExp,
    kTotal
  };
  using Result = bool;  // whether any value is NaN

  Operation operation;
  JetView a, b;  // a function of one argument has it as both
  std::size_t rows, coordinates;
  double* out;

  // A total is over the block's weights. No other operation reads the block.
  bool run(const Values& block) const {
    if (operation == Operation::kTotal) {
      for (std::size_t k = 0; k < a.slots; ++k)
        out[k] = total_of({Doubles(a.data + k * rows, rows), block.weights});
      return false;
    }
    const JetArithmetic own = *this;  // a copy, which the compiler can see that `out` is not
    const bool alike = a.rows == b.rows && a.slots == b.slots;
    Mask failed = Pack(0) > 0;
    std::size_t i = 0;
    for (; alike && i + kLanes <= own.rows; i += kLanes)
      failed = failed || !(own.apply<Pack, true>(i) <= kInf);
    for (; i < own.rows; i += kLanes) failed = failed || !(own.apply<Pack, false>(i) <= kInf);
    return any(failed);
  }

  // Writes the result at row i, and gives its value. kWhole says that both arguments have every
  // slot for a whole Pack of rows.
  template <class V, bool kWhole>
  V apply(std::size_t i) const {
    const auto read = [&](const JetView& jet, std::size_t k) {
      if constexpr (kWhole)
        return load(jet.data + k * rows + i);
      else
        return read_slot<V>(jet, k, i);
    };
    const auto write = [&](std::size_t k, V slot) {
      if constexpr (std::is_same_v<V, Pack>)
        store(out + k * rows + i, kWhole ? kLanes : rows - i, slot);
      else
        out[k * rows + i] = slot;
    };
    const V x = read(a, 0);
    const V y = read(b, 0);
    if (operation == Operation::kSum || operation == Operation::kDifference) {
      const double sign = operation == Operation::kSum ? 1 : -1;
      for (std::size_t k = 0; k < slot_count(coordinates); ++k)
        write(k, read(a, k) + sign * read(b, k));
      return 0;
    }
    if (operation == Operation::kProduct) {
      chain<V>({x * y, y, x, 0, 1, 0}, 1, read, write);
      return 0;
    }
    if (operation == Operation::kQuotient) {
      chain<V>({x / y, 1, -x / y, 0, -1, 2 * (x / y)}, 1 / y, read, write);
      return 0;
    }
    return apply_function(x, y, read, write);
  }

 private:
  // f(b), or a + f(b - a). f's derivatives are in units of 1 / per_unit.
  template <class V, class Read, class Write>
  V apply_function(const V& x, const V& y, Read read, Write write) const {
    const bool of_gap = operation == Operation::kLogSubExp;
    Curve<V> f{};
    V per_unit = 1;
    if (of_gap) {
      const auto [value, p, q] = log1mexp_parts(y - x);
      f = {x + value, -p, -p};
      per_unit = 1 / q;
    } else if (operation == Operation::kExp) {
      f.value = f.slope = f.curvature = exp(x);
    } else {
      f = {operation == Operation::kLog ? log(x) : log1p(x), 1, -1};
      per_unit = 1 / (operation == Operation::kLog ? x : 1 + x);
    }
    const auto inner = [&](std::size_t k) {
      return (of_gap ? read(b, k) - read(a, k) : read(b, k)) * per_unit;
    };
    const auto linear = [&](std::size_t k) {
      return of_gap ? read(a, k) + f.slope * inner(k) : f.slope * inner(k);
    };
    write(0, f.value);
    for (std::size_t m = 0, own = 1; m < coordinates; own += m + 2, ++m) {
      write(own, linear(own));
      const V along = f.curvature * inner(own);
      for (std::size_t j = 0, other = 1; j <= m; other += j + 2, ++j)
        write(own + 1 + j, linear(own + 1 + j) + along * inner(other));
    }
    return f.value;
  }

  static double total_of(const Values& column) {
    std::array<Pack, 4> sums{};  // so that an addition need not wait for the last
    const double* x = column.x.reals();
    std::size_t i = 0;
    for (; i + 4 * kLanes <= column.count(); i += 4 * kLanes) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k)
        sums[k] += load(x + i + k * kLanes) *
                   (column.weights.empty() ? 1 : load(&column.weights[i + k * kLanes]));
    }
    for (; i < column.count(); i += kLanes)
      sums[0] += load(x + i, column.count() - i, 0) * weights_at(column, i);
    return sum_of((sums[0] + sums[1]) + (sums[2] + sums[3]));
  }

  // f's derivatives are in units of 1 / per_unit, so that they do not overflow before the result.
  template <class V, class Read, class Write>
  void chain(const Surface<V>& f, const V& per_unit, Read read, Write write) const {
    const auto x = [&](std::size_t k) { return read(a, k) * per_unit; };
    const auto y = [&](std::size_t k) { return read(b, k) * per_unit; };
    write(0, f.value);
    for (std::size_t i = 0; i < coordinates; ++i) {
      const std::size_t own = slope_slot(i);
      write(own, f.x * x(own) + f.y * y(own));
      const V along_x = f.xx * x(own) + f.xy * y(own);
      const V along_y = f.xy * x(own) + f.yy * y(own);
      for (std::size_t j = 0; j <= i; ++j) {
        const std::size_t k = curvature_slot(i, j);
        write(k, f.x * x(k) + f.y * y(k) + along_x * x(slope_slot(j)) + along_y * y(slope_slot(j)));
      }
    }
  }
};

}  // namespace yudo

#endif
