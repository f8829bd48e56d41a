// The calls that concern the whole process, or nothing at all.
#include <cmath>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <sstream>

#include "acl/acl.h"
#include "api/boundary.h"
#include "core/dtype.h"
#include "core/settings.h"
#include "core/small_float.h"
#include "runtime/devices.h"
#include "runtime/immortal.h"

using namespace foothill;
using namespace foothill::api;

namespace {

// Nothing depends on it, but programs check its statuses.
class Initialization {
 public:
  void Begin(const char* config_path) {
    runtime::Devices::Prepare();
    const std::lock_guard lock(mutex_);
    if (count_ > 0) {
      ++count_;
      Fail(ACL_ERROR_REPEAT_INITIALIZE, "the runtime is initialized already, which does no harm");
    }
    if (config_path != nullptr && *config_path != '\0') Configure(config_path);
    count_ = 1;
    finalized_ = false;
  }

  void End() {
    const std::lock_guard lock(mutex_);
    FH_CHECK(!finalized_, ACL_ERROR_REPEAT_FINALIZE, "the runtime is finalized already");
    count_ = 0;
    finalized_ = true;
  }

  void DropReference(uint64_t* left) {
    const std::lock_guard lock(mutex_);
    if (left != nullptr) *left = count_ > 0 ? count_ - 1 : 0;
    FH_CHECK(count_ > 0, ACL_ERROR_REPEAT_FINALIZE, "the runtime is not initialized");
    finalized_ = --count_ == 0;
  }

 private:
  void Configure(const char* path) {
    std::ifstream file(path);
    FH_CHECK(file && !std::filesystem::is_directory(path), ACL_ERROR_INVALID_FILE,
             "configPath is \"{}\", which cannot be read", path);
    std::ostringstream text;
    text << file.rdbuf();
    FH_CHECK(!configuration_ || *configuration_ == text.str(), ACL_ERROR_INVALID_PARAM,
             "configPath is \"{}\", whose content differs from the first configuration", path);
    configuration_ = text.str();
  }

  runtime::Mutex mutex_;
  uint64_t count_ = 0;
  bool finalized_ = false;
  std::optional<std::string> configuration_;
};

aclError RequireThreadLevel(const char* call, aclrtLastErrLevel level) {
  return RuntimeCall(call, [&] {
    FH_CHECK(level == ACL_RT_THREAD_LEVEL, ACL_ERROR_INVALID_PARAM, "level is {} but must be 0",
             fmt::underlying(level));
  });
}

constexpr uint16_t kHalfSign = 0x8000;
constexpr uint16_t kHalfLargest = 0x7BFF;

}  // namespace

aclError aclInit(const char* configPath) {
  return RuntimeCall(__func__, [&] { runtime::Immortal<Initialization>().Begin(configPath); });
}

aclError aclFinalize() {
  return RuntimeCall(__func__, [] { runtime::Immortal<Initialization>().End(); });
}

aclError aclFinalizeReference(uint64_t* refCount) {
  return RuntimeCall(__func__, [&] { runtime::Immortal<Initialization>().DropReference(refCount); });
}

const char* aclGetRecentErrMsg() { return TakeMessages(); }

aclError aclrtGetLastError(aclrtLastErrLevel level) {
  const aclError refusal = RequireThreadLevel(__func__, level);
  return refusal != ACL_SUCCESS ? refusal : std::exchange(LastRuntimeError(), ACL_SUCCESS);
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel level) {
  const aclError refusal = RequireThreadLevel(__func__, level);
  return refusal != ACL_SUCCESS ? refusal : LastRuntimeError();
}

aclError aclrtGetVersion(int32_t* majorVersion, int32_t* minorVersion, int32_t* patchVersion) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(majorVersion);
    FH_REQUIRED(minorVersion);
    FH_REQUIRED(patchVersion);
    *majorVersion = ACL_MAJOR_VERSION;
    *minorVersion = ACL_MINOR_VERSION;
    *patchVersion = ACL_PATCH_VERSION;
  });
}

const char* aclrtGetSocName() {
  const char* name = nullptr;
  RuntimeCall(__func__, [&] { name = GetSettings().soc.name.c_str(); });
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
