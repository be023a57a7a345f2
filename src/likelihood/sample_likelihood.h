// The log-likelihood of a sample under its family. It is the total of the rows' terms, less
// that of their windows'.
#ifndef YUDO_LIKELIHOOD_SAMPLE_LIKELIHOOD_H
#define YUDO_LIKELIHOOD_SAMPLE_LIKELIHOOD_H

#include <memory>

#include "likelihood/log_likelihood.h"
#include "likelihood/row_block.h"
#include "likelihood/sample.h"

namespace yudo {

// The sample must outlive it.
class SampleLikelihood final : public LogLikelihood {
 public:
  explicit SampleLikelihood(const Sample& sample);

  const Sample& sample() const { return sample_; }

  const std::vector<Parameter>& parameters() const override { return family_.info().parameters; }
  double value(Doubles theta) const override;
  Jet jet(Jets theta) const override;
  std::vector<Point> starts(const Fixed& fixed) const override;
  double weight() const override;
  bool is_native() const override { return family_.is_native(); }
  std::vector<double> basis(const Fixed& fixed) const override;
  double unit(std::size_t index, Doubles theta) const override {
    return family_.unit(index, theta);
  }
  Interval feasible(std::size_t index, Doubles theta) const override {
    return family_.feasible(index, theta, sample_.covered());
  }
  double search_floor(std::size_t index) const override;
  std::vector<double> landmarks(std::size_t index) const override;
  RowBlocks row_blocks() const override { return shared_blocks(family_, sample_.observations()); }

 private:
  const Sample& sample_;
  const Family& family_;
  std::unique_ptr<Sum> prepared_;  // for the exact values, or null
  Table pooled_;
  Values exact_;         // the sample's, or those of pooled_
  double floor_factor_;  // see search_floor()
};

// The sample, if the likelihood is that of a built-in family. Otherwise null.
inline const Sample* built_in_sample(const LogLikelihood& likelihood) {
  const auto* of_sample = dynamic_cast<const SampleLikelihood*>(&likelihood);
  return of_sample != nullptr && likelihood.is_native() ? &of_sample->sample() : nullptr;
}

}  // namespace yudo

#endif
