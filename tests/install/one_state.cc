// Opens the library by two of its names, as PyTorch's plugin does, and checks that they share their state.
#include <dlfcn.h>

#include <cstdint>

namespace {

template <class Function>
Function* Find(const char* library, const char* symbol) {
  return reinterpret_cast<Function*>(dlsym(dlopen(library, RTLD_LAZY), symbol));
}

}  // namespace

int main() {
  int32_t device = -1;
  if (Find<int(int32_t*)>("libopapi_nn.so", "aclrtGetDevice")(&device) == 0) return 1;
  if (Find<int(int32_t)>("libascendcl.so", "aclrtSetDevice")(0) != 0) return 2;
  return Find<int(int32_t*)>("libopapi_nn.so", "aclrtGetDevice")(&device) == 0 && device == 0 ? 0 : 3;
}
