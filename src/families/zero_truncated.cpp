#include "families/zero_truncated.h"

#include <algorithm>
#include <cmath>

#include "families/registry.h"
#include "numerics/counts.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

// The least count above 0, or the open end of the amounts.
double least_above_zero(const Support& support) { return support.discrete ? 1 : 0; }

class ZeroTruncated final : public WrappedFamily {
 public:
  using WrappedFamily::WrappedFamily;

  Interval support(Doubles theta, double size) const override {
    const Interval own = base().support(theta, size);
    const double least = least_above_zero(info().support);
    return {std::max(own.lower, least), std::max(own.upper, least)};
  }

  Jet terms(Part part, Jets theta, const Values& rows) const override {
    const Jet above = at_zero(Part::kUpperTail, theta, rows);
    Jet logs = part == Part::kLowerTail ? between_zero_and(rows, theta, above) - above
                                        : base().terms(part, theta, rows) - above;
    // Counts that close in on 0 leave their last mass on 1.
    const bool discrete = info().support.discrete;
    for (std::size_t i = 0; i < rows.count(); ++i) {
      const double x = discrete ? count_at_or_below(rows.x[i]) : rows.x[i];
      if (x <= 0) {
        logs.assign({&i, 1}, part == Part::kUpperTail ? 0 : -kInf);
      } else if (above.value(i) == -kInf && !std::isnan(x)) {
        const bool certain = part == Part::kDensity ? rows.x[i] == 1 : part == Part::kLowerTail;
        logs.assign({&i, 1}, discrete && certain ? 0 : -kInf);
      }
    }
    return logs;
  }

  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const override {
    std::vector<double> p(x.size());
    for (double& share : p) share = random.uniform();
    quantile(Tail::kUpper, theta, p, size, x);
  }

  // Where the base has nothing below 0, it is a mixture of this and of zeros. If those are most of
  // it, too much cancels in taking them out again, of all but the mean.
  KnownMoments moments(Doubles theta, double size) const override {
    constexpr double kLeastAbove = 0.1;
    const KnownMoments whole = base().moments(theta, size);
    const double above = mass_above_zero(theta, {&size, std::isnan(size) ? 0U : 1U});
    if (base().info().support.range.lower < 0 || !std::isnormal(above))
      return with_upper_index(whole.upper_index);
    if (above <= kLeastAbove) return with_upper_index(whole.upper_index, {whole.mean / above});
    return moments_with_zeros(whole, 1 - 1 / above);
  }

  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override {
    const auto positive = rows_where(values, [](double x) { return x > 0; });
    return guesses_from(base(), rows_at(values, positive), fixed);
  }

  Interval feasible(std::size_t index, Doubles theta, Interval covered) const override {
    return base().feasible(index, theta, covered);
  }

 private:
  double mass_above_zero(Doubles theta, Doubles size) const {
    const double zero = 0;
    double above = 0;
    base().evaluate_plain(Part::kUpperTail, theta, {&zero, 1}, size, {&above, 1});
    return above;
  }

  // A tail of the base at 0: one row, unless its parameters or its sizes differ by row.
  Jet at_zero(Part part, Jets theta, const Values& rows) const {
    const bool differs =
        rows.size.size() > 1 ||
        std::any_of(theta.begin(), theta.end(), [](const Jet& x) { return x.rows() > 1; });
    const std::vector<double> zeros(differs ? rows.count() : 1);
    return base().terms(part, theta, {zeros, {}, rows.size});
  }

  // log P(0 < X <= x) under the base, from whichever tail is the smaller at 0.
  Jet between_zero_and(const Values& rows, Jets theta, const Jet& above) const {
    const Jet upper = base().terms(Part::kUpperTail, theta, rows);
    const Jet lower = base().terms(Part::kLowerTail, theta, rows);
    Jet logs = log_sub_exp(above, upper);
    const Jet by_lower = log_sub_exp(lower, at_zero(Part::kLowerTail, theta, rows));
    for (std::size_t i = 0; i < rows.count(); ++i) {
      const Positions row(&i, 1);
      if (above.value(i) > -kLog2) logs.assign(row, by_lower.at(row));
      if (lower.value(i) == -kInf) logs.assign(row, -kInf);
      if (upper.value(i) == -kInf) logs.assign(row, above.at(row));
    }
    return logs;
  }

  std::vector<double> rough_quantiles(Tail tail, Doubles theta, Doubles p,
                                      Doubles size) const override {
    const double above = mass_above_zero(theta, size);
    std::vector<double> shares(p.begin(), p.end());
    for (double& share : shares) share = (tail == Tail::kUpper ? share : 1 - share) * above;
    std::vector<double> x(p.size());
    base().quantile(Tail::kUpper, theta, shares, size, x);
    for (double& each : x) each = each > 0 && each < kInf ? each : kNaN;
    return x;
  }
};

}  // namespace

SharedFamily zero_truncated(const Wrapping& wrapping) {
  FamilyInfo info = wrapped_info(wrapping, {});
  const std::vector<Submodel>& limits = wrapping.bases[0]->info().zero_truncated_limits;
  info.submodels.insert(info.submodels.end(), limits.begin(), limits.end());
  Support& support = info.support;
  support.range.lower = std::max(support.range.lower, least_above_zero(support));
  support.mass_at_zero = false;
  if (!(support.range.lower < support.range.upper)) {
    throw InputError("`family` is " + wrapping.bases[0]->info().name +
                     ", which has no range of values above 0.");
  }
  return std::make_shared<ZeroTruncated>(wrapping, std::move(info));
}

SharedFamily above_zero(const SharedFamily& family) {
  const Support& support = family->info().support;
  const bool is_above = support.range.lower >= least_above_zero(support) && !support.mass_at_zero;
  return is_above ? family : wrapped({"zero_truncated", {family}});
}

}  // namespace yudo
