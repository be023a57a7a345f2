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
    if (operation == Operation::kSum || operation == Operation::kDifference) {
      const double sign = operation == Operation::kSum ? 1 : -1;
      for (std::size_t k = 0; k < slot_count(coordinates); ++k)
        write(k, read(a, k) + sign * read(b, k));
      return 0;
    }
    const Local<V> local = expand<V>(read(a, 0), read(b, 0));
    const Surface<V>& f = local.f;
    const auto x = [&](std::size_t k) { return read(a, k) * local.per_x; };
    const auto y = [&](std::size_t k) {
      return (local.in_gap ? read(b, k) - read(a, k) : read(b, k)) * local.per_y;
    };
    write(0, f.value);
    for (std::size_t m = 0, own = 1; m < coordinates; own += m + 2, ++m) {
      write(own, f.x * x(own) + f.y * y(own));
      const V along_x = f.xx * x(own) + f.xy * y(own);
      const V along_y = f.xy * x(own) + f.yy * y(own);
      for (std::size_t j = 0, other = 1; j <= m; other += j + 2, ++j) {
        const std::size_t k = own + 1 + j;
        write(k, f.x * x(k) + f.y * y(k) + along_x * x(other) + along_y * y(other));
      }
    }
    return f.value;
  }

 private:
  // An operation's derivatives in x = a and in y = b or, if `in_gap`, b - a. Their units are
  // 1 / per_x and 1 / per_y, so that they do not overflow before the result.
  template <class V>
  struct Local {
    Surface<V> f;
    V per_x = 1, per_y = 1;
    bool in_gap = false;
  };

  template <class V>
  [[gnu::noinline]] Local<V> expand(V x, V y) const {
    if (operation == Operation::kProduct) return {{x * y, y, x, 0, 1, 0}};
    if (operation == Operation::kQuotient)
      return {{x / y, 1, -x / y, 0, -1, 2 * (x / y)}, 1 / y, 1 / y};
    if (operation == Operation::kExp) return {{exp(y), 0, exp(y), 0, 0, exp(y)}};
    if (operation == Operation::kLog) return {{log(y), 0, 1, 0, 0, -1}, 1, 1 / y};
    if (operation == Operation::kLog1p) return {{log1p(y), 0, 1, 0, 0, -1}, 1, 1 / (1 + y)};
    const auto [value, p, q] = log1mexp_parts(y - x);
    return {{x + value, 1, -p, 0, 0, -p}, 1, 1 / q, true};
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
};

}  // namespace yudo

#endif
