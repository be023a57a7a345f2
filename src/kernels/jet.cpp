#include "kernels/jet.h"

#include <algorithm>

#include "kernels/reduce.h"

namespace yudo {
namespace {

using Operation = JetArithmetic::Operation;

Jet operate(Operation operation, const Jet& a, const Jet& b) {
  Jet result(a.rows() == 1 ? b.rows() : a.rows(), std::max(a.coordinates(), b.coordinates()));
  const JetArithmetic kernel{operation,    a.view(), b.view(), result.rows(), result.coordinates(),
                             result.data()};
  if (result.rows() == 1 || run(kernel, {})) {
    for (std::size_t i = 0; i < result.rows(); ++i) {
      if (result.rows() == 1 || std::isnan(result.value(i))) kernel.apply<double, false>(i);
    }
  }
  return result;
}

}  // namespace

Jet::Jet(Doubles constants) : Jet(constants.size(), 0) {
  std::copy(constants.begin(), constants.end(), data());
}

Jet Jet::variable(Doubles values, std::size_t coordinate, double slope) {
  Jet jet(values.size(), coordinate + 1);
  std::fill(std::copy(values.begin(), values.end(), jet.data()),
            jet.data() + jet.rows_ * jet.view().slots, 0);
  std::fill_n(jet.data() + slope_slot(coordinate) * jet.rows_, jet.rows_, slope);
  return jet;
}

Jet Jet::at(Positions rows) const {
  if (rows_ == 1) return *this;
  Jet part(rows.size(), coordinates_);
  for (std::size_t k = 0; k < slot_count(coordinates_); ++k) {
    for (std::size_t i = 0; i < rows.size(); ++i)
      part.data()[k * rows.size() + i] = data()[k * rows_ + rows[i]];
  }
  return part;
}

void Jet::assign(Positions rows, const Jet& part) {
  for (std::size_t k = 0; k < slot_count(coordinates_); ++k) {
    for (std::size_t i = 0; i < rows.size(); ++i) data()[k * rows_ + rows[i]] = part.slot(k, i);
  }
}

Jet Jet::total(Doubles weights) const {
  Jet sum(1, coordinates_);
  run(JetArithmetic{Operation::kTotal, view(), {}, rows_, coordinates_, sum.data()},
      {values(), weights});
  return sum;
}

void Jet::add(const Jet& other, double factor) {
  if (coordinates_ < other.coordinates_) {
    Jet wider(1, other.coordinates_);
    for (std::size_t k = 0; k < wider.view().slots; ++k) wider.data()[k] = slot(k, 0);
    *this = std::move(wider);
  }
  for (std::size_t k = 0; k < other.view().slots; ++k) data()[k] += factor * other.data()[k];
}

std::size_t coordinates_of(Jets jets) {
  std::size_t most = 0;
  for (const Jet& jet : jets) most = std::max(most, jet.coordinates());
  return most;
}

Jet operator+(const Jet& a, const Jet& b) { return operate(Operation::kSum, a, b); }
Jet operator-(const Jet& a, const Jet& b) { return operate(Operation::kDifference, a, b); }
Jet operator*(const Jet& a, const Jet& b) { return operate(Operation::kProduct, a, b); }
Jet operator/(const Jet& a, const Jet& b) { return operate(Operation::kQuotient, a, b); }
Jet exp(const Jet& x) { return operate(Operation::kExp, x, x); }
Jet log(const Jet& x) { return operate(Operation::kLog, x, x); }
Jet log1p(const Jet& x) { return operate(Operation::kLog1p, x, x); }
Jet log_sub_exp(const Jet& a, const Jet& b) { return operate(Operation::kLogSubExp, a, b); }

Jet chain(const Curve<double>& f, const Jet& x) {
  Jet result(1, x.coordinates());
  double* slots = result.data();
  slots[0] = f.value;
  for (std::size_t i = 0; i < x.coordinates(); ++i) {
    slots[slope_slot(i)] = f.slope * x.slope(i);
    for (std::size_t j = 0; j <= i; ++j)
      slots[curvature_slot(i, j)] =
          f.slope * x.curvature(i, j) + f.curvature * x.slope(i) * x.slope(j);
  }
  return result;
}

}  // namespace yudo
