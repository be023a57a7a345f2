// A family that is made from others, which it owns, and what all such families share.
#ifndef YUDO_FAMILIES_WRAPPED_H
#define YUDO_FAMILIES_WRAPPED_H

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "families/family.h"

namespace yudo {

using SharedFamily = std::shared_ptr<const Family>;

// A pointer that owns nothing, to a family that lives for ever.
inline SharedFamily unowned(const Family& family) { return {std::shared_ptr<void>(), &family}; }

// How a wrapped family is made, which is what R stores of it. See wrapped() in registry.h.
struct Wrapping {
  std::string wrapper;              // such as "hurdle"
  std::vector<SharedFamily> bases;  // one, or a mixture's components
  // For a mixture: the parameters that its components share, and the limit on their spreads.
  std::vector<std::string> common{};
  double max_ratio = kInf;
  double threshold = kNaN;  // of a shifted family, if it is known
};

// A subclass gives terms(), support(), draw() and guesses(). The rest follows from those.
class WrappedFamily : public Family {
 public:
  // Throws InputError if two parameters have one name.
  WrappedFamily(Wrapping wrapping, FamilyInfo info);

  const Wrapping& wrapping() const { return wrapping_; }
  const Family& base() const { return *wrapping_.bases[0]; }

  const FamilyInfo& info() const final { return info_; }
  bool is_native() const override { return is_native_; }
  Jet terms(Part part, Jets theta, const Values& rows) const override = 0;
  void evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                Span<double> logs) const override;
  // By a search of the tail, from rough_quantiles().
  void quantile(Tail tail, Doubles theta, Doubles p, Doubles size, Span<double> x) const override;
  // The base's, for a wrapper whose first parameters are its base's.
  double unit(std::size_t index, Doubles theta) const override;

 protected:
  // For 0 < p < 1 and at most one size. Empty, or NaN, where there is no guess.
  virtual std::vector<double> rough_quantiles(Tail /*tail*/, Doubles /*theta*/, Doubles /*p*/,
                                              Doubles /*size*/) const {
    return {};
  }

  // The entries of `theta` that are the base's.
  template <class T>
  Span<const T> of_base(Span<const T> theta) const {
    return theta.subspan(0, base().info().parameters.size());
  }

 private:
  Wrapping wrapping_;
  FamilyInfo info_;
  bool is_native_ = true;
};

// The description of a wrapper of one base, for its maker to amend. Its name is like
// "hurdle_gamma", its parameters are the base's and then `added`, and its submodels are the same
// wrapper of each of the base's that suits it.
FamilyInfo wrapped_info(const Wrapping& wrapping, const std::vector<Parameter>& added);

// The submodel that is `family`, under these restrictions.
Submodel submodel_of(SharedFamily family, std::vector<Restriction> restrictions);

// The chain rule. Coordinate i of `outer` is inner[i], and the result has their coordinates.
Jet composed(const Jet& outer, Jets inner);

// A family has room for only as many coordinates as it has parameters, and a wrapper has more. So
// these two call Family::terms() and Sum::at() for parameters that carry any number.
Jet terms_of(const Family& family, Part part, Jets theta, const Values& rows);
Jet sum_at(const Sum& sum, Jets theta);

// The same for some rows of a block only.
Jet terms_of(const Family& family, Part part, Jets theta, const Values& rows, Positions chosen);

// The positions of the rows whose value meets a condition.
template <class Condition>
std::vector<std::size_t> rows_where(const Values& rows, Condition holds) {
  std::vector<std::size_t> positions(rows.count());
  std::size_t count = 0;
  for (std::size_t i = 0; i < rows.count(); ++i) {
    positions[count] = i;
    count += static_cast<std::size_t>(holds(rows.x[i]));
  }
  positions.resize(count);
  return positions;
}

Table rows_at(const Values& rows, Positions chosen);

// A family's guesses from a table of exact values, or one of NaN if it has none.
std::vector<Point> guesses_from(const Family& family, const Table& table, Doubles fixed);

}  // namespace yudo

#endif
