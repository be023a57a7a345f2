// A family of univariate distributions, as the rest of the core sees it.
#ifndef YUDO_FAMILIES_FAMILY_H
#define YUDO_FAMILIES_FAMILY_H

#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "families/known_moments.h"
#include "families/parameter.h"
#include "kernels/jet.h"
#include "kernels/values.h"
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
  // Angles in radians. Values a whole turn apart are the same, and one distribution's support is
  // the turn that has its first parameter in the middle.
  bool circular = false;
  // Whether amounts can be exactly 0, where the density is then a probability.
  bool mass_at_zero = false;

  bool contains(double x) const {
    if (mass_at_zero && x == 0) return true;
    if (discrete && (x != std::floor(x) || std::abs(x) > kLargestCount)) return false;
    if (includes_ends) return range.lower <= x && x <= range.upper && std::isfinite(x);
    return range.lower < x && x < range.upper;
  }
};

// How a submodel sets one parameter: to a value, which is NaN if it no longer matters; from one of
// its own parameters; or by a function of them all.
struct Restriction {
  Restriction(const char* name, double to) : parameter(name), value(to) {}
  Restriction(const char* name, const char* from, double (*by)(double) = nullptr)
      : parameter(name), source(from), map(by) {}
  Restriction(const char* name, int to) : Restriction(name, static_cast<double>(to)) {}
  Restriction(const char* name, Jet (*by)(Jets)) : parameter(name), function(by) {}

  std::string parameter;
  double value = kNaN;
  std::string source;
  double (*map)(double) = nullptr;
  Jet (*function)(Jets) = nullptr;
};

inline double reciprocal(double x) { return 1 / x; }

class Family;

// Another family that is a special case of this one, or its limit at an edge of the parameter
// space. A parameter with no restriction is the submodel's of the same name.
struct Submodel {
  std::string family;
  std::vector<Restriction> restrictions;
  // Whether the information is singular there, so that Newton's method cannot verify a maximum.
  bool singular = false;
  std::shared_ptr<const Family> owned{};  // the family, if it is not a built-in one
};

// A map from one parameterisation to another, made from a lambda that takes numbers or jets.
class ParameterMap {
 public:
  template <class Formula>
  ParameterMap(Formula formula) : of_numbers_(formula), of_jets_(formula) {}

  Point operator()(Doubles theta) const { return of_numbers_(theta); }
  std::vector<Jet> operator()(Jets theta) const { return of_jets_(theta); }

 private:
  Point (*of_numbers_)(Doubles);
  std::vector<Jet> (*of_jets_)(Jets);
};

// Another set of parameters for a family. One that it shares with the default set keeps its name
// and its place. `submodels` and `has_ridge` are FamilyInfo's, for these parameters.
struct Parameterisation {
  std::vector<Parameter> parameters;
  ParameterMap to_default, from_default;
  std::vector<Submodel> submodels{};
  bool has_ridge = false;
};

// An end of the support that one parameter moves, and at which the density can have a pole. With no
// `reach`, it is the lower end and the parameter itself. Otherwise the family's first three
// parameters are that location, a scale and a shape, and it is location - reach * scale / shape.
struct Threshold {
  std::size_t location;
  double reach = 0;
  bool on_logs = false;  // whether that is the end of log x
};

// How users come to meet a built-in family.
enum class Role {
  kCandidate,  // by name, and among the default candidates of mle_compare()
  kByName,
  kLimit  // only as the distribution of a boundary fit, or not at all
};

struct FamilyInfo {
  std::string name;
  std::vector<std::string> aliases;
  std::vector<Parameter> parameters;
  Support support;
  // The parameter, of any parameterisation, that a regression's main formula drives: one that rises
  // with the values. Empty if there is none.
  std::string main_parameter{};
  // With these parameters free, the distribution can close in on any one value.
  std::vector<std::string> concentrating{};
  std::vector<Submodel> submodels{};
  // Whether the likelihood has a ridge along which both parameters grow in proportion.
  bool has_ridge = false;
  // Whether the likelihood is unbounded for ordinary data, so that the estimate is its highest
  // regular local maximum.
  bool unbounded = false;
  // Whether the last parameter is the share of a point mass at an end of the support.
  bool inflates_zero = false;
  // Whether the guess from complete data is the estimate itself, in parameters that are orthogonal.
  bool has_closed_form = false;
  // Whether the guess of both of two parameters solves the likelihood equations of complete data,
  // to some 7 digits, and they have no other solution.
  bool has_solved_guess = false;
  // Where an end of the support moves with the parameters, the log density at a distance of
  // exp(log_distance) from that end, which may be far less than the spacing of doubles. NaN if
  // there is no such end under these parameters.
  std::function<double(Doubles theta, double log_distance)> log_density_near_end{};
  std::optional<Threshold> threshold{};
  // For positive values that are given a threshold, the limits as that falls to -Inf.
  std::vector<Submodel> shifted_limits{};
  // For counts that are known to be above 0, the limits at which the family itself is all at 0.
  std::vector<Submodel> zero_truncated_limits{};
  // Prepares the log-likelihood of sorted exact values for the many evaluations of an integral, if
  // that makes each one much cheaper than a pass over the values.
  std::function<double(Doubles theta)> (*sorted_likelihood)(Doubles x, Doubles weights) = nullptr;
  std::vector<Parameterisation> parameterisations{};  // other than the default
  Role role = Role::kCandidate;
  // Where the one parameter is a probability, the family that takes its log odds instead. A
  // regression needs that, since 1 - prob has lost its digits long before the odds have.
  std::string in_log_odds{};

  // The number of parameters, if there is none of that name.
  std::size_t index_of(const std::string& parameter) const;
};

// One of the three functions of a value x that every likelihood is built from, all in logs.
enum class Part { kDensity, kLowerTail, kUpperTail };

constexpr Part part_of(Tail tail) {
  return tail == Tail::kLower ? Part::kLowerTail : Part::kUpperTail;
}

constexpr Tail tail_of(Part part) { return part == Part::kLowerTail ? Tail::kLower : Tail::kUpper; }

// The log-likelihood of exact values under shared parameters, prepared for many evaluations. Where
// it is NaN, their terms may still give it.
class Sum {
 public:
  virtual ~Sum() = default;
  virtual double at(Doubles theta) const = 0;
  virtual Jet at(Jets theta) const = 0;
  // For Values::logs, if the sum keeps them.
  virtual const Values* logs() const { return nullptr; }
};

// In every function `size` is empty, or has one entry, or has one per value.
class Family {
 public:
  virtual ~Family() = default;

  virtual const FamilyInfo& info() const = 0;
  // Whether its formula is yudo's own, and so is trusted and cheap to call. One written in R is
  // not.
  virtual bool is_native() const { return true; }
  // R must stay on the main thread, and gives terms() no derivatives.
  bool is_thread_safe() const { return is_native(); }
  bool has_exact_derivatives() const { return is_native(); }

  // The distribution under given parameters. Values may lie anywhere on the extended line, or be
  // NaN.
  virtual Interval support(Doubles theta, double size) const = 0;
  virtual void evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                        Span<double> logs) const = 0;
  virtual void quantile(Tail tail, Doubles theta, Doubles p, Doubles size,
                        Span<double> x) const = 0;
  virtual void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const = 0;
  // Closed forms, and which moments exist. `size` is NaN for a family that has none.
  virtual KnownMoments moments(Doubles /*theta*/, double /*size*/) const { return kUnknownMoments; }

  // A part at each row of a block, whose values are doubles. Each parameter is shared or has a
  // value for each row, and the result has its derivatives in the coordinates that they carry: at
  // most as many as there are parameters. By default there are none, and evaluate() does the work.
  virtual Jet terms(Part part, Jets theta, const Values& rows) const;
  // A part itself, not in logs.
  virtual void evaluate_plain(Part part, Doubles theta, Doubles x, Doubles size,
                              Span<double> out) const;

  // Fills values.summary.extra and returns true, if the summary is then all that the likelihood of
  // the values and the guesses read.
  virtual bool summarise(Values& /*values*/) const { return false; }
  // Such a summary of a sample, from those of its parts.
  virtual Summary merged(Span<const Summary> parts) const;
  // Null if summarised values have no quicker way than their terms. They must outlive it.
  virtual std::unique_ptr<Sum> prepared_sum(const Values& /*values*/) const { return nullptr; }
  // Estimates from complete data. Fixed entries need not be honoured. For a parameter that is not
  // regular, the guess is the estimate itself.
  virtual std::vector<Point> guesses(const Values& values, const Fixed& fixed) const = 0;
  // See LogLikelihood. The support must reach down to covered.lower and up to covered.upper.
  virtual double unit(std::size_t /*index*/, Doubles /*theta*/) const { return 1; }
  virtual Interval feasible(std::size_t index, Doubles /*theta*/, Interval /*covered*/) const {
    return info().parameters[index].range;
  }
};

// One distribution. The family must outlive it.
struct Distribution {
  const Family* family = nullptr;
  Point theta;
  std::vector<double> size{};
};

}  // namespace yudo

#endif
