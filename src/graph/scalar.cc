#include "graph/scalar.h"

#include <bit>
#include <cstring>

#include "core/convert.h"
#include "core/error.h"

namespace foothill::graph {
namespace {

// The vendor's conversion on the host has two rules that its casts have not.
template <class To, class From>
To ConvertScalar(From value) {
  if constexpr (IsComplex<From> && !IsComplex<To>) {
    return To{};
  } else if constexpr (std::same_as<To, Bool> && (std::floating_point<From> || IsSmallFloat<From>)) {
    using Precision = std::conditional_t<std::same_as<From, double>, double, float>;
    return {std::abs(Convert<double>(value)) >= std::numeric_limits<Precision>::epsilon()};
  } else {
    return Convert<To>(value);
  }
}

}  // namespace

Scalar Scalar::Of(double constant) {
  return {{"a constant"}, DType::kF64, std::bit_cast<ElementBytes>(std::array<double, 2>{constant})};
}

ElementBytes Scalar::As(DType to) const {
  if (to == dtype) return bytes;
  ElementBytes result{};
  // The encoding of hifloat8 is not known, but zero bits are zero.
  if (to == DType::kHiF8 && bytes == result) return result;
  FH_CHECK(to != DType::kHiF8 && dtype != DType::kHiF8, Lacking(ACLNN_ERR_INNER_NULLPTR),
           "conversions of hifloat8: {} is {} but the tensor is {}", name, dtype, to);
  WithElementType(dtype, [&](auto value) {
    std::memcpy(&value, bytes.data(), sizeof(value));
    WithElementType(to, [&]<class To>(To) {
      const To converted = ConvertScalar<To>(value);
      std::memcpy(result.data(), &converted, sizeof(To));
    });
  });
  return result;
}

double Scalar::Real() const { return std::bit_cast<std::array<double, 2>>(As(DType::kF64))[0]; }

}  // namespace foothill::graph
