// What the kernels need and Highway 1.0 lacks: exact-length loads and stores, and a whole-vector byte
// permute. Like every -inl.h, it is included once for each target.
#if defined(FOOTHILL_CPU_KERNELS_SIMD_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_KERNELS_SIMD_INL_H_
#undef FOOTHILL_CPU_KERNELS_SIMD_INL_H_
#else
#define FOOTHILL_CPU_KERNELS_SIMD_INL_H_
#endif

#include <hwy/highway.h>

#include "cpu/kernels/kernels.h"

#undef FH_AVX512
#undef FH_VBMI
#define FH_AVX512 (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)
#define FH_VBMI (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL)

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr int64_t kVector = HWY_MAX_BYTES;
inline constexpr int64_t kShuffle = FH_VBMI ? 64 : 16;

template <int64_t kSize>
using BytesTag = hn::CappedTag<uint8_t, kSize>;
template <int64_t kSize>
using Bytes = hn::Vec<BytesTag<kSize>>;

// Calls visit with a zero of the unsigned type that is `width` bytes wide: 1, 2, 4 or 8.
template <class Visit>
HWY_INLINE void WithLane(int64_t width, Visit visit) {
  if (width == 1) return visit(uint8_t{});
  if (width == 2) return visit(uint16_t{});
  if (width == 4) return visit(uint32_t{});
  visit(uint64_t{});
}

template <int64_t kSize>
HWY_INLINE Bytes<kSize> LoadBytes(const Byte* from) {
  return hn::LoadU(BytesTag<kSize>(), from);
}

template <class V>
HWY_INLINE void StoreBytes(V bytes, Byte* to) {
  hn::StoreU(bytes, hn::DFromV<V>(), to);
}

template <int64_t kSize>
HWY_INLINE void CopyExactly(const Byte* from, Byte* to) {
  if constexpr (kSize < 16) {
    std::memcpy(to, from, kSize);
  } else {
    for (int64_t i = 0; i < kSize; i += kVector) StoreBytes(LoadBytes<kSize>(from + i), to + i);
  }
}

// From kSize to twice kSize bytes, as two moves that overlap.
template <int64_t kSize>
HWY_INLINE void CopyEnds(const Byte* from, Byte* to, int64_t bytes) {
  CopyExactly<kSize>(from, to);
  CopyExactly<kSize>(from + bytes - kSize, to + bytes - kSize);
}

#if FH_AVX512
HWY_INLINE uint64_t FirstBits(int64_t count) { return _bzhi_u64(~uint64_t{0}, static_cast<uint32_t>(count)); }
#endif

// From 1 to kVector bytes.
HWY_INLINE void CopyShort(const Byte* from, Byte* to, int64_t bytes) {
#if FH_AVX512
  _mm512_mask_storeu_epi8(to, FirstBits(bytes), _mm512_maskz_loadu_epi8(FirstBits(bytes), from));
#else
  if (bytes >= 16) return CopyEnds<16>(from, to, bytes);
  if (bytes >= 8) return CopyEnds<8>(from, to, bytes);
  if (bytes >= 4) return CopyEnds<4>(from, to, bytes);
  if (bytes >= 2) return CopyEnds<2>(from, to, bytes);
  *to = *from;
#endif
}

// The bytes from `to` to the next vector boundary.
HWY_INLINE int64_t ToBoundary(const Byte* to) { return -reinterpret_cast<intptr_t>(to) & (kVector - 1); }

// At least kVector bytes. The first and last vectors overlap their neighbours, so all the rest are aligned.
HWY_INLINE void CopyLong(const Byte* from, Byte* to, int64_t bytes) {
  CopyExactly<kVector>(from, to);
  int64_t i = ToBoundary(to + 1) + 1;
  for (; i + 2 * kVector < bytes; i += 2 * kVector) CopyExactly<2 * kVector>(from + i, to + i);
  if (i + kVector < bytes) CopyExactly<kVector>(from + i, to + i);
  CopyExactly<kVector>(from + bytes - kVector, to + bytes - kVector);
}

HWY_INLINE void CopyBytes(const Byte* from, Byte* to, int64_t bytes) {
  if (bytes <= kVector) return CopyShort(from, to, bytes);
  CopyLong(from, to, bytes);
}

// The first `bytes` of a vector, at least 1.
template <class V>
HWY_INLINE void StoreFirst(V vector, Byte* to, int64_t bytes) {
#if FH_AVX512
  if constexpr (sizeof(V) == 64) {
    _mm512_mask_storeu_epi8(to, FirstBits(bytes), vector.raw);
  } else {
    _mm_mask_storeu_epi8(to, static_cast<uint16_t>(FirstBits(bytes)), vector.raw);
  }
#else
  HWY_ALIGN std::array<Byte, kVector> spilled;
  StoreBytes(vector, spilled.data());
  CopyShort(spilled.data(), to, bytes);
#endif
}

HWY_INLINE Bytes<kShuffle> Permute(Bytes<kShuffle> bytes, Bytes<kShuffle> indices) {
#if FH_VBMI
  return {_mm512_permutexvar_epi8(indices.raw, bytes.raw)};
#else
  return hn::TableLookupBytes(bytes, indices);
#endif
}

// A vector full of the element at `from`.
template <int64_t kWidth>
HWY_INLINE Bytes<kVector> Splat(const Byte* from) {
  const BytesTag<kVector> d;
  if constexpr (kWidth == 16) {
    return hn::LoadDup128(d, from);
  } else {
    hwy::UnsignedFromSize<kWidth> element;
    std::memcpy(&element, from, kWidth);
    return hn::BitCast(d, hn::Set(hn::Repartition<decltype(element), decltype(d)>(), element));
  }
}

// Fills `bytes`, a multiple of kWidth, from a vector of one element. Stores that overlap start on an element,
// so they agree.
template <int64_t kWidth, class V>
HWY_INLINE void FillBytes(V splat, Byte* to, int64_t bytes) {
  constexpr int64_t kSize = hn::MaxLanes(hn::DFromV<V>());
  if (bytes >= kSize) {
    StoreBytes(splat, to);
    if constexpr (kSize == kVector) {
      const int64_t first = (ToBoundary(to + kWidth) & -kWidth) + kWidth;
      for (int64_t i = first; i + kSize < bytes; i += kSize) StoreBytes(splat, to + i);
    }
    StoreBytes(splat, to + bytes - kSize);
  } else if constexpr (FH_AVX512) {
    StoreFirst(splat, to, bytes);
  } else if constexpr (kSize > kWidth) {
    FillBytes<kWidth>(hn::LowerHalf(BytesTag<kSize / 2>(), splat), to, bytes);
  }
}

}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
