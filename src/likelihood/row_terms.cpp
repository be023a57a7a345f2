#include "likelihood/row_terms.h"

#include <algorithm>
#include <array>

#include "kernels/reduce.h"
#include "likelihood/interval_mass.h"

namespace yudo {
namespace {

Part part_for(Kind kind) {
  return kind == Kind::kExact   ? Part::kDensity
         : kind == Kind::kAbove ? Part::kUpperTail
                                : Part::kLowerTail;
}

// The terms of rows of several kinds, which kind_of(i) gives. Each kind is evaluated as one block.
template <class KindOf>
Jet mixed_terms(const Family& family, Jets theta, Doubles left, Doubles right, Doubles size,
                KindOf kind_of) {
  const std::size_t count = std::max(left.size(), right.size());
  std::array<std::vector<std::size_t>, 4> by_kind;
  for (std::size_t i = 0; i < count; ++i)
    by_kind[static_cast<std::size_t>(kind_of(i))].push_back(i);
  Jet terms(count, coordinates_of(theta) > 0 ? theta.size() : 0);
  for (const Kind kind : {Kind::kExact, Kind::kAbove, Kind::kBelow, Kind::kBetween}) {
    const std::vector<std::size_t>& rows = by_kind[static_cast<std::size_t>(kind)];
    if (rows.empty()) continue;
    if (kind == Kind::kBetween && rows.size() == count)
      return log_interval_masses(family, theta, left, right, size);
    const bool by_right = kind == Kind::kExact || kind == Kind::kBelow;
    Subset part(theta, by_right ? right : left, right, size, rows);
    part.table.kind = kind;
    Jet found = row_terms(family, part.theta, part.table.view());
    if (rows.size() == count) return found;
    terms.assign(rows, found);
  }
  return terms;
}

// Below the least count there is no mass, as there is none below -Inf.
Kind kind_of_range(const Family& family, double left, double right) {
  const Support& support = family.info().support;
  if (left == -kInf || left < support.range.lower) return Kind::kBelow;
  return right == kInf ? Kind::kAbove : Kind::kBetween;
}

// An angle that is known only to be beyond a limit lies on the distribution's own turn, and the
// limit is taken as written. If it came round instead, the term would jump as the far end passed
// it.
Jet one_sided_arc_terms(const Family& family, Jets theta, const Values& rows) {
  std::vector<double> limits(rows.count());
  for (std::size_t i = 0; i < limits.size(); ++i)
    limits[i] = std::clamp(rows.x[i], theta[0].value(i) - kPi, theta[0].value(i) + kPi);
  return family.terms(part_for(rows.kind), theta, {limits});
}

}  // namespace

Jet row_terms(const Family& family, Jets theta, const Values& rows) {
  if (family.info().support.circular && (rows.kind == Kind::kAbove || rows.kind == Kind::kBelow))
    return one_sided_arc_terms(family, theta, rows);
  if (rows.kind != Kind::kBetween) return family.terms(part_for(rows.kind), theta, rows);
  return log_interval_masses(family, theta, {rows.x.reals(), rows.count()}, rows.right, rows.size);
}

Jet total_of_rows(const Family& family, Jets theta, const Values& rows) {
  if (!family.is_native())
    return row_terms(family, theta, rows).total(rows.weights);  // one call of R
  constexpr std::size_t kRowsWorthAThread = 100000;
  return add_blocks(rows, rows.count() >= kRowsWorthAThread, [&](const Values& block, std::size_t) {
    Jet sum;
    for (std::size_t first = 0; first < block.count(); first += kJetRows) {
      const Values part = block.stretch(first, std::min(kJetRows, block.count() - first));
      sum.add(row_terms(family, theta, part).total(part.weights));
    }
    return sum;
  });
}

Jet log_masses(const Family& family, Jets theta, Doubles left, Doubles right, Doubles size) {
  return mixed_terms(family, theta, left, right, size, [&](std::size_t i) {
    return kind_of_range(family, entry(left, i, kNaN), entry(right, i, kNaN));
  });
}

Jet log_masses(const Family& family, Jets theta, const Rows& rows, Interval Row::*range) {
  const Table ends = columns_of(family, rows, range);
  return log_masses(family, theta, ends.x, ends.right, ends.size);
}

// Tails are asked for only where a row needs them, since a custom family may have none.
Jet row_terms(const Family& family, Jets theta, const Rows& rows) {
  const Table ends = columns_of(family, rows, &Row::value);
  Jet seen = mixed_terms(family, theta, ends.x, ends.right, ends.size, [&](std::size_t i) {
    return rows[i].is_exact() ? Kind::kExact : kind_of_range(family, ends.x[i], ends.right[i]);
  });
  if (std::none_of(rows.begin(), rows.end(), is_truncated)) return seen;
  return seen - log_masses(family, theta, rows, &Row::window);
}

}  // namespace yudo
