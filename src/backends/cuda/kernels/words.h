// How kernels read and write memory.
#pragma once

#include <array>
#include <bit>

#include "backends/cuda/kernels/kernel.h"
#include "plan/step.h"

namespace foothill::cuda {

// Neighbouring values that one instruction moves, if they are 16 bytes at most.
template <class T, size_t kCount>
struct alignas(std::min<size_t>(sizeof(T) * kCount, 16)) Vector {
  std::array<T, kCount> items;
};

using Word128 = Vector<uint64_t, 2>;

// Calls visit with a zero of the type that is `bytes` wide.
template <class Widest = Word128, class Visit>
FH_DEVICE void WithWord(int bytes, Visit visit) {
  if (bytes == 4) return visit(uint32_t{});
  if (bytes == 2) return visit(uint16_t{});
  if (bytes == 1) return visit(uint8_t{});
  if (bytes == 8 || sizeof(Widest) == 8) return visit(uint64_t{});
  visit(Widest{});
}

FH_DEVICE bool IsAligned(const void* address, size_t bytes) {
  return reinterpret_cast<uintptr_t>(address) % bytes == 0;
}

template <class T>
using BytesOf = Vector<Byte, sizeof(T)>;

// A GPU faults on an access that is not aligned to its size, and a tensor's data need not be.
template <class T>
FH_DEVICE T LoadValue(const Byte* from) {
  BytesOf<T> bytes;
  if (IsAligned(from, sizeof(T)))
    return std::bit_cast<T>(BytesOf<T>(*reinterpret_cast<const BytesOf<T>*>(from)));
  FH_UNROLL
  for (size_t i = 0; i < sizeof(T); ++i) bytes.items[i] = from[i];
  return std::bit_cast<T>(bytes);
}

template <class T>
FH_DEVICE void StoreValue(T value, Byte* to) {
  const auto bytes = std::bit_cast<BytesOf<T>>(value);
  if (IsAligned(to, sizeof(T))) return void(*reinterpret_cast<BytesOf<T>*>(to) = bytes);
  FH_UNROLL
  for (size_t i = 0; i < sizeof(T); ++i) to[i] = bytes.items[i];
}

// A strided array of int32 or int64.
struct Integers {
  FH_DEVICE int64_t operator[](int64_t i) const {
    return width == 4 ? LoadValue<int32_t>(data + i * step) : LoadValue<int64_t>(data + i * step);
  }

  const Byte* data;
  int64_t step;
  int64_t width;
};

}  // namespace foothill::cuda
