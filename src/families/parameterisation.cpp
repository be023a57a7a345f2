#include "families/parameterisation.h"

#include <algorithm>
#include <utility>

#include "families/sums.h"

namespace yudo {
namespace {

// The end of a range can map to infinity, as prob = 0 does to the negative binomial's mean. The
// counts then lie beyond every value, where the base family's formulas do not reach.
template <class Real>
bool lies_at_infinity(const Family& base, const std::vector<Real>& theta) {
  return base.info().support.discrete &&
         std::any_of(theta.begin(), theta.end(), [](const Real& x) { return value_of(x) == kInf; });
}

double log_at_infinity(Part part) { return part == Part::kUpperTail ? 0 : -kInf; }

class MappedSum final : public SumOver<MappedSum> {
 public:
  MappedSum(const Family& base, const ParameterMap& to_default, Part part, const Values& values)
      : base_(base), to_default_(to_default), part_(part), sum_(base.sum(part, values)) {}

  template <class Real>
  Real total(Span<const Real> theta) const {
    const std::vector<Real> mapped = to_default_(theta);
    if (lies_at_infinity(base_, mapped)) return log_at_infinity(part_);
    return sum_->at(Span<const Real>(mapped));
  }

 private:
  const Family& base_;
  const ParameterMap& to_default_;
  Part part_;
  std::unique_ptr<Sum> sum_;
};

class Reparameterised final : public Family {
 public:
  Reparameterised(const Family& base, const Parameterisation& own)
      : base_(base), own_(own), info_(base.info()) {
    info_.parameters = own.parameters;
    info_.limits = own.limits;
    info_.has_ridge = own.has_ridge;
    info_.has_closed_form = false;  // the new parameters need not be orthogonal
    // These take the default parameters.
    info_.log_density_near_end = nullptr;
    info_.sorted_likelihood = nullptr;
  }

  const FamilyInfo& info() const override { return info_; }

  Interval support(Doubles theta, double size) const override {
    return base_.support(own_.to_default(theta), size);
  }
  void evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                Span<double> logs) const override {
    evaluate_as(part, theta, x, size, logs);
  }
  void evaluate(Part part, Span<const Jet> theta, Doubles x, Doubles size,
                Span<Jet> logs) const override {
    evaluate_as(part, theta, x, size, logs);
  }
  void quantile(Tail tail, Doubles theta, Doubles p, Doubles size, Span<double> x) const override {
    base_.quantile(tail, own_.to_default(theta), p, size, x);
  }
  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const override {
    base_.draw(random, own_.to_default(theta), size, x);
  }
  std::unique_ptr<Sum> sum(Part part, const Values& values) const override {
    return std::make_unique<MappedSum>(base_, own_.to_default, part, values);
  }
  bool summarise(Values& values) const override { return base_.summarise(values); }

  // The base's guesses, given the fixed parameters that the two parameterisations share.
  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override {
    Fixed shared = fixed;
    for (std::size_t i = 0; i < shared.size(); ++i) {
      if (info_.parameters[i].name != base_.info().parameters[i].name) shared[i] = kNaN;
    }
    std::vector<Point> points = base_.guesses(values, shared);
    for (Point& point : points) {
      for (std::size_t i = 0; i < point.size(); ++i) point[i] = unless_missing(shared[i], point[i]);
      point = own_.from_default(point);
    }
    return points;
  }

 private:
  template <class Real>
  void evaluate_as(Part part, Span<const Real> theta, Doubles x, Doubles size,
                   Span<Real> logs) const {
    const std::vector<Real> mapped = own_.to_default(theta);
    if (lies_at_infinity(base_, mapped)) {
      std::fill(logs.begin(), logs.end(), log_at_infinity(part));
    } else {
      base_.evaluate(part, Span<const Real>(mapped), x, size, logs);
    }
  }

  const Family& base_;
  const Parameterisation& own_;
  FamilyInfo info_;
};

}  // namespace

std::string full_name(const FamilyInfo& family, const Parameterisation& parameterisation) {
  std::string names;
  for (const Parameter& parameter : parameterisation.parameters)
    names += (names.empty() ? "" : ", ") + parameter.name;
  return family.name + "(" + names + ")";
}

std::unique_ptr<Family> reparameterised(const Family& base,
                                        const Parameterisation& parameterisation) {
  return std::make_unique<Reparameterised>(base, parameterisation);
}

}  // namespace yudo
