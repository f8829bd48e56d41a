// What the kernels need and Highway 1.0 lacks: exact-length copies, and a whole-vector byte permute.
// Like every -inl.h, it is compiled once for each target. Only those that others include need this guard.
#if defined(FOOTHILL_CPU_KERNELS_SIMD_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_KERNELS_SIMD_INL_H_
#undef FOOTHILL_CPU_KERNELS_SIMD_INL_H_
#else
#define FOOTHILL_CPU_KERNELS_SIMD_INL_H_
#endif

#include <hwy/highway.h>

#include "backends/cpu/kernels/kernels.h"
#include "core/integers.h"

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

// Not std::array, whose constructor is compiled for no target and so cannot make a NEON vector.
template <class Vector, size_t kCount>
using Vectors = Vector[kCount];  // NOLINT(modernize-avoid-c-arrays)

// Calls visit with a zero of the unsigned type that is `width` bytes wide: 1, 2, 4 or 8.
template <class Visit>
HWY_INLINE void WithLane(int64_t width, Visit visit) {
  if (width == 1) return visit(uint8_t{});
  if (width == 2) return visit(uint16_t{});
  if (width == 4) return visit(uint32_t{});
  visit(uint64_t{});
}

// The loops take copies of their bounds, which a store of bytes could otherwise be thought to change.
template <class Visit>
HWY_INLINE void ForEachRow(const Byte* from, Byte* to, const Loop rows, Visit visit) {
#pragma GCC unroll 4
  for (int64_t r = 0; r < rows.count; ++r) visit(from + r * rows.from_step, to + r * rows.to_step);
}

template <class Visit>
HWY_INLINE void ForEachCell(const Block block, Visit visit) {
  for (int64_t r = 0; r < block.rows.count; ++r)
    ForEachRow(block.from + r * block.rows.from_step, block.to + r * block.rows.to_step, block.columns,
               visit);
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

// AddressSanitizer checks each lane under a mask, so inlining such a move everywhere takes minutes to
// compile.
#if HWY_IS_ASAN
#define FH_INLINE_MASKED inline HWY_NOINLINE
#else
#define FH_INLINE_MASKED HWY_INLINE
#endif

#if FH_AVX512
HWY_INLINE uint64_t FirstBits(int64_t count) { return _bzhi_u64(~uint64_t{0}, static_cast<uint32_t>(count)); }
#endif

// From 1 to kVector bytes.
FH_INLINE_MASKED void CopyShort(const Byte* from, Byte* to, int64_t bytes) {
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

// From 1 to kVector bytes, and then zeros.
FH_INLINE_MASKED Bytes<kVector> LoadShort(const Byte* from, int64_t bytes) {
#if FH_AVX512
  return {_mm512_maskz_loadu_epi8(FirstBits(bytes), from)};
#else
  std::array<Byte, kVector> padded{};
  CopyShort(from, padded.data(), bytes);
  return LoadBytes<kVector>(padded.data());
#endif
}

// The bytes from `to` to the next vector boundary.
HWY_INLINE int64_t ToBoundary(const Byte* to) { return -reinterpret_cast<intptr_t>(to) & (kVector - 1); }

HWY_INLINE int64_t ToLine(const Byte* to) { return -reinterpret_cast<intptr_t>(to) & (kCacheLine - 1); }

// Past the cache, to the start of a line.
HWY_INLINE void StreamLine(const Byte* from, Byte* to) {
  for (int64_t i = 0; i < kCacheLine; i += kVector)
    hn::Stream(LoadBytes<kVector>(from + i), BytesTag<kVector>(), to + i);
}

// At least kVector bytes. The first and last vectors overlap their neighbours, so all the rest are aligned.
HWY_INLINE void CopyLong(const Byte* from, Byte* to, int64_t bytes) {
  CopyExactly<kVector>(from, to);
  int64_t i = ToBoundary(to + 1) + 1;
  for (; i + 4 * kVector < bytes; i += 4 * kVector) CopyExactly<4 * kVector>(from + i, to + i);
  if (i + 2 * kVector < bytes) {
    CopyExactly<2 * kVector>(from + i, to + i);
    i += 2 * kVector;
  }
  if (i + kVector < bytes) CopyExactly<kVector>(from + i, to + i);
  CopyExactly<kVector>(from + bytes - kVector, to + bytes - kVector);
}

HWY_INLINE void CopyBytes(const Byte* from, Byte* to, int64_t bytes) {
  if (bytes <= kVector) return CopyShort(from, to, bytes);
  CopyLong(from, to, bytes);
}

// Calls visit(copy), where copy(from, to) suits the size class of `run`. So a loop in `visit` has no branch
// for it.
template <int64_t kSize = 1, class Visit>
HWY_INLINE void WithCopy(int64_t run, Visit visit) {
  if constexpr (kSize > 64) {
    visit([run](const Byte* from, Byte* to) HWY_ATTR { CopyLong(from, to, run); });
  } else if (run > 2 * kSize - (kSize < 64 ? 1 : 0)) {
    WithCopy<2 * kSize>(run, visit);
  } else if (run == kSize) {
    visit([](const Byte* from, Byte* to) HWY_ATTR { CopyExactly<kSize>(from, to); });
  } else {
    visit([run](const Byte* from, Byte* to) HWY_ATTR { CopyEnds<kSize>(from, to, run); });
  }
}

HWY_INLINE Bytes<kShuffle> Permute(Bytes<kShuffle> bytes, Bytes<kShuffle> indices) {
#if FH_VBMI
  return {_mm512_permutexvar_epi8(indices.raw, bytes.raw)};
#else
  return hn::TableLookupBytes(bytes, indices);
#endif
}

// At least kVector bytes from a vector of one element. Stores that overlap start on an element, so they
// agree.
template <int64_t kWidth>
HWY_INLINE void FillLong(Bytes<kVector> splat, Byte* to, int64_t bytes) {
  StoreBytes(splat, to);
  int64_t i = (ToBoundary(to + kWidth) & -kWidth) + kWidth;
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
  // This instruction is slow to start, but then takes cache lines without reading them. In the shared cache
  // that is twice as fast. memset uses it too, but only for a pattern of one byte.
  if (kWidth <= 8 && HWY_UNLIKELY(bytes >= 16 * kKiB)) {
    Byte* end = to + i;
    int64_t words = (bytes - i) / 8;
    const uint64_t word = hn::GetLane(hn::BitCast(hn::ScalableTag<uint64_t>(), splat));
    asm volatile("rep stosq" : "+D"(end), "+c"(words) : "a"(word) : "memory");
    i = end - to;
  }
#endif
  for (; i + 4 * kVector < bytes; i += 4 * kVector) {
    for (int64_t j = 0; j < 4 * kVector; j += kVector) StoreBytes(splat, to + i + j);
  }
  for (; i + kVector < bytes; i += kVector) StoreBytes(splat, to + i);
  StoreBytes(splat, to + bytes - kVector);
}

}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
