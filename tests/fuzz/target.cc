// libFuzzer's entry point. A Finding ends the process, which prints it.
#include "acl/acl.h"
#include "fuzz/fuzz.h"

// Recording the stack of each allocation would take a sixth of the time. main.cc explains the other option.
extern "C" const char* __asan_default_options() {  // NOLINT(clang-diagnostic-reserved-identifier)
  return "malloc_context_size=2:intercept_tls_get_addr=0";
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  [[maybe_unused]] static const aclError selected = aclrtSetDevice(0);
  foothill::test::Fuzz({data, size});
  return 0;
}
