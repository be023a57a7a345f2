// Shows whether rows have changed. A database may give the same rows in another order, so the
// checksum is a sum over the rows, and that of all the chunks is the sum of theirs.
#ifndef YUDO_LIKELIHOOD_CHECKSUM_H
#define YUDO_LIKELIHOOD_CHECKSUM_H

#include <string_view>
#include <vector>

#include "kernels/values.h"

namespace yudo {

// A whole number modulo 2^52. Each column has one value for all the rows, or one for each.
double checksum(const std::vector<Column>& columns, std::size_t rows);

// A number that stands for a text in such a column. It is the same on every system.
double checksum(std::string_view text);

}  // namespace yudo

#endif
