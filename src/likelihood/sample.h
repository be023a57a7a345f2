// Checked observations, sorted into the kinds of term that a likelihood has.
#ifndef YUDO_LIKELIHOOD_SAMPLE_H
#define YUDO_LIKELIHOOD_SAMPLE_H

#include <optional>
#include <vector>

#include "families/family.h"
#include "likelihood/rows.h"

namespace yudo {

// Throws InputError if the rows that are in use have no weight, or an absurd one.
void check_total_weight(const Observations& data, double weight);

// Throws InputError if angles span so many turns that they are unlikely to be radians.
void check_radians(const Support& support, const Summary& exact);

// Whether the log-likelihood of a row is known to be smooth in its value.
inline bool can_be_condensed(const Family& family) {
  const Support& support = family.info().support;
  return family.is_native() && !support.discrete && !support.mass_at_zero;
}

// Clean, exact values are read where they are, so the observations must outlive the sample.
class Sample {
 public:
  // Throws InputError at the first row that breaks a rule. Given the sufficient_summary() of the
  // same observations and family, it reads no values.
  Sample(const Family& family, const Observations& data, const std::optional<Summary>& known = {});
  // The same rows under a family with the same support. The other sample must outlive this one.
  Sample(const Family& family, const Sample& other);
  // Far fewer rows with nearly the same likelihood: see kernels/condensation.h. The family must
  // allow it. The observations are still those of the other sample, which must outlive this one.
  struct Condensed {};
  Sample(const Sample& other, Condensed tag);
  Sample(const Sample&) = delete;
  Sample& operator=(const Sample&) = delete;

  const Family& family() const { return family_; }
  const Observations& observations() const { return data_; }

  const Values& exact() const { return exact_; }
  bool has_exact() const { return exact_.summary.weight > 0; }
  // A table for each kind of censored row, and of window, that the sample has.
  const std::vector<Table>& censored() const { return owner_.censored_; }
  const std::vector<Table>& windows() const { return owner_.windows_; }
  bool is_complete() const { return censored().empty() && windows().empty(); }

  // The number of observations.
  double weight() const { return weight_; }
  // The least upper end and the greatest lower end among the rows: for exact values, their range.
  // If lower >= upper, one value could be what every row saw.
  Interval covered() const { return covered_; }
  // The weight of the rows of a block whose x is covered().upper, and that of the censored rows
  // that are known to exceed it.
  double weight_at_greatest(const Values& rows) const;
  double weight_beyond_greatest() const;
  // Whether the exact values enter the likelihood only through their summary.
  bool has_sufficient_statistics() const { return sufficient_; }
  // How many rows and windows the likelihood evaluates, if the family is continuous.
  std::size_t rows_to_evaluate() const;
  // The summary, if it holds all that the likelihood needs of the rows.
  std::optional<Summary> sufficient_summary() const;

 private:
  void read();
  bool copy_without_gaps();
  bool read_at_once(Values values);
  void read_row_by_row();
  void pool_counts();
  bool has_common_window() const;

  const Family& family_;
  const Sample& owner_;  // of the tables
  Observations data_;
  Table copied_;
  Values exact_;
  std::vector<Table> censored_, windows_;
  double weight_ = 0;
  Interval covered_{kInf, -kInf};
  bool sufficient_ = false;
};

}  // namespace yudo

#endif
