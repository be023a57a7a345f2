#include "mle/chunked_fit.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "mle/boundary.h"
#include "mle/corrected.h"
#include "mle/failure.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

[[noreturn]] void throw_unverified(const std::string& edge) {
  throw NumericError("The likelihood seems to be highest at the edge " + edge +
                     ", which cannot be verified from sums over chunks. Fit a simpler model.");
}

// A condensed coreset is so near to the data that its failure is theirs.
std::optional<Fit> rough_fit(const SampleLikelihood& coreset, const Chunks& chunks,
                             const Fixed& fixed) {
  try {
    return maximise(coreset, fixed);
  } catch (const Error&) {
    if (chunks.reduction() != Reduction::kSampled) throw;
  }
  return {};
}

// The best limit, which must be the rough fit's own if any could not be fitted from sums.
std::optional<Fit> best_limit_in_chunks(const SampleLikelihood& coreset, const Chunks& chunks,
                                        const Fixed& fixed, const EdgeModel& model,
                                        const std::string& rough_edge) {
  std::size_t unfinished = 0;
  const auto fitter = [&](const Sample& sample, const Fixed& carried, const Submodel& submodel) {
    EdgeModel smaller = model;
    smaller.submodels.push_back(submodel.family);
    ++unfinished;
    Fit fit = maximise(SampleLikelihood(sample), chunks, carried, smaller);
    --unfinished;
    return fit;
  };
  std::vector<Optimum> edges;  // of the coreset, whose own fit has weighed them
  std::optional<Fit> limit = best_limit(coreset, fixed, edges, fitter);
  if (!rough_edge.empty() && (!limit || (unfinished > 0 && limit->edge != rough_edge)))
    throw_unverified(rough_edge);
  return limit;
}

// An end of the support that stops at an extreme row is known, since the coreset has those rows.
Fixed with_ends_fixed(const LogLikelihood& coreset, const Point& rough, Fixed fixed) {
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (coreset.parameters()[i].regular) continue;
    const Interval feasible = coreset.feasible(i, rough);
    if (rough[i] == feasible.lower || rough[i] == feasible.upper) fixed[i] = rough[i];
  }
  return fixed;
}

// It keeps what the rough fit had to say of higher places.
Fit moved_to(Fit fit, Optimum top, const Family& family) {
  fit.set_aside.log_likelihood += top.value - unless_missing(fit.log_likelihood, 0);
  fit.log_likelihood = top.value;
  fit.distribution = {&family, top.theta};
  fit.estimate = std::move(top.theta);
  fit.uncertainty = std::move(top.uncertainty);
  return fit;
}

}  // namespace

void check_smooth_for_chunks(const LogLikelihood& likelihood, const Fixed& fixed) {
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    const Parameter& parameter = likelihood.parameters()[i];
    if (parameter.regular || !is_free(fixed[i])) continue;
    throw InputError("The likelihood is not smooth in `" + parameter.name +
                     "`, so its maximum needs every row at once, and data_chunks() gives only "
                     "sums over them. Give that parameter in `fixed`.");
  }
}

void throw_no_maximum_in_chunks(const LogLikelihood& whole, const Optimum& end) {
  if (end.levels_off()) throw_unverified(describe_edge(whole, end));
  throw_no_maximum(whole, end);
}

Fit maximise(const SampleLikelihood& coreset, const Chunks& chunks, const Fixed& fixed,
             const EdgeModel& model) {
  const ChunkedLikelihood whole(coreset, chunks, model);
  const Family& family = coreset.sample().family();
  const bool is_sampled = chunks.reduction() == Reduction::kSampled;
  std::optional<Fit> rough = rough_fit(coreset, chunks, fixed);
  const bool seems_interior = rough && rough->edge.empty();
  const Fixed smooth =
      seems_interior && !is_sampled ? with_ends_fixed(coreset, rough->estimate, fixed) : fixed;
  check_smooth_for_chunks(coreset, smooth);
  Optimum top;
  if (seems_interior) {
    const Point& close = rough->estimate;
    top =
        optimise(whole, is_sampled ? corrected_start(whole, coreset, fixed, close) : close, smooth);
    if (top.is_maximum()) return moved_to(*std::move(rough), std::move(top), family);
  }
  std::optional<Fit> limit =
      best_limit_in_chunks(coreset, chunks, fixed, model, rough ? rough->edge : "");
  if (!seems_interior && is_sampled)
    top = optimise(whole, whole.starts(fixed)[0], fixed, limit ? limit->log_likelihood : kNaN);
  if (limit && limit->log_likelihood >= top.value - tolerance(whole, top.value))
    return *std::move(limit);
  if (!top.is_maximum()) throw_no_maximum_in_chunks(whole, top);
  return moved_to({}, std::move(top), family);
}

}  // namespace yudo
