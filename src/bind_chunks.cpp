#include <algorithm>
#include <list>

#include "arguments.h"
#include "chunk_bindings.h"
#include "families/submodels.h"
#include "likelihood/checksum.h"
#include "mle/corrected.h"
#include "regression/coreset.h"
#include "regression_bindings.h"

namespace yudo {
namespace {

// A request goes from the core to R, and from there to the core of whichever process reads a chunk.
SEXP request_to_r(const EdgeModel& model, const LocalCoordinates& at) {
  std::vector<double> links;
  for (std::size_t k = 0; k < at.free.size(); ++k) {
    links.insert(links.end(),
                 {static_cast<double>(at.free[k] + 1), at.links[k].slope, at.links[k].curvature});
  }
  return named_list({{"submodels", model.submodels},
                     {"directions", Rcpp::RObject(directions_to_r(model.directions))},
                     {"coefficients", at.theta},
                     {"links", links},
                     {"basis", copy_of(at.basis)}});
}

LocalCoordinates read_coordinates(SEXP request, const LogLikelihood& likelihood) {
  const std::size_t count = likelihood.parameters().size();
  LocalCoordinates at{copy_of(doubles(field(request, "coefficients"), count)),
                      {},
                      {},
                      doubles(field(request, "basis"))};
  const Doubles links = doubles(field(request, "links"));
  for (std::size_t k = 0; k + 2 < links.size(); k += 3) {
    at.free.push_back(read_index(links[k], count));
    at.links.push_back({at.theta[at.free.back()], links[k + 1], links[k + 2]});
  }
  require_intact(at.basis.empty() || at.basis.size() == at.free.size() * at.free.size());
  return at;
}

// The value, the gradient and the Hessian, end to end.
SEXP sums_to_r(const LogLikelihood& likelihood, SEXP request) {
  const Expansion local = expansion_at(likelihood, read_coordinates(request, likelihood));
  std::vector<double> sums{local.value};
  sums.insert(sums.end(), local.gradient.data(), local.gradient.data() + local.gradient.size());
  sums.insert(sums.end(), local.hessian.data(), local.hessian.data() + local.hessian.size());
  return Rcpp::wrap(sums);
}

class ChunksOfR final : public Chunks {
 public:
  ChunksOfR(SEXP model, Reduction reduction)
      : add_up_(package_function("chunk_adder")(model)), reduction_(reduction) {}

  Reduction reduction() const override { return reduction_; }

  double expand(const EdgeModel& model, const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override {
    const Guard total(add_up_(Rcpp::RObject(request_to_r(model, at))));
    const Doubles sums = doubles(total, 1 + gradient.size() + hessian.size());
    std::copy_n(sums.data() + 1, gradient.size(), gradient.data());
    std::copy_n(sums.data() + 1 + gradient.size(), hessian.size(), hessian.data());
    return sums[0];
  }

 private:
  Rcpp::Function add_up_;
  Reduction reduction_;
};

// The columns of R's vectors, matrices and lists, with numbers in the place of any text.
class ColumnsOfR {
 public:
  explicit ColumnsOfR(std::size_t rows) : rows_(rows) {}

  void add(SEXP x) {
    if (TYPEOF(x) == VECSXP) {
      for (R_xlen_t k = 0; k < Rf_xlength(x); ++k) add(VECTOR_ELT(x, k));
    } else if (Rf_isFactor(x) != 0) {
      add_factor(integers(x), numbers_for(Rf_getAttrib(x, R_LevelsSymbol)));
    } else if (TYPEOF(x) == STRSXP) {
      split(owned_.emplace_back(numbers_for(x)));
    } else if (TYPEOF(x) == LGLSXP) {
      split(Span<const int>(LOGICAL_RO(x), static_cast<std::size_t>(Rf_xlength(x))));
    } else if (TYPEOF(x) == REALSXP || TYPEOF(x) == INTSXP) {
      split(column(x));
    }
  }

  double checksum() const { return yudo::checksum(columns_, rows_); }

 private:
  static std::vector<double> numbers_for(SEXP texts) {
    if (TYPEOF(texts) != STRSXP) return {};
    std::vector<double> numbers(static_cast<std::size_t>(Rf_xlength(texts)));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      SEXP text = STRING_ELT(texts, static_cast<R_xlen_t>(i));
      numbers[i] = text == NA_STRING ? -1 : yudo::checksum(CHAR(text));
    }
    return numbers;
  }

  void add_factor(Span<const int> codes, const std::vector<double>& levels) {
    std::vector<double>& numbers = owned_.emplace_back(codes.size());
    std::transform(codes.begin(), codes.end(), numbers.begin(), [&](int code) {
      const auto level = static_cast<std::size_t>(code) - 1;
      return level < levels.size() ? levels[level] : -1;
    });
    split(numbers);
  }

  void split(Column cells) {
    if (cells.size() == 1 && rows_ > 1) columns_.push_back(cells);
    for (std::size_t first = 0; rows_ > 0 && first + rows_ <= cells.size(); first += rows_)
      columns_.push_back(cells.subspan(first, rows_));
  }

  std::size_t rows_;
  std::vector<Column> columns_;
  std::list<std::vector<double>> owned_;
};

SEXP unless_empty(Doubles values) { return values.empty() ? R_NilValue : to_r(values); }

}  // namespace

std::unique_ptr<Chunks> read_chunks(SEXP model) {
  SEXP chunks = field(model, "chunks");
  if (chunks == R_NilValue || field(model, "summary") != R_NilValue) return nullptr;
  const auto reduction =
      static_cast<Reduction>(read_index(read_number(field(chunks, "reduction")) + 1, 3));
  return reduction == Reduction::kNone ? nullptr : std::make_unique<ChunksOfR>(model, reduction);
}

}  // namespace yudo

// What one chunk, as a model of its own, adds to a request's sums.
// [[Rcpp::export(rng = false)]]
SEXP cpp_chunk_sums(SEXP model, SEXP request) {
  const auto whole = yudo::read_family(yudo::field(model, "family"));
  if (yudo::field(model, "regression") != R_NilValue)
    return yudo::sums_to_r(*yudo::read_regression(model, *whole, request), request);
  const yudo::Family* family = whole.get();
  for (const std::string& name : yudo::read_strings(yudo::field(request, "submodels"))) {
    const std::vector<yudo::Submodel>& all = family->info().submodels;
    const auto found = std::find_if(all.begin(), all.end(),
                                    [&](const auto& submodel) { return submodel.family == name; });
    yudo::require_intact(found != all.end());
    family = &yudo::family_of(*found);
  }
  const yudo::Sample sample(*whole, yudo::read_observations(model));
  if (family == whole.get()) return yudo::sums_to_r(yudo::SampleLikelihood(sample), request);
  const yudo::Sample smaller(*family, sample);
  return yudo::sums_to_r(yudo::SampleLikelihood(smaller), request);
}

// The fields of a model that stands for this one, which has no covariates.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_coreset(SEXP model, int count, int stream) {
  const auto family = yudo::read_family(yudo::field(model, "family"));
  const yudo::Sample sample(*family, yudo::read_observations(model));
  const yudo::Coreset found =
      yudo::coreset_of(sample, static_cast<std::size_t>(count), static_cast<std::uint64_t>(stream));
  return yudo::named_list(
      {{"x", found.rows.x},
       {"right", found.rows.right},
       {"weights", found.rows.weights},
       {"lower", Rcpp::RObject(yudo::unless_empty(found.rows.lower))},
       {"upper", Rcpp::RObject(yudo::unless_empty(found.rows.upper))},
       {"reduction", static_cast<int>(found.reduction)},
       {"nobs", sample.weight()},
       {"summary", Rcpp::RObject(yudo::summary_to_r(sample.sufficient_summary()))}});
}

// The positions of rows that stand for a regression's, and the factors of their weights.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sample_rows(SEXP model, int count, int stream) {
  const auto family = yudo::read_family(yudo::field(model, "family"));
  const auto likelihood = yudo::read_regression(model, *family);
  const yudo::SampledRows found = yudo::sample_rows(*likelihood, static_cast<std::size_t>(count),
                                                    static_cast<std::uint64_t>(stream));
  std::vector<double> positions;
  for (const std::size_t row : found.rows) positions.push_back(static_cast<double>(row + 1));
  return yudo::named_list({{"positions", positions},
                           {"factors", found.factors},
                           {"reduction", static_cast<int>(found.reduction)},
                           {"nobs", likelihood->weight()}});
}

// The sufficient statistics of all the chunks, from a list of theirs.
// [[Rcpp::export(rng = false)]]
SEXP cpp_merge_summaries(SEXP family, const Rcpp::List& summaries) {
  std::vector<yudo::Summary> parts;
  for (SEXP summary : summaries) parts.push_back(yudo::read_summary(summary));
  return yudo::summary_to_r(yudo::read_family(family)->merged(parts));
}

// [[Rcpp::export(rng = false)]]
double cpp_checksum(SEXP columns, double rows) {
  yudo::ColumnsOfR all(static_cast<std::size_t>(rows));
  all.add(columns);
  return all.checksum();
}
