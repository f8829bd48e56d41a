#include "support/numbers.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace foothill::test {
namespace {

using Real = long double;
using Wide = __int128;

struct FloatFormat {
  int exponent_bits;
  int fraction_bits;
  bool has_infinity = true;

  int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  uint64_t sign() const { return uint64_t{1} << (exponent_bits + fraction_bits); }
  uint64_t first_special() const {
    return has_infinity ? sign() - (uint64_t{1} << fraction_bits) : sign() - 1;
  }

  // The value of a pattern with no sign, as if every pattern were finite.
  Real Magnitude(uint64_t bits) const {
    const auto exponent = static_cast<int>(bits >> fraction_bits);
    const uint64_t one = uint64_t{1} << fraction_bits;
    return std::ldexp(static_cast<Real>(bits % one + (exponent > 0 ? one : 0)),
                      std::max(exponent, 1) - bias() - fraction_bits);
  }

  Real Decode(uint64_t bits) const {
    const uint64_t size = bits % sign();
    const Real special = has_infinity && size == first_special() ? INFINITY : NAN;
    return std::copysign(size < first_special() ? Magnitude(size) : special, bits >= sign() ? -1.0L : 1.0L);
  }

  // Patterns are in the order of their values, so a binary search finds the two neighbours.
  uint64_t Encode(Real value) const {
    if (std::isnan(value)) return sign() - 1;
    const Real size = std::abs(value);
    uint64_t low = 0;
    uint64_t high = first_special();
    while (high - low > 1) (Magnitude((low + high) / 2) <= size ? low : high) = (low + high) / 2;
    const Real middle = (Magnitude(low) + Magnitude(high)) / 2;
    const uint64_t nearest = size < middle || (size == middle && low % 2 == 0) ? low : high;
    return nearest + (std::signbit(value) ? sign() : 0);
  }
};

const std::map<aclDataType, FloatFormat> kFloats = {
    {ACL_FLOAT8_E5M2, {5, 2}}, {ACL_FLOAT8_E4M3FN, {4, 3, false}},
    {ACL_FLOAT16, {5, 10}},    {ACL_BF16, {8, 7}},
    {ACL_FLOAT, {8, 23}},      {ACL_DOUBLE, {11, 52}}};
const std::map<aclDataType, aclDataType> kComplexParts = {
    {ACL_COMPLEX32, ACL_FLOAT16}, {ACL_COMPLEX64, ACL_FLOAT}, {ACL_COMPLEX128, ACL_DOUBLE}};

bool IsSigned(aclDataType t) { return t == ACL_INT8 || t == ACL_INT16 || t == ACL_INT32 || t == ACL_INT64; }
bool IsFloating(aclDataType t) {
  return kFloats.contains(t) || kComplexParts.contains(t) || t == ACL_FLOAT8_E8M0;
}
int BitsOf(aclDataType t) { return 8 * static_cast<int>(aclDataTypeSize(t)); }

Real DecodeReal(aclDataType dtype, const uint8_t* bytes) {
  uint64_t bits = 0;
  std::memcpy(&bits, bytes, aclDataTypeSize(dtype));
  if (kFloats.contains(dtype)) return kFloats.at(dtype).Decode(bits);
  if (dtype == ACL_BOOL) return bits != 0 ? 1 : 0;
  if (dtype == ACL_FLOAT8_E8M0) return bits == 255 ? NAN : std::ldexp(1.0L, static_cast<int>(bits) - 127);
  const bool negative = IsSigned(dtype) && bits >> (BitsOf(dtype) - 1) != 0;
  return static_cast<Real>(bits) - (negative ? std::ldexp(1.0L, BitsOf(dtype)) : 0);
}

uint64_t FloatToInteger(Real value, aclDataType to) {
  const aclDataType via = BitsOf(to) >= 32 ? to : to == ACL_UINT8 ? ACL_INT64 : ACL_INT32;
  const Real range = std::ldexp(1.0L, BitsOf(via));
  const Real least = IsSigned(via) ? -range / 2 : 0;
  return std::isnan(value) ? 0 : static_cast<Wide>(std::clamp(std::trunc(value), least, least + range - 1));
}

uint64_t ToPowerOfTwo(Real value) {
  if (std::isnan(value)) return 255;
  int bits = 0;
  while (bits < 255 && std::abs(value) >= std::ldexp(1.5L, bits - 127)) ++bits;
  return bits;
}

void AppendReal(Real value, aclDataType from, aclDataType to, Bytes& out) {
  // Integers reach the small floats through float32, and so does float64 the 16-bit ones.
  if (IsFloating(to) && (BitsOf(to) == 16 || (BitsOf(to) == 8 && !IsFloating(from))))
    value = static_cast<float>(value);
  const uint64_t bits = kFloats.contains(to)    ? kFloats.at(to).Encode(value)
                        : to == ACL_FLOAT8_E8M0 ? ToPowerOfTwo(value)
                        : IsFloating(from)      ? FloatToInteger(value, to)
                                                : static_cast<uint64_t>(static_cast<Wide>(value));
  for (int shift = 0; shift < BitsOf(to); shift += 8) out.push_back(static_cast<uint8_t>(bits >> shift));
}

}  // namespace

bool IsInexact(aclDataType dtype) { return IsFloating(dtype); }

Number Decode(aclDataType dtype, const uint8_t* bytes) {
  if (!kComplexParts.contains(dtype)) return {DecodeReal(dtype, bytes), 0};
  const aclDataType part = kComplexParts.at(dtype);
  return {DecodeReal(part, bytes), DecodeReal(part, bytes + aclDataTypeSize(part))};
}

Bytes Converted(aclDataType from, const uint8_t* bytes, aclDataType to) {
  if (from == to) return {bytes, bytes + aclDataTypeSize(to)};
  const Number value = Decode(from, bytes);
  if (to == ACL_BOOL) return {static_cast<uint8_t>(value.real != 0 || value.imaginary != 0)};
  Bytes out;
  const bool complex = kComplexParts.contains(to);
  AppendReal(value.real, from, complex ? kComplexParts.at(to) : to, out);
  if (complex) AppendReal(value.imaginary, from, kComplexParts.at(to), out);
  return out;
}

Bytes ConvertedScalar(aclDataType from, const uint8_t* bytes, aclDataType to) {
  const bool zero_only = to == ACL_HIFLOAT8 && from != to;
  if (zero_only || (kComplexParts.contains(from) && !kComplexParts.contains(to)))
    return Bytes(aclDataTypeSize(to));
  if (to != ACL_BOOL || !IsFloating(from)) return Converted(from, bytes, to);
  return {std::abs(Decode(from, bytes).real) >= std::ldexp(1.0L, from == ACL_DOUBLE ? -52 : -23)};
}

void RemoveNans(const Tensor& tensor) {
  ForEachIndex(tensor.shape, [&](const Dims& index) {
    const Number value = Decode(tensor.dtype, tensor.At(index));
    if (std::isnan(value.real) || std::isnan(value.imaginary))
      std::memset(tensor.At(index), 1, tensor.width());
  });
  tensor.storage->Upload();
}

}  // namespace foothill::test
