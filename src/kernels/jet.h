// A number for each row of a block, with its exact first and second derivatives in any number of
// coordinates. A jet of one row stands for all the rows, as a shared parameter does, and a jet
// with fewer coordinates than another does not depend on the rest.
//
// Parameters come to a family as jets, and its rows' log-likelihoods go back as one. Inside a
// family's formula the coordinates are counted at compile time: see numerics/fixed_jet.h.
#ifndef YUDO_KERNELS_JET_H
#define YUDO_KERNELS_JET_H

#include <array>
#include <boost/core/noinit_adaptor.hpp>
#include <cstddef>
#include <vector>

#include "numerics/curve.h"
#include "numerics/span.h"

namespace yudo {

// Slot k (see numerics/curve.h) of row i is data[k * rows + i].
struct JetView {
  const double* data;
  std::size_t rows, slots;
};

// The jets of so many rows stay in the fastest cache. A power of two would put all the slots of a
// row in the same few cache sets.
constexpr std::size_t kJetRows = 296;

using Positions = Span<const std::size_t>;

class Jet {
 public:
  Jet(double constant = 0) : few_{constant} {}
  explicit Jet(Doubles constants);
  // For the caller to fill.
  Jet(std::size_t rows, std::size_t coordinates) : rows_(rows), coordinates_(coordinates) {
    if (rows * slot_count(coordinates) > few_.size()) many_.resize(rows * slot_count(coordinates));
  }

  static Jet variable(Doubles values, std::size_t coordinate, double slope = 1);
  static Jet variable(double value, std::size_t coordinate, double slope = 1) {
    return variable({&value, 1}, coordinate, slope);
  }

  std::size_t rows() const { return rows_; }
  std::size_t coordinates() const { return coordinates_; }
  JetView view() const { return {data(), rows_, slot_count(coordinates_)}; }
  double* data() { return many_.empty() ? few_.data() : many_.data(); }
  const double* data() const { return many_.empty() ? few_.data() : many_.data(); }
  Doubles values() const { return {data(), rows_}; }

  double value(std::size_t row = 0) const { return data()[rows_ == 1 ? 0 : row]; }
  double slope(std::size_t i, std::size_t row = 0) const { return slot(slope_slot(i), row); }
  double curvature(std::size_t i, std::size_t j, std::size_t row = 0) const {
    return slot(curvature_slot(i, j), row);
  }
  double slot(std::size_t k, std::size_t row) const {
    return k < slot_count(coordinates_) ? data()[k * rows_ + (rows_ == 1 ? 0 : row)] : 0;
  }

  Jet at(Positions rows) const;
  void assign(Positions rows, const Jet& part);
  // Over the rows. There is a weight for each, or none.
  Jet total(Doubles weights) const;
  // For jets of one row.
  void add(const Jet& other, double factor = 1);

 private:
  std::size_t rows_ = 1, coordinates_ = 0;
  // The slots are in one of these. A shared parameter or a total seldom needs to allocate.
  std::array<double, slot_count(3)> few_{};
  std::vector<double, boost::noinit_adaptor<std::allocator<double>>> many_;
};

using Jets = Span<const Jet>;

// The most that any of them has.
std::size_t coordinates_of(Jets jets);

inline double value_of(const Jet& x) { return x.value(); }

Jet operator+(const Jet& a, const Jet& b);
Jet operator-(const Jet& a, const Jet& b);
Jet operator*(const Jet& a, const Jet& b);
Jet operator/(const Jet& a, const Jet& b);
inline Jet operator-(const Jet& a) { return 0.0 - a; }
Jet exp(const Jet& x);
Jet log(const Jet& x);
Jet log1p(const Jet& x);
// log(exp(a) - exp(b)), for a > b.
Jet log_sub_exp(const Jet& a, const Jet& b);

// f(x) for one row, given f's own derivatives.
Jet chain(const Curve<double>& f, const Jet& x);

}  // namespace yudo

#endif
