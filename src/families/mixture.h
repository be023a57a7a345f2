// A finite mixture: f(x) = sum over j of weight_j f_j(x), where the last weight is what the others
// leave of 1. See McLachlan and Peel, Finite Mixture Models.
#ifndef YUDO_FAMILIES_MIXTURE_H
#define YUDO_FAMILIES_MIXTURE_H

#include <vector>

#include "families/wrapped.h"

namespace yudo {

// The search for the maximum takes a time that grows as about the fourth power of their number.
constexpr std::size_t kMostComponents = 10;

// A component this many times narrower than another is on its way to a single value.
constexpr double kSpikeRatio = 1e6;

// Where a mixture's parameters are. Those of any wrappers around it come after them.
struct MixtureLayout {
  std::vector<std::vector<std::size_t>> parameters;  // of each component; common ones repeat
  std::vector<std::size_t> weights{};                // of all but the last
  std::size_t count = 0;

  template <class Real>
  std::vector<Real> parameters_of(std::size_t component, Span<const Real> theta) const {
    std::vector<Real> own;
    for (const std::size_t i : parameters[component]) own.push_back(theta[i]);
    return own;
  }

  // The last is negative if the others add up to over 1.
  std::vector<double> weights_of(Doubles theta) const;
  std::vector<Jet> weights_of(Jets theta) const;
};

// Whether the components of a mixture with this support are compared on the scale of log x.
inline bool is_on_logs(const Support& support) {
  return !support.discrete && support.range.lower >= 0 && support.range.upper == kInf;
}

// The median and the interquartile range of a component, by which components are compared.
struct Quartiles {
  double median, spread;

  bool operator<(const Quartiles& other) const {
    return median != other.median ? median < other.median : spread < other.spread;
  }
};

class Mixture final : public WrappedFamily {
 public:
  Mixture(Wrapping wrapping, FamilyInfo info, MixtureLayout layout)
      : WrappedFamily(std::move(wrapping), std::move(info)), layout_(std::move(layout)) {}

  std::size_t size() const { return layout_.parameters.size(); }
  const Family& component(std::size_t j) const { return *wrapping().bases[j]; }
  const MixtureLayout& layout() const { return layout_; }
  bool are_alike(std::size_t i, std::size_t j) const;
  bool is_common(const Parameter& parameter) const;

  // Of component j under its own parameters. The spread is of log x if the values are positive.
  Quartiles quartiles(std::size_t j, Doubles own) const;
  // The widest component's spread over the narrowest's. It is 1 for counts, which have no spikes.
  double spread_ratio(Doubles theta) const;
  // How far like components are from the order of their medians, in their spreads: above 0 if they
  // are out of it. One whose main parameter is fixed has its place already, and does not count.
  double disorder(Doubles theta, Doubles fixed = {}) const;

  Interval support(Doubles theta, double size) const override;
  Jet terms(Part part, Jets theta, const Values& rows) const override;
  std::unique_ptr<Sum> prepared_sum(const Values& values) const override;
  void draw(Random& random, Doubles theta, Doubles size, Span<double> x) const override;
  KnownMoments moments(Doubles theta, double size) const override;
  // Rough ones, under each labelling. A fit has a search of its own: see mle/mixture_fit.h.
  std::vector<Point> guesses(const Values& values, const Fixed& fixed) const override;
  double unit(std::size_t index, Doubles theta) const override;
  Interval feasible(std::size_t index, Doubles theta, Interval covered) const override;

 private:
  std::vector<double> rough_quantiles(Tail tail, Doubles theta, Doubles p,
                                      Doubles size) const override;

  MixtureLayout layout_;
};

SharedFamily mixture(const Wrapping& wrapping);

// The mixture that a family is, or is a wrapper of. Otherwise null.
const Mixture* mixture_within(const Family& family);

// That family, with another in the place of its mixture.
SharedFamily with_mixture_replaced(const Family& family, SharedFamily replacement);

}  // namespace yudo

#endif
