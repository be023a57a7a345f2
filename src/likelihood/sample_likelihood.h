// The log-likelihood of a sample under its family. Censoring, truncation and weights are written
// here once, over the family's log density and log tails.
#ifndef YUDO_LIKELIHOOD_SAMPLE_LIKELIHOOD_H
#define YUDO_LIKELIHOOD_SAMPLE_LIKELIHOOD_H

#include <array>
#include <memory>

#include "likelihood/log_likelihood.h"
#include "likelihood/sample.h"

namespace yudo {

// The sample must outlive it.
class SampleLikelihood final : public LogLikelihood {
 public:
  explicit SampleLikelihood(const Sample& sample);

  const Sample& sample() const { return sample_; }

  const std::vector<Parameter>& parameters() const override { return family_.info().parameters; }
  double value(Doubles theta) const override { return total(theta); }
  Jet jet(Span<const Jet> theta) const override { return total(theta); }
  std::vector<Point> starts(const Fixed& fixed) const override;
  double weight() const override;
  bool is_native() const override { return family_.is_native(); }
  bool has_ridge() const override { return family_.info().has_ridge; }
  double unit(std::size_t index, Doubles theta) const override {
    return family_.unit(index, theta);
  }
  Interval feasible(std::size_t index, Doubles theta) const override {
    return family_.feasible(index, theta, sample_.covered());
  }
  double search_floor(std::size_t index) const override;
  std::vector<double> landmarks(std::size_t index) const override;

 private:
  // One sum each for the events above, below and between. Null where there are none.
  using EventSums = std::array<std::unique_ptr<Sum>, 3>;

  EventSums sums_of(const Events& events) const;
  template <class Real>
  Real total(Span<const Real> theta) const;

  const Sample& sample_;
  const Family& family_;
  std::unique_ptr<Sum> exact_;
  EventSums censored_, windows_;
  double floor_factor_;  // see search_floor()
};

// The sample, if the likelihood is that of a built-in family. Otherwise null.
inline const Sample* built_in_sample(const LogLikelihood& likelihood) {
  const auto* of_sample = dynamic_cast<const SampleLikelihood*>(&likelihood);
  return of_sample != nullptr && likelihood.is_native() ? &of_sample->sample() : nullptr;
}

}  // namespace yudo

#endif
