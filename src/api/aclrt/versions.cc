// The calls that tell which release of CANN, and of the driver, Foothill stands in for.
#include <algorithm>
#include <string>

#include "acl/acl.h"
#include "api/boundary.h"
#include "core/text.h"

using namespace foothill;
using namespace foothill::api;

namespace {

// The build sets both, and writes the same into the version files of the install tree.
constexpr std::array kCannRelease = {FOOTHILL_CANN_RELEASE};
constexpr std::array kDriverRelease = {FOOTHILL_DRIVER_RELEASE};

const std::array<int, 3>& ReleaseOf(const char* pkgName) {
  FH_REQUIRED(pkgName);
  std::string name = pkgName;
  std::ranges::replace(name, '-', '_');
  if (name == "driver" || name == "firmware") return kDriverRelease;
  const std::vector<std::string_view> packages = SplitAtCommas(FOOTHILL_CANN_PACKAGES);
  FH_CHECK(std::ranges::count(packages, name) != 0, Lacking(ACL_ERROR_INVALID_FILE),
           "the package \"{}\": it stands in for {}, driver and firmware", pkgName, Joined(packages, ", "));
  return kCannRelease;
}

template <class Value>
void Print(char* text, const Value& value) {
  *std::ranges::copy(fmt::format("{}", value), text).out = '\0';
}

}  // namespace

aclError aclsysGetCANNVersion(aclCANNPackageName name, aclCANNPackageVersion* version) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(version);
    FH_CHECK(static_cast<uint32_t>(name) <= ACL_PKG_NAME_DRIVER, ACL_ERROR_INVALID_PARAM,
             "name is {} but must be from 0 to 7", fmt::underlying(name));
    const auto& release = name == ACL_PKG_NAME_DRIVER ? kDriverRelease : kCannRelease;
    *version = {};
    Print(version->version, Joined(release, "."));
    Print(version->majorVersion, release[0]);
    Print(version->minorVersion, release[1]);
    Print(version->releaseVersion, release[2]);
    Print(version->patchVersion, 0);
  });
}

aclError aclsysGetVersionStr(char* pkgName, char* versionStr) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(versionStr);
    Print(versionStr, Joined(ReleaseOf(pkgName), "."));
  });
}

aclError aclsysGetVersionNum(char* pkgName, int32_t* versionNum) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(versionNum);
    const auto& release = ReleaseOf(pkgName);
    *versionNum = release[0] * 10'000'000 + release[1] * 100'000 + release[2] * 1000;
  });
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
