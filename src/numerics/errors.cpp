#include "numerics/errors.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace yudo {

std::string to_text(double value) {
  if (std::isnan(value)) return "NA";
  if (std::isinf(value)) return value > 0 ? "Inf" : "-Inf";
  std::array<char, 32> text{};
  // 15 digits would show 3.0000000000000004 as 3, in a message that says it is not whole.
  const bool nearly_whole = std::abs(value - std::round(value)) < 1e-14 * std::abs(value);
  const int digits = nearly_whole && std::abs(value) < 1e16 ? 17 : 15;
  const int length = std::snprintf(text.data(), text.size(), "%.*g", digits, value);
  return {text.data(), static_cast<std::size_t>(length)};
}

}  // namespace yudo
