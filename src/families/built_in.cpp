#include "families/built_in.h"

#include "kernels/dispatch.h"

namespace yudo {

CompiledFamily::Views CompiledFamily::views_of(Doubles theta) {
  Views views;
  for (const double& value : theta) views.push_back({&value, 1, 1});
  return views;
}

bool CompiledFamily::run_kernel(const FormulaTask& task, const Values& rows) const {
  bool left_some = false;
  if (rows.count() > 0) kernel_table().formulas[kernel_](&task, rows, &left_some);
  return left_some;
}

// The quantile of a count must undo its cumulative probability to the last bit, so both use the
// same arithmetic.
void CompiledFamily::fill(const FormulaTask& task, const Values& rows) const {
  if (info_.support.discrete && task.part != Part::kDensity && !task.derivatives) {
    std::fill_n(task.out, rows.count(), kNaN);
  } else if (!run_kernel(task, rows)) {
    return;
  }
  one_at_a_time(task, rows);
}

void CompiledFamily::evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                              Span<double> logs) const {
  const Views views = views_of(theta);
  FormulaTask task{
      FormulaTask::Result::kLogs, part, false, &info_.support, views.data(), logs.data()};
  if (!info_.support.discrete || size.size() > 1 || x.size() < 32) return fill(task, {x, {}, size});

  // Counts repeat. A small table, indexed by a count's last bits, says where it was last seen.
  std::array<std::size_t, 512> last_seen{};
  std::vector<double> distinct;
  std::vector<std::size_t> source(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto count = static_cast<std::int64_t>(std::abs(x[i]) < kLargestCount ? x[i] : 0);
    std::size_t& seen = last_seen[static_cast<std::size_t>(count) % last_seen.size()];
    if (distinct.empty() || distinct[seen] != x[i]) {
      seen = distinct.size();
      distinct.push_back(x[i]);
    }
    source[i] = seen;
  }
  std::vector<double> results(distinct.size());
  task.out = results.data();
  fill(task, {distinct, {}, size});
  for (std::size_t i = 0; i < x.size(); ++i) logs[i] = results[source[i]];
}

Jet CompiledFamily::terms(Part part, Jets theta, const Values& rows) const {
  Views views;
  for (const Jet& parameter : theta) views.push_back(parameter.view());
  const bool derivatives = coordinates_of(theta) > 0;
  if (!derivatives && info_.support.discrete && !differs_by_row(views.data(), views.size(), rows))
    return Family::terms(part, theta, rows);
  Jet logs(rows.count(), derivatives ? theta.size() : 0);
  fill({FormulaTask::Result::kLogs, part, derivatives, &info_.support, views.data(), logs.data()},
       rows);
  return logs;
}

void CompiledFamily::evaluate_plain(Part part, Doubles theta, Doubles x, Doubles size,
                                    Span<double> out) const {
  if (part == Part::kDensity || info_.support.discrete)
    return Family::evaluate_plain(part, theta, x, size, out);
  const Views views = views_of(theta);
  fill({FormulaTask::Result::kProbabilities, part, false, &info_.support, views.data(), out.data()},
       {x, {}, size});
}

std::unique_ptr<StandardSample> CompiledFamily::standard_sample(const Values& values,
                                                                bool on_logs) const {
  return std::make_unique<StandardSample>(
      values, on_logs, [this](const Values& block, Doubles standardisation, bool derivatives) {
        const JetView view{standardisation.data(), standardisation.size(), 1};
        StandardTotals totals;
        run_kernel({FormulaTask::Result::kStandardTotals, Part::kDensity, derivatives, nullptr,
                    &view, totals.sum.data()},
                   block);
        return totals;
      });
}

}  // namespace yudo
