// The weighted average of some given distributions, such as the fits of several families.
#ifndef YUDO_FAMILIES_AVERAGE_H
#define YUDO_FAMILIES_AVERAGE_H

#include <memory>
#include <vector>

#include "families/family.h"

namespace yudo {

// Its parameters are the weights, which add up to 1. It describes a distribution, and is not a
// family to fit: its components are fixed, and may be of any kind but all counts or all not.
class Average final : public Family {
 public:
  struct Component {
    std::shared_ptr<const Family> family;
    Point theta;
  };

  explicit Average(std::vector<Component> components);

  const FamilyInfo& info() const override { return info_; }
  bool is_native() const override;
  Interval support(Doubles weights, double size) const override;
  void evaluate(Part part, Doubles weights, Doubles x, Doubles size,
                Span<double> logs) const override;
  void quantile(Tail tail, Doubles weights, Doubles p, Doubles size, Span<double> x) const override;
  void draw(Random& random, Doubles weights, Doubles size, Span<double> x) const override;
  KnownMoments moments(Doubles weights, double size) const override;
  std::vector<Point> guesses(const Values& /*values*/, const Fixed& /*fixed*/) const override {
    return {};
  }

 private:
  void add_up(Part part, Doubles weights, Doubles x, Doubles size, Span<double> logs) const;

  std::vector<Component> components_;
  FamilyInfo info_;
};

}  // namespace yudo

#endif
