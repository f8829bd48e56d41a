// aclInit and aclFinalize. Only the default device depends on them, but programs check their statuses.
#include <sys/stat.h>

#include <fstream>
#include <mutex>
#include <sstream>

#include "acl/acl.h"
#include "api/aclrt/allocator_hook.h"
#include "api/boundary.h"
#include "core/json.h"
#include "core/text.h"
#include "runtime/devices.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::runtime;

namespace {

std::string ReadConfiguration(const char* path) {
  std::ifstream file(path);
  struct stat facts {};
  FH_CHECK(file && stat(path, &facts) == 0 && !S_ISDIR(facts.st_mode), ACL_ERROR_INVALID_FILE,
           "configPath is \"{}\", which cannot be read", path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

Json ParseConfiguration(const std::string& text, const char* path) {
  try {
    return Json(Trim(text).empty() ? "{}" : text);
  } catch (const std::invalid_argument& error) {
    Fail(ACL_ERROR_PARSE_FILE, "configPath is \"{}\", which is not JSON: {}", path, error.what());
  }
}

// Or the program would look in vain for their files. A dump of a failure alone promises none.
void RequireNoRecording(const Json& root, const char* path) {
  const auto is_on = [&](const char* key) { return root.TextAt(key) == "on"; };
  const Cause lacking = Lacking(ACL_ERROR_FEATURE_UNSUPPORTED);
  FH_CHECK(!root.TextAt("/dump/dump_list") && !is_on("/dump/dump_op_switch") && !is_on("/dump/dump_debug"),
           lacking, "dumps of operators' data, which \"{}\" asks for", path);
  FH_CHECK(!is_on("/profiler/switch"), lacking,
           "the vendor's profiler, which \"{}\" asks for; FOOTHILL_TRACE writes a timeline", path);
}

std::optional<int> DefaultDeviceIn(const Json& root, const char* path) {
  if (!root.TextAt("/defaultDevice")) return std::nullopt;
  const std::optional<std::string> typed = root.TextAt("/defaultDevice/default_device");
  FH_CHECK(typed, ACL_ERROR_INVALID_PARAM, "configPath is \"{}\", whose defaultDevice has no default_device",
           path);
  const std::optional<int> device = ParseNumber<int>(Trim(*typed));
  FH_CHECK(device && 0 <= *device && *device < Devices::Count(),
           device ? ACL_ERROR_RT_INVALID_DEVICEID : ACL_ERROR_INVALID_PARAM,
           "configPath is \"{}\", whose default_device is \"{}\" but must be from 0 to {}", path, *typed,
           Devices::Count() - 1);
  return device;
}

class Initialization {
 public:
  void Begin(const char* config_path) {
    Devices::Prepare();
    const std::lock_guard lock(mutex_);
    if (count_ > 0) {
      ++count_;
      Fail({ACL_ERROR_REPEAT_INITIALIZE, Leaves::kNothing}, "the runtime is initialized already");
    }
    if (config_path != nullptr && *config_path != '\0') Configure(config_path);
    Notify(&Observer::OnInitialize);
    AskAllocatorToReport();
    count_ = 1;
    finalized_ = false;
  }

  void End() {
    const std::lock_guard lock(mutex_);
    FH_CHECK(!finalized_, ACL_ERROR_REPEAT_FINALIZE, "the runtime is finalized already");
    Finalize();
  }

  void DropReference(uint64_t* left) {
    const std::lock_guard lock(mutex_);
    if (left != nullptr) *left = count_ > 0 ? count_ - 1 : 0;
    FH_CHECK(count_ > 0, ACL_ERROR_REPEAT_FINALIZE, "the runtime is not initialized");
    if (--count_ == 0) Finalize();
  }

 private:
  void Configure(const char* path) {
    std::string text = ReadConfiguration(path);
    FH_CHECK(!configuration_ || *configuration_ == text, ACL_ERROR_INVALID_PARAM,
             "configPath is \"{}\", whose content differs from the first configuration", path);
    const Json root = ParseConfiguration(text, path);
    RequireNoRecording(root, path);
    Devices::Get().default_device = DefaultDeviceIn(root, path);
    configuration_ = std::move(text);
  }

  void Finalize() {
    count_ = 0;
    finalized_ = true;
    Notify(&Observer::OnFinalize);
    Devices::Get().default_device = std::nullopt;
  }

  Mutex mutex_;
  uint64_t count_ = 0;
  bool finalized_ = false;
  std::optional<std::string> configuration_;
};

}  // namespace

aclError aclInit(const char* configPath) {
  return RuntimeCall(__func__, [&] { Immortal<Initialization>().Begin(configPath); });
}

aclError aclFinalize() {
  return RuntimeCall(__func__, [] { Immortal<Initialization>().End(); });
}

aclError aclFinalizeReference(uint64_t* refCount) {
  return RuntimeCall(__func__, [&] { Immortal<Initialization>().DropReference(refCount); });
}
