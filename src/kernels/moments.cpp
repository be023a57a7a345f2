#include "kernels/moments.h"

#include <algorithm>
#include <cstddef>
#include <memory>

#include "kernels/cross_product.h"
#include "kernels/reduce.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

constexpr std::size_t kRows = CrossProduct::kRows;
// Each task has its own sums, which are added in order: any number of threads gives the same bits.
constexpr std::size_t kMostTasks = 16;
constexpr std::size_t kProductsWorthAThread = 4000000;
constexpr std::size_t kCacheLine = 64;

}  // namespace

// The scatter is that within blocks of rows plus that of the blocks' means, which are in turn the
// rows of a smaller weighted matrix. No large squares are ever subtracted.
RowMoments moments_of_rows(Doubles x, std::size_t columns, Doubles weights) {
  const std::size_t rows = x.size() / columns;
  const std::size_t blocks = (rows + kRows - 1) / kRows;
  const std::size_t side = CrossProduct::padded(columns);
  const auto heaviest =
      static_cast<std::size_t>(std::max_element(weights.begin(), weights.end()) - weights.begin());
  std::vector<double> reference(columns);
  for (std::size_t j = 0; j < columns; ++j) reference[j] = x[j * rows + heaviest];

  std::vector<double> block_means(blocks * columns);
  std::vector<double> block_weights(blocks);
  const std::size_t tasks = std::clamp<std::size_t>(blocks / 16, 1, kMostTasks);
  std::vector<std::vector<double>> products(tasks);
  parallel_for(tasks, x.size() * columns > kProductsWorthAThread, [&](std::size_t task) {
    std::vector<double> storage(side * CrossProduct::kPitch + kCacheLine);
    void* scratch = storage.data();
    std::size_t space = storage.size() * sizeof(double);
    std::align(kCacheLine, side * CrossProduct::kPitch * sizeof(double), scratch, space);
    std::vector<double> means(columns);
    products[task].resize(side * side);
    for (std::size_t b = task * blocks / tasks; b < (task + 1) * blocks / tasks; ++b) {
      check_interrupt();
      const std::size_t first = b * kRows;
      const CrossProduct kernel{columns,
                                rows,
                                reference.data(),
                                static_cast<double*>(scratch),
                                means.data(),
                                first + 2 * kRows <= rows,
                                products[task].data()};
      const Values block = Values{x, weights}.stretch(first, std::min(kRows, rows - first));
      block_weights[b] = run(kernel, block).sum[0];
      for (std::size_t j = 0; j < columns; ++j) block_means[j * blocks + b] = means[j];
    }
  });

  RowMoments moments = blocks > 1 ? moments_of_rows(block_means, columns, block_weights)
                                  : RowMoments{block_weights[0], block_means,
                                               std::vector<double>(columns * columns)};
  for (std::size_t j = 0; j < columns; ++j) {
    moments.mean[j] += reference[j];
    for (std::size_t i = j; i < columns; ++i) {
      double within = 0;
      for (const std::vector<double>& part : products) within += part[j * side + i];
      moments.covariance[i * columns + j] = moments.covariance[j * columns + i] +=
          within / moments.weight;
    }
  }
  return moments;
}

}  // namespace yudo
