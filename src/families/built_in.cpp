#include "families/built_in.h"

#include <boost/container/small_vector.hpp>

#include "kernels/dispatch.h"

namespace yudo {
namespace {

using Views = boost::container::small_vector<JetView, 4>;

Views views_of(Doubles theta) {
  Views views;
  for (const double& value : theta) views.push_back({&value, 1, 1});
  return views;
}

// Calls visit(size, first, count) on runs of values that share a size and fit in the cache.
template <class Visit>
void in_runs(Doubles size, std::size_t total, Visit visit) {
  for (std::size_t first = 0; first < total;) {
    const std::size_t most = std::min(kBlockSize, total - first);
    std::size_t count = size.size() > 1 ? 1 : most;
    while (count < most && size[first + count] == size[first]) ++count;
    visit(entry(size, first, kNaN), first, count);
    first += count;
  }
}

}  // namespace

CompiledFamily::CompiledFamily(FamilyInfo info, std::size_t kernel, Quantiles quantiles)
    : info_(std::move(info)), kernel_(kernel), quantiles_(quantiles) {}

bool CompiledFamily::run_kernel(const FormulaTask& task, const Values& rows) const {
  bool left_some = false;
  // See kHasRowKernels.
  const bool is_total = task.result == FormulaTask::Result::kStandardTotals;
  const KernelTable& table = is_total ? kernel_table() : kernel_table(InstructionSet::kAvx2);
  if (rows.count() > 0) table.formulas[kernel_](&task, rows, &left_some);
  return left_some;
}

// The search for a count's quantile must undo its cumulative probability to the last bit, so both
// use the same arithmetic.
void CompiledFamily::fill(const FormulaTask& task, const Values& rows) const {
  if (quantiles_ == Quantiles::kSearch && task.part != Part::kDensity && !task.derivatives) {
    std::fill_n(task.out, rows.count(), kNaN);
  } else if (!run_kernel(task, rows)) {
    return;
  }
  one_at_a_time(task, rows);
}

void CompiledFamily::evaluate(Part part, Doubles theta, Doubles x, Doubles size,
                              Span<double> logs) const {
  evaluate(part, true, theta, {x, {}, size}, logs);
}

void CompiledFamily::evaluate_plain(Part part, Doubles theta, Doubles x, Doubles size,
                                    Span<double> out) const {
  evaluate(part, false, theta, {x, {}, size}, out);
}

void CompiledFamily::evaluate(Part part, bool in_logs, Doubles theta, const Values& rows,
                              Span<double> out) const {
  const Views views = views_of(theta);
  const bool is_direct = !in_logs && part != Part::kDensity && !info_.support.discrete;
  const auto write = [&](const Values& some, Span<double> to) {
    fill({is_direct ? FormulaTask::Result::kProbabilities : FormulaTask::Result::kLogs, part, false,
          &info_.support, views.data(), to.data()},
         some);
    if (!in_logs && !is_direct) exponentiate(to);
  };
  if (!info_.support.discrete || rows.size.size() > 1 || rows.count() < 32) return write(rows, out);

  const Doubles x(rows.x.reals(), rows.count());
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
  write({distinct, {}, rows.size}, results);
  for (std::size_t i = 0; i < x.size(); ++i) out[i] = results[source[i]];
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

void CompiledFamily::quantile(Tail tail, Doubles theta, Doubles p, Doubles size,
                              Span<double> x) const {
  const Views views = views_of(theta);
  if (quantiles_ != Quantiles::kFormula) {
    std::fill(x.begin(), x.end(), kNaN);
  } else if (!run_kernel({FormulaTask::Result::kQuantiles, part_of(tail), false, &info_.support,
                          views.data(), x.data()},
                         {p, {}, size})) {
    return;
  }
  in_runs(size, p.size(), [&](double own_size, std::size_t first, std::size_t count) {
    quantile_one_at_a_time(tail, theta, p.subspan(first, count), own_size, x.subspan(first, count));
  });
}

void CompiledFamily::draw(Random& random, Doubles theta, Doubles size, Span<double> x) const {
  in_runs(size, x.size(), [&](double own_size, std::size_t first, std::size_t count) {
    if (draw_directly(random, theta, own_size, x.subspan(first, count))) return;
    std::array<double, kBlockSize> p;  // NOLINT(*-member-init): written before it is read
    std::generate_n(p.begin(), count, [&] { return random.uniform(); });
    quantile(Tail::kUpper, theta, {p.data(), count}, {&own_size, 1}, x.subspan(first, count));
  });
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
