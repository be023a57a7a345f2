#include "families/shifted.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "families/mixture.h"
#include "families/scaling.h"
#include "kernels/statistics.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

std::vector<double> less(const Column& x, Doubles threshold) {
  std::vector<double> y(x.size());
  const std::size_t stride = threshold.size() == 1 ? 0 : 1;
  for (std::size_t i = 0; i < y.size(); ++i) y[i] = x[i] - threshold[i * stride];
  return y;
}

// The excesses of the values that are above the threshold.
Table excesses(const Values& values, double threshold) {
  Table table{less(values.x, {&threshold, 1}), {values.weights.begin(), values.weights.end()}, {}};
  if (values.summary.min > threshold) return table;
  return rows_at(table.view(), rows_where(table.view(), [](double y) { return y > 0; }));
}

// What does not depend on whether the threshold is a parameter.
class Shifted : public WrappedFamily {
 public:
  using WrappedFamily::WrappedFamily;

  Interval support(Doubles theta, double size) const final {
    return {threshold(theta), threshold(theta) + base().support(of_base(theta), size).upper};
  }
  void quantile(Tail tail, Doubles theta, Doubles p, Doubles size, Span<double> x) const final {
    base().quantile(tail, of_base(theta), p, size, x);
    add_threshold(theta, x);
  }
  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const final {
    base().draw(random, of_base(theta), size, x);
    add_threshold(theta, x);
  }
  KnownMoments moments(Doubles theta, double size) const final {
    KnownMoments known = base().moments(of_base(theta), size);
    known.mean += threshold(theta);
    return known;
  }
  Interval feasible(std::size_t index, Doubles theta, Interval covered) const final {
    if (index == of_base(theta).size()) return {-kInf, covered.lower};
    const double start = threshold(theta);
    if (std::isnan(start)) return info().parameters[index].range;
    return base().feasible(index, of_base(theta), {covered.lower - start, covered.upper - start});
  }

 private:
  double threshold(Doubles theta) const {
    return unless_missing(wrapping().threshold, theta[theta.size() - 1]);
  }
  void add_threshold(Doubles theta, Span<double> x) const {
    const double start = threshold(theta);
    for (double& value : x) value += start;
  }
};

class SumOfExcesses final : public Sum {
 public:
  SumOfExcesses(const Family& base, Table table)
      : table_(std::move(table)), values_(summarised(table_)) {
    base.summarise(values_);
    sum_ = base.prepared_sum(values_);
  }

  double at(Doubles theta) const override { return sum_ ? sum_->at(theta) : kNaN; }
  Jet at(Jets theta) const override { return sum_ ? sum_->at(theta) : kNaN; }

 private:
  Table table_;
  Values values_;
  std::unique_ptr<Sum> sum_;
};

class KnownThreshold final : public Shifted {
 public:
  using Shifted::Shifted;

  Jet terms(Part part, Jets theta, const Values& rows) const override {
    return base().terms(part, theta, {less(rows.x, {&wrapping().threshold, 1})});
  }
  std::unique_ptr<Sum> prepared_sum(const Values& values) const override {
    if (!(values.summary.min > wrapping().threshold)) return nullptr;
    return std::make_unique<SumOfExcesses>(base(), excesses(values, wrapping().threshold));
  }
  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override {
    return guesses_from(base(), excesses(values, wrapping().threshold), fixed);
  }
};

class EstimatedThreshold final : public Shifted {
 public:
  EstimatedThreshold(const Wrapping& wrapping, FamilyInfo info)
      : Shifted(wrapping, std::move(info)),
        scalings_(base().is_native() ? scalings_of(base()) : std::nullopt) {}

  // Without a scale, the derivatives in the threshold are left to finite differences.
  bool is_native() const override { return scalings_.has_value(); }

  Jet terms(Part part, Jets theta, const Values& rows) const override {
    const Jet& threshold = theta[theta.size() - 1];
    const std::vector<double> y = less(rows.x, threshold.values());
    if (threshold.coordinates() == 0 || !scalings_ || y.empty())
      return terms_of(base(), part, of_base(theta), {y});
    return terms_less_threshold(base(), *scalings_, part, theta, y);
  }

  // The interquartile range.
  double unit(std::size_t index, Doubles theta) const override {
    if (index + 1 < theta.size()) return Shifted::unit(index, theta);
    std::array<double, 2> x{};
    base().quantile(Tail::kLower, of_base(theta), std::array{0.25, 0.75}, {}, x);
    return x[0] < x[1] && x[1] < kInf ? x[1] - x[0] : 1;
  }

  // The base's, for thresholds at a few distances below the least value.
  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override {
    const Summary& data = values.summary;
    const double spread = data.sd > 0 ? data.sd : std::max(std::abs(data.min), 1.0);
    std::vector<double> thresholds = {fixed.back()};
    if (is_free(fixed.back()))
      thresholds = {data.min - spread / 2, data.min - spread / 100, data.min - 5 * spread};
    std::vector<Point> guesses;
    for (const double threshold : thresholds) {
      for (Point& point :
           guesses_from(base(), excesses(values, threshold), of_base(Doubles(fixed)))) {
        point.push_back(threshold);
        guesses.push_back(std::move(point));
      }
    }
    return guesses;
  }

 private:
  std::optional<std::vector<Scaling>> scalings_;
};

// A custom family that declares no support is taken to be of positive values.
void check_starts_at_zero(const Family& base) {
  const FamilyInfo& info = base.info();
  const Interval range = info.support.range;
  const bool starts_at_zero = base.is_native() ? base.support(ordinary_point(info), kNaN).lower == 0
                                               : range.lower == 0 || range.lower == -kInf;
  const bool suits = starts_at_zero && range.upper == kInf && !info.support.discrete &&
                     !info.support.mass_at_zero && !info.threshold;
  if (suits) return;
  throw InputError("`family` is " + info.name +
                   ", but only a continuous family of all the positive values can be shifted.");
}

// Whether the density jumps at the threshold, as an exponential's does.
bool starts_with_jump(const Family& base) {
  if (!base.is_native()) return false;
  double log_density = 0;
  base.evaluate(Part::kDensity, ordinary_point(base.info()), std::array{0.0}, {},
                {&log_density, 1});
  return std::isfinite(log_density);
}

FamilyInfo with_known_threshold(const Wrapping& wrapping) {
  const FamilyInfo& base = wrapping.bases[0]->info();
  FamilyInfo info{base.name,         {}, base.parameters, base.support, base.main_parameter,
                  base.concentrating};
  info.support.range.lower = wrapping.threshold;
  info.unbounded = base.unbounded;
  info.log_density_near_end = base.log_density_near_end;
  return info;
}

FamilyInfo with_estimated_threshold(const Wrapping& wrapping) {
  const Family& family = *wrapping.bases[0];
  const FamilyInfo& base = family.info();
  const bool jumps = starts_with_jump(family);
  FamilyInfo info = wrapped_info(wrapping, {with(&Parameter::regular, !jumps, real("threshold"))});
  for (const char* usual : {"weibull", "lognormal", "gamma"}) {
    if (base.name == usual && family.is_native()) info.name = base.name + "3";
  }
  info.support = {};
  info.support.moves = true;
  info.concentrating = base.concentrating;
  info.has_ridge = base.has_ridge;
  info.unbounded = base.unbounded || !jumps;
  info.threshold = {base.parameters.size()};
  // Where only the smaller family's density jumps, no likelihood-ratio test joins the two.
  const auto is_irregular = [&](const Submodel& submodel) {
    return !jumps && !submodel.owned->info().parameters.back().regular;
  };
  info.submodels.erase(std::remove_if(info.submodels.begin(), info.submodels.end(), is_irregular),
                       info.submodels.end());
  info.submodels.push_back(submodel_of(wrapping.bases[0], {{"threshold", 0}}));
  for (Submodel limit : base.shifted_limits) {
    limit.restrictions.insert(limit.restrictions.begin(), {"threshold", -kInf});
    info.submodels.push_back(std::move(limit));
  }
  return info;
}

}  // namespace

SharedFamily shifted(const Wrapping& wrapping) {
  if (mixture_within(*wrapping.bases[0]) != nullptr)
    throw InputError("`family` is a mixture, which cannot be shifted. Shift its components.");
  check_starts_at_zero(*wrapping.bases[0]);
  if (!std::isnan(wrapping.threshold))
    return std::make_shared<KnownThreshold>(wrapping, with_known_threshold(wrapping));
  return std::make_shared<EstimatedThreshold>(wrapping, with_estimated_threshold(wrapping));
}

}  // namespace yudo
