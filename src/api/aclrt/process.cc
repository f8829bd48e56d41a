// The calls that concern the whole process, or nothing at all.
#include <unistd.h>

#include <cstdarg>
#include <cstdio>

#include "acl/acl.h"
#include "api/boundary.h"
#include "core/dtype.h"
#include "core/profile.h"
#include "core/small_float.h"
#include "core/text.h"

using namespace foothill;
using namespace foothill::api;

namespace {

aclError RequireThreadLevel(const char* call, aclrtLastErrLevel level) {
  return RuntimeCall(call, [&] {
    FH_CHECK(level == ACL_RT_THREAD_LEVEL, ACL_ERROR_INVALID_PARAM, "level is {} but must be 0",
             fmt::underlying(level));
  });
}

std::optional<uint32_t> NumberIn(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? ParseNumber<uint32_t>(Trim(text)) : std::nullopt;
}

constexpr uint16_t kHalfSign = 0x8000;
constexpr uint16_t kHalfLargest = 0x7BFF;

}  // namespace

const char* aclGetRecentErrMsg() { return TakeMessages(); }

aclError aclrtGetLastError(aclrtLastErrLevel level) {
  const aclError refusal = RequireThreadLevel(__func__, level);
  return refusal != ACL_SUCCESS ? refusal : std::exchange(LastRuntimeError(), ACL_SUCCESS);
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel level) {
  const aclError refusal = RequireThreadLevel(__func__, level);
  return refusal != ACL_SUCCESS ? refusal : LastRuntimeError();
}

// A chip's log lies in files of its driver. We have only the vendor's other place for it.
void aclAppLog(aclLogLevel logLevel, const char* func, const char* file, uint32_t line, const char* fmt,
               ...) {
  constexpr std::array kLevels = {"DEBUG", "INFO", "WARNING", "ERROR"};
  const auto level = static_cast<uint32_t>(logLevel);
  if (fmt == nullptr || level >= kLevels.size() || NumberIn("ASCEND_SLOG_PRINT_TO_STDOUT") != 1U ||
      level < NumberIn("ASCEND_GLOBAL_LOG_LEVEL").value_or(ACL_ERROR))
    return;
  std::array<char, 1024> text{};
  va_list arguments;
  va_start(arguments, fmt);
  std::vsnprintf(text.data(), text.size(), fmt, arguments);
  va_end(arguments);
  std::printf("[%s] APP: [%s:%u] %s: %s\n", kLevels[level], file != nullptr ? file : "", line,
              func != nullptr ? func : "", text.data());
}

aclError aclrtDeviceGetBareTgid(int32_t* pid) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(pid);
    *pid = getpid();
  });
}

const char* aclrtGetSocName() {
  const char* name = nullptr;
  RuntimeCall(__func__, [&] { name = ProcessSoc().name.c_str(); });
  return name;
}

aclError aclrtGetRunMode(aclrtRunMode* runMode) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(runMode);
    *runMode = ACL_HOST;
  });
}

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
