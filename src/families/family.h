// A family of univariate laws, as the rest of the core sees it.
#ifndef YUDO_FAMILIES_FAMILY_H
#define YUDO_FAMILIES_FAMILY_H

#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "families/parameter.h"
#include "kernels/batch.h"
#include "kernels/values.h"
#include "numerics/jet.h"
#include "numerics/random.h"
#include "numerics/span.h"

namespace yudo {

// The values that a family can produce under some choice of its parameters.
struct Support {
  Interval range;
  bool includes_ends = false;  // the finite ones
  bool discrete = false;
  bool sized = false;  // counts out of a known number of trials
  bool moves = false;  // with the parameters, within `range`

  bool contains(double x) const {
    if (discrete && (x != std::floor(x) || std::abs(x) > kLargestCount)) return false;
    if (includes_ends) return range.lower <= x && x <= range.upper && std::isfinite(x);
    return range.lower < x && x < range.upper;
  }
};

// Another family that this one tends to at an edge of its parameter space.
struct Limit {
  std::string family;
  std::string edge;  // as printed: "size -> Inf"
  // For each parameter of this family, its value at the edge, or NaN if it carries over.
  Point at_edge;
  // For each parameter of the other family, the index of the one that carries over to it, or -1.
  std::vector<int> source;
};

// A map from one parameterisation to another, made from a lambda that takes numbers or jets.
class ParameterMap {
 public:
  template <class Formula>
  ParameterMap(Formula formula) : of_numbers_(formula), of_jets_(formula) {}

  Point operator()(Doubles theta) const { return of_numbers_(theta); }
  std::vector<Jet> operator()(Span<const Jet> theta) const { return of_jets_(theta); }

 private:
  Point (*of_numbers_)(Doubles);
  std::vector<Jet> (*of_jets_)(Span<const Jet>);
};

// Another set of parameters for a family. One that it shares with the default set keeps its name
// and its place. `limits` and `has_ridge` are FamilyInfo's, for these parameters.
struct Parameterisation {
  std::vector<Parameter> parameters;
  ParameterMap to_default, from_default;
  std::vector<Limit> limits{};
  bool has_ridge = false;
};

struct FamilyInfo {
  std::string name;
  std::vector<std::string> aliases;
  std::vector<Parameter> parameters;
  Support support;
  // With these parameters free, the law can close in on any one value. Empty if it never can.
  std::vector<std::size_t> concentrating{};
  std::vector<Limit> limits{};
  // Whether the likelihood has a ridge along which both parameters grow in proportion.
  bool has_ridge = false;
  // Whether the likelihood is unbounded for ordinary data, so that the estimate is its highest
  // regular local maximum.
  bool unbounded = false;
  // Whether the last parameter is a share of extra zeros.
  bool inflates_zero = false;
  // Whether the guess from complete data is the estimate itself, in parameters that are orthogonal.
  bool has_closed_form = false;
  // Where an end of the support moves with the parameters, the log density at a distance of
  // exp(log_distance) from that end, which may be far less than the spacing of doubles. NaN if
  // there is no such end under these parameters.
  double (*log_density_near_end)(Doubles theta, double log_distance) = nullptr;
  // Prepares the log-likelihood of sorted exact values for the many evaluations of an integral, if
  // that makes each one much cheaper than a pass over the values.
  std::function<double(Doubles theta)> (*sorted_likelihood)(Doubles x, Doubles weights) = nullptr;
  std::vector<Parameterisation> parameterisations{};  // other than the default
};

// One of the three functions of a value x that every likelihood is built from, all in logs.
enum class Part { kDensity, kLowerTail, kUpperTail };

constexpr Part part_of(Tail tail) {
  return tail == Tail::kLower ? Part::kLowerTail : Part::kUpperTail;
}

constexpr Tail tail_of(Part part) { return part == Part::kLowerTail ? Tail::kLower : Tail::kUpper; }

// Whether a number is so far from underflow and overflow that a product of six of them is safe.
inline bool is_ordinary(double x) { return std::abs(x) < 1e50 && (std::abs(x) > 1e-50 || x == 0); }

// The weighted sum of one Part over a set of values, ready to be evaluated many times.
class Sum {
 public:
  virtual ~Sum() = default;
  virtual double at(Doubles theta) const = 0;
  virtual Jet at(Span<const Jet> theta) const = 0;
  // For Values::logs, if the sum keeps them.
  virtual const Values* logs() const { return nullptr; }
};

// In every function `size` is empty, or has one entry, or has one per value.
class Family {
 public:
  virtual ~Family() = default;

  virtual const FamilyInfo& info() const = 0;
  // False for a family written in R, which has no jets and must stay on the main thread.
  virtual bool is_native() const { return true; }

  // The law under given parameters. Values may lie anywhere on the extended line, or be NaN.
  virtual Interval support(Doubles theta, double size) const = 0;
  virtual void evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                        Span<double> logs) const = 0;
  virtual void evaluate(Part part, Span<const Jet> theta, Doubles x, Doubles size,
                        Span<Jet> logs) const = 0;
  // The same on the vector kernels, if the family can. A result holds where it is not NaN, the
  // parameters and the value are ordinary, and the value is strictly inside the support.
  virtual std::optional<Batch> evaluate_batch(Part /*part*/, bool /*in_logs*/, Doubles /*theta*/,
                                              Doubles /*x*/) const {
    return {};
  }
  virtual void quantile(Tail tail, Doubles theta, Doubles p, Doubles size,
                        Span<double> x) const = 0;
  virtual void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const = 0;

  // Estimation, from values inside the support. The sum refers to them: they must outlive it.
  virtual std::unique_ptr<Sum> sum(Part part, const Values& values) const;
  // Fills values.summary.extra and returns true, if the summary is then all that the density's sum
  // and the guesses read.
  virtual bool summarise(Values& /*values*/) const { return false; }
  // Estimates from complete data. Held entries need not be honoured. For a parameter that is not
  // regular, the guess is the estimate itself.
  virtual std::vector<Point> guesses(const Values& values, const Fixed& fixed) const = 0;
  // See LogLikelihood. The law's support must reach down to covered.lower and up to covered.upper.
  virtual double unit(std::size_t /*index*/, Doubles /*theta*/) const { return 1; }
  virtual Interval feasible(std::size_t index, Doubles /*theta*/, Interval /*covered*/) const {
    return info().parameters[index].range;
  }
};

// One law. The family must outlive it.
struct Distribution {
  const Family* family = nullptr;
  Point theta;
  std::vector<double> size{};
};

}  // namespace yudo

#endif
