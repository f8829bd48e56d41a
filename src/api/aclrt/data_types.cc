// The calls on dtypes and float16 values, which need no device.
#include "acl/acl.h"
#include "core/dtype.h"
#include "core/small_float.h"

using namespace foothill;

namespace {

constexpr uint16_t kHalfSign = 0x8000;
constexpr uint16_t kHalfLargest = 0x7BFF;

}  // namespace

size_t aclDataTypeSize(aclDataType dataType) {
  if (const std::optional<DType> dtype = ToDType(dataType)) return Width(*dtype);
  if (dataType == ACL_DT_UNDEFINED || dataType == ACL_STRING) return 0;
  return dataType == ACL_INT4 || dataType == ACL_UINT1 ? 1 : 8;
}

aclFloat16 aclFloatToFloat16(float value) {
  const uint16_t bits = Float16::FromFloat(value).bits;
  return (bits & kHalfSign) | std::min<uint16_t>(bits & ~kHalfSign, kHalfLargest);
}

float aclFloat16ToFloat(aclFloat16 value) {
  constexpr uint16_t kExponentOne = 0x400;
  if ((value & ~kHalfSign) <= kHalfLargest) return Float16{value}.ToFloat();
  return 2 * Float16{static_cast<uint16_t>(value - kExponentOne)}.ToFloat();
}
