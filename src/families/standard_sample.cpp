#include "families/standard_sample.h"

#include "kernels/reduce.h"
#include "numerics/memory.h"

namespace yudo {

StandardSample::StandardSample(const Values& values, bool on_logs, Kernel kernel)
    : y_(values), kernel_(std::move(kernel)) {
  if (!on_logs) return;
  reference_ = values.summary.mean;
  logs_.reset(new double[values.count()]);
  prefer_huge_pages(logs_.get(), values.count() * sizeof(double));
  write_log_ratios(values, reference_, logs_.get());
  y_.x = Doubles(logs_.get(), values.count());
  summarise(y_);
}

StandardTotals StandardSample::means_at(double location, double scale, double shape,
                                        bool derivatives) const {
  constexpr double kLargestZ = 1e100;  // its cube is still a double
  const std::array<double, 3> standardisation = {location, 1 / scale, shape};
  for (const double end : {y_.summary.min, y_.summary.max}) {
    const double z = (end - location) * standardisation[1];
    if (!(std::abs(z) < kLargestZ && shape * z < kLargestZ && shape * z > -1)) return {{kNaN}};
  }
  StandardTotals means =
      add_blocks(y_, y_.count() >= kValuesWorthAThread, [&](const Values& block, std::size_t) {
        return kernel_(block, standardisation, derivatives);
      });
  for (double& mean : means.sum) mean /= y_.summary.weight;
  return means;
}

}  // namespace yudo
