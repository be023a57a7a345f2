#include "families/family.h"

#include <algorithm>

#include "families/sums.h"
#include "kernels/order.h"

namespace yudo {
namespace {

// The sum that suits any family: one term for each distinct value.
class TabulatedSum final : public SumOver<TabulatedSum> {
 public:
  TabulatedSum(const Family& family, Part part, const Values& values)
      : family_(family), part_(part), table_(tabulate(values, family.info().support.discrete)) {}

  template <class Real>
  Real total(Span<const Real> theta) const {
    return sum_each(family_, part_, theta, table_.view());
  }

 private:
  const Family& family_;
  Part part_;
  Table table_;
};

}  // namespace

std::unique_ptr<Sum> Family::sum(Part part, const Values& values) const {
  return std::make_unique<TabulatedSum>(*this, part, values);
}

}  // namespace yudo
