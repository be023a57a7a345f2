// New samples like a given one: with its sizes, its windows and its kind of censoring.
#ifndef YUDO_INFERENCE_RESAMPLER_H
#define YUDO_INFERENCE_RESAMPLER_H

#include <memory>
#include <vector>

#include "inference/censoring.h"
#include "likelihood/rows.h"

namespace yudo {

// Null if no row is censored. Throws InputError if the rows do not show how they were.
std::unique_ptr<Censoring> censoring_to_repeat(const Rows& rows, const Family& family);

// A row's value, as the `x` of Observations.
double left_end(Interval value, const Support& support);

class Resampler {
 public:
  // Draws from the distribution or, if it has no family, from the rows themselves. The weights must
  // be whole numbers. Throws InputError if values from a distribution could not be censored as
  // these were.
  Resampler(const Family& family, const Observations& data, const Distribution& distribution);

  const Family& family() const { return family_; }
  // The number of rows in a replicate, at most.
  double length() const { return is_table_ ? static_cast<double>(rows_.size()) : total_; }

  OwnedObservations draw(Random& random) const;

 private:
  void tabulate_counts();
  std::vector<double> draw_counts(Random& random) const;
  OwnedObservations value_by_value(Random& random) const;
  OwnedObservations as_table(Random& random) const;
  void append(OwnedObservations& replicate, const Row& row, Interval value) const;

  const Family& family_;
  Distribution distribution_;
  Rows rows_, runs_;
  bool is_table_ = false;  // whether a replicate is how often each of rows_ is drawn
  double total_ = 0;
  bool censored_ = false;
  bool sizes_differ_, windows_differ_;
  OwnedObservations common_;  // the size and the window, where all the rows share them
  std::unique_ptr<Censoring> censoring_;
};

}  // namespace yudo

#endif
