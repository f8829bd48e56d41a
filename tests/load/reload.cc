// usage: reload LIBRARY
// Opens and closes the library as a plugin host does, each time with work still queued and threads running.
#include <dlfcn.h>

#include <thread>

#include "acl/acl.h"

#define FIND(symbol) reinterpret_cast<decltype(&(symbol))>(dlsym(library, #symbol))

int main(int /*argc*/, char** argv) {
  constexpr size_t kBytes = 8 << 20;
  int failures = 0;
  void* data = nullptr;
  for (int round = 0; round < 20; ++round) {
    // The thread ends after the library is closed, and still has a context then.
    std::thread([&] {
      void* library = dlopen(argv[1], RTLD_NOW);
      failures += FIND(aclrtSetDevice)(0) + FIND(aclrtSynchronizeDevice)();
      if (data == nullptr) {
        failures += FIND(aclrtMalloc)(&data, kBytes, ACL_MEM_MALLOC_HUGE_FIRST);
      } else {
        char last = 0;
        failures +=
            FIND(aclrtMemcpy)(&last, 1, static_cast<char*>(data) + kBytes - 1, 1, ACL_MEMCPY_DEVICE_TO_HOST);
        failures += last == round - 1 ? 0 : 1;
      }
      for (int i = 0; i < 20; ++i) failures += FIND(aclrtMemsetAsync)(data, kBytes, round, kBytes, nullptr);
      failures += dlclose(library);
    }).join();
  }
  return failures == 0 ? 0 : 1;
}
