// Arithmetic on several doubles at once, in the vector types that GCC and Clang share. A Pack has
// two lanes (SSE2, NEON), except where src/targets/ compiles it with four (AVX2) or eight
// (AVX-512).
#ifndef YUDO_NUMERICS_PACK_H
#define YUDO_NUMERICS_PACK_H

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#ifndef YUDO_LANES
#define YUDO_LANES 2
#endif

namespace yudo {

constexpr std::size_t kLanes = YUDO_LANES;

template <class Element, std::size_t Count>
struct VectorOf {
  using Type [[gnu::vector_size(Count * sizeof(Element))]] = Element;
};
using Lanes = VectorOf<double, kLanes>::Type;
using Bits = VectorOf<std::uint64_t, kLanes>::Type;

template <class To>
To read_as(const void* from) {
  To to;
  std::memcpy(static_cast<void*>(&to), from, sizeof to);
  return to;
}

// Combines the lanes of a vector, half against half.
template <class Vector, class Combine>
auto fold(const Vector& x, Combine combine) {
  using Element = std::decay_t<decltype(x[0])>;
  constexpr std::size_t kHalf = sizeof x / sizeof(Element) / 2;
  if constexpr (kHalf == 1) {
    return combine(Element{x[0]}, Element{x[1]});
  } else {
    using Half = typename VectorOf<Element, kHalf>::Type;
    const auto* bytes = reinterpret_cast<const char*>(&x);
    return fold(combine(read_as<Half>(bytes), read_as<Half>(bytes + sizeof(Half))), combine);
  }
}
constexpr auto kPlus = [](auto a, auto b) { return a + b; };
constexpr auto kLesser = [](auto a, auto b) { return a < b ? a : b; };
constexpr auto kGreater = [](auto a, auto b) { return a > b ? a : b; };

// The result of a comparison in each lane.
#if YUDO_LANES == 8
using Flags = __mmask8;
#else
using Flags = decltype(Lanes{} < Lanes{});
#endif
struct Mask {
  Flags lanes;
};

// The operators here and in fixed_jet.h are not friends, which GCC would compile for the baseline.
inline Mask operator!(Mask a) { return {static_cast<Flags>(~a.lanes)}; }
inline Mask operator&&(Mask a, Mask b) { return {static_cast<Flags>(a.lanes & b.lanes)}; }
inline Mask operator||(Mask a, Mask b) { return {static_cast<Flags>(a.lanes | b.lanes)}; }
inline Mask operator!=(Mask a, Mask b) { return {static_cast<Flags>(a.lanes ^ b.lanes)}; }

struct Pack {
  Lanes lanes;

  Pack() = default;
  Pack(double x) : lanes(x - Lanes{}) {}
  explicit Pack(Lanes x) : lanes(x) {}
  explicit Pack(Bits x) : lanes(reinterpret_cast<Lanes>(x)) {}
  Bits bits() const { return reinterpret_cast<Bits>(lanes); }
};

inline Pack operator-(Pack a) { return Pack(-a.lanes); }
inline Pack operator+(Pack a, Pack b) { return Pack(a.lanes + b.lanes); }
inline Pack operator-(Pack a, Pack b) { return Pack(a.lanes - b.lanes); }
inline Pack operator*(Pack a, Pack b) { return Pack(a.lanes * b.lanes); }
inline Pack operator/(Pack a, Pack b) { return Pack(a.lanes / b.lanes); }
inline Pack& operator+=(Pack& a, Pack b) { return a = a + b; }
inline Pack& operator*=(Pack& a, Pack b) { return a = a * b; }
inline Pack abs(Pack a) { return Pack(a.bits() & (~std::uint64_t{0} >> 1U)); }
inline double sum_of(Pack a) { return fold(a.lanes, kPlus); }

// min() and max() give `b` if either is NaN.
#if YUDO_LANES == 8
inline bool any(Mask a) { return a.lanes != 0; }
inline Mask operator<(Pack a, Pack b) { return {_mm512_cmp_pd_mask(a.lanes, b.lanes, _CMP_LT_OQ)}; }
inline Mask operator<=(Pack a, Pack b) {
  return {_mm512_cmp_pd_mask(a.lanes, b.lanes, _CMP_LE_OQ)};
}
inline Mask operator==(Pack a, Pack b) {
  return {_mm512_cmp_pd_mask(a.lanes, b.lanes, _CMP_EQ_OQ)};
}
inline Pack min(Pack a, Pack b) { return Pack(_mm512_maskz_min_pd(0xff, a.lanes, b.lanes)); }
inline Pack max(Pack a, Pack b) { return Pack(_mm512_maskz_max_pd(0xff, a.lanes, b.lanes)); }
#else
inline bool any(Mask a) {
#if YUDO_LANES == 4
  return _mm256_movemask_pd(reinterpret_cast<Lanes>(a.lanes)) != 0;
#else
  return (a.lanes[0] | a.lanes[1]) != 0;
#endif
}
inline Mask operator<(Pack a, Pack b) { return {a.lanes < b.lanes}; }
inline Mask operator<=(Pack a, Pack b) { return {a.lanes <= b.lanes}; }
inline Mask operator==(Pack a, Pack b) { return {a.lanes == b.lanes}; }
inline Pack min(Pack a, Pack b) { return Pack(kLesser(a.lanes, b.lanes)); }
inline Pack max(Pack a, Pack b) { return Pack(kGreater(a.lanes, b.lanes)); }
#endif
inline Mask operator>(Pack a, Pack b) { return b < a; }
inline Mask operator>=(Pack a, Pack b) { return b <= a; }

// load_first() and store_first() touch only `count` values, which is below kLanes.
#if YUDO_LANES == 8
inline __mmask8 first_lanes(std::size_t count) { return static_cast<__mmask8>((1U << count) - 1); }
inline Pack load_first(const double* from, std::size_t count, Pack rest) {
  return Pack(_mm512_mask_loadu_pd(rest.lanes, first_lanes(count), from));
}
inline void store_first(double* to, std::size_t count, Pack x) {
  _mm512_mask_storeu_pd(to, first_lanes(count), x.lanes);
}
inline Pack select(Mask m, Pack a, Pack b) {
  return Pack(_mm512_mask_blend_pd(m.lanes, b.lanes, a.lanes));
}
inline Pack sqrt(Pack x) { return Pack(_mm512_maskz_sqrt_pd(0xff, x.lanes)); }
#else
inline Pack load_first(const double* from, std::size_t count, Pack rest) {
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane + 1 < kLanes; ++lane) {
    if (lane < count) rest.lanes[lane] = from[lane];
  }
  return rest;
}
inline void store_first(double* to, std::size_t count, Pack x) {
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane + 1 < kLanes; ++lane) {
    if (lane < count) to[lane] = x.lanes[lane];
  }
}
inline Pack select(Mask m, Pack a, Pack b) { return Pack(m.lanes < 0 ? a.lanes : b.lanes); }
inline Pack sqrt(Pack x) {
#if YUDO_LANES == 4
  return Pack(_mm256_sqrt_pd(x.lanes));
#else
  return Pack(Lanes{std::sqrt(x.lanes[0]), std::sqrt(x.lanes[1])});
#endif
}
#endif

inline Pack load(const double* from) { return Pack(read_as<Lanes>(from)); }
inline Pack load(const int* from) {
#if YUDO_LANES == 8
  return Pack(_mm512_maskz_cvtepi32_pd(0xff, read_as<__m256i>(from)));
#elif YUDO_LANES == 4
  return Pack(_mm256_cvtepi32_pd(read_as<__m128i>(from)));
#else
  return Pack(Lanes{static_cast<double>(from[0]), static_cast<double>(from[1])});
#endif
}

// The same where `left` values remain. Lanes past the end hold `rest`.
inline Pack load(const double* from, std::size_t left, Pack rest) {
  return left >= kLanes ? load(from) : load_first(from, left, rest);
}
inline void store(double* to, std::size_t left, Pack x) {
  if (left < kLanes) return store_first(to, left, x);
  std::memcpy(to, &x, sizeof x);
}

// a b + c, rounded once.
inline Pack fma(Pack a, Pack b, Pack c) {
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    c.lanes[lane] = __builtin_fma(a.lanes[lane], b.lanes[lane], c.lanes[lane]);
  return c;
}

// The same words for one double, so that a formula can be written once for both.
using std::abs;
using std::fma;
using std::max;
using std::min;
using std::sqrt;
inline bool any(bool condition) { return condition; }
inline double select(bool condition, double a, double b) { return condition ? a : b; }

}  // namespace yudo

#endif
