#include "kernels/batch.h"

#include <functional>

#include "kernels/logs.h"
#include "kernels/reduce.h"
#include "kernels/standard.h"
#include "numerics/special.h"

namespace yudo {
namespace {

// Two values at a time, which compilers turn into one instruction at R's default flags.
template <class Operation, class Second>
void combine(Batch& a, Operation operation, Second second) {
  double* to = a.data();
  const std::size_t count = a.size();
  for (std::size_t i = 0; i + 1 < count; i += 2) {
    const double even = operation(to[i], second(i));
    const double odd = operation(to[i + 1], second(i + 1));
    to[i] = even;
    to[i + 1] = odd;
  }
  if (count % 2 == 1) to[count - 1] = operation(to[count - 1], second(count - 1));
}

template <class Operation>
Batch with_number(Batch a, Operation operation, double b) {
  combine(a, operation, [b](std::size_t) { return b; });
  return a;
}

template <class Operation>
Batch with_batch(Batch a, Operation operation, const Batch& b) {
  combine(a, operation, [from = b.data()](std::size_t i) { return from[i]; });
  return a;
}

template <class Function>
Batch map(Function function, Batch x) {
  if (x.size() > 0) reduce(MapOf<Function>{function, x.data()}, Values{Doubles(x)});
  return x;
}

constexpr auto kTakenFrom = [](double a, double b) { return b - a; };
constexpr auto kDividing = [](double a, double b) { return b / a; };

}  // namespace

Batch operator+(Batch a, double b) { return with_number(std::move(a), std::plus(), b); }
Batch operator-(double a, Batch b) { return with_number(std::move(b), kTakenFrom, a); }
Batch operator*(Batch a, double b) { return with_number(std::move(a), std::multiplies(), b); }
Batch operator/(Batch a, double b) { return with_number(std::move(a), std::divides(), b); }
Batch operator/(double a, Batch b) { return with_number(std::move(b), kDividing, a); }
Batch operator+(Batch a, const Batch& b) { return with_batch(std::move(a), std::plus(), b); }
Batch operator-(Batch a, const Batch& b) { return with_batch(std::move(a), std::minus(), b); }
Batch operator*(Batch a, const Batch& b) { return with_batch(std::move(a), std::multiplies(), b); }
Batch operator/(Batch a, const Batch& b) { return with_batch(std::move(a), std::divides(), b); }

Batch sqrt(Batch x) {
  return each(std::move(x), [](double value) { return std::sqrt(value); });
}

Batch exp(Batch x) { return map(Exp{}, std::move(x)); }
Batch expm1(Batch x) { return map(Expm1{}, std::move(x)); }
Batch log1p(Batch x) { return map(GuardedLog1p{}, std::move(x)); }
Batch log(Batch x) { return log_ratio(std::move(x), 1); }
Batch log_odds(Batch p) { return map(LogOdds{}, std::move(p)); }

Batch log_ratio(Batch x, double reference) {
  return map(LogRatio{pack::as_reference(reference)}, std::move(x));
}

Batch deviance_term(double x, Batch mean) {
  return x * map(OnlyTerm<LogGap<View::kValue>>{{x, pack::as_reference(x)}}, std::move(mean));
}

Batch normal_quantile(const Batch& p, Tail tail) {
  Batch z = map(standard::NormalQuantile{}, p);
  for (std::size_t i = 0; i < z.size(); ++i) {
    if (std::isnan(z[i])) z[i] = normal_quantile(p[i], Tail::kLower);
  }
  return tail == Tail::kLower ? std::move(z) : -std::move(z);
}

Batch normal_beyond(Batch z) { return map(standard::NormalBeyond{}, std::move(z)); }
Batch mills_ratio_beyond(Batch z) { return map(standard::MillsRatio{}, std::move(z)); }

template <class Function>
Batch standard_at(Batch z) {
  return map(standard::ValueOf<Function>{}, std::move(z));
}

template Batch standard_at<standard::NormalDensity>(Batch);
template Batch standard_at<standard::LogisticDensity>(Batch);
template Batch standard_at<standard::MinimumDensity>(Batch);
template Batch standard_at<standard::MaximumDensity>(Batch);
template Batch standard_at<standard::ExponentialDensity>(Batch);
template Batch standard_at<standard::LaplaceDensity>(Batch);
template Batch standard_at<standard::Log1pSquare>(Batch);

}  // namespace yudo
