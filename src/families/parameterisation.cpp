#include "families/parameterisation.h"

#include <algorithm>
#include <utility>

namespace yudo {
namespace {

class MappedSum final : public Sum {
 public:
  MappedSum(const ParameterMap& to_default, std::unique_ptr<Sum> sum)
      : to_default_(to_default), sum_(std::move(sum)) {}

  double at(Doubles theta) const override { return sum_->at(to_default_(theta)); }
  Jet at(Jets theta) const override { return sum_->at(to_default_(theta)); }

 private:
  const ParameterMap& to_default_;
  std::unique_ptr<Sum> sum_;
};

class Reparameterised final : public Family {
 public:
  Reparameterised(const Family& base, const Parameterisation& own)
      : base_(base), own_(own), info_(base.info()) {
    info_.parameters = own.parameters;
    info_.submodels = own.submodels;
    info_.has_ridge = own.has_ridge;
    info_.has_closed_form = false;  // the new parameters need not be orthogonal
    // These take the default parameters.
    info_.log_density_near_end = nullptr;
    info_.sorted_likelihood = nullptr;
    info_.zero_truncated_limits.clear();
    for (Submodel& limit : info_.shifted_limits) {
      for (Restriction& each : limit.restrictions)
        each.parameter = own.parameters[base.info().index_of(each.parameter)].name;
    }
  }

  const FamilyInfo& info() const override { return info_; }

  Interval support(Doubles theta, double size) const override {
    return base_.support(own_.to_default(theta), size);
  }
  void evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                Span<double> logs) const override {
    base_.evaluate(part, own_.to_default(theta), x, size, logs);
  }
  Jet terms(Part part, Jets theta, const Values& rows) const override {
    return base_.terms(part, own_.to_default(theta), rows);
  }
  void evaluate_plain(Part part, Doubles theta, Doubles x, Doubles size,
                      Span<double> out) const override {
    base_.evaluate_plain(part, own_.to_default(theta), x, size, out);
  }
  void quantile(Tail tail, Doubles theta, Doubles p, Doubles size, Span<double> x) const override {
    base_.quantile(tail, own_.to_default(theta), p, size, x);
  }
  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const override {
    base_.draw(random, own_.to_default(theta), size, x);
  }
  KnownMoments moments(Doubles theta, double size) const override {
    return base_.moments(own_.to_default(theta), size);
  }
  std::unique_ptr<Sum> prepared_sum(const Values& values) const override {
    std::unique_ptr<Sum> sum = base_.prepared_sum(values);
    return sum ? std::make_unique<MappedSum>(own_.to_default, std::move(sum)) : nullptr;
  }
  Summary merged(Span<const Summary> parts) const override { return base_.merged(parts); }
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
