#include "families/sums.h"

#include <algorithm>
#include <type_traits>

#include "kernels/statistics.h"
#include "numerics/memory.h"
#include "numerics/threads.h"

namespace yudo {

template <class Real>
Real sum_each(const Family& family, Part part, Span<const Real> theta, const Values& values) {
  return sum_stretches<Real>(family, values.count(), [&](std::size_t first, std::size_t count) {
    const int* integers = values.x.integers();
    std::vector<double> converted;
    if (integers != nullptr) converted.assign(integers + first, integers + first + count);
    const Doubles x(integers != nullptr ? converted.data() : values.x.reals() + first, count);
    std::vector<Real> logs(count);
    family.evaluate(part, theta, x, values.sizes(first, count), logs);
    return weighted_sum(logs, values, first);
  });
}
template double sum_each(const Family&, Part, Doubles, const Values&);
template Jet sum_each(const Family&, Part, Span<const Jet>, const Values&);

void StandardSum::take_logs() {
  reference_ = values_.summary.mean;
  logs_.reset(new double[values_.count()]);
  prefer_huge_pages(logs_.get(), values_.count() * sizeof(double));
  write_log_ratios(values_, reference_, logs_.get());
  values_.x = Doubles(logs_.get(), values_.count());
  summarise(values_);
}

template <class Real>
Real StandardSum::operator()(const Real& location, const Real& scale, const Real& shape) const {
  const double precision = 1 / value_of(scale);
  for (const double end : {values_.summary.min, values_.summary.max}) {
    const double z = (end - value_of(location)) * precision;
    const double bend = value_of(shape) * z;
    if (!(std::abs(z) < 1e100 && bend < 1e100)) return kNaN;
    if (bend <= -1) return kNaN;
  }
  const Sums sums =
      kernel_(values_, value_of(location), precision, value_of(shape), std::is_same_v<Real, Jet>);
  if constexpr (std::is_same_v<Real, double>) {
    return sums[0];
  } else {
    Jet local(sums[0]);
    local.first = {sums[1], sums[2], sums[6]};
    local.second = {sums[3], sums[4], sums[5], sums[7], sums[8], sums[9]};
    // Near these parameters, z becomes shift + stretch * z.
    const Jet shift = (value_of(location) - location) / scale;
    const Jet stretch = Jet(value_of(scale)) / scale;
    return chain(local, {shift, stretch, shape});
  }
}
template double StandardSum::operator()(const double&, const double&, const double&) const;
template Jet StandardSum::operator()(const Jet&, const Jet&, const Jet&) const;

}  // namespace yudo
