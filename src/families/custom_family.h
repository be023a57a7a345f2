// A family from the user's own functions. What they do not give comes from the density.
#ifndef YUDO_FAMILIES_CUSTOM_FAMILY_H
#define YUDO_FAMILIES_CUSTOM_FAMILY_H

#include <array>
#include <functional>
#include <utility>
#include <vector>

#include "families/family.h"

namespace yudo {

// Each is asked only about values in the support, or probabilities strictly between 0 and 1.
struct CustomFunctions {
  std::function<std::vector<double>(Doubles theta, Doubles x)> log_density;
  std::function<std::vector<double>(Doubles theta, Doubles x, Tail)> log_tail{};  // or empty
  std::function<std::vector<double>(Doubles theta, Doubles p, Tail)> quantile{};  // or empty
  // Whether these two can be asked about the upper tail.
  bool has_upper_tail = false;
  bool has_upper_quantile = false;
  // The log density or a log tail that the functions above have, from one call with a value of each
  // parameter for each row. The user never promised that this works, and it is empty if it fails.
  std::function<std::vector<double>(Part, Jets theta, Doubles x)> by_row{};
};

// An unbounded parameter is taken to vary on the scale of its start.
inline double unit_of_start(double start) { return std::max(std::abs(start), 1.0); }

class CustomFamily final : public Family {
 public:
  CustomFamily(FamilyInfo info, Point start, CustomFunctions functions)
      : info_(std::move(info)), start_(std::move(start)), functions_(std::move(functions)) {}

  const FamilyInfo& info() const override { return info_; }
  const CustomFunctions& functions() const { return functions_; }
  bool is_native() const override { return false; }
  Interval support(Doubles /*theta*/, double /*size*/) const override {
    return info_.support.range;
  }
  void evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                Span<double> logs) const override;
  Jet terms(Part part, Jets theta, const Values& rows) const override;
  void quantile(Tail tail, Doubles theta, Doubles p, Doubles size, Span<double> x) const override;
  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const override;
  std::vector<Point> guesses(const Values& /*values*/, const Fixed& /*fixed*/) const override {
    return {start_};
  }
  double unit(std::size_t index, Doubles /*theta*/) const override {
    return unit_of_start(start_[index]);
  }

 private:
  std::vector<double> log_densities(Doubles theta, Doubles x) const;
  std::vector<double> log_tails(Doubles theta, Doubles x, Tail tail) const;
  std::vector<double> inner_log_tails(Doubles theta, Doubles x, Tail tail) const;
  std::vector<double> inverted(Doubles theta, Doubles p, Tail tail) const;

  std::vector<double> in_one_call(Part part, Jets theta, Doubles x) const;

  // Whether calls with vectors of parameters have agreed with calls row by row, for each Part.
  enum class Vectors { kUntried, kAgree, kDisagree };
  mutable std::array<Vectors, 3> vectors_{};
  FamilyInfo info_;
  Point start_;
  CustomFunctions functions_;
};

// Whether the quantiles near `theta` are quick to compute, and smooth in the parameters. A user's
// family may have no formula for them, an atom at its lower end, or a share that never fails.
bool has_regular_quantiles(const Family& family, Doubles theta);

}  // namespace yudo

#endif
