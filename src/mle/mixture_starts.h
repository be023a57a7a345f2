// Where the searches for a mixture's maxima start. Each kind of start finds maxima that the others
// miss, and none depends on R's seed.
#ifndef YUDO_MLE_MIXTURE_STARTS_H
#define YUDO_MLE_MIXTURE_STARTS_H

#include <optional>
#include <vector>

#include "mle/submixture.h"

namespace yudo {

// A guess at a component of this type from some weighted points. Empty if they give none.
std::optional<Point> guess_component(const MixtureModel& model, std::size_t type,
                                     const Table& points, const Fixed& fixed);

// The components of `places`, each from a run of the sorted points. The runs of partition 0 have
// equal weights. The others' are irregular, and each is the same every time.
std::optional<Components> partition(const MixtureModel& model,
                                    const std::vector<std::size_t>& places, const Table& points,
                                    std::size_t number);

// Each way of splitting a component in two, by its values or by their distance from its middle, of
// which one is of the new type.
std::vector<Components> splits(const MixtureModel& model, const Components& parent,
                               std::size_t type, const Table& points);

struct Addition {
  Component component;
  double rise;  // in the log-likelihood, before any other component has moved
};

// Components that could be added to a mixture: one from each of many runs of the sorted points,
// of every length. They are ranked by how much they would raise its likelihood as it stands, as in
// the greedy algorithm of Verbeek, Vlassis and Krose (2003).
class Additions {
 public:
  // `fixed` is of the component, and `outer` has values for any wrappers. The model and the sample
  // must outlive it.
  Additions(const MixtureModel& model, std::size_t type, Fixed fixed, const Point& outer,
            const Sample& sample, const Table& points);

  std::size_t type() const { return type_; }
  const Fixed& fixed() const { return fixed_; }

  // The best first, and no two from nearly the same run. Their weights are relative to 1 for the
  // mixture. They are those whose spreads lie in `spreads`.
  std::vector<Addition> best_for(const Family& family, const Point& theta, Interval spreads,
                                 std::size_t count);

 private:
  struct Candidate {
    Point theta;
    std::size_t first, last;  // its run of points
    double share;             // of the weight, in that run
    double visible = 1;       // the most of it that any truncation window shows
    std::vector<std::size_t> rows{};
    std::vector<double> heights{};  // at those rows; it is negligible at the rest
    double spread = kNaN;           // until it is needed
  };
  struct Gain {
    double rise, weight;
    std::size_t candidate;
  };

  void add_beyond(const Family& alone, const Point& outer, const Table& points);
  void add_candidate(const Family& alone, const Point& outer, const Table& run, std::size_t first,
                     std::size_t last);
  Gain gain(std::size_t index, Doubles reciprocals) const;

  const MixtureModel& model_;
  std::size_t type_;
  Fixed fixed_;
  // The sample's rows, and then its truncation windows, whose weights are negative.
  std::vector<Values> blocks_;
  std::vector<double> weights_;
  std::size_t windows_from_ = 0;
  double total_, log_unit_ = 0;  // of the weights, and of the densities
  std::vector<Candidate> candidates_;
};

}  // namespace yudo

#endif
