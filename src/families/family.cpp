#include "families/family.h"

#include <algorithm>

#include "kernels/statistics.h"

namespace yudo {

std::size_t FamilyInfo::index_of(const std::string& parameter) const {
  const auto is_it = [&](const Parameter& each) { return each.name == parameter; };
  return static_cast<std::size_t>(std::find_if(parameters.begin(), parameters.end(), is_it) -
                                  parameters.begin());
}

Jet Family::terms(Part part, Jets theta, const Values& rows) const {
  const bool shared =
      std::all_of(theta.begin(), theta.end(), [](const Jet& x) { return x.rows() == 1; });
  const std::size_t count = shared ? rows.count() : 1;
  Jet logs(rows.count(), 0);
  Point point(theta.size());
  for (std::size_t i = 0; i < rows.count(); i += count) {
    for (std::size_t k = 0; k < point.size(); ++k) point[k] = theta[k].value(i);
    const Values part_rows = rows.stretch(i, count);
    evaluate(part, point, {part_rows.x.reals(), count}, part_rows.size, {logs.data() + i, count});
  }
  return logs;
}

void Family::evaluate_plain(Part part, Doubles theta, Doubles x, Doubles size,
                            Span<double> out) const {
  evaluate(part, theta, x, size, out);
  exponentiate(out);
}

Summary Family::merged(Span<const Summary> parts) const { return pooled_moments(parts); }

}  // namespace yudo
