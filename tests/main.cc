#include <gmock/gmock.h>

#include "acl/acl.h"

namespace {

// Each test starts on a new default context, with no unread messages and no last error.
class FreshDevice : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& /*test*/) override {
    aclrtSetDevice(0);
    aclGetRecentErrMsg();
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
  }
  void OnTestEnd(const testing::TestInfo& /*test*/) override { aclrtResetDeviceForce(0); }
};

}  // namespace

// clang 14's leak checker guesses the bounds of a loaded library's thread-local storage, such as oneDNN's,
// and crashes when it guesses wrong.
extern "C" const char* __asan_default_options() {  // NOLINT(clang-diagnostic-reserved-identifier)
  return "intercept_tls_get_addr=0";
}

int main(int argc, char** argv) {
  setenv("FOOTHILL_DEVICES", "2", /*overwrite=*/0);
  testing::InitGoogleMock(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new FreshDevice);
  return RUN_ALL_TESTS();
}
