#include "likelihood/checksum.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace yudo {
namespace {

// One round of SplitMix64's output function (Steele, Lea and Flood 2014), which is one to one.
std::uint64_t mixed(std::uint64_t hash, std::uint64_t bits) {
  const std::uint64_t both = hash ^ bits;
  return (both ^ (both >> 30U)) * 0xbf58476d1ce4e5b9U;
}

std::uint64_t bits_of(double x) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &x, sizeof bits);
  return bits;
}

constexpr std::uint64_t kFirstHash = 0x9e3779b97f4a7c15U;

double low_bits(std::uint64_t hash) {
  return static_cast<double>(hash & ((std::uint64_t{1} << 52U) - 1));
}

std::uint64_t finished(std::uint64_t hash) { return mixed(mixed(hash, 0), 0) >> 12U; }

}  // namespace

double checksum(const std::vector<Column>& columns, std::size_t rows) {
  std::array<std::uint64_t, 1024> hashes{};
  std::uint64_t sum = 0;
  for (std::size_t first = 0; first < rows; first += hashes.size()) {
    const std::size_t count = std::min(hashes.size(), rows - first);
    hashes.fill(kFirstHash);
    const auto take = [&](auto value_at) {
      for (std::size_t i = 0; i < count; ++i) hashes[i] = mixed(hashes[i], bits_of(value_at(i)));
    };
    for (const Column column : columns) {
      if (column.size() == rows && column.reals() != nullptr) {
        take([values = column.reals() + first](std::size_t i) { return values[i]; });
      } else {
        take([=](std::size_t i) { return column[column.size() == rows ? first + i : 0]; });
      }
    }
    for (std::size_t i = 0; i < count; ++i) sum += finished(hashes[i]);
  }
  return low_bits(sum);
}

double checksum(std::string_view text) {
  std::uint64_t hash = kFirstHash;
  for (const char letter : text) hash = mixed(hash, static_cast<unsigned char>(letter));
  return low_bits(finished(hash));
}

}  // namespace yudo
