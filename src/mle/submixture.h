// A mixture of some of the components of the one that is being fitted, with the local maxima of
// its likelihood that have been found so far.
#ifndef YUDO_MLE_SUBMIXTURE_H
#define YUDO_MLE_SUBMIXTURE_H

#include <vector>

#include "families/mixture.h"
#include "likelihood/sample_likelihood.h"
#include "mle/optimum.h"

namespace yudo {

// Searches that end so close in log-likelihood have found the same maximum.
constexpr double kSameMaximum = 1e-3;

bool are_fixed_alike(const Fixed& a, const Fixed& b);

// The mixture that is being fitted, which may be inside other wrappers.
struct MixtureModel {
  MixtureModel(const Family& its_family, Fixed its_fixed);

  // What is fixed of component j's parameters.
  Fixed fixed_of(std::size_t j) const { return mixture.layout().parameters_of(j, Doubles(fixed)); }
  // The entries of a point that are the wrappers'.
  Point outer_part(const Point& theta) const;
  bool has_fixed_weights() const;

  const Family& family;
  const Mixture& mixture;
  Fixed fixed;
  // Components that could change places, having one family and the same values fixed, are of one
  // type. This is the first of each component's type.
  std::vector<std::size_t> types;
};

struct Component {
  std::size_t type;
  Point theta;
  double weight;  // relative to the others'
};

// A point of any submixture.
struct Components {
  std::vector<Component> each;
  Point outer;
};

struct LocalMaximum {
  Point theta{};
  double value = -kInf;
  double ratio = kInf;  // of the spreads
  bool is_in_order = true;
};

class Submixture {
 public:
  // `places` are the components' positions in the model. It and the data must outlive this. Throws
  // InputError if these components cannot give the data.
  Submixture(const MixtureModel& model, std::vector<std::size_t> places, const Observations& data);

  const std::vector<std::size_t>& places() const { return places_; }
  const SharedFamily& family() const { return family_; }
  const Mixture& mixture() const { return *mixture_within(*family_); }
  const Fixed& fixed() const { return fixed_; }
  const SampleLikelihood& likelihood() const { return likelihood_; }
  // The highest first. They are within about 0.001 of a maximum or an edge, and not verified.
  const std::vector<LocalMaximum>& maxima() const { return maxima_; }
  // The highest log-likelihood that a search reached as a component narrowed onto one value.
  double highest_spike() const { return highest_spike_; }
  // The highest that any search passed with the components in order and within the limit on their
  // spreads, wherever it went on to.
  double highest_within_limit() const { return highest_within_limit_; }

  Components components_at(const Point& theta) const;
  // Each component takes the next place of its type. What is fixed overrules them.
  Point point_of(const Components& components) const;
  // The same distribution, with the components of each type in order.
  Point in_order(const Point& theta) const;

  // Searches from a start and keeps what it finds. For nothing, that has no `theta`.
  LocalMaximum search_from(const Point& start);
  // The same search to its end, which says what it has found.
  Optimum verify(const Point& start) const;

 private:
  Components sorted(const Point& theta) const;
  Point relabelled(const Point& theta) const;
  LocalMaximum approach(const Point& start);
  void keep(LocalMaximum found);
  void note_visit(Jets at, double value);

  const MixtureModel& model_;
  std::vector<std::size_t> places_;
  SharedFamily family_;
  Fixed fixed_;
  Sample sample_;
  SampleLikelihood likelihood_;
  std::vector<LocalMaximum> maxima_;
  double highest_spike_ = -kInf, highest_within_limit_ = -kInf;
};

}  // namespace yudo

#endif
