#include "families/family.h"

#include <algorithm>

#include "families/sums.h"
#include "kernels/ties.h"

namespace yudo {
namespace {

// Whether these are many counts with few ties, so that their table would only be a larger copy.
bool are_scattered_counts(const Family& family, const Values& values) {
  if (!family.info().support.discrete || values.count() < 100000) return false;
  std::size_t rows = 0;
  for_each_count(values, [&](double, double, double) { ++rows; });
  return rows > values.count() / 3;
}

// The sum that suits any family: one term for each distinct value, where pooling ties pays.
class TabulatedSum final : public SumOver<TabulatedSum> {
 public:
  TabulatedSum(const Family& family, Part part, const Values& values)
      : family_(family), part_(part), values_(values) {
    if (are_scattered_counts(family, values)) return;
    table_ = tabulate(values, family.info().support.discrete);
    values_ = table_.view();
  }

  template <class Real>
  Real total(Span<const Real> theta) const {
    return sum_each(family_, part_, theta, values_);
  }

 private:
  const Family& family_;
  Part part_;
  Table table_;
  Values values_;  // the table's, or the caller's
};

}  // namespace

std::unique_ptr<Sum> Family::sum(Part part, const Values& values) const {
  return std::make_unique<TabulatedSum>(*this, part, values);
}

}  // namespace yudo
