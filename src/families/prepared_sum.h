// Makes a Sum of a function of the parameters, which it calls with doubles or with their jets.
#ifndef YUDO_FAMILIES_PREPARED_SUM_H
#define YUDO_FAMILIES_PREPARED_SUM_H

#include <tuple>
#include <utility>

#include "families/formula_kernel.h"

namespace yudo {

template <std::size_t Parameters, class Function>
class SumOfFunction final : public Sum {
 public:
  SumOfFunction(Function function, const Values* logs)
      : function_(std::move(function)), logs_(logs) {}

  const Values* logs() const override { return logs_; }

  double at(Doubles theta) const override {
    return std::apply(function_, read_as<std::array<double, Parameters>>(theta.data()));
  }
  Jet at(Jets theta) const override {
    using Real = FixedJet<double, Parameters>;
    std::array<Real, Parameters> seeded;
    for (std::size_t i = 0; i < Parameters; ++i) seeded[i] = read_row<Real>(theta[i].view(), 0);
    const Real sum = std::apply(function_, seeded);
    Jet result(1, Parameters);
    std::copy(std::begin(sum.slots), std::end(sum.slots), result.data());
    return result;
  }

 private:
  Function function_;
  const Values* logs_;
};

template <std::size_t Parameters, class Function>
std::unique_ptr<Sum> sum_of(Function function, const Values* logs = nullptr) {
  return std::make_unique<SumOfFunction<Parameters, Function>>(std::move(function), logs);
}

}  // namespace yudo

#endif
