// A plain loop for each pair of types. The compiler vectorizes those that it can.
#include "core/convert.h"

#include "cpu/kernels/kernels.h"

namespace foothill::cpu {
namespace {

template <class To, class From>
void ConvertArray(const Byte* __restrict from, Byte* __restrict to, int64_t count) {
  for (int64_t i = 0; i < count; ++i) {
    From value;
    std::memcpy(&value, from + i * sizeof(From), sizeof(From));
    const To result = Convert<To>(value);
    std::memcpy(to + i * sizeof(To), &result, sizeof(To));
  }
}

}  // namespace

Converter FindConverter(DType from, DType to) {
  if (const Converter vectorized = FindHalfConverter(from, to)) return vectorized;
  return WithElementType(from, [to]<class From>(From) {
    return WithElementType(to, []<class To>(To) -> Converter { return &ConvertArray<To, From>; });
  });
}

}  // namespace foothill::cpu
