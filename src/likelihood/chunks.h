// Rows that are not in memory. A log-likelihood is a sum, so it can be taken a chunk at a time. A
// few weighted rows, the coreset, answer every other question: where to start, in what units, and
// which columns are aliased.
#ifndef YUDO_LIKELIHOOD_CHUNKS_H
#define YUDO_LIKELIHOOD_CHUNKS_H

#include <string>
#include <utility>
#include <vector>

#include "likelihood/log_likelihood.h"

namespace yudo {

// How a coreset was made, from the most faithful to the least. The bindings count in this order.
enum class Reduction { kNone, kCondensed, kSampled };

// A model at an edge of the one that the user asked for. With no entries, it is that model itself.
struct EdgeModel {
  std::vector<std::string> submodels{};  // each one of the one before
  std::vector<Point> directions{};       // of a regression's infinite coefficients: see Design
};

class Chunks {
 public:
  virtual ~Chunks() = default;

  virtual Reduction reduction() const = 0;
  // LogLikelihood::expand() of all the rows. Each call reads every chunk.
  virtual double expand(const EdgeModel& model, const LocalCoordinates& at, Span<double> gradient,
                        Span<double> hessian) const = 0;
  double value(const EdgeModel& model, Doubles theta) const {
    return expand(model, {{theta.begin(), theta.end()}, {}, {}}, {}, {});
  }
};

// The log-likelihood of chunks with no covariates. It is not a LikelihoodView, through which a
// search could reach the coreset's rows and take them for the data.
class ChunkedLikelihood final : public LogLikelihood {
 public:
  // The first two must outlive it.
  ChunkedLikelihood(const LogLikelihood& coreset, const Chunks& chunks, EdgeModel model = {})
      : coreset_(coreset), chunks_(chunks), model_(std::move(model)) {}

  double value(Doubles theta) const override { return chunks_.value(model_, theta); }
  double expand(const LocalCoordinates& at, Span<double> gradient,
                Span<double> hessian) const override {
    return chunks_.expand(model_, at, gradient, hessian);
  }
  bool is_thread_safe() const override { return false; }
  // A family without derivatives is differenced within each chunk, which then is read only once.
  bool has_exact_derivatives() const override { return true; }

  const std::vector<Parameter>& parameters() const override { return coreset_.parameters(); }
  std::vector<Point> starts(const Fixed& fixed) const override { return coreset_.starts(fixed); }
  double weight() const override { return coreset_.weight(); }
  bool is_native() const override { return coreset_.is_native(); }
  std::vector<double> basis(const Fixed& fixed) const override { return coreset_.basis(fixed); }
  // The fit has looked for others.
  bool may_have_several_maxima() const override { return false; }
  std::vector<std::shared_ptr<const RowBlock>> row_blocks() const override {
    return coreset_.row_blocks();
  }
  double unit(std::size_t index, Doubles theta) const override {
    return coreset_.unit(index, theta);
  }
  // The coreset has the extreme rows.
  Interval feasible(std::size_t index, Doubles theta) const override {
    return coreset_.feasible(index, theta);
  }
  double search_floor(std::size_t index) const override { return coreset_.search_floor(index); }
  std::vector<double> landmarks(std::size_t index) const override {
    return coreset_.landmarks(index);
  }

 private:
  const LogLikelihood& coreset_;
  const Chunks& chunks_;
  EdgeModel model_;
};

}  // namespace yudo

#endif
