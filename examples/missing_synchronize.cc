// This program has a mistake, which FOOTHILL_CHECK=1 finds. See docs/checking.md.
#include <cstdio>

#include "acl/acl.h"

int main() {
  aclInit(nullptr);
  aclrtSetDevice(0);
  aclrtStream stream = nullptr;
  aclrtCreateStream(&stream);
  void* device = nullptr;
  aclrtMalloc(&device, sizeof(int), ACL_MEM_MALLOC_HUGE_FIRST);

  int value = -1;
  aclrtMemsetAsync(device, sizeof(int), 0, sizeof(int), stream);
  aclrtMemcpy(&value, sizeof(int), device, sizeof(int), ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("%d\n", value);

  aclrtDestroyStream(stream);
  aclrtFree(device);
  aclrtResetDevice(0);
  aclFinalize();
}
