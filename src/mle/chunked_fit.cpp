#include "mle/chunked_fit.h"

#include <optional>
#include <utility>

#include "mle/boundary.h"
#include "mle/corrected.h"
#include "mle/failure.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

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

std::optional<Fit> best_limit_in_chunks(const SampleLikelihood& coreset, const Chunks& chunks,
                                        const Fixed& fixed, const EdgeModel& model) {
  return best_limit(coreset, fixed,
                    [&](const Sample& sample, const Fixed& carried, const Submodel& submodel) {
                      EdgeModel smaller = model;
                      smaller.submodels.push_back(submodel.family);
                      return maximise(SampleLikelihood(sample), chunks, carried, smaller);
                    });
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

Fit maximise(const SampleLikelihood& coreset, const Chunks& chunks, const Fixed& fixed,
             const EdgeModel& model) {
  check_smooth_for_chunks(coreset, fixed);
  const ChunkedLikelihood whole(coreset, chunks, model);
  const Family& family = coreset.sample().family();
  const bool is_sampled = chunks.reduction() == Reduction::kSampled;
  std::optional<Fit> rough = rough_fit(coreset, chunks, fixed);
  const bool seems_interior = rough && rough->edge.empty();
  Optimum top;
  if (seems_interior) {
    const Point& near = rough->estimate;
    top = optimise(whole, is_sampled ? corrected_start(whole, coreset, fixed, near) : near, fixed);
    if (top.is_maximum()) return moved_to(*std::move(rough), std::move(top), family);
  }
  std::optional<Fit> limit = best_limit_in_chunks(coreset, chunks, fixed, model);
  if (!seems_interior && rough && !limit) {
    throw NumericError("The maximum seems to lie at the edge " + rough->edge +
                       ", which cannot be verified from sums over chunks. Fit the simpler model.");
  }
  if (!seems_interior && is_sampled)
    top = optimise(whole, whole.starts(fixed)[0], fixed, limit ? limit->log_likelihood : kNaN);
  if (limit && limit->log_likelihood >= top.value - tolerance(whole, top.value))
    return *std::move(limit);
  if (!top.is_maximum()) throw_no_maximum(whole, top);
  return moved_to({}, std::move(top), family);
}

}  // namespace yudo
