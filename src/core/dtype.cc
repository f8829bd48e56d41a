#include "core/dtype.h"

#include <algorithm>
#include <vector>

namespace foothill {

std::optional<DType> ToDType(aclDataType code) {
  static constexpr auto kByCode = [] {
    std::array<std::optional<DType>, 64> by_code;
    for (size_t i = 0; i < kDTypes.size(); ++i)
      by_code.at(kDTypes[i].code) = std::optional(static_cast<DType>(i));
    return by_code;
  }();
  return static_cast<uint32_t>(code) < kByCode.size() ? kByCode[code] : std::nullopt;
}

std::optional<DType> Promote(DType a, DType b) {
  using enum DType;
  constexpr DTypeSet kFloat8 = {kHiF8, kE5M2, kE4M3, kE8M0};
  constexpr DTypeSet kWideUnsigned = {kU16, kU32, kU64};
  if (a == b) return a;
  if (kFloat8.contains(a) || kFloat8.contains(b)) return kF32;
  if (kWideUnsigned.contains(a) && (b == kC64 || b == kC128)) return a == kU64 ? kC128 : b;
  if (kWideUnsigned.contains(a) || kWideUnsigned.contains(b)) return std::nullopt;

  // The higher type wins, unless it cannot hold the lower one.
  const auto [low, high] = std::minmax(a, b);
  if (low == kU8 && high == kI8) return kI16;
  if (low == kF16 && high == kBF16) return kF32;
  if (low == kF64) return kC128;
  if (high == kC32 && low > kF16) return kC64;
  return high;
}

std::string ToString(DTypeSet set) {
  std::vector<std::string_view> names;
  for (size_t i = 0; i < kDTypes.size(); ++i) {
    if (set.contains(static_cast<DType>(i))) names.push_back(kDTypes[i].name);
  }
  return Joined(names, ", ");
}

}  // namespace foothill
