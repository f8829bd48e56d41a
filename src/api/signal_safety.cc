#include "api/signal_safety.h"

#include <dlfcn.h>
#include <unwind.h>

#include <bit>
#include <cstdint>

namespace foothill::api {
namespace {

const void* ObjectOf(uintptr_t code) {
  Dl_info object{};
  dladdr(std::bit_cast<void*>(code), &object);
  return object.dli_fbase;
}

}  // namespace

bool IsInterrupted() {
  struct Search {
    bool past_handler = false;
    bool found = false;
  } search;
  const auto visit = [](_Unwind_Context* frame, void* state) {
    auto& [past_handler, found] = *static_cast<Search*>(state);
    int was_interrupted = 0;
    const uintptr_t code = _Unwind_GetIPInfo(frame, &was_interrupted);
    past_handler |= was_interrupted != 0;
    found = past_handler && ObjectOf(code) == ObjectOf(reinterpret_cast<uintptr_t>(&IsInterrupted));
    return found ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  _Unwind_Backtrace(visit, &search);
  return search.found;
}

}  // namespace foothill::api
