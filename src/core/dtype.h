// The element types that Foothill moves: those of one byte or more.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/error.h"

namespace foothill {

// Within a kind, narrow types come first. Promote relies on it.
enum class DType : uint8_t {
  kBool,
  kU8,
  kU16,
  kU32,
  kU64,
  kI8,
  kI16,
  kI32,
  kI64,
  kHiF8,
  kE5M2,
  kE4M3,
  kE8M0,
  kF16,
  kBF16,
  kF32,
  kF64,
  kC32,
  kC64,
  kC128,
};

enum class Kind : uint8_t { kBool, kInteger, kFloat, kComplex };

struct DTypeInfo {
  aclDataType code;
  std::string_view name;
  int width;
  Kind kind;
};

inline constexpr std::array<DTypeInfo, 20> kDTypes = {{
    {ACL_BOOL, "bool", 1, Kind::kBool},
    {ACL_UINT8, "uint8", 1, Kind::kInteger},
    {ACL_UINT16, "uint16", 2, Kind::kInteger},
    {ACL_UINT32, "uint32", 4, Kind::kInteger},
    {ACL_UINT64, "uint64", 8, Kind::kInteger},
    {ACL_INT8, "int8", 1, Kind::kInteger},
    {ACL_INT16, "int16", 2, Kind::kInteger},
    {ACL_INT32, "int32", 4, Kind::kInteger},
    {ACL_INT64, "int64", 8, Kind::kInteger},
    {ACL_HIFLOAT8, "hifloat8", 1, Kind::kFloat},
    {ACL_FLOAT8_E5M2, "float8_e5m2", 1, Kind::kFloat},
    {ACL_FLOAT8_E4M3FN, "float8_e4m3fn", 1, Kind::kFloat},
    {ACL_FLOAT8_E8M0, "float8_e8m0", 1, Kind::kFloat},
    {ACL_FLOAT16, "float16", 2, Kind::kFloat},
    {ACL_BF16, "bfloat16", 2, Kind::kFloat},
    {ACL_FLOAT, "float32", 4, Kind::kFloat},
    {ACL_DOUBLE, "float64", 8, Kind::kFloat},
    {ACL_COMPLEX32, "complex32", 4, Kind::kComplex},
    {ACL_COMPLEX64, "complex64", 8, Kind::kComplex},
    {ACL_COMPLEX128, "complex128", 16, Kind::kComplex},
}};

inline constexpr int kMaxWidth = 16;
using ElementBytes = std::array<uint8_t, kMaxWidth>;

constexpr const DTypeInfo& Info(DType dtype) { return kDTypes[static_cast<size_t>(dtype)]; }
constexpr int64_t Width(DType dtype) { return Info(dtype).width; }

// Nothing for an unknown code, or for a type that is narrower than a byte.
std::optional<DType> ToDType(aclDataType code);

// The type in which `a` and `b` are combined, if there is one. It is not symmetric.
std::optional<DType> Promote(DType a, DType b);

// Whether a result of type `from` may go into an output of type `to`. Only their kinds matter.
constexpr bool CanStore(DType from, DType to) { return Info(from).kind <= Info(to).kind; }

class DTypeSet {
 public:
  constexpr DTypeSet() = default;
  constexpr DTypeSet(std::initializer_list<DType> dtypes) {
    for (const DType dtype : dtypes) bits_ |= Bit(dtype);
  }
  static constexpr DTypeSet All() { return FromBits((1U << kDTypes.size()) - 1); }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool contains(DType dtype) const { return (bits_ & Bit(dtype)) != 0; }
  constexpr DTypeSet operator+(DTypeSet other) const { return FromBits(bits_ | other.bits_); }
  constexpr DTypeSet operator-(DTypeSet other) const { return FromBits(bits_ & ~other.bits_); }
  constexpr bool operator==(const DTypeSet&) const = default;

 private:
  static constexpr uint32_t Bit(DType dtype) { return 1U << static_cast<unsigned>(dtype); }
  static constexpr DTypeSet FromBits(uint32_t bits) {
    DTypeSet set;
    set.bits_ = bits;
    return set;
  }

  uint32_t bits_ = 0;
};

// The names of the members, with commas between them.
std::string ToString(DTypeSet set);

}  // namespace foothill

template <>
struct fmt::formatter<foothill::DType> : foothill::PlainFormatter {
  static auto format(foothill::DType dtype, format_context& context) {
    return Write(foothill::Info(dtype).name, context);
  }
};
