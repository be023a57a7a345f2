// The kernel of a mixture: the probability that each row came from each component.
#ifndef YUDO_KERNELS_MEMBERSHIPS_H
#define YUDO_KERNELS_MEMBERSHIPS_H

#include "kernels/jet_arithmetic.h"

namespace yudo {

struct Memberships {
  // Whether a component all but rules out some row, where its derivatives may overflow.
  using Result = bool;
  static constexpr double kHopeless = -1e100;

  // For each component, the logs of its density at each row and of its weight.
  Span<const JetView> logs, log_weights;
  std::size_t rows;
  double* totals;  // the log of the mixture's density
  // For each component in turn: the membership times each slope of its log density, and then the
  // membership itself. Each is a column of all the rows.
  double* scores;

  bool run(const Values& /*block*/) const {
    const Memberships own = *this;  // a copy, which the compiler can see that the results are not
    Mask is_hopeless = Pack(0) > 0;
    for (std::size_t i = 0; i < own.rows; i += kLanes) is_hopeless = is_hopeless || own.write(i);
    return any(is_hopeless);
  }

  static std::size_t slopes_in(const JetView& jet) {
    std::size_t count = 0;
    while (slot_count(count) < jet.slots) ++count;
    return count;
  }

 private:
  Pack term(std::size_t j, std::size_t i) const {
    return load(logs[j].data + i, rows - i, 0) + read_slot<Pack>(log_weights[j], 0, i);
  }

  // Each term is taken relative to the greatest, which must be finite for that.
  Mask write(std::size_t i) const {
    const std::size_t left = rows - i;
    Pack top = -kLargest;
    Mask is_hopeless = Pack(0) > 0;
    for (std::size_t j = 0; j < logs.size(); ++j) {
      const Pack own = term(j, i);
      top = select(own > top && own < kInf, own, top);
      is_hopeless = is_hopeless || own < kHopeless;
    }
    Pack sum = 0;
    double* out = scores + i;
    for (std::size_t j = 0; j < logs.size(); ++j, out += rows) {
      const Pack height = exp(term(j, i) - top);
      out += slopes_in(logs[j]) * rows;
      store(out, left, height);
      sum += height;
    }
    store(totals + i, left, select(sum < 0.5, -kInf, select(sum == kInf, sum, top + log(sum))));
    const Pack scale = 1 / select(sum < 0.5, 1, sum);
    out = scores + i;
    for (std::size_t j = 0; j < logs.size(); ++j, out += rows) {
      const std::size_t slopes = slopes_in(logs[j]);
      const Pack share = load(out + slopes * rows, left, 0) * scale;
      for (std::size_t a = 0; a < slopes; ++a, out += rows) {
        const Pack slope = load(logs[j].data + slope_slot(a) * rows + i, left, 0);
        store(out, left, select(share == 0, 0, share * slope));
      }
      store(out, left, share);
    }
    return is_hopeless;
  }
};

}  // namespace yudo

#endif
