// Clients open the vendor's libraries by their bare names, and the loader reads its search path only when a
// process starts. But it also looks beside the library that asks, which is this one, and it remembers each
// name.
#include <dlfcn.h>

// Null, or why it failed.
extern "C" [[gnu::visibility("default")]] const char* foothillPrivateOpen(const char* name) {
  return dlopen(name, RTLD_NOW) != nullptr ? nullptr : dlerror();
}
