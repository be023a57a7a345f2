// The search for the local maxima of a mixture's likelihood. Those of k components are sought from
// those of k - 1, by adding a component or splitting one, and then by exchanging one for a better.
#ifndef YUDO_MLE_MIXTURE_SEARCH_H
#define YUDO_MLE_MIXTURE_SEARCH_H

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "mle/binned.h"
#include "mle/mixture_starts.h"

namespace yudo {

class MixtureSearch {
 public:
  // Searches at once. The sample must outlive it.
  MixtureSearch(const Sample& sample, const Fixed& fixed);

  const MixtureModel& model() const { return model_; }
  // See BinnedSample.
  double error() const { return binned_.error; }
  const Submixture& whole() const { return *whole_; }
  // Those with one component fewer.
  std::vector<const Submixture*> smaller_than(const Submixture& larger) const;

 private:
  using Places = std::vector<std::size_t>;

  // Additions whose spreads lie between two multiples of the widest component's.
  struct Band {
    Interval spreads;
    std::size_t wanted;  // searches that end within the limit on the spreads
    std::size_t most;
  };

  std::vector<Places> with_one_fewer(const Places& places) const;
  Submixture* searched(const Places& places);
  void grow(Submixture& larger, const Submixture& smaller, const LocalMaximum& parent);
  void add_to(Submixture& larger, const Submixture& smaller, const Point& theta, const Band& band);
  void exchange(Submixture& submixture);
  void exchange(Submixture& larger, Submixture& smaller, const Components& all);
  std::size_t type_added(const Submixture& larger, const Submixture& smaller) const;
  Additions& additions(std::size_t type, const Submixture& smaller, const Point& theta);

  MixtureModel model_;
  BinnedSample binned_;
  Sample sample_;  // of the bins
  Point outer_;    // a guess at the parameters of any wrappers
  std::map<Places, std::unique_ptr<Submixture>> searched_;  // null if it cannot give the data
  std::vector<std::unique_ptr<Additions>> additions_;
  // The log-likelihoods of the parents that each submixture has been grown from.
  std::map<std::pair<const Submixture*, const Submixture*>, std::vector<double>> grown_;
  Submixture* whole_ = nullptr;
};

}  // namespace yudo

#endif
