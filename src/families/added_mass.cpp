#include "families/added_mass.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "families/submodels.h"
#include "families/zero_truncated.h"
#include "kernels/statistics.h"
#include "numerics/counts.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// log(p + (1 - p) exp(b)), as a function of p and b.
Surface<double> log_with_share(double p, double b) {
  const double of_rest = std::exp(b);
  const double missing = b < -kLog2 ? 1 - of_rest : -std::expm1(b);
  if (p == 0 && of_rest < kSmallest) return {b, 0, 1, 0, 0, 0};
  const double total = p + (1 - p) * of_rest;
  const double value = total < 0.5 ? std::log(total) : std::log1p((p - 1) * missing);
  const double by_p = missing / total;
  const double by_b = (1 - p) * of_rest / total;
  return {value, by_p, by_b, -by_p * by_p, -of_rest / total / total, by_b * (p / total)};
}

// `logs` has a row for each row of the result.
Jet log_with_share(const Jet& share, const Jet& logs) {
  const std::array<Jet, 2> inner = {share, logs};
  const std::size_t rows = logs.rows();
  Jet outer(rows, coordinates_of(inner) > 0 ? 2 : 0);
  for (std::size_t i = 0; i < rows; ++i) {
    const Surface<double> f = log_with_share(share.value(i), logs.value(i));
    const std::array<double, slot_count(2)> slots = {f.value, f.x, f.xx, f.y, f.xy, f.yy};
    for (std::size_t k = 0; k < outer.view().slots; ++k) outer.data()[k * rows + i] = slots[k];
  }
  return composed(outer, inner);
}

// Exact amounts. Those at the point count only by their weight, and the rest have their own sum.
class SplitSum final : public Sum {
 public:
  SplitSum(const Family& rest, Table others, double at_point)
      : table_(std::move(others)), values_(summarised(table_)), at_point_(at_point) {
    rest.summarise(values_);
    sum_ = rest.prepared_sum(values_);
  }

  bool is_prepared() const { return sum_ != nullptr; }

  double at(Doubles theta) const override {
    return with_shares(sum_->at(theta.subspan(0, theta.size() - 1)), theta[theta.size() - 1]);
  }
  Jet at(Jets theta) const override {
    return with_shares(sum_at(*sum_, theta.subspan(0, theta.size() - 1)), theta[theta.size() - 1]);
  }

 private:
  template <class Real>
  Real with_shares(const Real& of_rest, const Real& share) const {
    using std::log, std::log1p;
    const Real total = of_rest + values_.summary.weight * log1p(-share);
    return at_point_ > 0 ? total + at_point_ * log(share) : total;
  }

  Table table_;
  Values values_;
  double at_point_;
  std::unique_ptr<Sum> sum_;
};

double weight_of(const Values& values, Positions rows) {
  double weight = 0;
  for (const std::size_t i : rows) weight += values.weight(i);
  return weight;
}

// The point is an end of the support: 0 at the lower, or Inf at the upper.
class AddedMass : public WrappedFamily {
 public:
  AddedMass(const Wrapping& wrapping, FamilyInfo info, SharedFamily rest, Tail end)
      : WrappedFamily(wrapping, std::move(info)), rest_(std::move(rest)), end_(end) {}

  Interval support(Doubles theta, double size) const final {
    const double share = theta[theta.size() - 1];
    const Interval own = rest_->support(of_base(theta), size);
    if (share == 0) return own;
    if (share == 1) return {point(), point()};
    return {std::min(own.lower, point()), std::max(own.upper, point())};
  }

  Jet terms(Part part, Jets theta, const Values& rows) const final {
    const Jet& share = theta[theta.size() - 1];
    const auto holds_point = [&](double x) { return holds_the_point(part, x); };
    const std::vector<std::size_t> with = rows_where(rows, holds_point);
    const std::vector<std::size_t> without =
        rows_where(rows, [&](double x) { return !holds_point(x); });
    if (with.empty()) return terms_of(*rest_, part, of_base(theta), rows) + log1p(-share);
    Jet logs(rows.count(), coordinates_of(theta));
    if (!without.empty()) {
      logs.assign(without, terms_of(*rest_, part, of_base(theta), rows, without) +
                               log1p(-share.at(without)));
    }
    const bool is_alone = part == Part::kDensity && !rest_shares_the_point();
    logs.assign(with, is_alone
                          ? log(share.at(with))
                          : log_with_share(share.at(with),
                                           terms_of(*rest_, part, of_base(theta), rows, with)));
    return logs;
  }

  // Those of counts must undo their rounded probabilities, so they are searched for.
  void quantile(Tail tail, Doubles theta, Doubles p, Doubles size, Span<double> x) const final {
    if (info().support.discrete) return WrappedFamily::quantile(tail, theta, p, size, x);
    const std::vector<double> found = rough_quantiles(tail, theta, p, size);
    std::copy(found.begin(), found.end(), x.begin());
  }

  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const final {
    rest_->draw(random, of_base(theta), size, x);
    for (double& value : x) value = random.uniform() < theta[theta.size() - 1] ? point() : value;
  }

  KnownMoments moments(Doubles theta, double size) const final {
    const double share = theta[theta.size() - 1];
    const KnownMoments rest = rest_->moments(of_base(theta), size);
    if (end_ == Tail::kLower) return moments_with_zeros(rest, share);
    return share == 0 ? rest : with_tail_indices(rest.lower_index, 0);
  }

  // Counts are pooled, and so are few.
  std::unique_ptr<Sum> prepared_sum(const Values& values) const final {
    if (info().support.discrete) return nullptr;
    Table others = rows_at(values, rows_where(values, [&](double x) { return x != point(); }));
    if (others.x.empty()) return nullptr;
    const double at_point =
        weight_of(values, rows_where(values, [&](double x) { return x == point(); }));
    auto sum = std::make_unique<SplitSum>(*rest_, std::move(others), at_point);
    return sum->is_prepared() ? std::move(sum) : nullptr;
  }

  // The rows that reach furthest towards the point may be at it, and then ask nothing of the rest.
  Interval feasible(std::size_t index, Doubles theta, Interval covered) const final {
    if (index + 1 == theta.size()) return info().parameters[index].range;
    const Interval range = rest_->info().support.range;
    if (end_ == Tail::kUpper) covered.upper = range.lower;
    if (end_ == Tail::kLower && covered.lower <= 0) covered.lower = range.upper;
    return rest_->feasible(index, of_base(theta), covered);
  }

 protected:
  // Each of the rest's guesses from these rows, with this share.
  void add_guesses(const Values& values, Positions rows, const Fixed& fixed, double share,
                   std::vector<Point>& points) const {
    for (Point& point : guesses_from(*rest_, rows_at(values, rows), of_base(Doubles(fixed)))) {
      point.push_back(share);
      points.push_back(std::move(point));
    }
  }

 private:
  double point() const { return end_ == Tail::kLower ? 0 : kInf; }

  bool rest_shares_the_point() const {
    return info().support.discrete && rest_->info().support.range.lower <= 0;
  }

  // Whether the event of this part at x takes in the point.
  bool holds_the_point(Part part, double x) const {
    if (part == Part::kDensity)
      return end_ == Tail::kLower && (info().support.discrete ? nearest_count(x) : x) == 0;
    return part == Part::kLowerTail ? point() <= x : point() > x;
  }

  // Exact, but for rounding.
  std::vector<double> rough_quantiles(Tail tail, Doubles theta, Doubles p,
                                      Doubles size) const final {
    const double share = theta[theta.size() - 1];
    std::vector<double> of_rest(p.size());
    for (std::size_t i = 0; i < p.size(); ++i)
      of_rest[i] =
          share == 1 ? 0 : std::clamp((p[i] - (tail == end_ ? share : 0)) / (1 - share), 0.0, 1.0);
    std::vector<double> x(p.size());
    rest_->quantile(tail, of_base(theta), of_rest, size, x);
    for (std::size_t i = 0; i < p.size(); ++i) {
      const bool at_point = tail == end_ ? p[i] <= share : p[i] >= 1 - share;
      if (share > 0 && at_point) x[i] = point();
      if (std::isnan(p[i])) x[i] = p[i];
    }
    return x;
  }

  SharedFamily rest_;
  Tail end_;
};

bool is_positive(double x) { return x > 0; }

// A guess at 0 or 1 would start the search at an edge.
double share_of_zeros(const Values& values) {
  const double zeros = weight_of(values, rows_where(values, [](double x) { return x <= 0; }));
  const double least = std::min(0.1 / values.summary.weight, 0.01);
  return std::clamp(zeros / values.summary.weight, least, 1 - least);
}

class Hurdle final : public AddedMass {
 public:
  using AddedMass::AddedMass;

  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override {
    std::vector<Point> points;
    add_guesses(values, rows_where(values, is_positive), fixed, share_of_zeros(values), points);
    return points;
  }
};

class ExtraZeros final : public AddedMass {
 public:
  using AddedMass::AddedMass;

  // With most of the zeros taken as extra, and with few.
  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override {
    const double zeros = share_of_zeros(values);
    std::vector<Point> points;
    add_guesses(values, rows_where(values, is_positive), fixed, 0.9 * zeros, points);
    add_guesses(values, rows_where(values, [](double) { return true; }), fixed, 0.2 * zeros,
                points);
    return points;
  }
};

class Cure final : public AddedMass {
 public:
  using AddedMass::AddedMass;

  // The longest times are those of the cured, if there are any. So there is a guess for many cured
  // and one for few.
  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override {
    std::vector<Point> points;
    const auto early = rows_where(values, [&](double x) { return x <= values.summary.mean; });
    add_guesses(values, early, fixed, 0.5, points);
    add_guesses(values, rows_where(values, [](double) { return true; }), fixed, 0.1, points);
    return points;
  }
};

// With no share on the point, the family is the rest.
FamilyInfo info_with_share(const Wrapping& wrapping, const char* share, const SharedFamily& rest) {
  FamilyInfo info = wrapped_info(wrapping, {as_shape(probability(share))});
  info.submodels.insert(info.submodels.begin(), submodel_of(rest, {{share, 0}}));
  info.inflates_zero = true;
  return info;
}

// Where a closed end of a parameter puts the base's counts all at 0, those beyond the hurdle are
// all at 1, and the base's other parameters do not matter.
std::optional<Submodel> limit_of_ones(const Family& base) {
  constexpr double kTrials = 2;
  const std::vector<Parameter>& parameters = base.info().parameters;
  Point inside;
  std::vector<Restriction> restrictions;
  for (const Parameter& each : parameters) {
    inside.push_back(std::clamp(0.5, each.range.lower, each.range.upper));
    restrictions.emplace_back(each.name.c_str(), kNaN);
  }
  restrictions.emplace_back("zero", [](Jets theta) { return 1.0 - theta[0]; });
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    for (const double end : {parameters[i].range.lower, parameters[i].range.upper}) {
      Point theta = inside;
      theta[i] = end;
      if (!parameters[i].admits(end) || base.support(theta, kTrials).upper > 0) continue;
      restrictions[i].value = end;
      return Submodel{"bernoulli", std::move(restrictions)};
    }
  }
  return {};
}

[[noreturn]] void refuse_base(const Wrapping& wrapping, const std::string& reason) {
  throw InputError("`family` is " + wrapping.bases[0]->info().name + ", but " + reason);
}

}  // namespace

SharedFamily hurdle(const Wrapping& wrapping) {
  SharedFamily rest = above_zero(wrapping.bases[0]);
  FamilyInfo info = info_with_share(wrapping, "zero", rest);
  const Family& base = *wrapping.bases[0];
  if (std::optional<Submodel> ones = info.support.discrete ? limit_of_ones(base) : std::nullopt)
    info.submodels.insert(info.submodels.begin() + 1, *std::move(ones));
  for (const Submodel& limit : base.info().zero_truncated_limits) {
    info.submodels.push_back(
        submodel_of(hurdle({"hurdle", {unowned(family_of(limit))}}), limit.restrictions));
  }
  info.support.range.lower = 0;
  info.support.mass_at_zero = !info.support.discrete;
  return std::make_shared<Hurdle>(wrapping, std::move(info), std::move(rest), Tail::kLower);
}

SharedFamily zero_inflated(const Wrapping& wrapping) {
  const SharedFamily& base = wrapping.bases[0];
  if (!base->info().support.discrete) {
    refuse_base(
        wrapping,
        "only counts can have extra zeros. For amounts that may be 0, use hurdle_family().");
  }
  if (base->info().support.range.lower < 0)
    refuse_base(wrapping, "extra zeros need counts that are never negative.");
  FamilyInfo info = info_with_share(wrapping, "zero", base);
  info.support.range.lower = 0;
  return std::make_shared<ExtraZeros>(wrapping, std::move(info), base, Tail::kLower);
}

SharedFamily cure(const Wrapping& wrapping) {
  const SharedFamily& base = wrapping.bases[0];
  if (base->info().support.range.upper < kInf || base->info().support.sized)
    refuse_base(wrapping, "a cured share needs a family of times, which have no upper limit.");
  return std::make_shared<Cure>(wrapping, info_with_share(wrapping, "cure", base), base,
                                Tail::kUpper);
}

}  // namespace yudo
